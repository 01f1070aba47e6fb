"""What EXACT promises, and that `--saves-from` foresees all else, under random patches.

An agent of each definition is given the same inputs. For as long as both have done the same, they
have lived the same life, and a save of the old one that loads exactly must go on like the new one.
"""

import os
import random
import subprocess
from collections import Counter

import pytest
import yaml

from support.toolchain import IS_LONG, etho_path

from .library import EXACT, Agent, build, key, records
from .patcher import Patcher, written

COUNT = int(os.environ.get("ETHO_PATCHES", 90 if IS_LONG else 30))
FIRST = int(os.environ.get("ETHO_FIRST_PATCH", 0))
SEEDS = range(FIRST, FIRST + COUNT)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("patched")
    for seed in SEEDS:
        patcher = Patcher(random.Random(seed))
        old = patcher.definition()
        for age, document in ("old", old), ("new", {"was": f"old{seed}", **patcher.patched(old)}):
            document = {"agent": f"{age}{seed}", **written(document)}
            (folder / f"{age}{seed}.yaml").write_text(yaml.dump(document, sort_keys=False))
    return folder


def tick(agent, inputs):
    """The game writes between ticks, so a save may hold a trigger that is raised."""
    calls = agent.tick()
    values = agent.values()
    for name, value in inputs.items():
        agent[name] = value
    return calls, values


def unseen_of(save):
    """What no hook shows of a life: the numbers drawn, a trigger used, how many nodes still run."""
    held = {key("holds.hit"), key("keep.hit")}
    return (any(word for _, name, word in records(save) if name in held),
            [word for _, name, word in records(save) if name == key("random")],
            sum(type == 1 and word & 0x4100 == 0x100 for type, _, word in records(save)))


def live(old, twin, dice, tally):
    """Gives whether every save loaded exactly."""
    inputs = [{name: dice.random() < 0.4 for name in ("a", "b", "hit") if dice.random() < 0.25}
              for _ in range(60)]
    is_alike, is_exact = True, True
    for now in range(40):
        calls = tick(old, inputs[now])
        is_alike = is_alike and calls == tick(twin, inputs[now])
        save, loaded = old.save(), Agent(twin.kind)
        result = loaded.load(save)
        is_exact = is_exact and result == EXACT
        is_alike = is_alike and unseen_of(save) == unseen_of(twin.save())
        tally["exact" if result == EXACT else "adapted"] += is_alike
        if is_alike and result == EXACT:
            unsaved = twin.copy()
            for later in inputs[now + 1:now + 21]:
                assert tick(loaded, later) == tick(unsaved, later), f"{old.kind.name}, tick {now}"
    return is_exact


def test_an_exact_load_goes_on_as_if_it_had_lived_under_the_patch(folder):
    kinds, tally = build(sorted(folder.glob("*.yaml")), folder), Counter()
    for seed in SEEDS:
        dice = random.Random(seed)
        is_exact = all([live(Agent(kinds[f"old{seed}"], life), Agent(kinds[f"new{seed}"], life),
                             dice, tally) for life in range(3)])
        said = subprocess.run([etho_path(), "check", f"new{seed}.yaml", "--saves-from",
                               f"old{seed}.yaml"], cwd=folder, capture_output=True, text=True)
        assert said.returncode == 0, said.stderr
        assert is_exact or "[save-" in said.stderr, f"new{seed}"
        tally["silent"] += "[save-" not in said.stderr
    print(tally)
    assert min(tally["exact"], tally["adapted"]) > 5 * COUNT and tally["silent"] > COUNT / 20
