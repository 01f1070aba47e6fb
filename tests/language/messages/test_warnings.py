"""Each warning fires under its «token», can be allowed, and stays away from what is sound."""
import itertools
import random
import re

import pytest

from support.toolchain import ROOT

from .marks import assert_marked

# What an included file declares is never reported as unused.
LIBRARY = """\
enums: {mood: [calm, angry]}
blackboard: {x: bool, y: bool, n: uint8, d: float, e: float, m: mood, hit: trigger}
formulas: {near: d < 8, roll: chance(0.5)}
curves: {fade: {smooth: [[0, 1], [1, 0.5], [2, 0]]}}
queries: {can_see: {returns: bool}}
"""


def rivals(*transitions):
    """A state whose transitions, given without their targets, lead to one other."""
    lines = [re.sub(r"^(«?)(.*?)(»?)$", r"      - \1{\2, to: b}\3\n", text) for text in transitions]
    return "states:\n  a:\n    transitions:\n" + "".join(lines) + "  b: {}\n"


def pair(there, back, extra=""):
    back = re.sub(r"^(«?)(.*?)(»?)$", r"\1{\2, to: a}\3", back)
    return (f"states:\n  a: {{transitions: [{{{there}, to: b}}]}}\n"
            f"  b: {{{extra}transitions: [{back}]}}\n")


def check(condition):
    return f"tree:\n  check: {condition}\n"


def ends(body, on):
    return f"states:\n  a:\n    {body}\n    transitions: [{on}]\n  b: {{}}\n"


def remembers(into, out, history="shallow"):
    return (f"states:\n  a:\n    history: {history}\n    transitions: [{out}]\n    states:\n"
            "      p: {transitions: [{after: 1s, to: q}]}\n"
            "      q: {transitions: [{after: 1s, finish: success}]}\n"
            f"  b: {{transitions: [{into}]}}\n")


FIXED = "numbers: fixed\n"
SWITCH = "parts: {p: {params: {on: bool}, when: on, task: go}}\n"

