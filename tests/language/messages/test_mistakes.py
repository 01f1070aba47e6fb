"""One mistake gives one error, under the very token (marked «so»), with the likely fix."""
import pytest

from .marks import assert_marked

BOARD = "blackboard: {x: bool, n: int}\n"
PART = "parts:\n  p: {params: {time: duration}, wait: time}\n"
WRAP = "parts:\n  p: {params: {body: node}, sequence: [{use: body}]}\n"

CASES = [
    # YAML's traps
    (BOARD + "tree:\n  check: «!»x", "yaml-tag", "not x"),
    (BOARD + "tree:\n  check: «!» x", "yaml-tag", "not x"),
    (BOARD + "tree: {check: «!»x}", "yaml-tag", "not x"),
    (BOARD + "tree:\n  check: «!»x and n > 0", "yaml-tag", "not x"),
    ("tree:\n  check: «!»看见", "yaml-tag", "not 看见"),
    (BOARD + "tree:\n  check: «!»(x or x) and x", "yaml-tag", "`not (x or x)`"),
    ("doc: «!!str» hello", "yaml-tag", "remove the tag"),
    (BOARD + "tree: {do: n = min(n«,» 1, 2)}", "yaml-comma", '"n = min(n, 1, 2)"'),
    (BOARD + "enter: [go, n = max(1«,» min(n, 1)), go]", "yaml-comma", '"n = max(1, min(n, 1))"'),
    ("states: {a: {doc: Near«,» far, or gone., enter: go}}", "yaml-comma", '"Near, far, or gone."'),
    ("states: {a: {enter: aim, «fire»}}", "unknown-key", "as a list"),
    ("blackboard: {f: {type: float, default: 0,«5»}}", "unknown-key", "comma"),
    ("enter:\n  aim\n  «fire»", "folded-actions", "`- aim`, `- fire`"),
    (BOARD + "enter: |\n  n = 1\n  «n += 2»\n", "folded-actions", "`- n = 1`, `- n += 2`"),
    ("states:\n«\t»a: {}", "yaml-tab", "spaces"),
    ("states:\n  a:\n    enter: go\n«\t»b: {}", "yaml-tab", "spaces"),
    ("states:\n  a: {}\n  «a»: {}", "repeated-key", "first written"),
    ("transitions:\n  - after: 1s\n    to: a\n    «after»: 2s\n    to: a\nstates: {a: }",
     "repeated-key", "`- `"),
    ("doc: a\n«---»\ndoc: b", "second-document", "remove"),
    ("«»", "empty-file", "states"),
    ("«»# nothing\n---\n", "empty-file", "states"),
    ("doc: Note«:» this", "yaml", "quote"),
    ("states:\n  a:\n    enter: go\n   «e»xit: stop", "yaml", "line it up"),
    ("doc: a\n«e»nter:go\nexit: stop", "yaml", "space after the colon"),
    ("states: {a: {«enter:go»}}", "unknown-key", "space after the colon"),
    ("doc: «\"»never closed\n", "yaml", "closing quote"),
    ("tree:\n  check: «&»& x", "yaml", "`and`"),
    ("states: {a: &calm {}, b: «*clam»}", "yaml", "did you mean `calm`"),
    ("states: &all {a: «*all»}", "yaml", "its own anchor"),
    ("states: {a: {<<: «text»}}", "yaml", "merges only mappings"),
    ("states:\n«\u00a0»\u00a0a: {}\n", "yaml", "U+00A0"),
    ("agent:«\u00a0»cat\n\ndoc: Naps.", "yaml", "U+00A0"),
    ("«`»``yaml\ndoc: Naps.\n```", "yaml", "Markdown"),
    ('«/»/ made by a tool\n{\n "doc": "Naps."\n}', "yaml", "such comments"),
    ('{"update": "go", «/»/ then\n "enter": "wake"}', "yaml", "such comments"),
    ('{"update": "go" «/»* once */}', "yaml", "such comments"),
    ("doc: «\"a\\0b\"»", "encoding", "zero"),
    ("states:\n  a:\n«\t»\n    enter: go", "yaml-tab", "looks empty"),
    ("states:\n  a: {}\n«\t»# b\n  b: {}", "yaml-tab", "comment"),
    ("states: {a: &my«.»state {}}", "yaml", "anchor's name"),
    ("states: {a: &«巡»逻 {}}", "yaml", "anchor's name"),
    ("states: {a«:», b:}", "yaml", "needs a space"),
    ("states:\n  «idle：»", "bad-value", "full-width"),
    ("states:\n  idle«：»\n  run: {}", "yaml", "full-width"),
    ("states: {a: {«enter：go»}}", "unknown-key", "full-width"),
    ('{"states": {"\\ud83d\\ude00"\n\t: {"enter": "\\ud83d\\ude00«;»"}}}', "syntax", "`;`"),
    # What would be taken for something else
    ("tree: {wait: 100ms«...»5s}", "syntax", "`..`"),
    ("tree: {wait: 2s «+-» 500ms}", "syntax", "range"),
    ("tree: {wait: 2s «±» 500ms}", "syntax", "range"),
    ("tree: {wait: 1s«~»3s}", "syntax", "`1s..3s`"),
    ("tree: {wait: 1s «to» 3s}", "syntax", "`1s..3s`"),
    ("tree: {wait: «2s-4s»}", "out-of-range", "`2s..4s`"),
    ("tree: {wait: «1/2s»}", "duration", "`500ms`"),
    (BOARD + "enter: n «=-» 1", "syntax", "`-=`"),
    (BOARD + "enter: n «=+» 1", "syntax", "`+=`"),
    ("enter: play«-»run-fast", "syntax", "`play_run_fast`"),
    (BOARD + "tree: {check: «x» & x}", "type", "write `and`"),
    (BOARD + "tree: {check: «n.x» > 0}", "type", "no fields"),
    ("blackboard: {id: «uint64»}", "unknown-type", "{as: uint64}"),
    ("blackboard: {a: {c_type: «'float[4]'»}}", "c-type", "struct"),
    ("initial: «cafe\u0301»\nstates: {caf\u00e9: }", "initial", "accents"),
    # Keys
    ("«stats»: {a: {}}\ninitial: a", "unknown-key", "did you mean `states`"),
    ("«Blackboard»: {x: bool}\ntree: {check: x}", "unknown-key", "did you mean `blackboard`"),
    ("states: {a: {transitions: [{on: «hit», to: a}]}}", "bad-value", "`when`"),
    ("«history»: deep\nlayers: {a: {}}", "misplaced-key", "each layer"),
    ("step: 1s\n«scenarios»: {a: [stop]}", "scenario", "`etho test`"),
    ("tree: {«wait-until»: true}", "unknown-key", "did you mean `wait_until`"),
    ("states: {a: {transitions: [{after: 1s, «target»: a}]}}", "unknown-key", "did you mean `to`"),
    ("states: {a: {transitions: [{after: 1s, «zzz»: a}]}}", "unknown-key", "could take"),
    ("states:\n  a:\n    transitions: [{to: b}]\n    «b»:\n      enter: go", "unknown-key",
     "indentation"),
    ("blackboard:\n«x»: bool\nn: int\ntree: {check: x}", "unknown-key", "inside `blackboard`"),
    (BOARD + "states:\n  a:\n    «when»: x\n    to: a", "misplaced-key", "inside `transitions`"),
    ("states: {a: {transitions: [{after: 1s, «to a»}]}}", "unknown-key", "`to: a`"),
    ("blackboard:\n  x: bool\n  «states»:\n    a: {}\n    b: {}", "misplaced-key",
     "indentation"),
    ("states:\n  a:\n    enter: go\n    «b»: {}\n    c: {}", "unknown-key", "indentation"),
    ("states: {a: {«cooldown»: 1s}}", "misplaced-key", "not a key of a state"),
    ("tree: {do: go, «sealed»: true}", "misplaced-key", "not a key of a node"),
    ("states: {a: {«clock»: 60hz}}", "misplaced-key", "not a key of a state"),
    ("«history»: deep\nlayers: {a: {}}", "misplaced-key", "beside `states`"),
    (BOARD + "«pause_while»: x", "misplaced-key", "freezes"),
    ("tree: {sequence: [{do: go}], «ends»: any}", "misplaced-key", "beside `parallel`"),
    ("tree: {utility: [{do: go, «weight»: 2}]}", "misplaced-key", "it is `score`"),
    ("tree: {random: [{do: go, «score»: 2}]}", "misplaced-key", "it is `weight`"),
    ("tree: {do: go, «transitions»: [{finish: success}]}", "misplaced-key", "`states`"),
    ("tree: {do: go, «c_name»: going}", "misplaced-key", "`name`"),
    ("tree: {do: go, «with»: {a: 1}}", "misplaced-key", "`use`"),
    ("blackboard: {x: {type: bool, «keep»: 1s}}", "misplaced-key", "only a trigger"),
    ("blackboard: {x: {type: trigger, default: «1s»}}", "type", "bool"),
    ("actions: {go: {«abort»: true}}", "misplaced-key", "not a key"),
    ("queries: {«sees»: }", "missing-key", "`returns`"),
    ("blackboard: {x: «{doc: Far.}»}\ntree: {check: x}", "missing-key", "type"),
    ("tree: «{timeout: 1s}»", "missing-key", "sequence"),
    ("tree: {wait: 1s, «do»: go}", "conflicting-keys", "one kind"),
    ("tree: {do: go}\n«states»: {a: {}}", "conflicting-keys", "one body"),
    ("tree: {do: go, repeat: 2, «retry»: 2}", "conflicting-keys", "`repeat`"),
    ("states: {a: {transitions: [{to: a, «finish»: success}]}}", "conflicting-keys", "`to`"),
    # Values
    ("«just some text»", "bad-value", "expected a definition"),
    ("states: «[a, b]»\ninitial: a", "bad-value", "without `- `"),
    ("curves: {c: {linear: [«0», 0, 1, 1]}}", "bad-value", "[0, 1]"),
    ("tree:\n  «»- do: go\n  - do: stop", "bad-value", "`sequence`"),
    ("states: «{}»", "bad-value", "at least one"),
    ("tree: {sequence: «[]»}", "bad-value", "at least one"),
    ("states:\n  a:\n    transitions:\n      «to»: a", "bad-value", "`- `"),
    ("states: {a: {transitions: [{after: 1s, «to»: }]}}", "bad-value", "found nothing"),
    ("states: {a: {transitions: [{after: 1s, finish: «done»}]}}", "bad-value", "success or"),
    (BOARD + "tree: {do: go, when: x, abort: «slef»}", "bad-value", "did you mean `self`"),
    ("sealed: «yes»", "bad-value", "false or true"),
    ("allow: [«unsued»]", "bad-value", "did you mean `unused`"),
    ("clock: «60»", "bad-value", "60hz"),
    ("clock: «0ms»", "bad-value", "1us"),
    ("budget: {ram: «-1»}", "bad-value", "whole number"),
    ("enums: {mood: «[]»}\nblackboard: {m: mood}", "bad-value", "member"),
    ("enums: {mood: [calm]}\nblackboard: {m: «mod»}", "unknown-type", "did you mean `mood`"),
    ("blackboard: {x: «boolean»}\ntree: {check: x}", "unknown-type", "bool"),
    # What goes into C
    ("agent: «../x»", "bad-name", "letters"),
    ("states: {«near-player»: {}}", "bad-name", "near_player"),
    ("states: {«2nd»: {}}", "bad-name", "digit"),
    ("states: {a: {c_name: «x; y»}}", "bad-name", "ASCII"),
    ("actions: {go: {extern: «f()»}}\nenter: go", "bad-name", "ASCII"),
    ("c_headers: [«'a.h\" x'»]", "bad-name", "header"),
    ('c_headers: «"a.h\\n#error"»', "bad-name", "header"),
    ("blackboard: {p: {c_type: «int x; int»}}", "c-type", "typedef"),
    ("blackboard: {p: {c_type: «void»}}", "c-type", "cannot be stored"),
    ("blackboard: {p: {c_type: «char *const»}}", "c-type", "cannot be stored"),
    ("blackboard: {p: {c_type: «vec3»}}", "c-type", "c_headers"),
    ("context: «struct world *»", "c-type", "leave out the star"),
    # Parts
    ("parts: {pause: {wait: 1s}}\ntree: {use: «puase»}", "part", "did you mean `pause`"),
    ("parts: {p: {params: {r: «flaot»}, check: r > 0}}\ntree: {use: p}", "unknown-type", "`float`"),
    (PART + "tree: {use: «p»}", "part", "with: {time: ...}"),
    (PART + "tree: {use: p, with: {«tiem»: 1s}}", "part", "did you mean `time`"),
    (PART + "tree: {use: p, with: {time: «{do: go}»}}", "part", "takes an expression"),
    (WRAP + "tree: {use: p, with: {body: «go»}}", "part", "takes a node"),
    ("parts: {p: {«wait»: 1s}}\nstates: {a: {use: p}}", "misplaced-key", "used as"),
    ("parts: {p: {sequence: [{use: «p»}]}}\ntree: {use: p}", "cycle", "p -> p"),
    ("parts: {p: {use: q}, q: {use: «p»}}", "cycle", "p -> q -> p"),
    ("parts: {p: {«wiat»: 1s}}\ntree: {sequence: [{use: p}, {use: p}]}", "unknown-key", "`wait`"),
    ("states: {a: &a {«entre»: go}, b: *a}", "unknown-key", "`enter`"),
    # Places inside expressions
    (BOARD + "tree: {check: 'x and «nope»'}", "unknown-name", "nope"),
    (BOARD + 'tree: {check: "\\x78\\tand \\\n  «nope»"}', "unknown-name", "nope"),
    (BOARD + "tree:\n  check: >-  # why\n    x and\n\n    x and «nope»\n", "unknown-name", "nope"),
    (BOARD + "tree:\r\n  check: &c x and\r\n    «nope»\r\n", "unknown-name", "nope"),
    ("blackboard: {看见: bool}\ntree: {name: 巡逻, check: 看见 and «nope»}", "unknown-name", "nope"),
    ("actions: {go: {params: {now: «trigger»}}}", "bad-value", "only the blackboard"),
    ("states: «idle:x»", "bad-value", "a space after the colon"),
    ("tree:\n  check: «{a: b}»", "bad-value", "quote a value"),
    ("states: {«[a, b]»: {}, c: {}}", "yaml", "a key must be text"),
    # Keys that exclude each other, and parts
    ("blackboard: {p: {type: int, «c_type»: int}}", "conflicting-keys", "keep one"),
    ("tasks: {go: {extern: go, «memory»: {n: int}}}", "conflicting-keys", "`extern`"),
    ("blackboard: {p: {c_type: «struct const a *»}}", "c-type", "not a C type"),
    ("transitions: [{when: true, «reenter»: true, finish: success}]\nstates: {a: {}}",
     "misplaced-key", "reenter"),
    ("parts:\n  p: {params: {body: node}, check: «body»}\ntree: {use: p, with: {body: {do: go}}}",
     "part", "use: body"),
    ("parts:\n  p: {params: {body: node}, sequence: [{use: «bdy»}]}\n"
     "tree: {use: p, with: {body: {do: go}}}", "part", "did you mean `body`"),
]


