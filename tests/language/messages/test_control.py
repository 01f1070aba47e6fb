"""Mistakes in parts, formulas and control flow: one message each, under the «token», with a fix."""
import pytest

from .marks import assert_marked

BOARD = "allow: [unused]\nblackboard: {x: bool, n: int8, f: float}\n"
SQUARE = "formulas: {square: {params: {side: float}, value: side * side}}\n"
MOOD = "enums: {mood: [calm, sad, glad]}\nqueries: {m: {returns: mood}}\n"
INNER = "parts: {p: {params: {ok: bool}, sequence: [{name: own, check: ok}]}}\n"


def taking(kind, body):
    return f"parts: {{p: {{params: {{it: {kind}}}, {body}}}}}\n"


CASES = [
    # Names and arguments of parts
    (INNER + "tree: {use: p, with: {ok: in(«own»)}}", "unknown-name", "private to the part `p`"),
    (INNER + "tree: {sequence: [{use: p, with: {ok: x}}, {use: p, with: {ok: in(«own»)}}]}",
     "unknown-name", "private"),
    (taking("node", "sequence: [{name: own, do: go}, {use: it}]")
     + "tree: {use: p, with: {it: {check: in(«own»)}}}", "unknown-name", "private"),
    (taking("state", "transitions: [{to: it}]") + "states: {a: {use: p, with: {it: «bb»}}, b: {}}",
     "unknown-name", "did you mean `b`"),
    (taking("state", "transitions: [{to: it}]") + "states: {a: {use: p, with: {it: «[a]»}}}",
     "part", "takes a state"),
    (taking("state", "use: «it»") + "states: {a: {use: p, with: {it: b}}, b: {}}",
     "part", "the type `node`"),
    (taking("state", "transitions: [{when: «it», do: go}]") + "use: p\nwith: {it: a}",
     "part", "`in(it)`"),
    (taking("curve", "check: it(f) > 0") + "tree: {use: p, with: {it: «f»}}", "part", "`curves`"),
    (taking("action", "do: it") + "tree: {use: p, with: {it: «{task: go}»}}", "part", "`node`"),
    (taking("action", "do: it(1)") + "tree: {use: p, with: {it: «n += 1»}}", "part", "of a hook"),
    (taking("action", "check: «it»") + "tree: {use: p, with: {it: go}}", "part", "`do: it`"),
    (taking("int", "check: it > 0") + "tree: {use: p, with: {it: «[go]»}}", "part", "`action`"),

    # Formulas with parameters
    (SQUARE + "enter: f = «square»", "arguments", "`square(side)`"),
    (SQUARE + "enter: f = square(1, «2»)", "arguments", "takes 1 argument"),
    (SQUARE + "enter: f = square(«x»)", "type", "a float"),
    (SQUARE + "enter: n = «square(f)»", "type", "`floor(square(f))`"),
    ("formulas: {g: {params: {a: int}, value: «g(a - 1)»}}", "cycle", "g -> g"),
    ("formulas: {g: {params: {a: «itn»}, value: a}}\nenter: n = g(1)", "unknown-type", "`int`"),
    ("formulas: {«abs»: {params: {a: int}, value: a}}", "reserved-name", "another name"),
    ("formulas: {g: {params: {a: int}, value: a}}\nqueries: {«g»: {returns: int}}",
     "repeated-name", "formula"),
    ("constants: {c: {«params»: {a: int}, value: 1}}", "misplaced-key", "a constant"),

    # Variables of parts
    ("parts: {p: {params: {v: 1}, variables: {«v»: int}, do: n = v}}\ntree: {use: p}",
     "repeated-name", "parameter"),
    ("parts: {p: {variables: {v: int}, do: v = 1}}\ntree: {use: p, when: «v» > 0}",
     "unknown-name", "`v`"),
    ("parts: {p: {variables: {v: trigger}, do: «v» = true}}\ntree: {use: p}", "misused-name",
     "`raise v`"),
    ("parts: {p: {variables: {v: {type: int8, default: «n»}}, do: v = 1}}\ntree: {use: p}",
     "not-constant", "run time"),

    # Held conditions, and conditional actions
    ("states: {a: {transitions: [{«for»: 1s, to: a}]}}", "misplaced-key", "`after`"),
    ("transitions: [{when: x, for: «3», do: go}]", "duration", "`3s`"),
    ("transitions: [{when: x, cooldown: «3», do: go}]", "duration", "`3s`"),
    ("tree: {when: x, «for»: 1s, task: go}", "misplaced-key", "`wait_until`"),
    ("enter: «{do: go}»", "missing-key", "`when`"),
    ("enter: {when: «n», do: go}", "type", "n > 0"),
    ("enter: {when: «n < 200», do: go}", "always-true", "-128 to 127"),
    ("enter: {when: x, «for»: 1s, do: go}", "unknown-key", "a transition with `do`"),
    ("tree: {when: x, do: go, «else»: stay}", "misplaced-key", "`do`"),
    ("enter: {when: x, do: go, else: x = «chance(0.1 per 1s)»}", "chance-once", "single draw"),

    # Nodes
    ("tree: {«reactive»: true, parallel: [{task: go}]}", "misplaced-key", "`selector`"),
    ("tree: {reactive: true, «history»: deep, sequence: [{task: a}, {task: b}]}",
     "conflicting-keys", "first child"),
    ("tree: {reactive: true, sequence: [«{wait: 1s}», {task: go}]}", "no-effect", "of their own"),
    ("tree: {reactive: true, sequence: [«{wait_until: x, for: 1s}», {task: go}]}", "no-effect",
     "of their own"),
    ("tree: {«history»: deep, selector: [{task: a}, {task: b}]}", "misplaced-key", "`sequence`"),
    ("tree: {history: «shallow», sequence: [{task: a}]}", "idle-history", "sequence"),
    ("tree: {«period»: 1s, task: go}", "misplaced-key", "`repeat`"),
    ("tree: {repeat: «f», task: go}", "type", "floor"),
    ("tree: {repeat: «-1», task: go}", "no-effect", "`repeat: forever`"),
    ("tree: {ends: «3», parallel: [{task: a}, {task: b}]}", "out-of-range", "1 to 2"),
    ("tree: {ends: «n», parallel: [{task: a}, {task: b}]}", "not-constant", "run time"),
    ("tree: {ends: «frist», parallel: [{task: a}, {task: b}]}", "bad-value", "`first`"),
    ("tree: {switch: «n»}", "missing-key", "`cases"),
    ("tree: {task: go, «cases»: {1: {task: go}}}", "misplaced-key", "`switch`"),
    ("tree: {switch: «x», cases: {true: {task: go}}}", "type", "`selector`"),
    ("tree: {switch: n, cases: {«200»: {task: go}}}", "out-of-range", "-128 to 127"),
    ("tree: {switch: n, cases: {1: {task: a}, «0x1»: {task: b}}}", "repeated-key", "already"),
    (MOOD + "tree: {switch: m, cases: {«clam»: {task: go}, else: {task: go}}}", "unknown-name",
     "`calm`"),

    # What other tools call things
    ("tree: {«fallback»: [{task: go}]}", "unknown-key", "`selector`"),
    ("tree: {«reactive_sequence»: [{task: go}]}", "unknown-key", "`reactive: true`"),
    ("tree: {«ReactiveFallback»: [{task: go}]}", "unknown-key", "`selector`, with `reactive"),
    ("tree: {«once»: true, task: go}", "unknown-key", "Once, or N times"),
    ("tree: {repeat: «once», task: go}", "unknown-name", "Once, or N times"),
    ("tree: {switch: n, cases: {«default»: {task: go}}}", "unknown-name", "`else`"),
    ("tree: {«inverter»: {task: go}}", "unknown-key", "`result: invert`"),
]


