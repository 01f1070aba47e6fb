"""The judge is judged first: it must tell the stories of stories.md."""

import re
from pathlib import Path

import pytest

from support.toolchain import ROOT

from .interpreter.agent import Agent
from .interpreter.declarations import Names
from .interpreter.definition import Definition
from .interpreter.syntax import Parser

STORIES = dict(re.findall(r"^## (\w+)\.yaml(.*?)(?=^## |\Z)",
                          Path(__file__).with_name("stories.md").read_text(encoding="utf-8"),
                          re.MULTILINE | re.DOTALL))


class Storyteller:
    """Writes hook calls down as the tables do."""

    def __init__(self):
        self.calls, self.results = [], []

    def call(self, hook, arguments, memory):
        text = hook.name + "".join(f"({argument})" for argument in arguments)
        result = self.results.pop(0) if hook.role == "task" else None
        self.calls.append(f"`{text}`" + (f" → {result}" if result else ""))
        return result

    def abort(self, hook, memory):
        self.calls.append(f"`{hook.name}_abort`")

    def take_calls(self):
        calls, self.calls = self.calls, []
        return ", ".join(calls)


def innermost(agent):
    named = [unit for unit in agent.definition.units if unit in agent.active and unit.name]
    paths = [".".join(each.name for each in unit.path()) for unit in named
             if not any(unit in other.ancestors() for other in named)]
    return ", ".join(path for path in paths if path != "eyes") or "none"


@pytest.mark.parametrize("name", ["player", "enemy", "guard", "student"])
def test_the_interpreter_tells_the_story(name):
    definition, game = Definition(ROOT / f"definitions/{name}.yaml"), Storyteller()
    agent = Agent(definition, game, 1)
    step = 1000 * int(re.search(r"Each tick is (\d+) ms", STORIES[name])[1])
    rows = [[cell.strip() for cell in line.split("|")[1:-1]]
            for line in STORIES[name].splitlines() if re.match(r"\| \d", line)]
    assert len(rows) >= 12
    for tick, writes, calls, active, *values in rows:
        for text in re.findall("`(.*?)`", writes):
            agent.at(None).run([Parser(text, Names(definition, definition.root)).action()])
        game.results = re.findall(r"→ (\w+)", calls)
        status = agent.tick(step)
        told = game.take_calls()
        for phase in definition.phases:
            agent.phase(phase)
            told += f"; in phase `{phase}`: {game.take_calls()}" if game.calls else ""
        ending = "" if status == "running" else f" (returns {status})"
        assert (tick, told, innermost(agent) + ending) == (tick, calls, active)
        assert list(agent.blackboard.values())[:len(values)] == list(map(float, values))
