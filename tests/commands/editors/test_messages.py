"""Errors and warnings as one types, and their quick fixes."""

import pytest

from .client import Client, covered, position_of
from .styles import SHIPPED

LIBRARY = "blackboard: {sees: bool}\nparts:\n  look: {when: sees and near, task: look}\n"
AGENT = "include: lib/senses.yaml\nblackboard: {near: bool}\nstates:\n  idle: {tree: {use: look}}\n"


def marked(editor, name):
    return [(m["code"], covered(editor.text(name), m["range"])) for m in editor.messages(name)]


def test_the_messages_are_those_of_check(etho, editor):
    text = "blackboard: {sees: bool, spare: int}\nstates: {a: {transitions: [{when: ses, to: c}]}}"
    for version in text, text.replace("ses,", "sees,").replace("to: c", "to: a"), "a: [b\n":
        editor.write("buffer.yaml", version)
        expected = sorted((m["line"] - 1, m["column"] - 1, m["code"], m["severity"] == "warning",
                           m["message"] + (f"\nhelp: {m['help']}" if m["help"] else ""))
                          for m in etho.messages(version))
        assert expected and expected == sorted(
            (m["range"]["start"]["line"], m["range"]["start"]["character"], m["code"],
             m["severity"] == 2, m["message"]) for m in editor.messages("buffer.yaml"))
    editor.close("buffer.yaml")
    assert editor.messages("buffer.yaml") == []


def test_the_shipped_files_have_none(etho):
    editor = Client(etho.path, SHIPPED[0].parent).start()
    names = [path.relative_to(editor.folder).as_posix() for path in SHIPPED]
    for name in names:
        editor.write(name, editor.text(name))
    assert [editor.messages(name) for name in names] == [[]] * len(names)
    assert sorted(editor.published) == sorted(names)
    editor.end()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_positions_count_utf16_units(editor, line_end):
    text = 'doc: 😀\nstates: {巡逻: {doc: "😀é😀", transitions: [{to: 𐐀x}]}}\n'.replace("\n", line_end)
    editor.write("a.yaml", text)
    assert marked(editor, "a.yaml") == [("unknown-name", "𐐀x")]
    start = text.index("𐐀")
    changes = [{"range": {"start": position_of(text, start), "end": position_of(text, start + 2)},
                "text": "巡"},
               {"range": {"start": position_of(text, start), "end": position_of(text, start)},
                "text": "逻"}]
    editor.notify("textDocument/didChange", {
        "textDocument": {**editor.document("a.yaml"), "version": 99}, "contentChanges": changes})
    assert "`逻巡`" in editor.messages("a.yaml")[0]["message"]
    assert editor.published["a.yaml"]["version"] == 99


def test_an_unsaved_include_is_checked_with_its_definition(etho, editor):
    etho.write("lib/senses.yaml", LIBRARY)
    etho.write("a.yaml", AGENT)
    editor.write("lib/senses.yaml", LIBRARY)
    assert marked(editor, "lib/senses.yaml") == []
    editor.write("lib/senses.yaml", LIBRARY.replace("near", "naer"))
    assert marked(editor, "lib/senses.yaml") == [("unknown-name", "naer")]
    related = editor.messages("lib/senses.yaml")[0]["relatedInformation"]
    assert editor.places([note["location"] for note in related]) == ["a.yaml:4:look"]
    editor.write("a.yaml", AGENT.replace("near", "naer"))
    assert marked(editor, "lib/senses.yaml") == []
    editor.write("lib/senses.yaml", "parts: {}\n")
    assert marked(editor, "a.yaml") == [("part", "look")]


def test_an_include_that_was_never_saved_or_changes_on_disk(etho, editor):
    editor.write("a.yaml", AGENT)
    assert marked(editor, "a.yaml") == [("include", "lib/senses.yaml")]
    editor.write("lib/senses.yaml", LIBRARY)
    assert marked(editor, "a.yaml") == []
    etho.write("lib/senses.yaml", LIBRARY.replace("sees: bool", "sees: boool"))
    editor.close("lib/senses.yaml")
    assert marked(editor, "lib/senses.yaml") == [("unknown-type", "boool")]
    etho.write("lib/senses.yaml", LIBRARY)
    editor.request("textDocument/hover", editor.at("a.yaml", 0))
    assert marked(editor, "lib/senses.yaml") == []


def test_include_folders_come_from_the_command(etho):
    etho.write("shared/lib/senses.yaml", LIBRARY)
    editor = Client(etho.path, etho.folder, "--stdio", "-I", etho.folder / "shared").start()
    editor.write("a.yaml", AGENT)
    assert marked(editor, "a.yaml") == []
    assert "sees" in editor.labels(AGENT + "pause_while: $")
    editor.end()


