"""The generated C does just what the interpreter does."""

import sys
from collections import Counter
from pathlib import Path

import pytest

from support.toolchain import IS_LONG, IS_QUICK, ROOT, SANITIZERS, run, shipped_definitions

from .compare import BUILDS, QUICK_BUILD, Case, Play, Workshop, compare_seeds
from .maker.dice import DROWSY, SMALL

SMALL_TARGET = {"clock": "60hz", "numbers": "fixed", "optimize": "size", "binding": "registered"}
CHOSEN_BUILDS = QUICK_BUILD if IS_QUICK else BUILDS


def assert_all_agree(cases, folder):
    failures = [f"{case.path}, {case.failure.stage}: {case.failure.text}"
                for case in Workshop(folder, CHOSEN_BUILDS).compare(cases) if case.failure]
    assert not failures, "\n\n".join(failures)
    assert cases and all(case.tally["ticks"] for case in cases)


def test_random_definitions():
    count = 60 if IS_LONG else 10 if IS_QUICK else 30
    total = Counter()
    seeds = [*range(count), *range(DROWSY, DROWSY + count // 2), *range(SMALL, SMALL + count)]
    for seed, failure, tally in compare_seeds(seeds, CHOSEN_BUILDS):
        assert not failure, f"python3 -m reference {seed} --shrink\n{failure.text}"
        total += tally
    # Agreeing on nothing would prove nothing.
    assert min(total["ticks"], total["ticks in crowds"], total["hook calls"]) > 100 * count
    assert total["ticks slept"] > 10 * count
    assert total["lives cut short"] < total["lives"] / 20
    assert total["ticks with tuning"] > 20 * count


@pytest.mark.not_quick
@pytest.mark.parametrize("tables", ["always", "never"])
def test_each_form_of_a_machine(tables):
    seeds = range(300, 345 if IS_LONG else 330 if tables == "always" else 310)
    options = {"optimize": "size", "tables": tables}
    for seed, failure, _ in compare_seeds(seeds, {"gcc": ["gcc", *SANITIZERS]}, options=options):
        assert not failure, f"seed {seed} with {options}\n{failure.text}"


@pytest.mark.not_quick
@pytest.mark.parametrize("options", [{}, SMALL_TARGET], ids=["as written", "for a small target"])
def test_shipped_definitions(tmp_path, options):
    paths = shipped_definitions() + [ROOT / "bench/sentry.yaml", ROOT / "bench/skirmisher.yaml"]
    paths.append(ROOT / "definitions/squad/sniper.yaml")
    cases = [Case(path, 10, options, step=250000) for path in paths]
    for case in cases:
        case.plays.append(Play(1, 40 if case.can_crowd else 1, 8, 250000, 3))
    assert_all_agree(cases, tmp_path)


def test_definitions_that_showed_a_fault_or_that_chance_seldom_makes(tmp_path):
    paths = sorted(Path(__file__).with_name("cases").glob("*.yaml"))
    assert_all_agree([Case(path) for path in paths], tmp_path)


def test_one_command_plays_a_seed_again(tmp_path):
    output = run(sys.executable, "-m", "reference", "17", "--quick", "-o", tmp_path,
                 cwd=ROOT / "tests")
    assert output == f"{tmp_path}/seed17.yaml: they agree\n"
