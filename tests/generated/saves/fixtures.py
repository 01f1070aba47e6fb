"""Saves that earlier versions wrote, which every later one must load.

A new format adds a folder with a copy of zoo.yaml, filled by
`python3 -m generated.saves.fixtures FOLDER` in tests/. Older folders are never written again.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from .library import Agent, build, records

TARGETS = {"pc": [], "chip": ["--clock=10hz", "--numbers=fixed", "--optimize=size"]}
FOLDERS = sorted(Path(__file__).parent.glob("format[0-9]*"))


def describe(zoo):
    """What it is, and what it does next."""
    return {"active": zoo.active(), "values": zoo.values(),
            "then": " / ".join(zoo.tick() for _ in range(12))}


def keys_in(save):
    return {(type, name, word != 0) for type, name, word in records(save)}


def moments(zoo):
    dice = random.Random(1)
    yield zoo.save()
    for _ in range(600):
        zoo.tick()
        for name, odds in dict(tired=.03, frozen=.05, seen=.1, poke=.2, order=.1, noise=.1).items():
            zoo[name] = dice.random() < (0.7 if zoo[name] else odds)
        yield zoo.save()
    zoo.do("stop")
    yield zoo.save()


def write_fixtures(folder):
    """Keeps each save that holds a record of a new kind."""
    expected = {}
    for target, options in TARGETS.items():
        with tempfile.TemporaryDirectory() as scratch:
            kind, seen = build([folder / "zoo.yaml"], Path(scratch), *options)["zoo"], set()
            zoo = Agent(kind)
            for tick, save in enumerate(moments(zoo)):
                if keys_in(save) - seen:
                    seen |= keys_in(save)
                    name = f"{target}_{tick:03}.save"
                    (folder / name).write_bytes(save)
                    expected[name] = describe(zoo.copy())
    lines = [f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in expected.items()]
    (folder / "expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    write_fixtures(Path(sys.argv[1]).resolve())
