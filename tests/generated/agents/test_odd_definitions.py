"""Sizes, names and comments on which other generators have written C that does not compile."""

import os
import re
import subprocess
from textwrap import dedent

import pytest

from reference.compare import QUICK_BUILD, Case, Play, Workshop
from reference.maker.files import dump
from support.toolchain import ROOT, STRICT, WARNINGS, etho_path, generate, run

AWKWARD_NAMES = """int class default new this template bool NULL linux unix errno assert EOF
    INT8_MAX size_t uint8_t self step hooks context memory bb agent tick init state root in_
    ETHO_RUNNING etho_time near far stdin offsetof _Bool __LINE__ xor min max""".split()
PLACES = {
    "state": "states: {NAME: {enter: go, transitions: [{after: 1s, to: b}]}, b: {exit: go}}",
    "node": "tree: {name: NAME, cooldown: 1s, timeout: 2s, wait: 1s}",
    "variable": "blackboard: {NAME: int}\nupdate: NAME += 1",
    "trigger": "blackboard: {NAME: {type: trigger, keep: 1s}}\ntree: {wait_until: NAME}",
    "action": "binding: registered\ncontext: struct world\nupdate: NAME",
    "parameter": "context: struct world\ntree: {task: go(1)}\n"
                 "tasks: {go: {params: {NAME: int}, memory: {NAME: int}}}",
    "formula": "blackboard: {x: int}\nformulas: {NAME: x + 1}\nupdate: x = NAME",
    "constant": "blackboard: {x: int}\nconstants: {NAME: 1}\nupdate: x = NAME",
    "enum": "enums: {NAME: [a, b]}\nblackboard: {x: NAME}\nupdate: x = b",
    "phase": "phases: [NAME]\nphase: {NAME: go}",
}


def write(folder, name, text):
    path = folder / f"{name}.yaml"
    path.write_text(text if isinstance(text, str) else dump(text), encoding="utf-8")
    return path


def assert_agrees(folder, cases):
    for case in Workshop(folder, QUICK_BUILD).compare(cases):
        assert not case.failure, f"{case.name}: {case.failure.text}"


def ring(count):
    """Passes through every state in turn, and is then left and resumed by history."""
    states = {f"s{i}": {"transitions": [{"to": f"s{(i + 1) % count}"}]} for i in range(count)}
    again = {"after": f"{count - 1} ticks", "to": "ring"}
    return {"states": {"ring": {"history": "shallow", "transitions": [again], "states": states}}}


def many_children(kind, count):
    score = {"score": "1"} if kind == "utility" else {}
    flags = {f"flag{i}": "bool" if i % 2 else {"type": "trigger", "keep": "until_used"}
             for i in range(count)}
    children = [{"name": f"n{i}", **score, "when": f"flag{i} or true", "wait": f"{i % 2} ticks",
                 "result": "success" if kind in ("parallel", "sequence") else "failure"}
                for i in range(count)]
    return {"optimize": "size", "blackboard": flags, "tree": {kind: children}}


@pytest.mark.not_quick
def test_types_widen_around_256_states(tmp_path):
    plays = [Play(1, 0, 600, 10000, 100000)]
    assert_agrees(tmp_path, [Case(write(tmp_path, f"ring{count}", ring(count)), plays=plays)
                             for count in (251, 252, 255, 256, 257)])


def test_types_widen_around_8_and_32_flags_or_children(tmp_path):
    plays = [Play(1, 0, 60, 10000, 30)]
    assert_agrees(tmp_path, [
        Case(write(tmp_path, f"{kind}{count}", many_children(kind, count)), plays=plays)
        for kind in ("parallel", "random", "utility") for count in (8, 9, 32, 33)])


def test_long_sequences_and_selectors_resume_by_groups(tmp_path):
    plays = [Play(1, 0, 300, 10000, 30)]
    assert_agrees(tmp_path, [
        Case(write(tmp_path, f"{kind}{count}", many_children(kind, count)), plays=plays)
        for kind in ("sequence", "selector") for count in (13, 146)])


CORNERS = {
    "elapsed_of_a_child_that_may_run": """
        tree:
          rescore: 1 tick
          utility:
            - {score: 2 if elapsed < 300ms else 0.5, update: one, wait: 1s}
            - {score: 3 if elapsed >= 100ms else 1, update: other, wait: 500ms,
               when: elapsed < 1s, cooldown: 1s if elapsed > 10ms else 100ms}""",
    "a_cooldown_that_looks_at_its_node": """
        tree:
          selector:
            - {name: shot, cooldown: 5s if in(shot) else 200ms, enter: fire, wait: 100ms}
            - do: rest""",
    "constants_that_only_folding_meets": """
        curves: {fade: {linear: [[0, 1], [2, 0]]}}
        constants:
          {mixed: "lerp(1, 4, 0.3)", moved: "remap(3, 1, 9, -2, 5)", faded: fade(0.7),
           later: "lerp(1s, 2s, 0.3)", back: 1s - 3s, long: 0.1234567890123456789}
        blackboard: {x: float, t: duration, byte: uint8}
        update: [x = mixed, look, x = moved, look, x = faded, look, t = later, look, x = back, look,
                 x = long, look, byte = 300, look, byte = -1]""",
    "a_node_and_ticks_handed_on": """
        parts:
          inner: {params: {body: node, time: duration}, sequence: [use: body, wait: time]}
          outer: {params: {work: node}, use: inner, with: {body: {use: work}, time: 3 ticks}}
        tree: {use: outer, with: {work: {task: dig}}}""",
    "conversions": """
        blackboard: {big: uint32, n: int, x: float, t: duration, on: bool,
                     p: {c_type: struct actor *}}
        formulas: {signed: t - 2s}
        queries: {count: {returns: int8}}
        update: [n = -(big % 1000), look, n = -(big // 4), look,
                 x = signed, look, on = p if on else n > 0,
                 on = 0 < count() + 1 < n]""",
}


