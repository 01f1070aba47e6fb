"""The benchmarks still build and agree with their hand-written twins. Nothing here is timed."""

import sys

import pytest

from support.toolchain import ROOT

sys.path.insert(0, str(ROOT / "bench"))

import features  # noqa: E402
import race  # noqa: E402
import tools  # noqa: E402
import workloads  # noqa: E402


def test_each_timed_feature_is_a_valid_crowd(etho):
    for title, definition, options in features.shipped_cases() + features.cases():
        errors = etho.errors(features.in_a_crowd(definition), *options, f"-I{tools.DEFINITIONS}")
        assert errors == [], title


@pytest.mark.not_quick
@pytest.mark.parametrize("workload", workloads.all_workloads(), ids=lambda each: each.name)
def test_each_interface_calls_the_hooks_of_the_hand_written_twin(workload, tmp_path):
    """The race fails if their checksums differ."""
    workload.flags = [flag for flag in workload.flags if flag != "-DWITH_MSM"]
    times = tools.run_race(race.build(workload, "gcc", tmp_path), 3000)
    assert {"hand", "tick", "tick_all", "crowd", "all woken"} <= set(times)