def test_a_scenario_follows_its_unsaved_definition(editor):
    editor.write("a.yaml", "states: {idle: {}}\n")
    editor.write("a.test.yaml", "scenarios:\n  rests:\n    - expect: {in: asleep}\n")
    assert marked(editor, "a.test.yaml") == [("unknown-name", "asleep")]
    editor.write("a.yaml", "states: {asleep: {}}\n")
    assert marked(editor, "a.test.yaml") == []


def test_a_flood_of_messages_is_cut_short(editor):
    editor.write("a.yaml", "enter:\n" + "  - x = 1\n" * 1200)
    messages = editor.messages("a.yaml")
    assert len(messages) == 1000 and "shows 200 more messages" in messages[-1]["message"]


def fixed(editor, text):
    editor.write("a.yaml", text)
    message = editor.messages("a.yaml")[0]
    actions = editor.request("textDocument/codeAction", {
        "textDocument": editor.document("a.yaml"), "range": message["range"],
        "context": {"diagnostics": [message]}})
    assert all(action["diagnostics"] == [message] for action in actions)
    return [editor.edited(action["edit"])["a.yaml"] for action in actions]


FIXABLE = """\
allow: [unused]
enums: {mood: [calm, angry], sea: [calm]}
blackboard: {sees: bool, x: float, n: int, m: mood, hit: trigger}
actions: {aim: {params: {a: int, b: int}}}
states:
  idle:
    transitions: [{%s}]
  alert: {transitions: [{after: 1s, to: idle}]}
"""


@pytest.mark.parametrize("wrong, fixes", [
    ("when: ses, to: alert", ["when: sees, to: alert"]),
    ("when: sees, to: 'alrt'", ["when: sees, to: 'alert'"]),
    ('"wehn": sees, to: alert', ['"when": sees, to: alert']),
    ("when: sees, to:alert", ["when: sees, to: alert"]),
    ("when: m == mood.angyr, to: alert", ["when: m == mood.angry, to: alert"]),
    ("when: sees&&x > 1, to: alert", ["when: sees and x > 1, to: alert"]),
    ("when: x = 1, to: alert", ["when: x == 1, to: alert"]),
    ("when: !sees , to: alert", ["when: not sees , to: alert"]),
    ("when: n, to: alert", ["when: n > 0, to: alert"]),
    ("when: x > 1.5f, to: alert", ["when: x > 1.5, to: alert"]),
    ("when: chance(0.1), to: alert", ["when: chance(0.1 per 1s), to: alert"]),
    ("after: 2, to: alert", ["after: 2s, to: alert", "after: 2ms, to: alert"]),
    ("do: n = x * 2, to: alert", ["do: n = floor(x * 2), to: alert",
                                  "do: n = round(x * 2), to: alert"]),
    ("when: x > 30%, to: alert", ["when: x > 0.3, to: alert"]),
    ("when: sees, do: look-up, to: alert", ["when: sees, do: look_up, to: alert"]),
    ("when: sees, do: hit = true, to: alert", ["when: sees, do: raise hit, to: alert"]),
    ("when: sees, do: sees = chance(x per 1s), to: alert",
     ["when: sees, do: sees = chance(x), to: alert"]),
    ("when: sees, do: &bark go, doc: *brak , to: alert",
     ["when: sees, do: &bark go, doc: *bark , to: alert"]),
    ("do: aim(1, 2), to: alert", ['do: "aim(1, 2)", to: alert']),
    ("when: sees, do: sees = no, to: alert", ["when: sees, do: sees = false, to: alert"]),
])
def test_a_help_that_names_a_fix_is_a_quick_fix(editor, wrong, fixes):
    results = fixed(editor, FIXABLE % wrong)
    assert results == [FIXABLE % fix for fix in fixes]
    for result in results:
        editor.write("a.yaml", result)
        assert editor.messages("a.yaml") == []


def test_quick_fixes_for_what_is_unused(editor):
    assert fixed(editor, "blackboard:\n  a: bool\n  b: bool\ntree: {check: a}\n") == [
        "blackboard:\n  a: bool\ntree: {check: a}\n"]
    assert fixed(editor, "constants: {a: 1}\nenter: go\n") == ["enter: go\n"]
    assert fixed(editor, "actions: {shout: {}}\nenter: shuot\n") == [
        "actions: {shout: {}}\nenter: shout\n"]
