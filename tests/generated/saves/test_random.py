"""Saved and loaded at any tick, an agent goes on as the interpreter says, and its saves are the
same under either `optimize` and on each chip. Some loads lose an active state or node."""

from collections import Counter

import pytest

from generated.targets.test_chips import Avr, CortexM0, LargeAvr
from reference.compare import BUILDS, QUICK_BUILD, Case, Play, Workshop
from reference.maker.files import make_definition
from support.toolchain import IS_LONG, shipped_definitions

SEEDS = range(2000, 2014 if IS_LONG else 2010)


def compared(folder, steps, builds, **options):
    """Gives the workshop, and cases that the interpreter agrees with."""
    cases = [Case(path, options={"saves": "true", **options},
                  plays=[Play(seed, 0, 120, step, 4), Play(seed, 0, 120, step, 12)])
             for seed, (path, step) in enumerate(steps.items())]
    workshop = Workshop(folder, builds)
    for case in workshop.compare(cases):
        assert not case.failure, f"{case.path}, {case.failure.stage}: {case.failure.text}"
    total = sum((case.tally for case in cases), Counter())
    assert total["loads"] > 40 * len(cases) and total["units lost"] > len(cases)
    return workshop, cases


def test_a_log_with_saves_in_it_is_the_same_under_either_optimize(tmp_path_factory):
    folder = tmp_path_factory.mktemp("definitions")
    steps = {make_definition(folder, seed): 10000 for seed in SEEDS}
    logs = []
    for optimize in "speed", "size":
        workshop, cases = compared(tmp_path_factory.mktemp(optimize), steps,
                                   BUILDS if IS_LONG else QUICK_BUILD, optimize=optimize)
        logs.append({case.name: workshop.play("gcc", case) for case in cases})
    assert logs[0] == logs[1]


@pytest.mark.parametrize("optimize", ["speed", "size"] if IS_LONG else ["size"])
def test_chips_write_the_same_saves_as_the_host(tmp_path, optimize):
    steps = {path: 250000 for path in shipped_definitions()
             if path.stem in ("enemy", "guard", "ghost", "student")[:4 if IS_LONG else 2]}
    steps.update({make_definition(tmp_path, seed, largest=16): 10000
                  for seed in SEEDS[:5 if IS_LONG else 0]})
    host, cases = compared(tmp_path, steps, QUICK_BUILD, numbers="fixed", optimize=optimize)
    arm, small, large = CortexM0(tmp_path), Avr(tmp_path), LargeAvr(tmp_path)
    for case in cases:
        for chip in arm, large if case.name.startswith("seed") else small:
            case.plays = case.plays[:1]
            assert chip.log(case).split("\n") == host.play("gcc", case).split("\n"), case.name
