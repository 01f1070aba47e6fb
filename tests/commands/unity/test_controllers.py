"""What an imported controller does, through scenarios, and what the import says."""
import subprocess
from pathlib import Path

import pytest
import yaml

from support.pages import blocks, page, with_etho

from .assets import (BOOL, ELSEWHERE, EQUAL, EXIT, FLOAT, GREATER, INT, TRIGGER, Machine, State,
                     controller, enemy, go, perception)

HERE = Path(__file__).resolve().parent
FLAGS = {"A": BOOL, "B": BOOL}


def play(imported, scenarios, *options):
    (imported.folder / "enemy.test.yaml").write_text(scenarios)
    result = imported.run("test", "enemy.test.yaml", *options)
    assert result.returncode == 0, result.stdout + result.stderr


def story(imported, *steps, options=()):
    """Ticks are 100 ms, and the first has been run."""
    play(imported, f"step: 100ms\nscenarios:\n  story: [run: 1 ticks, {', '.join(steps)}]\n",
         *options)


def states(*names):
    return [State(name) for name in names]


@pytest.mark.parametrize("options", [[], ["--numbers", "fixed", "--clock", "10hz"]])
def test_an_enemy_with_an_animation_layer_and_a_logic_layer(imported, options):
    imported(enemy())
    play(imported, (HERE / "enemy.test.yaml").read_text(), *options)


def test_any_state_to_the_current_state_does_not_hold_back_later_ones(imported):
    idle, first, second = states("Idle", "First", "Second")
    imported(controller(FLAGS, Machine("Base", [idle, first, second], any_state=[
        go(first, "A", to_self=False), go(second, "B", to_self=False)])))
    story(imported, "{set: {a: true, b: true}, run: 1 ticks}", "expect: {in: first}",
          "run: 1 ticks", "expect: {in: second}")


def test_exit_at_the_top_goes_round_through_entry(imported):
    idle, alert = states("Idle", "Alert")
    idle.transitions = [go(EXIT, "A")]
    imported(controller(FLAGS, Machine("Base", [idle, alert], entries=[go(alert, "B")])))
    story(imported, "{set: {a: true}, run: 2 ticks}", "expect: {in: idle, status: running}",
          "{set: {b: true}, run: 1 ticks}", "expect: {in: alert}")


def test_mute_outranks_solo(imported):
    idle, *others = states("Idle", "Plain", "Muted", "Solo")
    idle.transitions = [go(others[0], "A"), go(others[1], "A", solo=True, mute=True),
                        go(others[2], "A", solo=True)]
    result = imported(controller(FLAGS, Machine("Base", [idle, *others])))
    assert "mute or solo turns off (2)" in result.stderr
    story(imported, "{set: {a: true}, run: 1 ticks}", "expect: {in: solo}")


def test_an_exit_time_with_a_condition_comes_once_in_each_loop(imported):
    walk, stop = states("Walk", "Stop")
    walk.transitions = [go(stop, "A", exit_time=0.5)]
    imported(controller(FLAGS, Machine("Base", [walk, stop])))
    story(imported, "run: 500ms", "{set: {a: true}, run: 900ms}", "expect: {in: walk}",
          "run: 1 ticks", "expect: {in: stop}")
    story(imported, "step: 1min", "run: 100 ticks", "step: 100ms", "{set: {a: true}, run: 400ms}",
          "expect: {in: walk}", "run: 1 ticks", "expect: {in: stop}")


def test_an_exit_time_beyond_one_loop_never_comes_again(imported):
    walk, stop = states("Walk", "Stop")
    walk.transitions = [go(stop, "A", exit_time=2)]
    imported(controller(FLAGS, Machine("Base", [walk, stop])))
    story(imported, "run: 2s", "{set: {a: true}, run: 5s}", "step: 1min", "run: 100 ticks",
          "expect: {in: walk}")


def test_an_exit_time_just_above_zero_comes_at_once(imported):
    walk, stop = states("Walk", "Stop")
    walk.transitions = [go(stop, "A", exit_time=1e-9)]
    imported(controller(FLAGS, Machine("Base", [walk, stop])))
    story(imported, "{set: {a: true}, run: 1 ticks}", "expect: {in: stop}")


