"""Sizes are repeatable, so these hold them: the budgets, and how flash grows with a definition."""

import sys

import pytest

from support.toolchain import IS_LONG, ROOT, generate, run

sys.path.insert(0, str(ROOT / "bench"))

import rover  # noqa: E402
import shapes  # noqa: E402
import sizes  # noqa: E402

# M0 flash and RAM, then AVR flash and RAM.
BUDGETS = {
    "player": [410, 4, 475, 4],
    "guard": [730, 12, 820, 11],
    "enemy": [1450, 24, 2230, 20],
    "skirmisher": [610, 12, 800, 7],
    "sentry": [400, 4, 470, 4],
    "ghost": [780, 16, 990, 15],
    "boss": [3180, 40, 4780, 36],
    "soldier": [3580, 52, 4760, 45],
    "villager": [4630, 56, 7480, 53],
}

# The flash that it adds on the M0 and on AVR.
ARITHMETIC = {
    "`random` for `selector`": [390, 760],
    "`chance(p per 1s)`": [100, 230],
    "a product of reals": [170, 270],
    "a `linear` curve of 3 points": [290, 580],
    "a `smooth` one": [350, 800],
    "a duration divided by a real": [440, 1410],
}


@pytest.mark.parametrize("name", BUDGETS)
def test_fits_its_budget(name):
    folder, options = sizes.AGENTS[name]
    measured = sizes.size_of(folder / f"{name}.yaml", options)
    assert all(0 < size <= most for size, most in zip(measured, BUDGETS[name])), measured


def test_arithmetic_adds_little(tmp_path):
    base = sizes.size_with({}, tmp_path)[::2]
    for feature, most in ARITHMETIC.items():
        measured = sizes.size_with(sizes.FEATURES[feature], tmp_path)[::2]
        added = [size - before for size, before in zip(measured, base)]
        assert all(0 < size <= limit for size, limit in zip(added, most)), (feature, added)


def test_the_rover_is_small_and_quick_on_avr(tmp_path):
    cost = rover.generated(tmp_path)
    assert all(0 < figure <= most for figure, most in zip(cost, [1000, 15, 150, 900])), cost


@pytest.mark.parametrize("optimize, level", [("size", "-Os"), ("speed", "-O2")])
@pytest.mark.parametrize("name", ["boss", "villager"])
def test_no_table_lies_in_the_ram_of_avr(tmp_path, name, optimize, level):
    """There even `const` data is copied to RAM, as are the tables that gcc makes of a `switch`."""
    generate([ROOT / f"definitions/{name}.yaml"], tmp_path, *sizes.SMALLEST, "--optimize", optimize)
    run("avr-gcc", "-mmcu=atmega328p", level, "-c", f"{name}.c", "etho.c", cwd=tmp_path)
    sections = [line.split() for line in run("avr-size", "-A", f"{name}.o", "etho.o",
                                             cwd=tmp_path).splitlines() if line.startswith(".")]
    assert {section for section, size, _ in sections if size != "0"} <= {
        ".text", ".progmem.data", ".progmem.gcc_sw_table", ".comment"}


@pytest.mark.parametrize("name, most", [
    ("40 states", [1500, 1500]), ("200 states", [6000, 4500]),
    ("120 states in 12 groups", [4200, 3800])])
def test_a_large_machine_is_tables(tmp_path, name, most):
    (tmp_path / "machine.yaml").write_text(sizes.MACHINES[name])
    measured = sizes.size_of(tmp_path / "machine.yaml", ["--numbers", "fixed"])[::2]
    assert all(0 < size <= limit for size, limit in zip(measured, most)), measured


@pytest.mark.skipif(not IS_LONG, reason="compiles for several seconds")
def test_flash_grows_with_the_states_and_ram_does_not(tmp_path):
    measured = []
    for count in (50, 500):
        path = tmp_path / f"machine{count}.yaml"
        path.write_text(shapes.machine(count, 8))
        measured.append(sizes.size_of(path, sizes.SMALLEST))
    few, many = measured
    assert many[0] < few[0] * 14
    assert many[1] <= few[1] + 4
