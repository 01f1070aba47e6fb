"""A file leaves out refusals that repeat and timers that count down. A replay has them again."""

import collections
import functools
import json
import re
from pathlib import Path

import pytest

from reference.compare import Case, Workshop
from reference.maker.files import make_definition
from support.toolchain import IS_LONG


class RecordingWorkshop(Workshop):
    @functools.cache
    def common_objects(self, build):
        recorder = self.compile(build, Path(__file__).with_name("recorder.c"))
        return [*super().common_objects(build), recorder]


class Agent:
    """Reads a page's records, as templates/picture/recording.js describes them."""

    def __init__(self):
        self.refused, self.met, self.timers, self.step = set(), set(), {}, 0

    def hear(self, kind, numbers, in_ticks):
        if kind == "t":
            self.step, self.met = (numbers or [self.step])[0], set()
            for i, (left, is_held) in self.timers.items():
                passed = 0 if is_held else 1 if in_ticks[i] else self.step
                self.timers[i] = max(left - passed, 0), is_held
        elif kind in "wh":
            self.timers[numbers[0]] = numbers[1], kind == "h"
        elif kind in "xy":
            (self.refused.add if kind == "x" else self.refused.discard)(numbers[0])
        elif kind in "+=":
            self.met.add(numbers[0])

    def check(self, words):
        """A node may be refused and entered in one tick, in two rounds of what holds it."""
        refused = {int(word) for word in words if "=" not in word}
        assert self.refused - self.met == refused - self.met
        for i, left in (map(int, word.split("=")) for word in words if "=" in word):
            assert self.timers.get(i, [0])[0] == left
        return len(words)


def facts_checked(page):
    data, records = (re.search(rf'<script id="{name}"[^>]*>(.*?)</script>', page, re.S)[1]
                     for name in ("data", "records"))
    [definition] = json.loads(data)["definitions"].values()
    in_ticks = [timer["counts_ticks"] for timer in definition["timers"]]
    agents, count = collections.defaultdict(Agent), 0
    for line in filter(None, records.split("\n")):
        if line[0] == "@":
            agent = agents[line]
        elif line.startswith("# truth"):
            count += agent.check(line.split()[2:])
        elif line[0] in "twhxy+=":
            agent.hear(line[0], [int(word) for word in line[1:].split()[:2]], in_ticks)
    return count


@pytest.mark.parametrize("first", range(0, 40, 20) if IS_LONG else [2])
def test_a_replay_of_random_agents_has_every_refusal_and_timer(etho, monkeypatch, first):
    monkeypatch.setenv("TRACES", str(etho.folder))
    seeds = range(first, first + (20 if IS_LONG else 6))
    cases = [Case(make_definition(etho.folder, seed), seed) for seed in seeds]
    workshop = RecordingWorkshop(etho.folder, {"traced": ["gcc", "-DETHO_TRACE"]})
    workshop.build(cases)
    count = 0
    for case in cases:
        workshop.play("traced", case)
        etho.output("view", case.path, "--trace", f"{case.name}.trace", "-o", "page.html")
        count += facts_checked((etho.folder / "page.html").read_text(encoding="utf-8"))
    assert count > 500
