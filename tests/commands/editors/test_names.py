"""Hover, definitions, references, the outline and renaming."""

import os
import random
import re
import shutil

import pytest

from .client import Client, Failure, covered
from .styles import SHIPPED, STYLES, UNESCAPED, random_document

AGENT = """\
enums: {mood: [calm, angry]}
constants:
  reach: {value: 2 * half, doc: How far it hits.}
  half: 1.25
blackboard:
  jump: trigger
  m: {type: mood, default: calm, doc: "How it *feels*."}
formulas: {cross: m == mood.angry}
queries: {sees: {params: {range: float}, returns: bool}}
states:
  ground:
    states:
      idle:
        transitions: [{when: jump and sees(reach), do: jump, to: air.idle}]
  air:
    states:
      idle:
        transitions: [{when: "cross or min(1, 2) > 1", to: ground}, {after: 1s, to: idle}]
"""


def at(text, marked):
    assert text.count(marked.replace("$", "")) == 1
    return text.replace(marked.replace("$", ""), marked)


@pytest.mark.parametrize("marked, expected", [
    ("(re$ach)", "constant reach: float = 2 * half = 2.5\n\nHow far it hits."),
    ("$m ==", "variable m: mood = calm\n\nHow it *feels*."),
    ('"cross$', "formula cross: bool = m == mood.angry"),
    ("mood.$angry", "enum member angry: mood"),
    ("$mood.angry", "enum mood: calm, angry"),
    ("$sees(", "query sees(range: float) -> bool"),
    ("when: $jump", "trigger jump"),
    ("do: $jump", "action jump\n\nA hook without parameters, which needs no declaration."),
    ("$after:", "after: a duration\n\nHolds once the state has been active for this long."),
    ("$min(", "min(a, b, ...)"),
])
def test_hover(editor, marked, expected):
    contents = editor.ask("hover", at(AGENT, marked))["contents"]
    assert contents == {"kind": "plaintext", "value": expected}


def test_no_hover_in_prose(editor):
    assert editor.ask("hover", at(AGENT, "How $far")) is None


@pytest.mark.parametrize("mistake", ["", "enter: nothing(1)\n", "exit: [a\n"])
@pytest.mark.parametrize("marked, expected", [
    ("air.$idle", "17:idle"), ("to: $air", "15:air"), ("to: $idle", "17:idle"),
    ("when: $jump", "6:jump"), ("do: $jump", "14:jump"), ("type: $mood", "1:mood"),
    ("default: $calm", "1:calm"), ("2 * $half", "4:half"),
])
def test_definition(editor, marked, expected, mistake):
    assert editor.places(editor.ask("definition", at(AGENT, marked) + mistake)) == [
        f"a.yaml:{expected}"]


def test_outline(editor):
    def names(symbols):
        for symbol in symbols:
            assert covered(AGENT, symbol["selectionRange"]) == symbol["name"]
            assert covered(AGENT, symbol["range"]).startswith(symbol["name"])
        return " ".join(s["name"] + (f"({names(s['children'])})" if s["children"] else "")
                        for s in symbols)
    assert names(editor.ask("documentSymbol", AGENT + "exit: [\n")) == (
        "mood(calm angry) reach half jump m cross sees(range) ground(idle) air(idle)")


def test_a_plain_client_gets_a_flat_outline_and_another_versioned_edits(etho):
    editor = Client(etho.path, etho.folder).start(
        {"workspace": {"workspaceEdit": {"documentChanges": True}}})
    assert editor.server["capabilities"]["renameProvider"] is True
    symbols = editor.ask("documentSymbol", "tree: {name: top, sequence: [{name: n, wait: 1s}]}")
    assert [(s["name"], s.get("containerName")) for s in symbols] == [("top", None), ("n", "top")]
    edit = editor.ask("rename", "states: {$a: {}}", newName="b")
    assert edit["documentChanges"][0]["textDocument"]["version"] == editor.count - 1
    editor.end()


# ---- Across files ----