@pytest.mark.parametrize("marked, code, advice", CASES, ids=[case[0][-50:] for case in CASES])
def test_mistake(etho, marked, code, advice):
    assert_marked(etho.errors, marked, code, advice)


def test_mistakes_of_every_stage_come_in_one_run_in_order(etho):
    errors = etho.errors("states:\n"
                         "  a: {enter: nope = 1}\n"
                         "  b: {colour: red}\n"
                         "  c: {exit: go, exit: stop}\n")
    assert [(error["line"], error["code"]) for error in errors] == [
        (2, "unknown-name"), (3, "unknown-key"), (4, "repeated-key")]


def test_a_mistake_in_a_part_shows_its_uses(etho):
    etho.write("library.yaml", "parts:\n  inner: {check: nope}\n  outer: {use: inner}\n")
    [error] = etho.errors("include: library.yaml\ntree: {use: outer}")
    assert [(place["file"], place["line"]) for place in [error, *error["notes"]]] == [
        ("library.yaml", 2), ("library.yaml", 3), ("example.yaml", 2)]


def test_a_wrong_argument_is_blamed_where_it_is_written(etho):
    [error] = etho.errors(PART + "tree: {use: p, with: {time: nope}}")
    assert (error["line"], error["column"]) == (3, 29)


def test_an_unused_part_is_a_warning_but_not_in_a_library(etho):
    etho.write("library.yaml", "parts: {shared: {do: go}}")
    text = "include: library.yaml\nparts: {own: {do: go}}\n"
    assert [(m["code"], m["file"]) for m in etho.messages(text)] == [("unused", "example.yaml")]
    assert etho.check(text, "--werror").returncode == 1
    assert etho.messages(text + "allow: unused") == []