@pytest.mark.parametrize("marked, code, advice", CASES, ids=[case[0][-50:] for case in CASES])
def test_mistake(etho, marked, code, advice):
    assert_marked(etho.messages, BOARD + marked, code, advice)


@pytest.mark.parametrize("text", [
    SQUARE + "constants: {area: square(3)}\ntree: {wait: area * 1s}",
    # In one call its second half is always true, which is no mistake.
    "formulas: {near: {params: {most: int}, value: x and n < most}}\ntree: {check: near(500)}",
    # Neither of these hides the transition after it.
    "states:\n  a: {transitions: [{when: x, for: 1s, to: b}, {when: x, cooldown: 1s, to: b},"
    " {when: x, to: b}]}\n  b: {}",
    "states: {a: {transitions: [{when: x, for: 1s, to: b}]}, b: {transitions: [{when: x, to: a}]}}",
    "tree: {reactive: true, selector: [{check: chance(0.1 per 1s)}, {task: go}]}",
    # These words were free before they were types.
    "enums: {action: [a, b]}\n" + taking("action", "check: it == a") + "tree: {use: p, with: {it: "
    "a if x else b}}",
    "constants: {action: 2}\n" + taking("action", "check: n > it") + "tree: {use: p}",
])
def test_no_message(etho, text):
    assert etho.messages(BOARD + text) == []


@pytest.mark.parametrize("text", [
    "formulas:\n  f0: {params: {a: int}, value: a + a}\n" + "".join(
        f"  f{i + 1}: {{params: {{a: int}}, value: f{i}(f{i}(a))}}\n" for i in range(40)),
    "parts:\n  p0: {params: {a: action}, do: a}\n" + "".join(
        f"  p{i + 1}: {{params: {{a: action}}, use: p{i}, with: {{a: [a, a]}}}}\n"
        for i in range(40)) + "tree: {use: p40, with: {a: go}}",
], ids=["calls", "actions"])
def test_doubling_meets_a_limit(etho, text):
    assert {error["code"] for error in etho.errors(text)} == {"limit"}


def test_a_variable_of_a_part_that_nothing_uses(etho):
    assert_marked(etho.messages, "parts: {p: {variables: {«v»: int}, do: go}}\ntree: {use: p}",
                  "unused", "`v`")
