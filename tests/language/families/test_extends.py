"""A definition that extends another is the one that its author could have written out."""
import pytest

from support.toolchain import ROOT

BASE = """\
agent: base
include: shared.yaml
clock: 10hz
budget: {ram: 100, flash: 9000}
constants: {near: 2, far: 9}
blackboard: {distance: float}
formulas: {close: distance < near}
curves: {keen: {linear: [[0, 1], [far, 0]]}}
enter: wake
states:
  idle:
    update: look
    transitions: [{when: keen(distance) > 0.5, to: fight}]
  fight:
    tree: {use: attack}
    transitions: [{after: 1s, when: not close, to: idle}]
"""


def c_of(etho, text):
    etho.write("own.yaml", text)
    etho.output("generate", "own.yaml", "--werror")
    return [(etho.folder / name).read_text() for name in ("own.h", "own.c")]


@pytest.fixture
def base(etho):
    etho.write("kin/base.yaml", BASE)
    etho.write("kin/shared.yaml", "parts: {attack: {task: swing}}")
    return etho


def test_it_replaces_and_adds(base):
    base.write("middle.yaml", "extends: kin/base.yaml\nconstants: {far: 20}\nenter: yawn")
    assert c_of(base, """
extends: middle.yaml
clock: 20hz
budget: {ram: 50}
constants: {brave: 5}
formulas: {near: brave * distance}
blackboard: {hurt: trigger}
curves: {keen: {step: [[0, 1], [far, 0]]}}
parts: {attack: {task: shoot}}
enter: [stretch]
transitions: [{when: hurt, to: rout}]
states:
  rout: {transitions: [{after: 1s, to: idle}]}
  idle:
    update: hum
    transitions: [{after: 9s, to: rout}]
""") == c_of(base, """
clock: 20hz
budget: {ram: 50, flash: 9000}
constants: {far: 20, brave: 5}
blackboard: {distance: float, hurt: trigger}
formulas: {close: distance < near, near: brave * distance}
curves: {keen: {step: [[0, 1], [far, 0]]}}
parts: {attack: {task: shoot}}
enter: [wake, yawn, stretch]
transitions: [{when: hurt, to: rout}]
states:
  idle:
    update: [look, hum]
    transitions: [{after: 9s, to: rout}, {when: keen(distance) > 0.5, to: fight}]
  fight:
    tree: {use: attack}
    transitions: [{after: 1s, when: not close, to: idle}]
  rout: {transitions: [{after: 1s, to: idle}]}
""")


@pytest.mark.parametrize("own, code, file, line", [
    ("constants: {near: 1 +}", "syntax", "example.yaml", 2),
    ("constants: {near: true}", "type", "kin/base.yaml", 7),
    ("constants: {naer: 1}", "unused", "example.yaml", 2),
    ("blackboard: {distance: int}", "repeated-name", "example.yaml", 2),
    ("parts: {attack: {task: 'swing(3)'}}", "unknown-name", "example.yaml", 2),
    ("states: {idle: {transitions: [{after: 1s, to: gone}]}}", "unknown-name", "example.yaml", 2),
    ("tree: {wait: 1s}", "conflicting-keys", "example.yaml", 2),
    ("states: 3", "bad-value", "example.yaml", 2),
])
def test_messages_point_into_the_file_that_has_the_text(base, own, code, file, line):
    [message] = base.messages("extends: kin/base.yaml\n" + own)
    assert (message["code"], message["file"], message["line"]) == (code, file, line)


@pytest.mark.parametrize("text, code", [
    ("extends: example.yaml", "cycle"), ("extends: gone.yaml", "include"),
    ("extends: [a.yaml, b.yaml]", "bad-value"), ("include: kin/heir.yaml", "misplaced-key")])
def test_wrong_bases(base, text, code):
    base.write("kin/heir.yaml", "extends: base.yaml")
    assert [message["code"] for message in base.messages(text)] == [code]


def test_a_diagram_shows_what_an_archetype_changes(base):
    base.write("own.yaml", "extends: kin/base.yaml\nconstants: {near: 4}\n"
                           "parts: {attack: {task: shoot}}")
    picture = base.output("graph", "own.yaml", "--diff", "kin/base.yaml", "--format", "dot")
    assert all(words in picture for words in ("near: 4", "near: 2", "shoot", "swing"))
    assert "far: 9" not in picture


def test_a_build_depends_on_the_base(base):
    base.write("own.yaml", "extends: kin/base.yaml")
    base.output("generate", "own.yaml", "--depfile", "own.d")
    assert "kin/base.yaml" in (base.folder / "own.d").read_text()


def test_the_shipped_squad_has_no_warning_and_passes_its_scenarios(etho):
    squad = ROOT / "definitions/squad"
    etho.output("check", "--werror", *(path for path in squad.glob("*.yaml")
                                       if ".test" not in path.suffixes))
    etho.output("test", squad / "sniper.test.yaml")
