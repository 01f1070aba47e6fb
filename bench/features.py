"""What a tick costs in the shipped agents, under each option, and as definitions grow."""

import itertools
import re
from pathlib import Path

import shapes
from tools import (
    DEFINITIONS,
    HERE,
    etho_path,
    output_of,
    print_heading,
    print_row,
    run_race,
    write_files,
)

SHIPPED = ("boss", "soldier", "villager", "stalker")
WAYS = ("tick", "tick_all", "crowd")
TRUTHS = ["sees", "hears", "afraid", "opening", "heard", "patroller", "has_target"]
NUMBERS = {
    "float": "(from).distance",
    "etho_fixed": "etho_fixed_raw((int32_t)((from).distance * 65536))",
}
TUNED_ENEMY = """
extends: enemy.yaml
tuning:
  sight_range: {type: float, default: 30, min: 1, max: 100}
  half_view: {type: float, default: 60, min: 1, max: 180}
"""

# A title, a definition and its options.
Case = tuple[str, str, list[str]]


def unnamed(path: Path) -> str:
    return re.sub(r"(?m)^agent: .*\n", "", path.read_text())


def shipped(name: str) -> str:
    return unnamed(DEFINITIONS / f"{name}.yaml")


def with_curve(keys: int) -> str:
    points = [[16 * key / (keys - 1), key * 7 % 5] for key in range(keys)]
    curves = f"curves: {{c: {{smooth: {points}}}}}\n"
    return "blackboard: {x: float, y: float}\n" + curves + "update: y = c(x)\n"


def shipped_cases() -> list[Case]:
    return [(name, shipped(name), []) for name in SHIPPED]


def cases() -> list[Case]:
    plain: list[str] = []
    enemy = shipped("enemy")
    chance = "blackboard: {x: float, y: bool}\nupdate: y = chance(%s per 1s)\n"
    return [
        ("enemy", enemy, plain),
        ("enemy, `clock: 60hz`", enemy, ["--clock", "60hz"]),
        ("enemy, `binding: registered`", enemy, ["--binding", "registered"]),
        ("enemy, `numbers: fixed`", enemy, ["--numbers", "fixed"]),
        ("enemy, `optimize: size`", enemy, ["--optimize", "size"]),
        ("enemy, its constants as `tuning`", TUNED_ENEMY, plain),
        *((f"a curve of {keys} keys", with_curve(keys), plain) for keys in (4, 200)),
        ("`chance(0.5 per 1s)`", chance % "0.5", []),
        ("`chance(x / 20 per 1s)`", chance % "x / 20", []),
        *(
            (f"a flat machine of {count:,} states", shapes.machine(count, count), plain)
            for count in (10, 1000)
        ),
        *((f"a leaf {depth} deep", shapes.nest(depth), plain) for depth in (2, 12)),
        *((f"a tree of {count:,} nodes", shapes.tree(count, 6), plain) for count in (10, 1000)),
    ]


def inputs_header(header: str) -> str:
    """Spreads the race's inputs over the blackboard's numbers and truths."""
    fields = re.findall(
        r"(?m)^    (\w+) (\w+)(?: : 1)?;",
        header.split("} racer_blackboard")[0].split("typedef struct {")[-1],
    )
    truths = itertools.cycle(TRUTHS)
    copies = [
        f"(to).{name} = " + (f"(from).{next(truths)}" if kind == "bool" else NUMBERS[kind])
        for kind, name in fields
        if kind == "bool" or kind in NUMBERS
    ]
    parameters = header.split("racer_tick_all(")[1].split(")")[0]
    offered = {
        "step": ", etho_us(16667)",
        "tuning": ", &racer_tuning_default",
        "hooks": ", &racer_game_hooks",
        "context": ", NULL",
    }
    arguments = "".join(text for name, text in offered.items() if name in parameters)
    table = "extern const racer_hooks racer_game_hooks;\n" if "hooks" in parameters else ""
    return (
        f'#include "racer.h"\n{table}#define TICK_ARGUMENTS {arguments}\n'
        f'#define COPY_INPUTS(to, from) ({", ".join(copies)})\n'
    )


def hooks_source(stubs: str, header: str) -> str:
    """Empty hooks, but a task runs for 30 calls on average and an `extern` function exists."""
    tasks = stubs.replace(
        "return ETHO_SUCCESS;", "return ++calls % 30 ? ETHO_RUNNING : ETHO_SUCCESS;"
    )
    externs = re.findall(r"(?m)^(void (?!racer_)\w+\(.*\));", header)
    return "static unsigned calls;\n" + tasks + "".join(f"{head} {{}}\n" for head in externs)


def in_a_crowd(definition: str) -> str:
    return definition + "\ncrowd: true\n"


def build(definition: str, options: list[str], folder: Path) -> Path:
    write_files(folder, {"racer.yaml": in_a_crowd(definition)})
    source = [*options, f"-I{DEFINITIONS}", str(folder / "racer.yaml")]
    output_of(etho_path(), "generate", "--runtime", "-o", folder, *source)
    header = (folder / "racer.h").read_text()
    stubs = output_of(etho_path(), "stubs", *source)
    write_files(folder, {"inputs.h": inputs_header(header), "hooks.c": hooks_source(stubs, header)})
    sources = [*sorted(folder.glob("*.c")), HERE / "race.c", HERE / "generated.c"]
    output_of(
        "gcc", "-O2", "-DOWN_INPUTS", f"-I{HERE}", f"-I{folder}", *sources, "-o", folder / "race"
    )
    return folder / "race"


def print_times(rows: list[Case], counts: list[int], ways: list[str], scratch: Path) -> None:
    print_heading(
        f"Nanoseconds a tick, as {' / '.join(ways)}",
        ["agents", *(f"{count:,}" for count in counts)],
    )
    for number, (title, definition, options) in enumerate(rows):
        program = build(definition, options, scratch / str(number))
        times = [run_race(program, count) for count in counts]
        print_row([title, *(" / ".join(f"{time[way]:.1f}" for way in ways) for time in times)])


def measure(scratch: Path) -> None:
    print_times(shipped_cases(), [700, 30000, 200000], [*WAYS, "all woken"], scratch / "shipped")
    print_times(cases(), [1, 200, 20000], [*WAYS], scratch / "features")