FIRES = [
    ("states: {a: {}, «b»: {}}", "unreachable", "to: b"),
    ("states: {a: {}, c: {}, «b»: {transitions: [{after: 1s, to: c}]}}", "unreachable", "`b`"),
    ("states: {a: {}, «b»: {states: {p: {}}}}", "unreachable", "`b`"),
    ("states: {a: {transitions: [{to: q}]}, b: {states: {«p»: {}, q: {}}}}", "unreachable",
     "another of its children"),
    ("tree: {sequence: [{wait: forever}, {name: «b», do: go}, {do: go}]}", "unreachable",
     "never succeeds"),
    ("tree: {sequence: [{task: run, repeat: forever}, {name: «b», do: go}]}", "unreachable",
     "never succeeds"),
    ("tree: {selector: [{task: run, result: success}, {name: «b», do: go}]}", "unreachable",
     "never fails"),
    ("tree: {random: [{do: go}, {do: go, weight: «0»}]}", "unreachable", "weight"),

    (rivals("when: d < 8", "«when: d < 4»"), "shadowed", "narrower"),
    (rivals("when: near", "«when: 4 > d and x»"), "shadowed", "taken first"),
    (rivals("when: x or y", "«when: y»"), "shadowed", "taken first"),
    (rivals("when: d < e", "«when: e > d»"), "shadowed", "taken first"),
    (rivals("when: n > 2", "«when: n >= 3»"), "shadowed", "taken first"),
    (rivals("when: m == calm", "when: m == angry", "«when: x»"), "shadowed", "one before it"),
    (rivals("after: 1s", "«after: 2s, when: x»"), "shadowed", "taken first"),
    (rivals("do: go", "«when: can_see()»"), "shadowed", "taken first"),
    ("states:\n  a:\n    transitions: [{when: x, to: b}]\n"
     "    states: {p: {transitions: [«{when: x and y, to: q}»]}, q: {}}\n  b: {}", "shadowed",
     "outrank"),
    (ends("tree: {task: go}", "{on: done, to: b}, «{on: failure, to: b}»"), "shadowed", "first"),
    ("initial: [{when: x, to: a}, «{when: x, to: b}», {to: a}]\nstates: {a: {}, b: {}}",
     "shadowed", "never chosen"),

    (check("«n >= 0»"), "always-true", "from 0 to 255"),
    (check("«n + 1 > 300»"), "never-true", "from 1 to 256"),
    (check("«n % 4 > 7»"), "never-true", "from 0 to 3"),
    (check("«n // 2 < n + 200»"), "always-true", "always"),
    (check("«n * 3 + 1 != 1 + 3 * n»"), "never-true", "never"),
    (check("«min(n, 9) * 1s > 10s»"), "never-true", "never"),
    (FIXED + check("«floor(d) > 40000»"), "never-true", "from -32768 to 32767"),
    (check("«x or not x»"), "always-true", "always"),
    (check("«m != calm or m != angry»"), "always-true", "`and`"),
    (check("«d == d»"), "always-true", "always"),
    (check("«1 < 2»"), "always-true", "always"),
    (check("«chance(30)»"), "always-true", "0.3"),
    (rivals("when: in(«a»)"), "always-true", "while `a` is active"),
    (check("«d < 4 and d > 8»"), "never-true", "`or`"),
    (check("«8 < d < 4»"), "never-true", "never"),
    (check("«not near and d < 1»"), "never-true", "never"),
    (check("«n > 1 and n < 2»"), "never-true", "never"),
    (check("x or «n > 255»"), "never-true", "from 0 to 255"),
    (check("«fade(d) > 50»"), "never-true", "from 0 to 1"),
    (check("«abs(d) < 0»"), "never-true", "never"),
    ("tree: {when: «elapsed > 1s», task: go}", "never-true", "zero at its gate"),
    (rivals("when: in(«b»)"), "never-true", "here"),

    (pair("when: d < 8", "«when: d > 5»"), "flip-flop", "gap"),
    (pair("when: d <= 8", "«when: d >= 8»"), "flip-flop", "gap"),
    (pair("when: x", "«when: x»"), "flip-flop", "same time"),
    (pair("do: go", "«do: go»"), "flip-flop", "same time"),
    ("states:\n  a: {transitions: [{when: d < 8, to: b}]}\n"
     "  b: {states: {p: {transitions: [«{when: d > 5, to: a}»]}}}", "flip-flop", "`a` and `b`"),

    (ends("update: go", "«{on: done, to: b}»"), "never-finishes", "neither"),
    (ends("tree: {do: go}", "«{on: failure, to: b}»"), "never-finishes", "never fails"),
    (ends("tree: {task: go, repeat: forever}", "«{on: success, to: b}»"), "never-finishes",
     "never succeeds"),
    (ends("states: {p: {transitions: [{finish: success}]}}", "«{on: failure, to: b}»"),
     "never-finishes", "finish: failure"),

    ("tree: {when: «hit», abort: self, task: go}", "trigger-abort", "remove `abort`"),
    ("tree: {selector: [{when: «hit and x», abort: both, wait: 1s}, {task: go}]}", "trigger-abort",
     "lower_priority"),

    (remembers("", "{when: x, to: b}", "«shallow»"), "idle-history", "second time"),
    (remembers("{when: y, to: p}", "{when: x, to: b}", "«shallow»"), "idle-history", "names one"),
    (remembers("{when: y, to: a}", "{on: done, to: b}", "«shallow»"), "idle-history", "forget"),
    ("tree: {history: «shallow», states: {p: {}}}", "idle-history", "one child"),

    ("enums: {tone: [flat, sad, glad]}\nqueries: {ask: {returns: tone}}\n"
     "tree: {switch: «ask», cases: {sad: {task: go}}}", "missing-case", "`flat`, `glad`"),

    ("tree: {abort: «self», task: go}", "no-effect", "`when`"),
    ("tree: {selector: [{abort: «lower_priority», task: go}, {task: rest}]}", "no-effect",
     "`reactive: true`"),
    ("states: {a: {transitions: [{when: x, do: d = «elapsed», to: a}]}}", "no-effect", "`exit`"),
    ("tree: {cooldown: «2 * elapsed», task: go}", "no-effect", "`exit`"),
    ("tree: {wait: «3s..1s»}", "no-effect", "always gives `3s`"),
    ("enter: d = 1 + «random(1, -1)»", "no-effect", "smaller end"),
    ("tree: {inertia: «0.1», utility: [{score: d, task: go}]}", "no-effect", "rescore"),

    ("enter: «hit»", "undeclared-hook", "raise hit"),
    ("constants: {«c»: 1}", "unused", "constant"),
    ("blackboard: {«v»: bool}", "unused", "variable"),
    ("blackboard: {«v»: trigger}", "unused", "trigger"),
    ("formulas: {«f»: x}", "unused", "formula"),
    ("enums: {«k»: [one]}", "unused", "enum"),
    ("curves: {«c»: {linear: [[0, 0], [1, 1]]}}\ntree: {do: go}", "unused", "curve"),
    ("phases: [«ik»]", "unused", "phase"),
    ("tasks: {«run»: {}}", "unused", "task"),
    ("actions: {«shout»: {}}\nenter: shuot", "unused", "did you mean `shout` there"),

    (rivals("when: «chance(0.1)» "), "chance-each-tick", "chance(0.1 per 1s)"),
    (rivals("after: 1s, when: x and «chance(d)» "), "chance-each-tick", "frame rate"),
    ("update: x = «chance(0.1)»", "chance-each-tick", "frame rate"),
    ("formulas: {f: «chance(0.1)»}\ntree: {wait_until: f}", "chance-each-tick", "`wait_until`"),
    ("tree: {when: «chance(0.9)», abort: self, task: go}", "chance-each-tick", "frame rate"),

    (FIXED + "enter: d = «0.000001»", "precision", "becomes 0"),
    (FIXED + "constants: {c: «0.0001»}\nenter: [d = c, e = c]", "precision", "smaller unit"),
    (FIXED + "enter: d = «1 / 30000»", "precision", "smaller unit"),
    (FIXED + "enter: d = «40000»", "precision", "32768"),
    (FIXED + "enter: d = «300.0 * 300»", "precision", "32768"),
    (FIXED + "update: d += «0.002 * dt»", "precision", "every"),
    (FIXED + "clock: 1000hz\nupdate: d += «dt / 50»", "precision", "1ms"),
]

