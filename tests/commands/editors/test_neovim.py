"""A session in a real editor, set up as the manual says."""

import json
import subprocess
from pathlib import Path

from support.pages import blocks, page, with_etho

CAT = """\
saves: true
include: needs.yaml
states:
  nap:  # most of the day
    transitions: [{doc: 😀😀, when: hungyr, to: eat}]
  eat:
    transitions:
      - {after: 1s, to: nap}
"""
NEEDS = "blackboard:\n  hungry: {type: bool, doc: It wants food.}\n"
STORY = "scenarios:\n  wakes: [{set: {hungry: true}}, {run: 1 ticks}, {expect: {not_in: nap}}]\n"


def test_a_session(etho):
    cat, needs, story = (etho.write(f"ai/{name}.yaml", text) for name, text in
                         [("cat", CAT), ("needs", NEEDS), ("cat.test", STORY)])
    etho.write("init.lua", blocks(page("editors.md"), "lua")[0])
    homes = {f"XDG_{kind}_HOME": str(etho.folder / ".home") for kind in ("CACHE", "DATA", "STATE")}
    subprocess.run(["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua",
                    "-c", "set noautoindent | filetype indent plugin off",
                    "-S", Path(__file__).with_name("neovim.lua")],
                   cwd=etho.folder, env={**with_etho(), **homes}, stdin=subprocess.DEVNULL,
                   check=True, timeout=300)

    assert json.loads((etho.folder / "seen.json").read_text(encoding="utf-8")) == {
        "marked": "hungyr", "hover": "variable hungry: bool\n\nIt wants food.",
        "definition": "hungry"}
    assert cat.read_text(encoding="utf-8") == (
        CAT.replace("hungyr", "饿").replace("nap", "sleep").replace("day\n", "day\n    was: nap\n")
        + "      - {doc: 😀, when: thirsty, to: sleep}\n")
    assert needs.read_text(encoding="utf-8") == (
        "blackboard:\n  饿: {type: bool, doc: It wants food., was: hungry}\n  thirsty: bool\n")
    assert story.read_text(encoding="utf-8") == STORY.replace("hungry", "饿").replace("nap", "sleep")
    assert "1 passed" in etho.output("test", "ai/cat.test.yaml")
