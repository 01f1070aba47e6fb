"""Under `--dialect c89`, the old machines write the log that the host writes under C99."""

import functools
import itertools
import os
import re
import subprocess
from pathlib import Path

import pytest

from reference.interpreter.definition import Definition
from reference.maker.files import make_definition
from support.toolchain import (IS_LONG, ROOT, SANITIZERS, UNPERTURBED, WARNINGS, ToolFailed,
                               etho_path, run, shipped_definitions)

from .plain_game import PlainGame

BOARDS = ROOT / "examples/boards"
SHIPPED = {path.stem: path for path in [
    *shipped_definitions(),
    *(path for path in sorted(ROOT.glob("definitions/squad/*.yaml"))
      if path.stem not in ("troop", "sniper.test")),
    Path(__file__).with_name("old_compilers.yaml")]}
# The second range has records, arrays and events.
SEEDS = [f"seed{seed}" for seed in [*range(2000, 2030 if IS_LONG else 2012),
                                    *(range(2032, 2073, 5) if IS_LONG else [2022])]]
SMALLEST = {"clock": "60hz", "optimize": "size"}

# SDCC's options, the simulator, and where that listens.
SDCC = {
    "gameboy": ("-msm83 --opt-code-size", "sz80 -t LR35902", "xram[0xf000]"),
    "z80": ("-mz80 --data-loc 0xd000", "sz80", "rom[0xf000]"),
    "8051": ("-mmcs51 --model-large --stack-auto", "s51 -t C52", "xram[0xffff]"),
    "stm8": ("-mstm8", "sstm8", "rom[0x7fff]"),
}

# A Game Boy has 32 KB, but its simulator drops all that lies beyond this.
GAME_BOY_BYTES = 24 * 1024


class Agent:
    """One definition, in both dialects."""

    def __init__(self, folder, name, options):
        self.path = SHIPPED.get(name) or within_c89(
            make_definition(folder, int(name[4:]), largest=18))
        definition = Definition(self.path, numbers="fixed", **options)
        self.name, self.folder = definition.agent, folder
        self.options = ["--numbers=fixed", *(f"--{key}={value}" for key, value in options.items())]
        for game, is_c89 in (("game99.c", False), ("game.c", True)):
            (folder / game).write_text(
                PlainGame(definition, is_c89).text(250000 if name in SHIPPED else 10000))
        self.includes = ["-I", BOARDS, "-I", self.path.parent]
        self.generate("c99", "--runtime")
        self.expected = self.on_host("c99", "game99.c", f"c99/{self.name}.c", "c99/etho.c")
        assert self.expected.count("tick ") >= 60

    def run(self, *command):
        return run(*command, cwd=self.folder, stdin=subprocess.DEVNULL)

    def generate(self, output, *options):
        self.run(etho_path(), "generate", self.path, "-o", output, *self.options, *options)

    def on_host(self, output, *arguments):
        self.run("gcc", "-w", "-I", output, *self.includes, *arguments, BOARDS / "host.c",
                 "-o", "host")
        return self.run("./host")

    @functools.cache
    def in_c89(self):
        try:
            self.generate("c89", "--dialect=c89", "--standalone")
        except ToolFailed as error:
            errors = re.findall(r"error\b.*", str(error))
            if self.path.stem in SHIPPED or not all(
                    re.search(r"\[dialect]|cc65 would cut", each) for each in errors):
                raise
            assert re.search(r"\.yaml:\d+:\d+", str(error))
            pytest.skip("C89 cannot hold it, and etho has said where")
        return f"c89/{self.name}.c"

    def log(self, machine):
        source, flags = self.in_c89(), ["-I", "c89", *self.includes]
        if machine == "gcc":
            self.run("gcc", "-std=c89", *WARNINGS, *flags, "-fsyntax-only", source)
            return self.on_host("c89", "game.c", *SANITIZERS, source)
        if machine == "6502":
            self.run("cl65", "-t", "sim6502", *flags, "-c", "-o", "board.o", BOARDS / "host.c")
            self.run("cl65", "-t", "sim6502", "-O", *flags, "-o", "image", "game.c", source,
                     "board.o")
            return self.run("sim65", "image")
        # SDCC's default effort is slow. With less, its code is larger and now and then wrong.
        log = self.log_under_sdcc(machine, "--max-allocs-per-node", "100", *flags)
        log = log if log == self.expected else self.log_under_sdcc(machine, *flags)
        if log is None and self.path.stem not in SHIPPED:
            pytest.skip("this random agent and its game outgrow the simulator")
        return log

    def log_under_sdcc(self, machine, *flags):
        """None if the program is too large."""
        target, simulator, place = SDCC[machine]
        sdcc = ["sdcc", *target.split(), *flags]
        for each in ("game.c", self.in_c89(), BOARDS / "ucsim.c"):
            self.run(*sdcc, "-c", each)
        self.run(*sdcc, "game.rel", f"{self.name}.rel", "ucsim.rel", "-o", "image.ihx")
        if machine == "gameboy" and end_of(self.folder / "image.ihx") > GAME_BOY_BYTES:
            return None
        self.run(*UNPERTURBED, "prlimit", "--cpu=20", *simulator.split(),
                 "-I", f"if={place},out={machine}.log", "-e", "run", "-e", "quit", "image.ihx")
        return (self.folder / f"{machine}.log").read_text(errors="replace")


