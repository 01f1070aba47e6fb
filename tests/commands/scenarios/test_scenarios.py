"""`etho test`, as its users call it."""

import os
import re
import subprocess
from xml.etree import ElementTree

import pytest

from reference.maker.files import make_definition
from support.toolchain import IS_LONG, ROOT, etho_path, shipped_definitions

ROBOT = """
context: World
c_headers: [not_here.h]
budget: {ram: 1}
enums: {gait: [walk, run]}
phases: [draw]
blackboard:
  power: {type: uint8, default: 3}
  speed: float
  target: {c_type: "Actor *", save: false}
  spot: {c_type: Vec3, save: bytes}
  alarm: trigger
  roll: int
formulas: {weak: power < 2}
actions:
  beep: {params: {pitch: int16, length: duration}, extern: audio_beep}
  aim: {params: {who: {c_type: "Actor *"}, where: {c_type: Vec3}}}
queries:
  nearest: {returns: {c_type: "Actor *"}}
  heat: {returns: float}
tasks:
  go: {params: {how: gait, pace: float}, memory: {leg: uint8}, abort: true}
states:
  idle:
    enter: roll = random_int(0, 1000000)
    phase: {draw: blink}
    transitions:
      - {when: alarm and not weak, do: ['beep(440, 1s / 3)', target = nearest()], to: busy}
      - {when: heat() > 50, finish: failure}
  busy:
    enter: ['aim(target, spot)', power -= 1]
    tree: {task: 'go(run, speed / 3)'}
    transitions: [{on: done, to: idle}]
"""


