"""Mistakes in expressions, names and transitions: one error each, under the «token», with a fix."""
import pytest

from .marks import assert_marked

DECLARED = """\
enums: {mood: [calm, angry], sea: [calm, rough]}
constants: {reach: 4.0}
blackboard:
  sees: bool
  ammo: uint8
  distance: float
  windup: duration
  hit: trigger
  m: mood
  距离: float
  target: {c_type: "struct actor *"}
  item: {c_type: "struct item *"}
  spot: {c_type: vec2}
c_headers: game.h
curves: {fade: {linear: [[0, 1], [1, 0]]}}
actions: {play: {params: {clip: uint8}}}
queries: {can_see: {params: {range: float}, returns: bool}}
tasks: {move_to: {params: {cell: int16}}}
"""

CONDITIONS = [
    ("sees «&&» hit", "syntax", "`and`"),
    ("sees «||» hit", "syntax", "`or`"),
    ("sees and «!»hit", "syntax", "`not`"),
    ("sees «AND» hit", "syntax", "`and`"),
    ("target «is» not null", "syntax", "`!=`"),
    ("«NOT» sees", "syntax", "`not`"),
    ("ammo «=» 0", "syntax", "`==`"),
    ("sees and (ammo «=» 0)", "syntax", "`==`"),
    ("ammo «=>» 1", "syntax", "`>=`"),
    ("距离 «≤» 1", "syntax", "`<=`"),
    ("距离 < «（»1)", "syntax", "`(`"),
    ("ammo«\u00a0»> 1", "syntax", "U+00A0"),
    ("ammo «>»", "syntax", "expected a value after `>`"),
    ("«(»ammo > 1", "syntax", "never closed"),
    ("ammo > 1«)»", "syntax", "closes nothing"),
    ("sees «hit»", "syntax", "expected an operator"),
    ("sees «?» 1", "syntax", "if CONDITION else"),
    ("sees if «hit»", "syntax", "`else`"),
    ("distance «**» 2 > 1", "syntax", "x * x"),
    ("m == «'»calm'", "syntax", "double quotes"),
    ("distance < 1.5«f»", "syntax", "no `f`"),
    ("distance < 0«,»5", "syntax", "point"),
    ("chance(30«%»)", "syntax", "0.3"),
    ("chance(50«%» per 1s)", "syntax", "`0.5`"),
    ("distance < 50«%» - 10", "syntax", "`0.5`"),
    ("sees == «not» hit", "syntax", "parentheses"),
    ("in(a «or» b)", "syntax", "in(a) or in(b)"),
    ("ammo > «99999999999999999999»", "out-of-range", "too large"),
    ("distance > «1e39»", "out-of-range", "too large"),
    ("distance > «1e30 * 1e30»", "out-of-range", "too large"),
    ("«distanse» < 8", "unknown-name", "did you mean `distance`"),
    ("距离 < 1 and «距里» < 8", "unknown-name", "距里"),
    ("«elasped» > 1s", "unknown-name", "did you mean `elapsed`"),
    ("m == «angrey»", "unknown-name", "did you mean `angry`"),
    ("m == «mood.angrey»", "unknown-name", "did you mean `angry`"),
    ("«mod_» == calm", "unknown-name", "mod_"),
    ("sees == «yes»", "unknown-name", "`true`"),
    ("«bb.sees»", "unknown-name", "write just `sees`"),
    ("«target.health» > 0", "type", "under `types`"),
    ("«can_se»(1)", "unknown-name", "did you mean `can_see`"),
    ("«clmap»(1, 2, 3) > 1", "unknown-name", "did you mean `clamp`"),
    ("«hypot»(distance) > 1", "unknown-name", "queries"),
    ("chance(0.5 per «s»)", "unknown-name", "`1s`"),
    ("«mood» == calm", "misused-name", "is an enum"),
    ("«play»(1)", "misused-name", "not a query"),
    ("«sees»()", "misused-name", "without parentheses"),
    ("«ammo»", "type", "ammo > 0"),
    ("not «distance»", "type", "distance > 0"),
    ("«1»", "type", "`true`"),
    ("«m»", "type", "=="),
    ("«sees» + 1 > 1", "type", "(1 if sees else 0)"),
    ("sees == «1»", "type", "not a number"),
    ("m == «rough»", "type", "member of `sea`"),
    ("«m < angry»", "type", "no order"),
    ("target == «item»", "type", "struct item *"),
    ("target == «0»", "type", "null"),
    ("«spot == spot»", "type", "a query"),
    ("«distance» % 2 == 0", "type", "floor(distance)"),
    ("(«distance + 1») % 360 > 0", "type", "keep the fraction"),
    ("elapsed > «30 ticks»", "type", "other ticks"),
    ("1 < distance < «sees»", "type", "a bool"),
    ("«can_see»", "arguments", "can_see(range)"),
    ("can_see(1, «2»)", "arguments", "takes 1 argument, not 2"),
    ("«clamp(distance, 1)» > 0", "arguments", "clamp(x, low, high)"),
    ("«min(distance)» > 0", "arguments", "at least 2"),
    ("«fade» > 0", "arguments", "fade(x)"),
    ("«chance(0.5 per 1s)»", "chance-once", "chance(0.5)"),
    ("«abs» > 1", "unknown-name", "`abs(x)`"),
    ("sees if hit else «nothing»", "unknown-name", "declare it"),
    ("in(«3»)", "syntax", "the name of a state"),
    ("sees and «else»", "syntax", "a value"),
]

