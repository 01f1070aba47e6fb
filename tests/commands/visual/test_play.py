"""Playing the generated C, and following a game's trace."""

import pytest
from support.toolchain import ROOT
from selenium.webdriver import Keys
from selenium.webdriver.support.ui import Select

DOG = """\
enums: {mood: [calm, cross]}
blackboard: {bell: trigger, awake: bool, distance: float, temper: mood, barks: uint8}
queries: {smells: {returns: bool}}
states:
  sleep:
    transitions: [{when: bell and awake, to: run}]
  run:
    enter: barks += 1
    tree: {task: chase}
    transitions: [{on: success, to: sniff}]
  sniff:
    transitions: [{when: smells() and distance > 0.9 and temper == cross, to: dig}]
  dig:
    transitions: [{after: 1min, to: sleep}]
"""


def knob(page, name):
    return page.await_element(f"#desk [data-knob={name}]")


def await_state(page, name):
    page.wait_for(lambda: page.titles(".active")[:1] == [name])


def test_play_by_hand_across_an_edit_and_save_it(etho, edit):
    page = edit(DOG)
    page.find("#toggle-play").click()
    await_state(page, "sleep")
    knob(page, "awake").click()
    knob(page, "bell").click()
    page.await_text("#active", "run")
    page.button("chase: success once")
    await_state(page, "sniff")
    page.find("#desk input[aria-label=distance]").send_keys(Keys.END)
    Select(knob(page, "temper")).select_by_visible_text("cross")
    page.click(page.figure("states", "dig"))
    page.await_text("#why", "smells = false")

    # The state that is active is renamed, and so is a variable.
    etho.write("a.yaml", DOG.replace("sniff", "search").replace("barks", "woofs"))
    await_state(page, "search")
    page.wait_for(lambda: knob(page, "woofs").get_attribute("value") == "1")
    knob(page, "smells").click()
    await_state(page, "dig")
    page.find("#play").click()
    page.wait_for(lambda: page.find("#play").get_attribute("aria-pressed") == "false")
    page.find("#scenario-title").send_keys("digs: at last")
    page.find("#save-scenario").click()
    page.await_text("#toast", "where it passes")
    paused = page.tick()
    page.find("#next").click()
    page.wait_for(lambda: page.tick() == paused + 1)

    assert "1 passed" in etho.output("test", "a.test.yaml")
    assert (etho.folder / "a.test.yaml").read_text().endswith("{in: dig}\n")
    page.button("Undo")
    page.wait_for(lambda: not (etho.folder / "a.test.yaml").exists())


class Play:
    def __init__(self, server):
        self.server, self.playing = server, 0
        self.send()

    def send(self, *steps):
        answer = self.server.ask("play", steps=steps, playing=self.playing)
        assert "refusal" not in answer, answer["refusal"]
        self.agent = answer.get("agent", getattr(self, "agent", None))
        self.playing = self.agent["version"]
        return answer["piece"]["records"]


def test_a_timer_goes_on_across_an_edit(etho, serve):
    text = "clock: 10hz\nstates:\n  a: {transitions: [{after: 1s, to: b}]}\n  b: {enter: hop}\n"
    play = Play(serve(text))
    play.send({"run": "8 ticks"})
    etho.write("a.yaml", text.replace("hop", "skip"))
    play.send()
    assert play.agent["load"] == "exact"
    assert "skip" not in play.send({"run": "2 ticks"})
    assert "c skip" in play.send({"run": "1 ticks"})


@pytest.mark.parametrize("options", [[], ["--numbers", "fixed", "--binding", "registered"]])
def test_each_type_of_knob(serve, options):
    play = Play(serve("""\
context: struct world
c_headers: [world.h]
blackboard: {n: int16, x: float, t: duration, who: {c_type: "struct actor *"}}
queries: {far: {returns: float, extern: game_far}, long: {returns: duration}}
tree:
  sequence: [{check: n == -3 and x == 1.5 and t == 2s and who != null},
             {check: far() == 0.25 and long() == 5ms}, {do: cheer}]
""", *options))
    assert "cheer" not in play.send({"run": "1 ticks"})
    assert "c cheer" in play.send({"set": {"n": -3, "x": 1.5, "t": "2s", "who": "a"}},
                                  {"hooks": {"far": 0.25, "long": "5ms"}}, {"run": "1 ticks"})
    answer = play.server.ask("play", steps=[{"set": {"n": 40000}}], playing=play.playing)
    assert "int16" in answer["refusal"]