FAMILY = {
    "lib/npc.yaml": "tasks: {move: {abort: true}}\nparts:\n  flee: {when: hurt, task: move}\n"
                    "  spare: {params: {n: 1}, check: hurt and n > 2 min / 1s, exit: bark}\n",
    "a.yaml": "include: lib/npc.yaml\nblackboard: {hurt: bool}\nenter: bark\ntree: {use: flee}\n",
    "b c.yaml": "\ufeffinclude: [lib/npc.yaml]\r\nblackboard: {'hurt': bool}\r\n"
                "tree: {use: flee}\r\n",
    "other.yaml": "blackboard: {hurt: bool}\ntree: {check: hurt}  # not of lib/npc.yaml\n",
    "a.test.yaml": "scenarios:\n  hurt:\n"
                   "    - {set: {hurt: true}, hooks: {move: running}, run: 1s}\n"
                   "    - expect: {not_called: [move_abort], called: bark, that: hurt}\n",
    "tests/b.yaml": "definition: ../b c.yaml\nscenarios: {one: [{until: not hurt}]}\n",
}


@pytest.fixture
def family(etho):
    for name, text in FAMILY.items():
        etho.write(name, text)


def test_references_and_files(editor, family):
    text = at(FAMILY["a.test.yaml"], "$move_abort")
    for declaration, expected in [(True, ["lib/npc.yaml:1:move"]), (False, [])]:
        found = editor.ask("references", text, "a.test.yaml",
                           context={"includeDeclaration": declaration})
        assert sorted(editor.places(found)) == [
            "a.test.yaml:3:move", "a.test.yaml:4:move", *expected, "lib/npc.yaml:3:move"]
    assert editor.places(editor.ask("definition", at(FAMILY["a.yaml"], "lib/$npc"))) == [
        "lib/npc.yaml:1:"]


@pytest.mark.parametrize("name, marked, pattern", [
    ("a.yaml", "{$hurt", r"(?<!  )hurt"), ("lib/npc.yaml", "{$move", "move"),
    ("a.yaml", "$bark", "bark"), ("a.yaml", "$flee", "flee"), ("lib/npc.yaml", "{$n:", r"\bn\b"),
])
def test_rename_across_includes_and_scenarios(editor, family, name, marked, pattern):
    expected = {file: re.sub(pattern, "é𐐀", text) for file, text in FAMILY.items()
                if file != "other.yaml" and re.search(pattern, text)}
    assert editor.rename(at(FAMILY[name], marked), "é𐐀", name) == expected


def test_rename_sees_files_that_have_come_or_changed_on_disk(etho, editor):
    where = editor.write("a.yaml", "states: {$idle: {}}")
    for steps in "[{expect: {in: idle}}]", "[stop, {expect: {in: idle}}]":
        etho.write("a.test.yaml", f"scenarios: {{one: {steps}}}")
        edited = editor.edited(editor.request("textDocument/rename", {**where, "newName": "x"}))
        assert edited["a.test.yaml"] == f"scenarios: {{one: {steps.replace('idle', 'x')}}}"


def test_rename_keeps_namesakes_apart(editor):
    assert editor.rename(at(AGENT, "air.$idle"), "fall")["a.yaml"] == (
        AGENT[:AGENT.index("air.")] + AGENT[AGENT.index("air."):].replace("idle", "fall"))
    assert editor.rename(at(AGENT, "do: $jump"), "hop")["a.yaml"] == (
        AGENT.replace("do: jump", "do: hop"))
    assert covered(AGENT, editor.ask("prepareRename", at(AGENT, "a$ir.idle"))["range"]) == "air"
    assert editor.ask("prepareRename", at(AGENT, "$after")) is None


@pytest.mark.parametrize("before, after", [
    ("states:\n  $a:\n    enter: go\n", "states:\n  b:\n    was: a\n    enter: go\n"),
    ("states:\n  $a:\n", "states:\n  b: {was: a}\n"),
    ("states: {$a: {was: z}}", "states: {b: {was: [z, a]}}"),
    ("states: {$a: {was: b}}", "states: {b: {was: a}}"),
    ("states: {$a: {was: [b, z]}}", "states: {b: {was: [a, z]}}"),
    ("tree: {name: $a, wait: 1s}", "tree: {name: b, was: a, wait: 1s}"),
    ("agent: $a\nenter: go\n", "agent: b\nwas: a\nenter: go\n"),
    ("blackboard: {$a: int}\nenter: a = 1", "blackboard: {b: {type: int, was: a}}\nenter: b = 1"),
    ("enums: {e: [$a, z]}\nblackboard: {v: e}\nenter: v = a",
     "enums: {e: [{name: b, was: a}, z]}\nblackboard: {v: e}\nenter: v = b"),
    ("tasks: {t: {memory: {$a: int}}}\ntree: {task: t}",
     "tasks: {t: {memory: {b: {type: int, was: a}}}}\ntree: {task: t}"),
    ("constants: {$a: 1s}\ntree: {wait: a}", "constants: {b: 1s}\ntree: {wait: b}"),
])
def test_under_saves_rename_adds_was(editor, before, after):
    assert editor.rename("saves: true\n" + before, "b") == {"a.yaml": "saves: true\n" + after}


