"""What is offered at the cursor."""

import os
import re

import pytest

from .client import Client, applied
from .styles import SHIPPED, STYLES, UNESCAPED, random_document

HEAD = """\
enums: {mood: [calm, angry]}
constants: {reach: 3}
blackboard: {sees: bool, m: mood, hit: trigger}
formulas: {alert: sees}
curves: {fear: {linear: [[0, 0], [1, 1]]}}
actions: {aim: {params: {angle: float}}}
queries: {armed: {returns: bool}}
tasks: {walk: {memory: {corner: int}}}
phases: [ik]
parts:
  search:
    params: {patience: 1s}
    states: {looking: {}, done: {}}
states:
  idle: {enter: yawn}
  seek: {use: search}
  fight:
    states:
      near: {}
"""
VALUES = {"sees", "hit", "reach", "alert", "fear", "armed", "calm", "mood", "clamp", "elapsed"}
OTHERS = {"aim", "walk", "idle", "search", "patience", "angle", "corner", "ik", "enter"}
STATES = {"idle", "seek", "fight", "near"}
KEYS = {"enter", "transitions", "states", "tree"}


@pytest.mark.parametrize("tail", ["", "\n  last: {}\n", "\n  broken: {to: [\n  'worse\n"])
@pytest.mark.parametrize("typed, offered, withheld", [
    ("$", KEYS, {"task", "when", "agent", "sees"}),
    ("exit: go\n    tra$", KEYS, {"exit", "sees"}),
    ("tra$\n    exit: go", KEYS, {"exit"}),
    ("transitions:\n      - $", {"when", "to", "after"}, KEYS),
    ("transitions:\n      - {when: sees, $", {"to", "after"}, {"when", "sees"}),
    ("transitions:\n      - {when: sees, to: $", STATES, VALUES),
    ("transitions: [{when: sees, to: i$}]", STATES, VALUES),
    ("transitions:\n      - to: fight.$", {"near"}, {"idle"}),
    ("transitions:\n      - to: seek.lo$", {"looking", "done"}, {"near"}),
    ("transitions:\n      - when: $", VALUES, OTHERS),
    ("transitions:\n      - when: sees and (re$", VALUES, OTHERS),
    ("transitions:\n      - when: sees and\n          $", VALUES, OTHERS),
    ("transitions:\n      - when: |\n          sees and\n          re$", VALUES, OTHERS),
    ("transitions:\n      - {when: \"min(1, $", VALUES, OTHERS),
    ("transitions:\n      - when: m == mood.$", {"calm", "angry"}, {"sees", "clamp"}),
    ("transitions:\n      - when: not in($)", STATES, VALUES),
    ("transitions:\n      - on: $", {"success", "failure", "done"}, VALUES),
    ("enter: $", {"aim", "yawn", "sees", "raise"}, {"walk", "armed", "reach", "hit"}),
    ("enter:\n      - go\n      - a$", {"aim", "go"}, {"walk"}),
    ("enter: [go, raise $]", {"hit"}, {"sees", "aim"}),
    ("enter: aim($", VALUES, OTHERS),
    ("tree: {task: $", {"walk"}, {"aim", "sees"}),
    ("tree: {wait: $}", {"forever", "reach"}, OTHERS),
    ("tree: {task: walk, restart_on: [$]}", {"sees", "m"}, {"reach"}),
    ("use: $", {"search"}, VALUES),
    ("with: {$}\n    use: search", {"patience"}, {"angle", "sees"}),
    ("phase:\n      $", {"ik"}, KEYS),
    ("initial: $\n    states: {a: {}, b: {}}", {"a", "b"}, STATES),
    ("sealed: $", {"true", "false"}, {"sees"}),
])
def test_what_a_place_takes(editor, typed, offered, withheld, tail):
    labels = set(editor.labels(f"{HEAD}  here:\n    {typed}{tail}"))
    assert offered <= labels and not withheld & labels


@pytest.mark.parametrize("mistake", ["  x: {enter: [a\n", "  x:\n    ent\n    exit: a\n",
                                     "  x: 'a\n",
                                     "\tx: {}\n", "  x: *nothing\n", "  - x\n"])
def test_after_a_mistake_further_up(editor, mistake):
    labels = editor.labels(f"{HEAD}{mistake}  here:\n    transitions: [{{to: $}}]\n  later: {{}}\n")
    assert STATES | {"later"} <= set(labels)


@pytest.mark.parametrize("text", ["# a $", "doc: a $", "enter: go # $", "tree: {wait: 2$}",
                                  "states:\n  $"])