def test_a_speed_parameter_counts_from_when_it_changes(imported):
    swing, rest = State("Swing", speed_parameter="Pace"), State("Rest")
    swing.transitions = [go(rest, exit_time=1)]
    result = imported(controller({"Pace": (FLOAT, 1)}, Machine("Base", [swing, rest])))
    assert result.stderr == ""
    story(imported, "run: 400ms", "{set: {pace: 0}, run: 5s}", "{set: {pace: 2}, run: 200ms}",
          "expect: {in: swing}", "run: 1 ticks", "expect: {in: rest}")


@pytest.mark.parametrize("exit_time", [0.3, 0.8, 1.3])
def test_fixed_point_does_not_miss_an_exit_time(imported, exit_time):
    walk, stop = states("Walk", "Stop")
    walk.clip, walk.transitions = ELSEWHERE, [go(stop, "A", exit_time=exit_time)]
    imported(controller(FLAGS, Machine("Base", [walk, stop])))
    story(imported, "set: {a: true}", f"run: {round(60 * exit_time) - 1} ticks",
          "expect: {in: walk}", "run: 2 ticks", "expect: {in: stop}",
          options=["--numbers", "fixed", "--clock", "60hz"])


def test_a_machines_behaviour_runs_for_each_state_inside(imported):
    one, two = states("One", "Two")
    one.transitions = [go(two, "A")]
    imported(controller(FLAGS, Machine("Base", [Machine("Duel", [one, two], behaviour=True)])))
    story(imported, "expect: {calls: [duel_enter, duel_state_enter, duel_update]}",
          "{set: {a: true}, run: 1 ticks}",
          "expect: {calls: [duel_state_exit, duel_state_enter, duel_update]}")


def test_a_trigger_can_start_out_set(imported):
    idle, spawn = states("Idle", "Spawn")
    idle.transitions = [go(spawn, "Born")]
    imported(controller({"Born": (TRIGGER, 1)}, Machine("Base", [idle, spawn]),
                        Machine("Face", states("Calm"))))
    story(imported, "expect: {in: spawn}")


def test_only_an_unknown_clip_length_is_a_guess(imported):
    inside, outside = State("Inside", clip=2.5), State("Outside", clip=ELSEWHERE)
    inside.transitions, outside.transitions = [go(outside, exit_time=1)], [go(inside, exit_time=1)]
    result = imported(controller({}, Machine("Base", [inside, outside])))
    assert yaml.safe_load(result.stdout)["constants"] == {"inside_clip_length": "2.5s",
                                                          "outside_clip_length": "1s"}
    assert "until you set them: outside_clip_length\n" in result.stderr
    assert result.stderr.count("[import-summary]") == 1


@pytest.mark.parametrize("conditions, settings, speed, message", [
    ([], {}, 1, "no condition and no exit time"),
    (["Gone"], {}, 1, "no parameter `Gone`"),
    ([(GREATER, "A", 1)], {}, 1, "does not suit the type of `A`"),
    ([], {"exit_time": 1}, 0, "stands still"),
    ([], {"exit_time": 0}, 1, "waits a whole loop"),
    (["A"], {"exit_time": 1}, 1, "exactly 1"),
    ([(EQUAL, "X", 1)], {}, 1, "only Greater and Less"),
    (["A"], {"blend": 0.25}, 1, "holds back"),
    ([], {"exit_time": 1}, "Infinity", "taken as 10000"),
    ([(GREATER, "X", "-Infinity")], {"exit_time": "Infinity"}, 1, "too slowly"),
    (["A"], {"offset": 0.5}, 1, "its offset is left out"),
])
def test_nothing_that_bears_on_logic_is_dropped_silently(imported, conditions, settings, speed,
                                                         message):
    idle = State("Idle", speed=speed, transitions=[go(EXIT, *conditions, **settings)])
    errors = imported(controller({**FLAGS, "X": FLOAT}, Machine("Base", [idle]))).stderr
    assert message in errors and errors.count("[import-logic]") == 1


