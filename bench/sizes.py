"""Flash and RAM on Cortex-M0 and AVR: the reference agents, and what each feature adds."""

import json
from pathlib import Path

import rover
from tools import (
    DEFINITIONS,
    HERE,
    Argument,
    etho_path,
    output_of,
    print_heading,
    print_row,
    write_files,
)
from workloads import machine_in_groups, machine_of

CHIPS = {
    "M0": ("arm-none-eabi-gcc", "-mcpu=cortex-m0 -mthumb"),
    "AVR": ("avr-gcc", "-mmcu=atmega328p"),
}
COLUMNS = [f"{chip} {kind}" for chip in CHIPS for kind in ("flash", "RAM")]
SMALLEST = ["--clock", "60hz", "--numbers", "fixed"]
AGENTS: dict[str, tuple[Path, list[str]]] = {
    "player": (DEFINITIONS, SMALLEST[:2]),
    "guard": (DEFINITIONS, SMALLEST[:2]),
    "enemy": (DEFINITIONS, SMALLEST),
    "skirmisher": (HERE, SMALLEST[2:]),
    "sentry": (HERE, []),
    **{name: (DEFINITIONS, SMALLEST) for name in ("ghost", "boss", "soldier", "villager")},
}

MACHINES = {
    "40 states": machine_of(40).definition,
    "200 states": machine_of(200).definition,
    "120 states in 12 groups": machine_in_groups(),
}

# Each feature fills some of the holes of one small agent.
BASE = """
blackboard: {{a: bool, b: bool, n: uint8, x: float, {variables}}}
{top}
states:
  one: {{update: work, transitions: [{{when: a, to: two}}, {transitions}], {state}}}
  two:
    transitions: [{{when: b, to: one}}]
    tree: {{{kind}: [{{task: go, {node}}}, {{task: stay, {other}}}, {nodes}]}}
  {states}
"""
HOLES = dict.fromkeys(
    ["variables", "top", "transitions", "state", "node", "other", "nodes", "states"], ""
) | {"kind": "selector"}
FEATURES = {
    "a transition": {"transitions": "{when: n > 3, to: two}"},
    "a state with a hook, a way in and a way out": {
        "transitions": "{when: n > 3, to: three}",
        "states": "three: {update: rest, transitions: [{when: b, to: one}]}",
    },
    "a transition with `after`": {"transitions": "{after: 1s, to: two}"},
    "`every`": {"state": "every: {period: 1s, do: look}"},
    "a trigger, and a transition on it": {
        "variables": "t: trigger",
        "transitions": "{when: t, to: two}",
    },
    "the same with `keep: 150ms`": {
        "variables": "t: {type: trigger, keep: 150ms}",
        "transitions": "{when: t, to: two}",
    },
    "a `wait` node": {"nodes": "{wait: 1s}"},
    "`when` with `abort: both`": {"node": "when: n > 3, abort: both"},
    "`cooldown`": {"node": "cooldown: 1s"},
    "`timeout`": {"node": "timeout: 1s"},
    "`repeat: 3`": {"node": "repeat: 3"},
    "`parallel` for `selector`": {"kind": "parallel"},
    "`random` for `selector`": {"kind": "random"},
    "`utility` for `selector`": {"kind": "utility", "node": "score: x", "other": "score: 0.5"},
    "`chance(p per 1s)`": {"transitions": "{when: chance(0.5 per 1s), to: two}"},
    "a product of reals": {"state": "enter: x = x * 0.9"},
    "a `linear` curve of 3 points": {
        "top": "curves: {c: {linear: [[0, 0], [1, 3], [4, 1]]}}",
        "state": "enter: x = c(x)",
    },
    "a `smooth` one": {
        "top": "curves: {c: {smooth: [[0, 0], [1, 3], [4, 1]]}}",
        "state": "enter: x = c(x)",
    },
    "a duration divided by a real": {"transitions": "{after: 1s / x, to: two}"},
}


def size_of(definition: Argument, options: list[str]) -> list[int]:
    """In the order of COLUMNS."""
    sizes = []
    for compiler, flags in CHIPS.values():
        report = json.loads(
            output_of(
                etho_path(),
                "size",
                definition,
                "--optimize",
                "size",
                *options,
                "--cc",
                compiler,
                "--cflags",
                flags,
                "--format",
                "json",
            )
        )
        sizes += [report["flash"]["total"], report["ram"]["total"]]
    return sizes


def size_with(holes: dict[str, str], scratch: Path) -> list[int]:
    write_files(scratch, {"small.yaml": "allow: [unused]" + BASE.format(**HOLES | holes)})
    return size_of(scratch / "small.yaml", SMALLEST)


def measure(scratch: Path) -> None:
    print_heading("Bytes", ["definition", "options", *COLUMNS])
    for name, (folder, options) in AGENTS.items():
        sizes = size_of(folder / f"{name}.yaml", options)
        print_row(
            [name, f"`{' '.join(options)}`" if options else "", *(f"{size:,}" for size in sizes)]
        )
    rover.measure(scratch)
    print_heading("Flash", ["machine", "M0, code", "M0, tables", "AVR, code", "AVR, tables"])
    for name, text in MACHINES.items():
        write_files(scratch, {"machine.yaml": text})
        code, tables = (
            size_of(scratch / "machine.yaml", [*SMALLEST[2:], "--tables", form])
            for form in ("never", "always")
        )
        print_row([name, *(f"{size:,}" for size in (code[0], tables[0], code[2], tables[2]))])
    print_heading("Bytes that a feature adds", ["feature", *COLUMNS])
    base = size_with({}, scratch)
    print_row(["the agent without any", *base])
    for title, holes in FEATURES.items():
        print_row(
            [
                title,
                *(f"{size - before:+}" for size, before in zip(size_with(holes, scratch), base)),
            ]
        )
