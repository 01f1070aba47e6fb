"""On each chip, events from a timer's interrupt arrive whole, once and in order."""

import subprocess

import pytest

from generated.agents.test_data import COUNTER
from support.toolchain import generate, run

from .test_chips import BOARDS, HERE, SMALL, Avr, CortexM0


@pytest.mark.parametrize("kind, options", [(CortexM0, ["-icount", "7"]), (Avr, [])])
def test_an_interrupt_raises_events_while_the_agent_ticks(tmp_path, kind, options):
    chip, image = kind(tmp_path), tmp_path / "image.elf"
    (tmp_path / "counter.yaml").write_text(COUNTER)
    generate([tmp_path / "counter.yaml"], tmp_path)
    run(*chip.compiler, *SMALL, "-flto", "-Wl,--gc-sections", "-I", tmp_path, "-I", BOARDS,
        HERE / "interrupts.c", tmp_path / "counter.c", tmp_path / "etho.c",
        chip.compile(BOARDS / f"{chip.name}.c"), "-o", image, *chip.linking)
    done = subprocess.run([*chip.emulator, image, *options], stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=120)
    wrong, in_ticks, refused, echoes = map(int, chip.unwrap(done.stdout).split()[:4])
    print(in_ticks, refused, echoes)
    assert wrong == 0 and in_ticks > 1000 and refused and echoes
