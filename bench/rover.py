"""A floor robot on an ATmega328P, beside its twin that is written by hand."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

from tools import HERE, Argument, etho_path, output_of, print_heading, print_row

BOARDS = HERE.parent / "examples/boards"
COMPILER = "avr-gcc -mmcu=atmega328p -Os -ffunction-sections -fdata-sections -Wl,--gc-sections"
ALONE = "-nostdlib -lgcc -Wl,-e,rover_tick,-u,rover_init,--unresolved-symbols=ignore-all"


class Cost(NamedTuple):
    flash: int
    ram: int
    mean_cycles: int
    worst_cycles: int


def cost_of(header: Path, sources: list[Path], scratch: Path) -> Cost:
    image = scratch / "rover.elf"
    build: list[Argument] = [*COMPILER.split(), "-o", image, *sources]
    output_of(*build, *ALONE.split())
    flash = int(output_of("avr-size", image).split()[6])
    timing = [HERE / "rover_cycles.c", BOARDS / "atmega328p.c"]
    output_of(*build, *timing, f'-DHEADER="{header}"', f"-I{BOARDS}")
    simulator: list[Argument] = ["simavr", "-m", "atmega328p", "-f", "16000000", image]
    log = subprocess.check_output(simulator, stderr=subprocess.STDOUT, text=True, timeout=120)
    return Cost(flash, *map(int, re.findall(r"rover (\d+) (\d+) (\d+)", log)[0]))


def generated(scratch: Path) -> Cost:
    output_of(etho_path(), "generate", HERE / "rover.yaml", "--runtime", "-o", scratch)
    return cost_of(scratch / "rover.h", [scratch / "rover.c", scratch / "etho.c"], scratch)


def measure(scratch: Path) -> None:
    by_hand = cost_of(HERE / "rover_by_hand.h", [HERE / "rover_by_hand.c"], scratch)
    print_heading("The rover on AVR", ["", "flash", "RAM", "cycles, mean", "cycles, worst"])
    for name, cost in (("etho", generated(scratch)), ("by hand", by_hand)):
        print_row([name, *(f"{figure:,}" for figure in cost)])