def test_nothing_in_prose_or_for_a_new_name(editor, text):
    assert editor.labels("blackboard: {sees: bool}\n" + text) == []


def test_an_empty_file_types_and_the_text_that_goes_in(editor):
    assert {"agent", "blackboard", "states"} <= set(editor.labels("$"))
    assert {"float", "trigger", "mood"} <= set(editor.labels(HEAD.replace("m: mood", "m: $")))
    for text, label, expected in [
            ("doc: 😀\nbla$", "blackboard", "doc: 😀\nblackboard: "),
            ("ent$: go", "enter", "enter: go"),
            (HEAD + "exit: m = mood.an$", "angry", HEAD + "exit: m = mood.angry")]:
        item = next(i for i in editor.ask("completion", text)["items"] if i["label"] == label)
        assert applied(editor.text("a.yaml"), [item["textEdit"]]) == expected


PART = "params: {patience: 1s, then: state, alarm: action, body: node}\n    "


@pytest.mark.parametrize("line, offered", [
    ("enter: aim($)", {"patience"}), ("transitions: [{to: $}]", {"then"}),
    ("pause_while: in($)", {"then"}), ("enter: $", {"patience", "alarm"}), ("use: $", {"body"})])
def test_a_parameter_is_offered_where_its_type_fits(editor, line, offered):
    labels = editor.labels(HEAD.replace("params: {patience: 1s}", PART + line))
    assert set(labels) & {"patience", "then", "alarm", "body"} == offered


@pytest.mark.parametrize("parameter, offered, withheld", [
    ("then", STATES, VALUES), ("alarm", {"aim", "yawn"}, STATES), ("patience", VALUES, STATES)])
def test_an_argument_follows_its_parameter(editor, parameter, offered, withheld):
    text = HEAD.replace("params: {patience: 1s}", PART)
    labels = set(editor.labels(f"{text}  here: {{use: search, with: {{{parameter}: $"))
    assert offered <= labels and not withheld & labels


def test_states_of_one_name_come_with_their_paths(editor):
    labels = editor.labels("states:\n  a: {states: {x: {}}}\n  b: {states: {x: {}}}\n"
                           "  c: {transitions: [{to: $}]}\n")
    assert sorted(labels) == ["a", "a.x", "b", "b.x", "c"]


@pytest.mark.parametrize("step, offered", [
    ("$", {"run", "expect", "stop"}), ("set: {$", {"sees", "m"}), ("set: {m: $", {"calm"}),
    ("raise: $", {"hit"}), ("hooks: {$", {"walk", "armed", "yawn"}), ("phase: $", {"ik"}),
    ("expect: {in: [$", STATES), ("expect: {called: $", {"aim", "yawn"}), ("until: $", VALUES),
])
def test_in_a_scenario(etho, editor, step, offered):
    etho.write("a.yaml", HEAD)
    assert offered <= set(editor.labels(f"scenarios:\n  one:\n    - {step}", "a.test.yaml"))


def test_a_library_sees_the_names_of_its_definition(etho, editor):
    etho.write("a.yaml", "include: lib.yaml\n" + HEAD)
    assert VALUES <= set(editor.labels("parts: {p: {check: $", "lib.yaml"))


def assert_offers_what_the_compiler_resolves(editor, name):
    text = editor.text(name)
    editor.write(name, text)
    count = 0
    for word in list(re.finditer(r"\b[^\W\d]\w*", text))[::3]:
        if text.endswith(").", 0, word.start()):
            continue  # Completion does not work out the type of what stands in parentheses.
        at = editor.at(name, word.start())
        declared = editor.request("textDocument/definition", at)
        # A declaration names itself, and an include the start of a file.
        if declared and declared[0]["range"]["start"] not in (at["position"],
                                                              declared[0]["range"]["end"]):
            items = editor.request("textDocument/completion", at)["items"]
            steps = {step for item in items for step in item["label"].split(".")}
            assert word[0].removesuffix("_abort") in steps, (name, word, at)
            count += 1
    return count


def test_whatever_the_compiler_resolves_is_offered(etho, editor):
    shipped = Client(etho.path, SHIPPED[0].parent).start()
    assert sum(assert_offers_what_the_compiler_resolves(
        shipped, path.relative_to(shipped.folder).as_posix()) for path in SHIPPED) > 200
    shipped.end()
    for seed, style in enumerate(UNESCAPED * (2 if os.environ.get("ETHO_LONG") else 1)):
        etho.write(f"seed{seed}.yaml", STYLES[style](random_document(seed)))
        assert_offers_what_the_compiler_resolves(editor, f"seed{seed}.yaml")
