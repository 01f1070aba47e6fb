"""The comparison can fail: it notices each small fault planted in a copy of the lowering."""

import shutil
import sys

import pytest

from support.toolchain import IS_LONG, ROOT, ToolFailed, run

from .compare import QUICK_BUILD, Case, Workshop, compare_batch

pytestmark = pytest.mark.skipif(not IS_LONG, reason="builds the compiler many times")

# Each is a file in generator/, some of its text, and what takes that text's place.
FAULTS = {
    "layers are left first to last": (
        "lower/machines/exit.c", "children.items[i];",
        "children.items[unit->children.count - 1 - i];"),
    "a transition does not start its after again": (
        "lower/machines/transitions.c", "stays && transition->after", "stays && false"),
    "deep history is shallow": (
        "lower/machines/enter.c", "machine->history == HISTORY_DEEP", "false"),
    "a condition uses no trigger": (
        "lower/actions.c", "used), ir_truth(out, true)", "used), ir_truth(out, false)"),
    "a gate that stays open interrupts again": (
        "lower/trees/gates.c", "node, passes_by_trigger(out, node))", "node, ir_truth(out, true))"),
    "a repeat does not count from zero": (
        "lower/actions.c", "clear_field(out, storage->rounds);", ""),
    "every drops its remainder": (
        "lower/rhythms.c", "IR_ARGS(passed, whole_step(out), period)",
        "IR_ARGS(period, whole_step(out), period)"),
    "a value does not saturate downward": ("c/integers.c", "code.range.low < limits.low", "false"),
    "two draws come in the C compiler's order": (
        "lower/expressions.c", "first & later & EFFECT_DRAWS", "false"),
    "a child that gave way to a better one stays tried": (
        "lower/trees/choosers.c", "etho_clear_bit", "etho_set_bit"),
    "a held condition outlives a tick in which it is false": (
        "plan/storage.h", "STREAK_TICKS = 2", "STREAK_TICKS = 3"),
    "a reactive selector never aborts first": (
        "lower/trees/reactive.c", "ir_not(out, is_open)", "ir_truth(out, false)"),
    "a step that has succeeded runs again": (
        "lower/machines/exit.c", "tree_has_succeeded(out, unit)", "ir_truth(out, false)"),
    "tick_all trusts a group after a hook has stopped one of its agents": (
        "lower/tick/crowd.c", "(loop, crowd, belongs)", "(loop, crowd, ir_truth(out, true))"),
}

# Those that showed a fault when the maker last changed. Trying them first saves minutes.
LIKELY_SEEDS = [0, 1, 4, 6, 7, 8, 15, 27, 36, 67, 82, 153]


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted") / "etho"
    shutil.copytree(ROOT, folder, ignore=lambda parent, names: [
        name for name in names
        if parent == str(ROOT) and name.startswith((".", "build", "tests"))])
    run("meson", "setup", "build", "--buildtype=plain", "-Druntime=false", cwd=folder)
    return folder


def plant(copy, monkeypatch, fault):
    """Returns the first seed that shows it."""
    name, right, wrong = FAULTS[fault]
    path = copy / "generator" / name
    text = path.read_text(encoding="utf-8")
    assert right in text, "The lowering has changed: say anew where this fault goes."
    path.write_text(text.replace(right, wrong, 1), encoding="utf-8")
    run("ninja", "-C", copy / "build", "generator/etho")
    path.write_text(text, encoding="utf-8")
    monkeypatch.setenv("ETHO", str(copy / "build/generator/etho"))
    likely = [LIKELY_SEEDS[first:first + 4] for first in range(0, len(LIKELY_SEEDS), 4)]
    for seeds in likely + [range(first, first + 10) for first in range(0, 300, 10)]:
        for seed, failure, _ in compare_batch(seeds, QUICK_BUILD, {}):
            if failure and failure.stage == "compare":
                return seed
    pytest.fail("No definition showed the fault.")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_noticed(copy, monkeypatch, fault):
    print(f"{fault}: seed {plant(copy, monkeypatch, fault)}")


def test_the_shrinker_leaves_little_but_the_cause(copy, monkeypatch, tmp_path):
    seed = plant(copy, monkeypatch, "layers are left first to last")
    with pytest.raises(ToolFailed):
        run(sys.executable, "-m", "reference", seed, "--quick", "--shrink", "-o", tmp_path,
            cwd=ROOT / "tests")
    shrunken = Case(tmp_path / "shrunken.yaml")
    assert shrunken.path.stat().st_size < 800
    assert Workshop(tmp_path, QUICK_BUILD).compare([shrunken])[0].failure.stage == "compare"