QUIET = [
    # unreachable
    "initial: [{when: x, to: b}, {to: a}]\nstates: {a: {}, b: {}}",
    "transitions: [{when: x, to: b}]\nstates: {a: {}, b: {layers: {p: {}, q: {}}}}",
    "states:\n  a: {transitions: [{to: q}]}\n"
    "  b: {states: {p: {}, q: {transitions: [{after: 1s, finish: success}]}}}",
    "tree: {sequence: [{wait: forever, timeout: 1s, result: success}, {do: go}]}",
    "tree: {selector: [{when: x, do: go}, {cooldown: 1s, do: go}, {do: go}]}",
    "tree: {sequence: [{parallel: [{wait: 1s}, {wait: forever}], ends: any}, {do: go}]}",
    "parts: {p: {params: {w: float}, random: [{do: go, weight: w}, {do: go}]}}\n"
    "tree: {use: p, with: {w: 0}}",
    # shadowed
    rivals("when: d < 4", "when: d < 8"),
    rivals("when: d < 8", "when: d <= 8"),
    rivals("when: d > 2", "when: d >= 2 and d < 3"),
    rivals("when: x and y", "when: x"),
    rivals("after: 1s, when: x", "when: x"),
    rivals("after: 2s", "after: 1s"),
    rivals("after: 1s..3s", "after: 2s"),
    rivals("after: 10 ticks", "after: 2s"),
    rivals("when: can_see()", "when: can_see()"),
    rivals("when: hit and roll", "when: hit and roll"),
    "states:\n  a: {transitions: [{when: x, do: go}, {when: x, to: b}]}\n  b: {}",
    "states:\n  a: {transitions: [{when: x, to: b}, {when: y, do: x = true}, {when: x, to: b}]}\n"
    "  b: {}",
    ends("states: {p: {transitions: [{after: 1s, finish: success}]}}",
         "{when: x, to: b}, {on: success, when: x, to: b}"),
    ends("tree: {task: go}", "{on: success, to: b}, {on: done, to: b}"),
    "transitions: [{when: x, to: b}]\nstates: {a: {}, b: {transitions: [{when: x, to: c}]}, c: {}}",
    "initial: [{when: x, to: a}, {when: not x, to: b}, {to: a}]\nstates: {a: {}, b: {}}",
    # no effect
    "transitions: [{when: x, do: d = elapsed, to: b}]\nstates: {a: {}, b: {}}",
    "transitions: [{when: x, do: d = elapsed}]\nexit: d = elapsed",
    "tree: {wait: 1s..1s}",
    # always or never true
    check("false"),
    "tree: {when: elapsed < 1s, abort: self, wait_until: elapsed > 500ms}",
    check("d > 1 and d < 2"),
    check("0 <= n < 5"),
    check("n - 1 < 0"),
    check("can_see() and not can_see()"),
    check("random(0, 1) < random(0, 1)"),
    SWITCH + "tree: {sequence: [{use: p, with: {on: true}}, {use: p, with: {on: false}}]}",
    "layers:\n  a: {states: {p: {}}}\n  b: {transitions: [{when: in(p), do: go}]}",
    # flip-flop
    pair("when: d < 8", "when: d > 10"),
    pair("when: d < 8", "when: d >= 8"),
    pair("when: x", "when: not x"),
    pair("when: x", "when: y"),
    pair("when: hit", "when: hit"),
    pair("when: x", "after: 1s, when: x"),
    pair("when: n > 0", "when: n < 5", extra="enter: n = 0, "),
    # never finishes
    ends("tree: {do: go, when: x}", "{on: failure, to: b}"),
    ends("tree: {do: go, result: invert}", "{on: failure, to: b}"),
    ends("tree: {states: {p: {transitions: [{finish: failure}]}}}", "{on: done, to: b}"),
    # trigger under abort
    "tree: {selector: [{when: hit, abort: lower_priority, wait: 1s}, {task: go}]}",
    "tree: {when: hit or x, abort: self, task: go}",
    "tree: {when: not hit, abort: self, task: go}",
    # history
    remembers("{when: y, to: a}", "{when: x, to: b}"),
    "tree: {when: x, abort: self, history: shallow, states: {p: {transitions: [{to: q}]}, q: {}}}",
    "states:\n  a:\n    transitions: [{when: hit, to: a}]\n"
    "    layers: {l: {history: shallow, states: {p: {transitions: [{to: q}]}, q: {}}}}",
    # no effect
    "tree: {inertia: 0.1, rescore: 1s, utility: [{score: d, task: go}]}",
    # unused
    "constants: {c: 1}\nformulas: {f: c}\nenter: n = f",
    "enums: {k: [one]}\nactions: {say: {params: {what: k}}}\nenter: say(one)",
    "binding: registered\nactions: {footstep: {}}",
    "curves: {c: {linear: [[0, 0], [1, 1]]}}",
    # chance
    rivals("when: chance(0.1 per 1s)"),
    rivals("when: chance(0.1 * dt)"),
    rivals("when: hit and chance(0.1)"),
    rivals("after: 1s, when: chance(0.3)", "after: 1s"),
    rivals("when: x and chance(0.3)", "when: x"),
    "every: {period: 200ms, do: x = chance(0.1)}",
    "tree: {when: chance(0.1), task: go}",
    # precision
    "update: d += 0.000001 * dt",
    FIXED + "enter: [d = 0.001, e = 1 / 3, d = 0, e = 32767]",
    FIXED + "update: d += 0.1 * dt",
    FIXED + "every: {period: 1s, do: d += 0.002 * dt}",
]


