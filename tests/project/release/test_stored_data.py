"""The release's own etho plays its definitions, and today's opens the saves and the trace.

The checked-in files of format 1 have one of each kind of record. These have real agents at length.
"""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from support.toolchain import ROOT, etho_path, run

AGENTS = ["boss", "enemy", "ghost", "guard", "player", "soldier", "student", "villager"]
EXTERNS = {"soldier": "void audio_bark(soldier_line what) {}"}

AGENT_H = """#include "{name}.h"
#include <stdio.h>
#include <stdlib.h>
#define CALL(call) {name}_##call
#define roll(sides) (rand() % (sides))
typedef {name}_agent Agent;
enum {{ FIRST_UNIT = {first}, LAST_UNIT = {last} }};
static etho_status tick(Agent *self) {{ return {name}_tick({arguments}); }}
static void change_blackboard(Agent *self) {{ {changes} }}
static void print_blackboard(const Agent *self) {{ {prints} }}
"""


def fit_game(name, header):
    """The text of agent.h. It comes from the old header, so the game is the same for both."""
    units = re.findall(rf"^    ({name.upper()}_(?:ROOT|STATE_\w+|NODE_\w+))\b", header, re.M)
    fields = re.findall(r"^    (\w+) (\w+)(?: : 1)?;",
                        re.search(rf"{{([^}}]*)}} {name}_blackboard", header)[1], re.M)
    parameters = re.search(rf"etho_status {name}_tick\((.*?)\)", header, re.M)[1].split(",")
    inner = {"etho_time": ".us", "etho_fixed": ".raw"}
    return AGENT_H.format(
        name=name, first=units[0], last=units[-1],
        arguments=", ".join("self" if "self" in each else "etho_ms(250)" if "step" in each
                            else "NULL" for each in parameters),
        changes="".join(f"if (!roll(20)) self->bb.{field} = roll({2 if type == 'bool' else 50});"
                        for type, field in fields if re.fullmatch(r"bool|float|u?int\d+_t", type)),
        prints="".join(f'printf(" %.9g", (double)self->bb.{field}{inner.get(type, "")});'
                       for type, field in fields))


def build_game(etho, definition, folder):
    """The hooks and agent.h that the first call writes serve the second too."""
    ai = folder / ("now" if etho == etho_path() else "before")
    run(etho, "generate", definition, "--saves", "--runtime", "-o", ai)
    if not (folder / "agent.h").exists():
        header = (ai / f"{definition.stem}.h").read_text(encoding="utf-8")
        (folder / "agent.h").write_text(fit_game(definition.stem, header))
        hooks = run(etho, "stubs", definition) + EXTERNS.get(definition.stem, "")
        (folder / "hooks.c").write_text(
            hooks.replace("return ETHO_SUCCESS;", "extern etho_status answer; return answer;"))
    run("cc", "-DETHO_TRACE", "-I", ai, "-I", folder, Path(__file__).with_name("game.c"),
        folder / "hooks.c", *ai.glob("*.c"), "-o", ai / "game")
    return ai / "game"


@pytest.fixture(scope="module", params=AGENTS)
def recorded(request, released, old_etho, tmp_path_factory):
    """The definition's path within a tree, the folder with the files, and what the game printed."""
    path, folder = f"definitions/{request.param}.yaml", tmp_path_factory.mktemp(request.param)
    return path, folder, run(build_game(old_etho, released / path, folder), "record", cwd=folder)


def test_its_saves_load_exactly_and_go_on_as_they_did(recorded, upgraded):
    path, folder, before = recorded
    now = run(build_game(etho_path(), upgraded / path, folder), cwd=folder)
    assert len({line.split()[0] for line in before.splitlines()}) > 2
    assert now.splitlines() == before.splitlines()


def test_its_trace_opens_whole(recorded, released, etho):
    path, folder, _ = recorded
    done = etho.run("view", released / path, "--trace", folder / "game.trace", "-o", "page.html")
    assert (done.returncode, done.stderr) == (0, "")
    page = (etho.folder / "page.html").read_text(encoding="utf-8")
    data, records = (re.search(rf'<script id="{name}"[^>]*>(.*?)</script>', page, re.S)[1]
                     for name in ("data", "records"))
    [definition] = json.loads(data)["definitions"].values()
    assert [unit["match"] for unit in definition["units"]] == [*range(len(definition["units"]))]

    def events(text):
        """Ticks, entries, exits, aborts, results, transitions and calls."""
        return Counter(re.findall(r"^([t+\-!r>c])(?![a-z])", text, re.M))

    assert events(records) == events((folder / "game.trace").read_text(encoding="utf-8"))
    assert events(records)["t"] > 1000


def test_the_checked_in_saves_are_still_those_of_the_release(released):
    before, now = ({path.name: path.read_bytes() for path in folder.glob("*.save")} for folder in (
        released / "tests/saves/format1", ROOT / "tests/generated/saves/format1"))
    assert before and now == before
