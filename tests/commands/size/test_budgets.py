"""Sizes are repeatable, so these hold them: the budgets, and how flash grows with a definition."""

import sys

import pytest

from support.toolchain import IS_LONG, ROOT

sys.path.insert(0, str(ROOT / "bench"))

import shapes  # noqa: E402
import sizes  # noqa: E402

# M0 flash and RAM, then AVR flash and RAM.
BUDGETS = {
    "player": [410, 4, 475, 4],
    "guard": [730, 12, 820, 11],
    "enemy": [1470, 24, 3000, 20],
    "skirmisher": [610, 12, 800, 7],
}


@pytest.mark.parametrize("name", BUDGETS)
def test_fits_its_budget(name):
    folder, options = sizes.AGENTS[name]
    measured = sizes.size_of(folder / f"{name}.yaml", options)
    assert all(0 < size <= most for size, most in zip(measured, BUDGETS[name])), measured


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