@pytest.fixture
def messages(etho):
    etho.write("library.yaml", LIBRARY)
    return lambda text: etho.messages(text + "\ninclude: library.yaml\n")


@pytest.mark.parametrize("marked, code, advice", FIRES, ids=[f"{c[1]} {c[0][-40:]}" for c in FIRES])
def test_fires_unless_allowed(messages, marked, code, advice):
    assert_marked(messages, marked, code, advice)
    assert messages(re.sub("[«»]", "", marked) + f"\nallow: {code}") == []


@pytest.mark.parametrize("text", QUIET, ids=[text[-60:] for text in QUIET])
def test_stays_quiet(messages, text):
    assert messages(text) == []


def random_condition(draw, depth):
    if depth == 0:
        sides = draw.choice([["n", draw.choice("0123")], ["d", draw.choice(["1", "1.5", "2"])]])
        draw.shuffle(sides)
        return draw.choice(["x", "y", *(f" {op} ".join(sides) for op in "< <= > >= == !=".split())])
    form = draw.choice(["({} and {})", "({} or {})", "(not {})", "({} if {} else {})"])
    return form.format(*(random_condition(draw, draw.randrange(depth)) for _ in range(3)))


def test_shadows_are_exactly_those_that_trying_every_value_finds(messages):
    draw = random.Random(1)
    worlds = [dict(zip("xynd", values)) for values in itertools.product(
        [False, True], [False, True], range(5), [0, 1, 1.25, 1.5, 1.75, 2, 3])]
    lines, expected = ["allow: [always-true, never-true, unreachable]", "states:"], set()
    for number in range(1000):
        conditions = [random_condition(draw, 2) for _ in range(2)]
        early, late = ([eval(code, world) for world in worlds]
                       for code in (compile(text, "", "eval") for text in conditions))
        lines.append(f"  s{number}: {{transitions: [" + ", ".join(
            f"{{when: {text}, to: s{number}}}" for text in conditions) + "]}")
        if any(late) and not all(early) and all(a or not b for a, b in zip(early, late)):
            expected.add(len(lines))
    assert len(expected) > 20
    assert {message["line"] for message in messages("\n".join(lines))} == expected