@pytest.mark.parametrize("text, name, reason", [
    (at(AGENT, "$half:"), "reach", "repeated|declared twice"),
    (at(AGENT, "$half:"), "elapsed", "already has a meaning"),
    (at(AGENT, "$half:"), "1st", "starts with no digit"),
    (at(AGENT, "$after"), "before", "no name here"),
    (at(AGENT, "$half:") + "exit: m = half +\n", "x", "correct it first: a.yaml:19"),
    ("constants: {$a: 1s}\ntree: {wait: a}", "forever", "a.yaml:2 would mean something else"),
    ("enter: [$a, b]", "b", "a.yaml:1 would mean something else"),
    ("states:\n  $a: {}\n  p:\n    states:\n      b: {transitions: [{to: a}]}\n", "b",
     "a.yaml:5 would mean something else"),
    ("blackboard: {$a: int}\nparts: {p: {params: {b: 1}, check: a > b}}\n", "b", "something else"),
    ("saves: true\nstates: {$a: &s {enter: go}, c: *s}", "b", "saves need a `was`.*alias"),
])
def test_an_unsafe_rename_is_refused(editor, text, name, reason):
    with pytest.raises(Failure, match=reason) as failure:
        editor.rename(text, name)
    assert failure.value.code == -32803


def graph_of(etho, name):
    return etho.output("graph", name, "--format", "dot").split("checksum")[0].replace("<br/>", " ")


def rename_at_random(etho, editor, name, count):
    """Another name for one thing must give the same graph, and the old name the old bytes."""
    draws = random.Random(name)
    symbols = editor.request("textDocument/documentSymbol", {"textDocument": editor.document(name)})
    for symbol in symbols:
        symbols += symbol["children"]
    graph = graph_of(etho, name)
    for symbol in draws.sample(symbols, min(count, len(symbols))):
        old, new = symbol["name"], "ǫ" * len(symbol["name"])
        where = {"textDocument": editor.document(name), "position": symbol["selectionRange"]["end"]}
        start = {**where, "position": symbol["selectionRange"]["start"]}
        edited = editor.edited(editor.request("textDocument/rename", {**where, "newName": new}))
        originals = {file: editor.text(file) for file in edited}
        for file, text in edited.items():
            etho.write(file, text)
        assert graph_of(etho, name).replace(new, old) == graph
        back = editor.edited(editor.request("textDocument/rename", {**start, "newName": old}))
        assert back == originals
        for file, text in originals.items():
            etho.write(file, text)


COUNT = 12 if os.environ.get("ETHO_LONG") else 5


@pytest.mark.parametrize("name", [p.name for p in SHIPPED
                                  if ".test" not in p.name and p.parent.name == "definitions"])
def test_random_renames_in_shipped_definitions(etho, editor, name):
    shutil.copytree(SHIPPED[0].parent, etho.folder, dirs_exist_ok=True)
    etho.write(name, editor.text(name).replace("saves: true\n", ""))
    rename_at_random(etho, editor, name, COUNT)


@pytest.mark.parametrize("seed, style", enumerate(UNESCAPED))
def test_random_renames_in_random_definitions(etho, editor, seed, style):
    etho.write("a.yaml", STYLES[style]({**random_document(seed), "saves": "false"}))
    rename_at_random(etho, editor, "a.yaml", COUNT)


def test_rename_through_escapes_and_folding(editor):
    name, text = "\\u5de1\\ud801\\udc00", '{"states": {"%s": {"transitions": [{"to": "%s"}]}}}'
    assert editor.rename(text % (name + "$", name), "x") == {"a.yaml": text % ("x", "x")}
    text = "blackboard: {$a: bool}\ntree:\n  check: >\n    a or\n    not a\n  when: 'a\n    or a'"
    assert editor.rename(text, "x")["a.yaml"] == re.sub(r"\$?\ba\b", "x", text)
