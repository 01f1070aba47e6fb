"""With `numbers: fixed`, the host, a Cortex-M0 and an AVR write the same log, byte for byte."""

import functools
import re
import subprocess
from pathlib import Path

import pytest

from reference.compare import GAME, QUICK_BUILD, Case, Play, Workshop, runtime_sources
from reference.maker.files import make_definition
from support.toolchain import IS_LONG, ROOT, STRICT, ToolFailed, run, shipped_definitions

HERE = Path(__file__).parent
BOARDS = ROOT / "examples/boards"
SEEDS = range(1000, 1040 if IS_LONG else 1030)
WRITTEN = [*shipped_definitions(), ROOT / "tests/reference/cases/narrow_arithmetic.yaml"]
NAMES = [path.stem for path in WRITTEN] + [f"seed{seed}" for seed in SEEDS]
SMALL = ["-Os", "-ffunction-sections", "-fdata-sections"]
PLAY_HEADER = """\
#include "{0}.h"
#include "game.h"
#define DRIVER driver_{0}
#define AGENT {0}_agent
#define PLAY {1}, {2}, {3}, {4}, {5}
"""


class Chip:
    strict = STRICT

    def __init__(self, folder):
        self.folder = folder

    def compile(self, source, *flags):
        output = self.folder / f"{source.stem}.{self.name}.o"
        run(*self.compiler, *SMALL, *flags, "-I", self.folder, "-I", GAME, "-c", source,
            "-o", output)
        return output

    @functools.cache
    def runtime(self):
        return [self.compile(path, *self.strict) for path in runtime_sources(self.folder)]

    def agent(self, case):
        return [self.compile(self.folder / f"{stem}.c", *self.strict, "-I", case.path.parent)
                for stem in case.stems()] + self.runtime()

    @functools.cache
    def game(self):
        return [self.compile(GAME / "game.c"), self.compile(BOARDS / f"{self.board}.c")]

    def log(self, case):
        image = self.folder / f"{case.name}.{self.name}.elf"
        (self.folder / "play.h").write_text(PLAY_HEADER.format(case.name, *case.plays[0]))
        run(*self.compiler, *SMALL, "-Wl,--gc-sections", "-DGAME_ALONE", "-o", image,
            *(f"-I{folder}" for folder in (GAME, BOARDS, self.folder, case.path.parent)),
            HERE / "chip.c", self.folder / f"{case.name}_driver.c", *self.agent(case), *self.game(),
            *self.linking)
        done = subprocess.run([*self.emulator, image], stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=120)
        return self.unwrap(done.stdout)[:-1].replace(b";", b"\n").decode(errors="replace")


class CortexM0(Chip):
    name = board = "microbit"
    compiler = ["arm-none-eabi-gcc", "-mcpu=cortex-m0", "-mthumb", "-ffreestanding"]
    linking = ["-nostdlib", "-T", BOARDS / "microbit.ld", "-lgcc"]
    emulator = "qemu-system-arm -M microbit -semihosting -display none -serial none -kernel".split()

    def unwrap(self, output):
        return output


class Avr(Chip):
    name = board = "atmega328p"
    compiler = ["avr-gcc", "-mmcu=atmega328p", "-mcall-prologues"]
    # This old gcc remarks on a condition such as `x + 1 < x`, which a random definition may hold.
    strict = [*STRICT, "-Wno-strict-overflow"]
    linking = []
    emulator = "simavr -m atmega328p -f 16000000".split()

    def unwrap(self, output):
        """simavr prints the port's bytes in green, with a dot for the final line feed."""
        return b"".join(re.findall(rb"\x1b\[32m(.*)\n", output))


class LargeAvr(Avr):
    """With records, the game's names and its three copies of an agent outgrow 2 KB."""
    name = "atmega1284p"
    compiler = ["avr-gcc", "-mmcu=atmega1284p", "-mcall-prologues"]
    emulator = "simavr -m atmega1284p -f 16000000".split()


class RiscV(Chip):
    name = "rv32"
    compiler = ["riscv64-unknown-elf-gcc", "-march=rv32imc", "-mabi=ilp32", "-ffreestanding"]


class Bench:
    """The cases, built for the host and judged by the interpreter."""

    def __init__(self, folder):
        steps = {path: 250000 for path in WRITTEN}
        steps.update({make_definition(folder, seed, largest=18): 10000 for seed in SEEDS})
        self.cases = {path.stem: Case(path, options={"numbers": "fixed"},
                                      plays=[Play(seed, 0, 80, step, 4)])
                      for seed, (path, step) in enumerate(steps.items())}
        self.host = Workshop(folder, QUICK_BUILD)
        self.host.compare(list(self.cases.values()))
        self.chips = {chip: chip(folder) for chip in (CortexM0, Avr, LargeAvr, RiscV)}


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    return Bench(tmp_path_factory.mktemp("chips"))


@pytest.mark.parametrize("chip", [CortexM0, Avr])
@pytest.mark.parametrize("name", NAMES)
def test_a_chip_writes_the_same_log_as_the_host(bench, chip, name):
    case = bench.cases[name]
    assert not case.failure, case.failure.text
    chip = LargeAvr if chip is Avr and case.definition.sections["types"] else chip
    try:
        log = bench.chips[chip].log(case)
    except ToolFailed as failure:
        if name.startswith("seed") and "region `text' overflowed" in str(failure):
            pytest.skip("this random agent and its game outgrow the chip's flash")
        raise
    assert log.split("\n") == bench.host.play("gcc", case).split("\n")


@pytest.mark.parametrize("name", NAMES if IS_LONG else NAMES[:-20])
def test_it_compiles_for_rv32(bench, name):
    bench.chips[RiscV].agent(bench.cases[name])