def end_of(image):
    return max(int(line[3:7], 16) + int(line[1:3], 16) for line in image.read_text().split())


def within_c89(path):
    for each in [*path.parent.glob("*.yaml"), *path.parent.glob("*.h")]:
        text = re.sub(r"(?m)^(saves|crowd): \w+$", "", each.read_text(encoding="utf-8"))
        each.write_text(text.replace("int64", "int32"), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def agents(tmp_path_factory):
    @functools.cache
    def agent(name, is_smallest=False):
        return Agent(tmp_path_factory.mktemp(name), name, SMALLEST if is_smallest else {})
    return agent


@pytest.mark.parametrize("machine", ["gcc", "6502"])
@pytest.mark.parametrize("name", [*SHIPPED] + SEEDS)
def test_it_writes_the_same_log(agents, name, machine):
    assert agents(name).log(machine).split("\n") == agents(name).expected.split("\n")


def sdcc_cases():
    """SDCC is slow, so each definition meets one machine, unless ETHO_EVERY_MACHINE is set."""
    if os.environ.get("ETHO_EVERY_MACHINE"):
        return [(name, machine) for name in [*SHIPPED] + SEEDS for machine in SDCC]
    names = [name for name in SHIPPED if name not in ("stalker", "heavy", "trooper")]
    return [*zip(names, itertools.cycle(SDCC)),
            ("stalker", "8051"),  # It has the deepest stack.
            ("seed2009", "stm8"),  # It has `x - x`.
            ("seed2002", "stm8"),  # It follows `next.next`.
            ("seed2005", "gameboy")]


@pytest.mark.parametrize("name, machine", sdcc_cases())
def test_so_it_does_with_sdcc(agents, name, machine):
    agent = agents(name, True)
    assert agent.log(machine).split("\n") == agent.expected.split("\n")


def test_the_runtime_has_files_of_its_own_too(agents):
    agent = agents("enemy")
    agent.generate("apart", "--dialect=c89", "--runtime")
    sources = ["apart/enemy.c", "apart/etho.c"]
    agent.run("gcc", "-std=c89", *WARNINGS, "-fsyntax-only", *sources)
    agent.run("sdcc", "-mstm8", "--max-allocs-per-node", "100", "-S", sources[1])
    agent.run("cl65", "-t", "sim6502", "-c", "-o", "board.o", BOARDS / "host.c")
    agent.run("cl65", "-t", "sim6502", "-I", "apart", *agent.includes, "-o", "image",
              "game.c", *sources, "board.o")
    assert agent.run("sim65", "image") == agent.expected


@pytest.mark.parametrize("text, place, words", [
    ("numbers: float\nstates: {a: {}}\n", "1:10", "no floats"),
    ("crowd: true\nstates: {a: {}}\n", "1:8", "no scheduler"),
    ("types: {v: {as: uint64}}\nblackboard: {x: v}\ntree: {when: x, do: go}\n", "1:9", "64 bits"),
    ("states: {%s: {states: {a: {transitions: [{after: 1s, to: b}]}, b: {}}}}\n" % ("x" * 60),
     "1:", "cc65 would cut"),
    ("saves: true\nstates: {a: {}}\n", "1:8", "no saves"),
    ("blackboard: {t: duration}\nstates: {a: {update: t += dt}}\n", "2:22", "71min"),
])
def test_what_it_cannot_hold_has_a_place(tmp_path, text, place, words):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(ToolFailed, match=f"(?s)(?=.*a.yaml:{place})(?=.*{words})"):
        run(etho_path(), "generate", "a.yaml", "--dialect", "c89", cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["a.yaml"]


def test_the_manual_s_commands_and_prototypes_are_right(etho):
    commands, definition, prototypes = re.findall(
        r"^```\w+\n(.*?)^```", (ROOT / "docs/c89.md").read_text(), re.M | re.S)
    etho.write("ghost.yaml", definition)
    run("sh", "-ec", f'etho() {{ "{etho_path()}" "$@"; }}\n{commands}', cwd=etho.folder)
    assert all(line in (etho.folder / "ghost.h").read_text() for line in prototypes.splitlines())
    for binding in ("linked", "registered"):
        options = ["ghost.yaml", "--dialect=c89", f"--binding={binding}"]
        etho.output("generate", *options, "--standalone")
        etho.write("hooks.c", etho.output("stubs", *options))
        run("gcc", "-std=c89", *WARNINGS, "-fsyntax-only", "hooks.c", cwd=etho.folder)
        run("cl65", "-t", "nes", "-c", "hooks.c", cwd=etho.folder)