@pytest.fixture
def etho(tmp_path):
    def call(files, *arguments, **environment):
        for name, text in {"robot.yaml": ROBOT, **files}.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        return subprocess.run([etho_path(), "test", *arguments, *files], cwd=tmp_path,
                              env={**os.environ, **environment}, encoding="utf-8",
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return call


def file_of(*scenarios):
    """Scenario i has its steps on line i + 3."""
    lines = [f"  s{i}: [{steps}]\n" for i, steps in enumerate(scenarios)]
    return {"robot.test.yaml": "step: 100ms\nscenarios:\n" + "".join(lines)}


TARGETS = [[], ["--numbers=fixed", "--optimize=size", "--binding=registered"]]


@pytest.mark.parametrize("options", TARGETS, ids=["as written", "small"])
@pytest.mark.parametrize("definition", shipped_definitions(), ids=lambda path: path.stem)
def test_shipped_scenarios_pass_and_reach_everything(etho, definition, options):
    done = etho({}, "--require-coverage", "--werror", *options,
                definition.with_suffix(".test.yaml"))
    assert done.returncode == 0, done.stdout


ALARM = "raise: alarm, run: 1 ticks"
PASSING = [
    f"{ALARM}, expect: {{calls: ['beep(440, 333.3ms)', nearest, 'aim(null, null)', go]}}",
    f"hooks: {{nearest: ann}}, set: {{spot: here, speed: 1}}, {ALARM}, "
    "expect: {called: ['aim(ann, here)', 'go(run, 0.33333)'], that: target}",
    f"hooks: {{go: [running, running, failure]}}, {ALARM}, run: 2 ticks, expect: {{in: busy}}, "
    "run: 1 ticks, expect: {in: idle, not_in: busy}",
    f"hooks: {{go: running, go_abort: {{set: {{power: 9}}}}}}, {ALARM}, stop, "
    "expect: {calls: go_abort, that: power == 9}, run: 1s, expect: {status: failure, calls: []}, "
    "restart, run: 1 ticks, expect: {in: idle, status: running}",
    "hooks: {heat: [10, 20, 60]}, expect: {that: [heat() == 10, heat() == 10]}, "
    "until: not in(idle), expect: {calls: [heat, heat, heat], status: failure}",
    "step: 1s, run: 2.5s, expect: {calls: [heat, heat, heat]}, phase: draw, expect: {calls: blink}",
    "set: {power: 1, alarm: true}, expect: {that: alarm}, run: 1 ticks, "
    "expect: {that: not alarm and weak, not_called: beep}",
    f"always: [power >= 2, not weak], {ALARM}, run: 1s, set: {{power: 0}}, "
    "expect: {count: {heat: 9, go: 0}}",
    f"{ALARM}, expect: {{count: {{'beep(440, 1s / 3)': 1, 'beep(1, 1s)': 0}}, always: in(idle)}}, "
    "run: 2 ticks",
]


@pytest.mark.parametrize("options", TARGETS + [["--cc=clang", "--saves"]] * IS_LONG, ids=str)
def test_every_step_works_without_the_game(etho, options):
    done = etho(file_of(*PASSING), *options)
    assert done.returncode == 0 and f"{len(PASSING)} passed, 0 failed" in done.stdout, done.stdout


@pytest.mark.parametrize("seed", range(12 if IS_LONG else 4))
def test_any_definition_can_be_driven(etho, tmp_path, seed):
    name = make_definition(tmp_path, seed).name
    steps = "run: 30 ticks, restart, run: 5 ticks, stop, run: 1 ticks, expect: {status: failure}"
    done = etho({"any.yaml": f"definition: {name}\nscenarios: {{a: [{steps}]}}"}, "--trace")
    assert done.returncode == 0 and "  tick 1 " in done.stdout, done.stdout


FAILING = [
    ("expect: {in: idle}", "in idle", "in busy"),
    ("expect: {not_in: busy}", "not in busy", "in busy"),
    ("expect: {that: weak or speed > 0}", "weak or speed > 0", "power = 2, speed = 0"),
    ("expect: {status: success}", "success", "running"),
    ("run: 1 ticks, run: 3 ticks, expect: {calls: []}", "no calls", "heat (3 times)"),
    ("phase: draw, expect: {calls: [blink]}", "blink", "no calls"),
    ("run: 2 ticks, expect: {calls: [nearest]}", "nearest", "heat"),
    ("expect: {called: [go, aim]}", "a call of aim after go", "no calls after go"),
    ("expect: {called: 'go(walk, 0)'}", "a call of go(walk, 0)", "beep(440, 333333us), "),
    ("expect: {called: 'go(run, 0.001)'}", "a call of go(run, 0.001)", "beep"),
    ("expect: {called: 'beep(441, 1s / 3)'}", "a call of beep(441, 1s / 3)", "beep"),
    ("expect: {called: 'beep(440, 334ms)'}", "a call of beep(440, 334ms)", "beep"),
    ("expect: {called: 'aim(ann, null)'}", "a call of aim(ann, null)", "beep"),
    ("expect: {not_called: go}", "no call of go", "go(run, 0)"),
    ("{until: weak, run: 1s}", "weak, within 10 ticks", "power = 2"),
    ("always: [power == 2, in(idle)], run: 1s, raise: alarm, run: 1s, expect: {in: busy}",
     "always power == 2", "power = 1"),
    ("always: not in(idle), until: in(idle)", "always not in(idle)", "in idle"),
    ("run: 4 ticks, expect: {count: {heat: 1}}", "1 call of heat", "3 calls of heat"),
]


def test_every_expectation_can_fail(etho):
    done = etho(file_of(*(f"{ALARM}, {steps}" for steps, _, _ in FAILING)))
    reports = done.stdout.split("FAIL ")[1:]
    assert done.returncode == 1 and len(reports) == len(FAILING), done.stdout
    for line, (report, (_, expected, actual)) in enumerate(zip(reports, FAILING), 3):
        assert f"\nrobot.test.yaml:{line}:" in report
        assert f"\nexpected: {expected}\n  actual: {actual}" in report
        assert "the last ticks:\n  tick 1 (0.100s), in busy\n" in report


MISTAKES = [
    ("runn: 1s", "runn", "did you mean `run`"),
    ("run: 3", "3", "duration"),
    ("run: 0s", "0s", "more than zero"),
    ("run: 1s..2s", "1s", "constant"),
    ("step: 2 ticks", "2 ticks", "a step is a duration"),
    ("set: {powr: 1}", "powr", "did you mean `power`"),
    ("set: {power: 300}", "300", "0 to 255"),
    ("set: {speed: true}", "true", "bool"),
    ("set: {target: 7}", "7", "stand-in"),
    ("raise: power", "power", "not a trigger"),
    ("hooks: {og: running}", "og", "no hook `og`"),
    ("hooks: {go: done}", "done", "running, success or failure"),
    ("hooks: {go: []}", "[]", "no answer"),
    ("hooks: {blink: success}", "success", "answers nothing"),
    ("phase: drew", "drew", "did you mean `draw`"),
    ("stpo", "stpo", "stop"),
    ("expect: {}", "{}", "expects nothing"),
    ("expect: {in: []}", "in:", "nothing to check"),
    ("expect: {in: bussy}", "bussy", "did you mean `busy`"),
    ("expect: {that: power}", "power", "expected a bool"),
    ("expect: {that: chance(0.5)}", "chance", "random number"),
    ("expect: {not_called: go}", "not_called", "nothing has run yet"),
    ("expect: {not_in: busy}", "busy", "before the first tick"),
    ("run: 1s, restart, expect: {that: not in(busy)}", "not in", "before the first tick"),
    ("run: 1s, always: weak", "always", "none follows"),
    ("expect: {count: {go: 0}}", "count", "nothing has run yet"),
    ("run: 1s, expect: {count: {}}", "count", "nothing to check"),
    ("run: 1s, expect: {count: {go: -1}}", "-1", "0 to"),
    ("run: 1s, expect: {count: {og: 1}}", "og", "no hook `og`"),
    ("run: 1s, expect: {called: go(1)}", "go(1)", "takes 2 arguments, not 1"),
    ("run: 1s, expect: {not_called: blnk}", "blnk", "did you mean `blink`"),
    ("run: 1s, expect: {called: 1 + 2}", "1 + 2", "a hook's name"),
    ("", "s", "no steps"),
    ("run: 1000001 ticks", "1000001", "at most"),
]


def test_each_mistake_gets_one_message_at_its_place(etho):
    files = file_of(*(steps for steps, _, _ in MISTAKES))
    done = etho(files)
    reports = re.split(r"^robot\.test\.yaml:", done.stdout, flags=re.M)[1:]
    assert done.returncode == 1 and len(reports) == len(MISTAKES), done.stdout
    lines = files["robot.test.yaml"].splitlines()
    for number, (report, (_, place, words)) in enumerate(zip(reports, MISTAKES), 3):
        line, column = map(int, report.split(":")[:2])
        assert line == number and lines[line - 1][column - 1:].startswith(place), report
        assert words in report


@pytest.mark.parametrize("name, text, words", [
    ("a.yaml", "scenarios: {a: [stop]}", "needs `definition`"),
    ("a.test.yaml", "scenarios: {a: [stop]}", "no definition `a.yaml`"),
    ("a.yaml", "states: {a: {}}", "this is a definition"),
    ("robot.test.yaml", "scenarios: {a: [tick]}", "`run: 1 tick`"),
    ("robot.test.yaml", "scenarios: {a: [expect: {state: idle}]}", "did you mean `in`"),
    ("robot.test.yaml", "scenarios: {a: [expect: power > 1]}", "{that: CONDITION}"),
    ("robot.test.yaml", "scenarios:", "no scenarios"),
    ("robot.test.yaml", "", "write `scenarios`"),
    ("robot.test.yaml", "step: 1s", "needs `scenarios`"),
    ("robot.test.yaml", "- run: 1s", "expected a scenario file"),
])
def test_a_file_that_cannot_run(etho, name, text, words):
    done = etho({name: text})
    assert done.returncode == 1 and words in done.stdout


def test_seeds(etho):
    def rolls(*options):
        done = etho(file_of("run: 1 ticks", "seed: 5, run: 1 ticks"), "--trace", *options)
        return re.findall(r"roll = (\d+)", done.stdout)
    default, five = rolls()
    assert default != five and rolls("--seed=5") == [five, five]
    assert etho(file_of("stop"), "--seed=-1").returncode == 2


def test_a_fixed_clock_sets_the_step_and_each_tick_is_printed(etho):
    ticks = re.findall(r"tick (\d+) \((.*?)\)", etho(file_of("run: 1s"), "--trace",
                                                     "--clock=60hz").stdout)
    assert len(ticks) == 60 and ticks[-1] == ("60", "1.000s")


def test_files_count_together_toward_coverage(etho):
    first = file_of(f"{ALARM}, run: 1 ticks")
    done = etho(first, "--require-coverage")
    assert done.returncode == 1
    assert re.findall("not reached: (.*)", done.stdout) == [
        "transition {when: heat() > 50, finish: failure} of idle"]
    second = "definition: ./robot.yaml\nscenarios: {hot: [hooks: {heat: 99}, run: 1 ticks]}"
    assert etho({**first, "second.yaml": second}, "--require-coverage").returncode == 0


def test_junit_and_titles_that_stay_text(etho, tmp_path):
    title = r'"<b>&\"*/ %s {{ 7*7 }} 巡逻\e[0m\n"'
    done = etho({"robot.test.yaml": f"scenarios: {{{title}: [expect: {{that: 1 < 0}}], b: [stop]}}",
                 "broken.yaml": "scenarios: 3"}, "--junit=out/report.xml")
    assert done.returncode == 1 and "\x1b" not in done.stdout
    good, broken = ElementTree.parse(tmp_path / "out/report.xml").getroot()
    assert [good.get(key) for key in ("tests", "failures", "errors")] == ["2", "1", "0"]
    assert good[0].get("name").startswith('<b>&"*/ %s {{ 7*7 }} 巡逻')
    assert "expected: 1 < 0" in good[0].find("failure").text and len(good[1]) == 0
    assert broken.get("errors") == "1" and "broken.yaml:1:" in broken[0].find("error").text
    assert etho(file_of("stop"), "--junit", "robot.yaml").returncode == 2


def test_a_missing_compiler_says_what_to_install(etho, tmp_path):
    for done in (etho(file_of("stop"), CC="no-such-compiler"),
                 etho(file_of("stop"), CC="", PATH=str(tmp_path))):
        assert done.returncode == 1 and "apt install gcc" in done.stdout


def test_a_compiler_or_a_program_that_fails_is_quoted(etho, tmp_path):
    done = etho(file_of("stop"), CC="cc '-mcpu of dreams'")
    assert done.returncode == 1 and "` failed:" in done.stdout
    assert "-mcpu of dreams" in done.stdout
    (tmp_path / "quit.h").write_text(
        "#include <stdlib.h>\n__attribute__((constructor)) static void quit(void) { exit(7); }\n")
    done = etho(file_of("stop"), CC="cc -include quit.h")
    assert done.returncode == 1 and "ended with status 7" in done.stdout


def test_a_missing_temporary_folder_is_named_as_the_cause(etho, tmp_path):
    done = etho(file_of("stop"), TMPDIR=str(tmp_path / "gone"))
    assert done.returncode == 1 and "cannot make a temporary folder" in done.stdout


def test_bool_arguments_many_calls_and_unnamed_nodes_that_are_not_reached(etho, tmp_path):
    (tmp_path / "lamp.yaml").write_text(
        "actions: {shine: {params: {bright: bool}}}\n"
        "tree: {sequence: [{update: [shine(true), hum], wait: 9s}, do: fade]}")
    steps = "run: 10 ticks, expect: {called: shine(true), not_called: shine(false), calls: []}"
    done = etho({"lamp.test.yaml": f"scenarios: {{a: [{steps}]}}"}, "--coverage")
    assert "expected: no calls\n" in done.stdout and "hum, and 8 more\n" in done.stdout
    assert "not reached: node {do: fade} in the root" in done.stdout


def test_nothing_is_left_behind(etho, tmp_path):
    (tmp_path / "scratch").mkdir()
    assert etho(file_of("stop"), TMPDIR=str(tmp_path / "scratch")).returncode == 0
    assert list((tmp_path / "scratch").iterdir()) == []


def test_the_page(etho, tmp_path):
    page = (ROOT / "docs/testing.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"this `(\S+)`:\n\n```yaml\n(.*?)```", page, re.S):
        (tmp_path / name).write_text(text)
    sessions = re.findall(r"```console\n\$ etho test (.*?)\n(.*?)```", page, re.S)
    assert len(sessions) == 2
    for arguments, printed in sessions:
        assert etho({}, *arguments.split()).stdout == printed