@pytest.mark.not_quick
@pytest.mark.parametrize("options", [{}, {"clock": "50hz", "numbers": "fixed"}], ids=str)
def test_corners_that_random_definitions_miss(tmp_path, options):
    assert_agrees(tmp_path, [Case(write(tmp_path, name, dedent(text) + "\n"), 1, options)
                             for name, text in CORNERS.items()])


def test_an_unbound_query_of_the_games_own_type_gives_zeros(tmp_path):
    (tmp_path / "game.h").write_text("typedef struct { int x, y; } point;\n")
    generate([write(tmp_path, "a", "binding: registered\nc_headers: game.h\n"
                    "blackboard: {at: {c_type: point}}\nupdate: at = where()\n"
                    "queries: {where: {returns: {c_type: point}}}\n")], tmp_path)
    (tmp_path / "main.c").write_text("""#include "a.h"
        int main(void) {
            static a_hooks none; a_agent a; a_init(&a, 0); a.bb.at.x = a.bb.at.y = 7;
            a_tick(&a, etho_ms(1), &none);
            return a.bb.at.x || a.bb.at.y;
        }\n""")
    run("gcc", *STRICT, *tmp_path.glob("*.c"), "-o", tmp_path / "main")
    run(tmp_path / "main")


@pytest.mark.not_quick
@pytest.mark.parametrize("place", PLACES)
def test_an_awkward_name_gives_valid_c_or_an_error_at_its_line(tmp_path, place):
    accepted = []
    for number, name in enumerate(AWKWARD_NAMES):
        path = write(tmp_path, f"odd{number}", PLACES[place].replace("NAME", name) + "\n")
        done = subprocess.run([etho_path(), "check", path], capture_output=True, text=True)
        if done.returncode == 0:
            accepted.append(path)
        else:
            assert done.returncode == 1 and re.search(r"yaml:\d+:\d+: error", done.stderr), name
    assert len(accepted) > len(AWKWARD_NAMES) / 2
    generate(accepted, tmp_path)
    usual = "".join(f"#include <{name}.h>\n" for name in ("assert", "errno", "stdio", "stdlib"))
    (tmp_path / "usual.h").write_text(usual)
    run("gcc", *STRICT, "-std=gnu99", "-fsyntax-only", "-include", tmp_path / "usual.h",
        *(path.with_suffix(".c") for path in accepted))
    run("g++", *WARNINGS, "-fsyntax-only", "-xc++", "-I", tmp_path, "-",
        input=usual + "".join(f'#include "{path.stem}.h"\n' for path in accepted))


@pytest.mark.not_quick
@pytest.mark.parametrize("options",
                         [[], ["--binding=registered", "--clock=60hz", "--optimize=size"]])
def test_the_smallest_definitions_give_no_warning(tmp_path, options):
    texts = ["states: {only: {}}", "layers: {only: {}}", "tree: {wait: forever}", "update: go",
             "tree: {check: true}", "tree: {check: false}", "tree: {states: {only: {}}}",
             "phases: [late]\nstates: {only: {}}", "blackboard: {t: trigger}\nstates: {only: {}}",
             "states: {only: {transitions: [{finish: success}]}}",
             "context: union u\nblackboard: {p: {c_type: union v *}}\nupdate: go"]
    paths = [write(tmp_path, f"tiny{i}", text + "\n") for i, text in enumerate(texts)]
    generate(paths, tmp_path, *options)
    for compiler in ("gcc", "clang"):
        run(compiler, *STRICT, "-S", *(path.with_suffix(".c") for path in paths), cwd=tmp_path)


def test_a_doc_stays_a_comment(tmp_path):
    docs = ["Охота 巡逻", "ends */ oops /* early", "a final backslash \\", "a trigraph ??/",
            "split *\\\n/ oops", "two\nlines\n#error oops"]
    paths = [write(tmp_path, f"doc{i}", {
        "doc": doc,
        "blackboard": {"x": {"type": "bool", "doc": doc}},
        "actions": {"go": {"doc": doc}},
        "states": {"a": {"doc": doc, "enter": "go",
                         "transitions": [{"doc": doc, "when": "x", "to": "a"}]}},
    }) for i, doc in enumerate(docs)]
    generate(paths, tmp_path)
    assert docs[0] in (tmp_path / "doc0.h").read_text(encoding="utf-8")
    sources = [path.with_suffix(".c") for path in paths]
    assert "oops" not in run("gcc", *STRICT, "-E", *sources)
    run("gcc", *STRICT, "-fsyntax-only", *sources)


