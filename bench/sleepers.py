"""A crowd against a loop over `tick`, as more agents are disturbed. Writing them is timed too."""

from pathlib import Path

import features
import race
from tools import HERE, print_heading, print_row, run_race
from workloads import all_workloads

AGENTS = 20000
PERCENTS = (2, 20, 100)


def gain(times: dict[str, float], contender: str = "crowd") -> str:
    return f"{times['tick with writes'] / times[contender + ' with writes']:.2f}"


def measure(scratch: Path) -> None:
    print_heading(
        "Speed-up of a crowd over a loop of `tick`",
        ["workload", *(f"{percent}%" for percent in PERCENTS), "2%, all woken", "2%, 256 apart"],
    )
    for number, workload in enumerate(all_workloads()):
        workload.flags = [flag for flag in workload.flags if flag != "-DWITH_MSM"]
        program = race.build(workload, "gcc", scratch / f"near{number}")
        times = [run_race(program, AGENTS, percent) for percent in PERCENTS]
        workload.flags.append("-DSTRIDE=256")
        apart = run_race(race.build(workload, "gcc", scratch / f"apart{number}"), AGENTS)
        print_row([workload.name, *map(gain, times), gain(times[0], "all woken"), gain(apart)])
    town = features.build(features.unnamed(HERE / "town.yaml"), [], scratch / "town")
    for percent in (0.2, 2):
        times_there = run_race(town, AGENTS, percent)
        frame = times_there["tick"] / times_there["crowd"]
        print(f"The town, {percent}% disturbed: {gain(times_there)}, and {frame:.1f} in the frame")
    still = features.build("blackboard: {x: bool}\ntree: {wait: 1h}", [], scratch / "still")
    print(f"A million sleepers: {run_race(still, 1000000, 0)['crowd']:.3f} ms a frame")