ACTIONS = [
    ("aim «fire»", "syntax", "a list"),
    ("aim«,» fire", "syntax", "a list"),
    ("ammo = 1«;» fire", "syntax", "a list"),
    ("ammo = 1 «sees» = true", "syntax", "a list"),
    ("fire()«;»", "syntax", "remove it"),
    ("fire «if» sees", "syntax", "{when:"),
    ("ammo«++»", "syntax", "ammo += 1"),
    ("ammo«-»-", "syntax", "ammo -= 1"),
    ("distance «/=» 2", "syntax", "distance = distance / ..."),
    ("ammo «==» 1", "syntax", "`=` to assign"),
    ("«raise»", "syntax", "trigger"),
    ("«3»", "syntax", "an action"),
    ("«amo» -= 1", "unknown-name", "did you mean `ammo`"),
    ("«paly»(1)", "unknown-name", "did you mean `play`"),
    ("«throw»(1)", "unknown-name", "params"),
    ("raise «hti»", "unknown-name", "did you mean `hit`"),
    ("«reach» = 1", "misused-name", "a constant"),
    ("«hit» = true", "misused-name", "raise hit"),
    ("raise «sees»", "misused-name", "sees = true"),
    ("«move_to»(1)", "misused-name", "task:"),
    ("«can_see»(1)", "misused-name", "store"),
    ("ammo = «distance»", "type", "round(distance)"),
    ("ammo = «ammo / 2»", "type", "`//`"),
    ("«ammo *= 1.5»", "type", "floor("),
    ("windup = «3 ticks»", "type", "only a timer"),
    ("play(«sees»)", "type", "an integer"),
    ("windup = «2»", "duration", "`2s`"),
    ("target = «0»", "type", "`null`"),
]

TIMERS = [
    ("«2»", "duration", "`2s`"),
    ("«0.5»", "duration", "`0.5s`"),
    ("«distance»", "duration", "`1s`"),
    ("«reach»", "duration", "a plain number"),
    ("windup + «1»", "duration", "`1s`"),
    ("«2 * windup + 1»", "duration", "every term"),
    ("«random(1s, 2s)»", "duration", "1s..3s"),
    ("«1»..3s", "duration", "`1s`"),
    ("«1..3»", "duration", "units"),
    ("1s if sees else «2»", "duration", "`2s`"),
    ("2«sec»", "duration", "`min`"),
    ("2 «seconds»", "duration", "`min`"),
    ("1«hr»", "duration", "`h`"),
    ("1s..«forever»", "unknown-name", "only `wait`"),
    ("«-1s»", "out-of-range", "below zero"),
    ("«1.5» ticks", "type", "an integer"),
    ("1s + «1 tick»", "type", "other ticks"),
    ("«10 ticks / 2»", "type", "`//`"),
    ("«sees»", "type", "a duration"),
]