@pytest.mark.not_quick
def test_a_locale_that_writes_a_decimal_comma_changes_nothing(tmp_path):
    run("localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE")
    # glibc leaks its copy of LOCPATH.
    german = {**os.environ, "LOCPATH": str(tmp_path), "LC_ALL": "de_DE",
              "LSAN_OPTIONS": "detect_leaks=0"}
    assert run("printf", "%.1f", "1", env=german) == "1,0"
    run(etho_path(), "generate", ROOT / "definitions/enemy.yaml", "-o", tmp_path, env=german)
    for name in ("enemy.h", "enemy.c"):
        assert (tmp_path / name).read_bytes() == (ROOT / "tests/golden" / name).read_bytes()


def test_the_games_own_header_may_have_the_agents_name(tmp_path):
    (tmp_path / "own.h").write_text("#ifndef BAT_H\n#define BAT_H\ntypedef int spot;\n#endif\n")
    generate([write(tmp_path, "bat", "c_headers: own.h\nblackboard: {home: {c_type: spot}}\n")],
             tmp_path)
    run("gcc", *STRICT, "-fsyntax-only", tmp_path / "bat.c")


@pytest.mark.parametrize("numbers, text", [("float", "(float)BAT_REACH"),
                                           ("fixed", "ETHO_Q16(BAT_REACH)")])
def test_a_whole_constant_keeps_its_name_beside_a_float(tmp_path, numbers, text):
    path = write(tmp_path, "bat", "constants: {reach: -4}\nblackboard: {x: float}\n"
                                  "tree: {when: x < reach, do: x = x * reach - reach}\n")
    generate([path], tmp_path, "--numbers", numbers)
    assert (tmp_path / "bat.c").read_text().count(text) == 4  # `next_due` reads the gate too
    run("gcc", *STRICT, "-fsyntax-only", tmp_path / "bat.c")


def test_a_fixed_step_in_fixed_point_shows_its_rate(tmp_path):
    path = write(tmp_path, "bat", "blackboard: {x: float}\nupdate: x += dt\n")
    generate([path], tmp_path, "--numbers=fixed", "--clock=30hz")
    assert "ETHO_Q16_RATIO(1, 30)" in (tmp_path / "bat.c").read_text()


def test_a_c_type_of_any_length_fits_itself(tmp_path):
    types = {f"v{length}": {"c_type": "t" * length} for length in range(1, 64)}
    path = write(tmp_path, "bat", {"blackboard": types, "c_headers": "game.h",
                                   "update": [f"{name} = {name}" for name in types]})
    assert "error" not in run(etho_path(), "check", path)


def test_a_node_can_be_handed_on_by_its_name_alone(tmp_path):
    text = dedent(CORNERS["a_node_and_ticks_handed_on"])
    sources = []
    for form in ("{use: work}", "work"):
        generate([write(tmp_path, "a", text.replace("{use: work}", form))], tmp_path)
        sources.append((tmp_path / "a.c").read_text())
    assert sources[0] == sources[1] and "a_hook_dig" in sources[0]


LOCALS_AND_MACROS = """self step hooks context memory status kept scores choice rival bar due agents
    count size group first next at i name hook last state seed operand values answer agent out unit
    nothing hook_names x buffer TRACE_EVENT""".split()


@pytest.mark.not_quick
@pytest.mark.parametrize("agent, options", [("a", []), ("TRACE", ["--binding", "registered"]),
                                            ("b", ["--saves", "--optimize", "size"])])
def test_a_game_s_function_may_have_the_name_of_any_local(tmp_path, agent, options):
    calls = [f"do_{name}(n + ask())" for name in LOCALS_AND_MACROS]
    path = write(tmp_path, agent, {
        "context": "struct world",
        "blackboard": {"n": "uint8"},
        "curves": {"fade": {"linear": [["0", "1"], ["1", "0"]]}},
        "actions": {f"do_{name}": {"params": {"n": "uint8"}, "extern": name}
                    for name in LOCALS_AND_MACROS},
        "queries": {"ask": {"returns": "uint8"}},
        "tasks": {"go": {"memory": {"n": "uint8"}}},
        "tree": {"rescore": "1s", "enter": calls, "update": "n = floor(dt)",
                 "utility": [{"score": "fade(n)", "task": "go", "when": "n > 3"},
                             {"score": "0.5", "wait": "1s"}]}})
    generate([path], tmp_path, *options)
    for flags in ([], ["-DETHO_TRACE"]):
        run("cc", *STRICT, "-Wshadow", *flags, "-c", *tmp_path.glob(f"{agent}*.c"), cwd=tmp_path)
    (tmp_path / f"{agent}.test.yaml").write_text(
        f"definition: {path.name}\n"
        "scenarios: {it calls: [run: 1 ticks, expect: {count: {do_next: 1}}]}\n")
    run(etho_path(), "test", f"{agent}.test.yaml", *options, cwd=tmp_path)
