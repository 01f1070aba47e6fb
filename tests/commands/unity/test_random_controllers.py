"""Random controllers, imported and compiled, against a plain model of the Animator."""
import random
import re
import subprocess
from fractions import Fraction

import pytest
import yaml

from support.toolchain import IS_LONG

from .animator import Layer
from .assets import (BOOL, EQUAL, EXIT, FLOAT, GREATER, INT, LESS, NOT_EQUAL, TRIGGER, Machine,
                     State, controller, go)

NAMES = ["Idle", "idle", "Attack", "attack idle", "Not", "in", "1st", "", "巡逻", "A: #b", "Tick",
         "Attack 2", "it's \"x\"", "class", "Null", "on", "Idle Enter"]
PARAMETERS = {"a": BOOL, "b": BOOL, "n": INT, "x": FLOAT, "t": TRIGGER, "u": (TRIGGER, 1),
              "pace": (FLOAT, 2)}
CONDITIONS = ["a", "!a", "b", "!b", "t", "u", (EQUAL, "n", 1), (NOT_EQUAL, "n", 0),
              (GREATER, "x", 0.5), (LESS, "x", 1.5)]


def make_machine(rng, depth):
    children = [State(rng.choice(NAMES), clip=rng.choice([None, None, 0.5, 2]),
                      loops=rng.random() < 0.5, speed=rng.choice([1, 1, 2, -0.5]),
                      speed_parameter=rng.choice(["", "", "", "pace"]),
                      tag=f"tag{rng.getrandbits(48)}")
                for _ in range(rng.randint(0 if depth == 2 else 1, 3))]
    children += [make_machine(rng, depth + 1) for _ in range(rng.randint(0, 2) * (depth < 2))]
    return Machine(rng.choice(NAMES), children)


def make_transitions(rng, most, targets, timed):
    transitions = [go(rng.choice(targets), *rng.sample(CONDITIONS, rng.choice([0, 1, 1, 1, 2])),
                      mute=rng.random() < 0.05, solo=rng.random() < 0.05)
                   for _ in range(rng.randint(0, most))]
    for transition in transitions:
        if rng.random() < timed:
            transition.exit_time = rng.choice([0.25, 0.5, 1, 1.5])
        if timed and isinstance(transition.target, State):
            transition.offset = rng.choice([0, 0, 0, 0.25, 0.75])
    return transitions


def make_layer(rng):
    root = make_machine(rng, 0)
    states, machines = root.states(), root.machines()
    for state in states:
        targets = states + machines + [EXIT] * (len(states) // 2)
        state.transitions = make_transitions(rng, 4, targets, 0.5) + [go(root, exit_time=2.5)]
    for machine in machines:
        machine.default = rng.choice(machine.states() or states)
        near = machine.children if rng.random() < 0.6 else states + machine.machines()[1:]
        machine.entries = make_transitions(rng, 2, near or states, 0)
        if machine is not root:
            machine.transitions = make_transitions(rng, 2, states + machines + [EXIT] * 4, 0)
        if machine is root or rng.random() < 0.1:
            machine.any_state = make_transitions(rng, 2, states + machines, 0.3)
        for transition in machine.any_state:
            transition.conditions += go(None, rng.choice(["t", "u", "a"])).conditions
            transition.to_self = rng.random() < 0.4
    return root


def leaves(unit, path="ENEMY_STATE"):
    """Each leaf's tag, with its constant in C."""
    children = unit.get("layers") or unit.get("states")
    if not children:
        yield re.search(r"tag\d+", unit["doc"])[0], path
    for name, child in (children or {}).items():
        spelling = "".join(c if c.isascii() else f"u{ord(c):04x}" for c in name)
        yield from leaves(child, f"{path}_{spelling.upper()}")


def play(rng, roots):
    """The C statements of a story, and the tags that are active after each tick."""
    layers = [Layer(root) for root in roots]
    values = {**dict.fromkeys(PARAMETERS, 0), "u": 1, "pace": 2}
    story, expected = [], []
    for _ in range(400):
        for name in PARAMETERS:
            if rng.random() < 0.12:
                values[name] = 1 if name in "tu" else rng.randint(0, 1 if name in "ab" else 2)
                story.append(f"e.bb.{name} = {values[name]};")
        step, used = rng.choice([50, 100, 125]), set()
        story.append(f"tick({step});")
        for layer in layers:
            layer.tick(values, Fraction(step, 1000), used)
        values.update(dict.fromkeys(used & {"t", "u"}, 0))
        expected.append(sorted(layer.state.tag for layer in layers))
    return story, expected


@pytest.mark.not_quick
@pytest.mark.parametrize("seed", range(30 if IS_LONG else 12))
def test_the_compiled_agent_is_in_unitys_states(imported, seed):
    rng = random.Random(seed)
    roots = [make_layer(rng) for _ in range(rng.choice([1, 1, 2]))]
    text = imported(controller(PARAMETERS, *roots)).stdout
    constants = dict(leaves(yaml.load(text, yaml.BaseLoader)))
    assert sorted(constants) == sorted(state.tag for root in roots for state in root.states())

    story, expected = play(rng, roots)
    prints = "".join(f'if (enemy_in(&e, {constant})) printf("{tag} ");\n'
                     for tag, constant in sorted(constants.items()))
    (imported.folder / "main.c").write_text(
        '#include "enemy.h"\n#include <stdio.h>\nstatic enemy_agent e;\n'
        f'static void tick(int ms) {{ enemy_tick(&e, etho_ms(ms)); {prints} puts(""); }}\n'
        f'int main(void) {{ enemy_init(&e, 0); {" ".join(story)} }}\n')
    generated = imported.run("generate", "enemy.yaml", "--runtime", "-o", ".")
    assert generated.returncode == 0, generated.stderr
    subprocess.run(["cc", "main.c", "enemy.c", "etho.c"], cwd=imported.folder, check=True)
    output = subprocess.check_output([imported.folder / "a.out"], text=True)
    assert [line.split() for line in output.splitlines()] == expected