GROUPS = "states:\n  a: {states: {x: {}, y: {}}}\n  b: {states: {x: {}}}\n"
SEALED = "states:\n  a:\n    sealed: true\n    states:\n      x: {transitions: [%s]}\n  b: %s"
NODE = "states:\n  a:\n    tree: {name: n, states: {x: {transitions: [%s]}}}\n  b: %s"
DEFINITIONS = [
    ("transitions: [{to: «idel»}]\nstates: {idle: {}}", "unknown-name", "did you mean `idle`"),
    ("transitions: [{to: «b.y»}]\n" + GROUPS, "unknown-name", "did you mean"),
    ("transitions: [{when: in(«idel»), to: idle}]\nstates: {idle: {}}", "unknown-name", "`idle`"),
    ("transitions: [{when: «idle», to: idle}]\nstates: {idle: {}}", "unknown-name", "in(idle)"),
    ("transitions: [{to: «x»}]\n" + GROUPS, "ambiguous-name", "a.x"),
    ("transitions: [{when: in(«x»), to: a}]\n" + GROUPS, "ambiguous-name", "b.x"),
    ("enums: {a: [x], b: [x]}\nconstants: {c: «x»}", "ambiguous-name", "`a.x` or `b.x`"),
    ("phases: [move]\nphase: {«mvoe»: step}", "unknown-name", "did you mean `move`"),
    ("phase: {«ik»: look}", "unknown-name", "phases: [ik]"),
    ("blackboard: {x: bool}\nformulas: {«x»: true}", "repeated-name", "a variable"),
    ("actions: {go: {}}\ntasks: {«go»: {}}", "repeated-name", "an action"),
    ("blackboard: {«dt»: float}", "reserved-name", "another name"),
    ("queries: {«random»: {returns: float}}", "reserved-name", "another name"),
    ("enter: go\ntree: {task: «go»}", "misused-name", "first used here"),
    ("blackboard: {t: trigger}\ntree: {task: go, restart_on: «t»}", "misused-name", "a trigger"),
    ("tree: {task: «1 + 1»}", "syntax", "hook(arguments)"),
    ("formulas: {a: b + 1, b: c, c: «a»}", "cycle", "a -> b -> c -> a"),
    ("constants: {a: «a» + 1}\nformulas: {b: a * a}", "cycle", "a -> a"),
    ("constants: {a: '1 + «random(0, 1)»'}", "not-constant", "formulas"),
    ("blackboard: {n: int}\nformulas: {f: n}\nconstants: {c: «f»}", "not-constant", "`f`"),
    ("tree: {do: go, retry: «4294967296»}", "out-of-range", "4294967295"),
    ("blackboard: {n: {type: uint8, default: «256»}}", "out-of-range", "0 to 255"),
    ("blackboard: {n: {type: int8, default: «-129»}}", "out-of-range", "-128 to 127"),
    ("blackboard: {n: {type: int, default: «0.5»}}", "type", "an integer"),
    ("blackboard: {t: {type: trigger, keep: «1s if t else 2s»}}", "keep", "`t`"),
    ("formulas: {f: chance(0.5 per 1s)}\ntree: {when: «f», do: go}", "chance-once", "abort"),
    ("transitions: [{when: in(«n»), to: a}]\nstates: {a: {}}", "unknown-name", "`n`"),
    ("parts: {p: {params: {t: duration}, wait: t}}\ntree: {use: p, with: {t: «2»}}", "duration",
     "declared as `duration`"),
    ("layers: {a: {}, b: {}}\ntransitions: [{to: «a»}]", "target", "a layer"),
    ("layers: {a: {transitions: [{to: «x»}]}, b: {states: {x: {}}}}", "target", "another layer"),
    (NODE % ("{to: «b»}", "{}"), "target", "finish"),
    (NODE % ("{to: «a»}", "{}"), "target", "outside"),
    (NODE % ("{to: x}", "{transitions: [{to: «x»}]}"), "target", "inside"),
    (NODE % ("{to: x}", "{transitions: [{to: «n»}]}"), "target", "a node"),
    (SEALED % ("{to: «b»}", "{}"), "sealed", "leads out of `a`"),
    (SEALED % ("{to: «a»}", "{}"), "sealed", "leads out of `a`"),
    (SEALED % ("{to: x}", "{transitions: [{to: «x»}]}"), "sealed", "reaches into `a`"),
    ("layers: {a: {transitions: [«{finish: success}»]}}", "finish", "a layer"),
    ("transitions: [«{finish: success}»]\ntree: {do: go}", "finish", "no machine"),
    ("transitions: [«{on: done, finish: success}»]\nstates: {a: {}}", "finish", "`on`"),
    ("transitions: [«{after: 1s, do: go}»]", "reaction", "every"),
    ("transitions: [«{on: done, do: go}»]\ntree: {do: go}", "reaction", "`to`"),
    ("transitions: [«{when: true}»]", "reaction", "nowhere"),
    ("initial: «idel»\nstates: {idle: {}}", "initial", "did you mean `idle`"),
    ("initial: «y»\n" + GROUPS, "initial", "its own `initial`"),
    ("initial: [«{when: true, to: a}»]\n" + GROUPS, "initial", "no condition holds"),
    ("tree: {utility: [{name: «a», do: go}]}", "missing-key", "score"),
    ("tree: {when: true, abort: «lower_priority», do: go}", "abort", "selector"),
    ("transitions: [{to: «elsewhere.y»}]\n" + GROUPS, "unknown-name", "did you mean `a.y`"),
    ("tree: {when: in(«n»), sequence: [{sequence: [{name: n, do: go}]}, {name: n, do: go}]}",
     "ambiguous-name", "different names"),
    ("blackboard: {n: int}\ntree: {restart_on: «n + 1», task: go}", "misused-name", "a variable"),
    ("agent: «stdint»\nupdate: go", "c-name-clash", "another name"),
    ("binding: registered\nconstants: {hook_go: 1}\nupdate: «GO»", "c-name-clash", "HOOK_GO"),
]