def test_every_warning_about_logic_has_a_case():
    logic = (ROOT / "generator/base/codes.h").read_text().split("/* Logic */")[1].split("/*")[0]
    assert {code for _, code, _ in FIRES} == set(re.findall(r'"(.+?)"', logic))


def test_allow_covers_its_own_state_only(messages):
    [warning] = messages("states:\n  a: {}\n  b: {allow: unreachable}\n  c: {}")
    assert warning["line"] == 4


def test_no_warning_comes_beside_an_error(messages):
    [message] = messages("states: {a: {enter: nope = 1}, b: {}}")
    assert message["code"] == "unknown-name"


def test_shipped_definitions_get_none(etho):
    paths = [path for folder in ("definitions", "bench") for path in (ROOT / folder).glob("*.yaml")
             if not path.name.endswith(".test.yaml")]
    assert len(paths) >= 10
    for path in paths:
        result = etho.run("check", "--werror", str(path))
        assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("written, meant", [
    ("relase_token", "release_token"), ("release_tokne", "release_token"), ("wlak", "walk"),
    ("Walk", "walk"), ("alarm", "raise alarm"),
    ("talk", None), ("attack2", None), ("press_b", None), ("unlock", None), ("walk", None),
])
def test_a_slip_in_the_name_of_an_included_hook(etho, written, meant):
    etho.write("hooks.yaml", "blackboard: {alarm: trigger}\n"
               "actions: {release_token: , walk: , attack1: , press_a: , lock: }")
    text = f"include: hooks.yaml\nenter: «{written}»"
    if meant:
        assert_marked(etho.messages, text, "undeclared-hook", f"did you mean `{meant}`")
    else:
        assert etho.messages(re.sub("[«»]", "", text)) == []


def test_a_trigger_may_lead_to_an_action_of_its_name(messages):
    assert messages("states: {a: {transitions: [{when: hit, do: hit}]}}") == []