def test_a_cycle_of_includes_is_shown(etho):
    etho.write("a.yaml", "include: b.yaml")
    etho.write("b.yaml", "include: a.yaml")
    [error] = etho.errors("include: a.yaml")
    assert "a.yaml -> b.yaml -> a.yaml" in error["message"]


def test_a_missing_include_blames_no_names(etho):
    [error] = etho.errors("include: senses.yaml\ntree: {check: sees}", "-I", "lib")
    assert "lib/senses.yaml" in error["help"]


def test_an_included_file_has_no_body(etho):
    etho.write("a.yaml", "states: {idle: {}}")
    [error] = etho.errors("include: a.yaml")
    assert (error["file"], error["code"]) == ("a.yaml", "misplaced-key")


@pytest.mark.parametrize("there, here, code, words", [
    ("context: struct a", "context: struct b", "conflicting-keys", "one context"),
    ("parts: {p: {do: go}}", "parts: {p: {do: stay}}", "part", "`p` already"),
])
def test_a_conflict_with_an_included_file_shows_both_places(etho, there, here, code, words):
    etho.write("a.yaml", there)
    [error] = etho.errors(f"include: a.yaml\n{here}")
    assert error["code"] == code and words in error["message"]
    assert {error["file"], error["notes"][0]["file"]} == {"a.yaml", "example.yaml"}


def test_a_control_character_is_named(etho):
    [error] = etho.errors("doc: a\x07")
    assert error["code"] == "encoding" and "U+0007" in error["message"]


def test_a_file_whose_name_is_no_name_needs_agent(etho):
    etho.write("2nd.yaml", "update: go")
    assert "add `agent: NAME`" in etho.run("check", "2nd.yaml").stderr