def test_names_become_identifiers_and_stay_apart(imported):
    parameters = {"isDead": BOOL, "Is Dead": (INT, -3), "dt": (FLOAT, 0.1), "2D": BOOL, "": BOOL}
    layer = Machine("Base", [*states("HeavyAttack (2H)", "IKPass", "not", "Idle"),
                             Machine("Idle", states("Idle"))])
    definition = yaml.safe_load(imported(controller(parameters, layer, name="etho")).stdout)
    assert definition["agent"] == "imported_etho"
    assert list(definition["blackboard"]) == ["is_dead", "is_dead_2", "dt_", "parameter_2d",
                                              "parameter"]
    assert definition["blackboard"]["is_dead_2"] == {"type": "int", "default": -3,
                                                     "doc": '"Is Dead" in Unity.'}
    assert list(definition["states"]) == ["heavy_attack_2h", "ik_pass", "not_", "idle",
                                          "idle_machine"]


@pytest.mark.parametrize("layer", ["Base Layer", "base_layer", "0"])
def test_one_layer_becomes_the_root(imported, layer):
    definition = yaml.safe_load(imported(enemy(), "--layer", layer).stdout)
    assert list(definition["states"]) == ["stand", "run", "swing"]


def test_an_unknown_layer_lists_the_real_ones(imported):
    result = imported.attempt(enemy(), "--layer", "Legs")
    assert result.returncode == 1 and "`Base Layer`, `Logic`" in result.stderr


def shown(name, language):
    found = blocks(page(name), language)
    assert found
    return found


def test_the_pages_commands_work(imported):
    (imported.folder / "Enemy.controller").write_text(enemy())
    (imported.folder / "Perception.asset").write_text(perception())
    for script in shown("unity-import.md", "sh"):
        subprocess.run(["sh", "-ec", script], cwd=imported.folder, check=True, env=with_etho())
    assert imported.run("generate", "enemy.yaml", "perception.yaml").returncode == 0


def test_an_entry_transition_to_exit_passes_the_machine_by(imported):
    start, inside, beyond = states("Start", "Inside", "Beyond")
    inner = Machine("Inner", [inside], entries=[go(EXIT, "B")], transitions=[go(EXIT)])
    outer = Machine("Outer", [inner], transitions=[go(beyond)])
    start.transitions = [go(inner, "A")]
    imported(controller(FLAGS, Machine("Base", [start, beyond, outer])))
    story(imported, "set: {a: true}", "run: 1 ticks", "expect: {in: inside}")
    story(imported, "set: {a: true, b: true}", "run: 1 ticks", "expect: {in: beyond}")


def test_an_empty_machine_with_a_behaviour_is_reported(imported):
    empty = Machine("Hollow", [], behaviour=True)
    result = imported(controller({}, Machine("Base", [State("A"), empty])))
    assert "`Hollow` has no state" in result.stderr


def test_a_name_with_quotes_and_control_characters_stays_in_its_doc(imported):
    result = imported(controller({}, Machine("Base", [State("A")]), name="Ann's\tfoe"))
    assert "\"Ann's foe\"" in yaml.safe_load(result.stdout)["doc"]


def test_an_infinite_speed_passes_its_exit_time_at_once(imported):
    skip = State("Skip", speed="Infinity", transitions=[go(rest := State("Rest"), exit_time=1)])
    imported(controller({}, Machine("Base", [skip, rest])))
    story(imported, "run: 1 ticks", "expect: {in: rest}")


def test_a_missing_speed_parameter_is_reported(imported):
    result = imported(controller({}, Machine("Base", [State("A", speed_parameter="Gone")])))
    assert "no float `Gone`" in result.stderr


def test_exit_times_on_any_state_are_written_once(imported):
    def lines(count):
        many = states(*(f"S{number}" for number in range(count)))
        layer = Machine("Base", many, any_state=[go(state, "A", exit_time=0.5) for state in many])
        return imported(controller(FLAGS, layer)).stdout.count("\n")

    assert lines(200) < 2 * lines(100)