CASES = [
    *[(DECLARED + "tree:\n  check: " + text, *rest) for text, *rest in CONDITIONS],
    *[(DECLARED + "enter: " + text, *rest) for text, *rest in ACTIONS],
    *[(DECLARED + "tree:\n  wait: " + text, *rest) for text, *rest in TIMERS],
    (DECLARED + "tree:\n  check: >\n    sees and\n    «amo» > 0", "unknown-name", "`ammo`"),
    (DECLARED + 'tree: {check: "sees and\\t«amo» > 0"}', "unknown-name", "`ammo`"),
    *DEFINITIONS,
]


@pytest.mark.parametrize("marked, code, advice", CASES, ids=[case[0][-50:] for case in CASES])
def test_mistake(etho, marked, code, advice):
    assert_marked(etho.errors, marked, code, advice)


def test_a_wrong_formula_is_not_blamed_again_where_it_is_used(etho):
    [error] = etho.errors("formulas: {f: nope, g: f + 1}\ntree: {when: g > 1, wait: f}")
    assert error["line"] == 1


def test_separate_mistakes_in_one_expression_are_all_reported(etho):
    errors = etho.errors("tree:\n  check: first > 1 and second")
    assert [error["column"] for error in errors] == [10, 24]


def test_many_uses_of_a_part_each_find_their_own_states(etho):
    uses = "".join(f"    - {{name: use{i}, use: two}}\n" for i in range(4000))
    assert etho.messages("parts:\n  one: {sequence: [{name: w, wait: 1s}]}\n  two:\n"
                         "    when: not in(w)\n"
                         "    parallel: [{name: a, use: one}, {name: b, use: one}]\n"
                         "tree:\n  sequence:\n" + uses) == []


def chain(count, body):
    links = [f"  f{i}: {body.format(f'f{i + 1}')}\n" for i in range(count)]
    return "".join(links) + f"  f{count}: x\n"


@pytest.mark.parametrize("text", [
    "tree:\n  check: " + "(" * 20000 + "x",
    "tree:\n  check: " + "not " * 10000 + "x > 0",
    "tree:\n  check: " + "x + " * 10000 + "x > 0",
    "tree:\n  check: " + "x < " * 10000 + "x",
    "formulas:\n" + chain(60, "{0} + {0}"),
    "formulas:\n" + chain(900, "{0}"),
    "formulas:\n" + chain(5000, "{0}"),
    "formulas:\n" + chain(14, "{0} + {0}") + "enter:\n" + "  - x = f0\n" * 1000,
], ids=["parentheses", "signs", "sum", "chain", "doubling", "deep", "waiting", "in all"])
def test_past_a_limit_of_expressions(etho, text):
    errors = etho.errors("blackboard: {x: int}\n" + text)
    assert errors and {error["code"] for error in errors} == {"limit"}