def test_it_follows_a_trace_as_it_grows_and_begins_again(etho, edit):
    head = "etho trace 2\ndefinition a\nstate 0 a\nstate 0 sleep\nstate 0 dig\nagent 0 rex\n"
    page = edit(DOG, "--trace", "game.trace")
    with open(etho.folder / "game.trace", "w", buffering=1) as trace:
        trace.write(head + "t 1000\n+ 1\n.\nt\n- 1\n+")
        trace.flush()
        page.await_text("#position", "tick 2 of 2")
        trace.write(" 2\n.\nagent 0 fido\nt 1000\n+ 1\n.\n")
        await_state(page, "dig")
    page.choose("fido")
    await_state(page, "sleep")
    etho.write("game.trace", head.replace("rex", "spot") + "t 1000\n+ 2\n.\n" + "t\n.\n" * 50)
    page.await_text("#position", "tick 51 of 51")
    assert page.read("#agent") == "spot" and page.titles(".active") == ["dig"]


def test_the_largest_shipped_definition_plays(serve):
    definitions = ROOT / "definitions"
    play = Play(serve((definitions / "villager.yaml").read_text(), "-I", definitions))
    assert play.send({"run": "100 ticks"}).count("\nt") == 100


def test_a_preset_is_chosen(serve):
    play = Play(serve("tuning: {bold: bool}\npresets: {hard: {bold: true}}\n"
                      "tree: {when: bold, do: charge}\n"))
    assert play.agent["knobs"][-1]["members"] == ["default", "hard"]
    assert "charge" not in play.send({"run": "1 ticks"})
    assert "c charge" in play.send({"preset": "hard"}, {"run": "1 ticks"})


def test_records_and_events_have_a_knob_for_each_value(serve):
    play = Play(serve("""\
c_headers: [world.h]
types: {spot: {fields: {x: int16, key: key, next: spot*}}}
enums: {key: [{name: dock, value: 70}, halt]}
constants: {low: {extern: LOW, type: uint8}}
blackboard:
  route: {type: spot, count: 2}
  order: {type: event, params: {to: spot}}
queries: {where: {returns: spot}}
tree:
  sequence:
    - wait_until: order and order.to == route[1] and order.to.key == halt and where().x == low
    - do: cheer
"""))
    play.send({"set": {"route[1].x": "5", "route[1].key": "halt"}})
    assert {knob["name"]: knob.get("call") for knob in play.agent["knobs"]}["order"] == (
        "order(spot({order.to.x}, {order.to.key}, null))")
    assert "cheer" not in play.send({"raise": "order(spot(4, halt, null))"}, {"run": "1 ticks"})
    assert "cheer" in play.send({"raise": "order(spot(5, halt, null))"}, {"run": "1 ticks"})


def test_a_pointer_gets_a_record_that_outlasts_an_edit(etho, edit):
    text = ("types: {squad: {fields: {tokens: uint8}}}\nblackboard: {team: squad*}\nstates:\n"
            "  wait: {transitions: [{when: team.tokens == 2, to: fight}]}\n  fight: {}\n")
    page = edit(text)
    page.find("#toggle-play").click()
    await_state(page, "wait")
    knob(page, "'team.tokens'").click()
    page.type("2")
    Select(knob(page, "team")).select_by_visible_text("a record")
    await_state(page, "fight")
    etho.write("a.yaml", text.replace(
        "fight: {}", "fight: {transitions: [{when: team.tokens == 2, to: won}]}\n  won: {}"))
    await_state(page, "won")
    page.find("#save-scenario").click()
    page.await_text("#toast", "where it passes")


def test_it_waits_for_the_names_of_a_chip_that_was_running(etho, serve):
    tick = "@ a 1f\n= 0 1\nt 1000\n.\n"
    etho.write("game.trace", tick)
    server = serve(DOG, "--trace", "game.trace")
    assert "this is not a trace file" in str(server.ask("follow"))
    etho.write("game.trace", tick + "etho trace 3 continued\ndefinition a 2\n"
               "state 0 a\nstate 0 sleep\n" + tick)
    answer = server.ask("follow")
    assert "t1000" in answer["piece"]["records"] and "not a trace" not in str(answer)
