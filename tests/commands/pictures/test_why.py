"""What the page says of the selected state or node."""

import pytest
from support.toolchain import ROOT
from selenium.webdriver import Keys
from generated.tracing.test_causes import SENTRY

from .test_page import LAMP

STORY = """\
step: 100ms
scenarios:
  story:
    - {set: {sees: true}, hooks: {has_ammo: true}, run: 3 ticks}
    - {set: {sees: false, spot: 1}, run: 6 ticks}
    - {set: {done: true, hunger: 0.25}, run: 25 ticks}
"""


@pytest.fixture
def sentry(etho, view):
    return view(etho.write("sentry.yaml", SENTRY), "--scenario",
                etho.write("sentry.test.yaml", STORY))


def check(page, questions):
    for tick, path, phrases in questions:
        page.go_to(tick)
        said = page.why(path)
        assert [phrase for phrase in phrases if phrase not in said] == [], said


def test_refusals_aborts_choices_and_timers(sentry):
    check(sentry, [
        (1, "flank", ["has been active", "sees = true has_ammo = true", "100ms left of wait"]),
        (3, "flee", ["refused in this tick: when: alarm is false alarm = false"]),
        (3, "flank", ["refused in this tick: it is cooling down 900ms left of cooldown: 1s"]),
        (5, "rest", ["search is before it", "in tick 4: on_duty.search has a higher"]),
        (5, "search", ["400ms left of timeout: 500ms"]),
        (9, "search", ["aborted in this tick: timeout: 500ms ran out"]),
        (9, "look", ["on_duty.search was aborted"]),
        (11, "eat", ["evening chose play", "eat = 0.25 play = 0.5"]),
        (11, "on_duty", ["have not fired", "1.9s left of after: 2s"]),
        (32, "on_duty", ["have not fired", "spot = 1 reach(1) = false"]),
    ])


def test_a_range_of_time_keeps_the_refusals_and_timers_from_before_it(etho, view, sentry):
    page = view("sentry.yaml", "--scenario", "sentry.test.yaml", "--from", "500ms")
    assert page.tick() == 5
    assert "refused in this tick: when: alarm is false" in page.why("flee")
    assert "700ms left of cooldown: 1s" in page.why("flank")


@pytest.mark.parametrize("name", ["soldier", "villager"])
def test_each_unit_has_an_answer_in_each_tick(view, name):
    path = ROOT / "definitions" / name
    page = view(f"{path}.yaml", "--scenario", f"{path}.test.yaml", "--agent", "3", "--to", "4s")
    said = page.script("""
        const said = new Set();
        const press = (key) =>
          document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
        for (const {id} of document.querySelectorAll(".box[id^=u]:not([id*=_])")) {
          const link = document.body.appendChild(document.createElement("a"));
          link.dataset.unit = id.slice(1);
          link.click();
          press("Home");
          for (let tick = 0; tick < 30; tick++, press("ArrowRight")) {
            said.add(document.querySelector("#why > ul").textContent);
          }
        }
        return [...said];""")
    assert len(said) > 30
    assert [each for each in said if not each or "undefined" in each or "NaN" in each] == []


def test_times_past_32_bits(etho, view):
    day = 86400 * 10 ** 6
    lines = ["etho trace 2", "definition lamp", "state 0 lamp", "state 0 dark", "state 0 lit",
             "variable burnt duration", "timer 1 - us wait: 5000min", "agent 0 slow",
             f"v 0 {400 * day}us", f"t {day + 1_500_000}", "+ 0", "+ 1", f"w 0 {3 * day}", ".",
             f"t {day}", "."]
    page = view(etho.write("lamp.yaml", LAMP), "--trace",
                etho.write("a.trace", "\n".join(lines) + "\n"))
    page.press(Keys.END)
    assert page.text("#position").endswith("48:00:01.5")
    assert "burnt 9600:00:00" in page.text("#blackboard")
    assert "48:00:00 left of wait: 5000min" in page.why("dark")


WORKER = """
enums: {job: [dig, haul]}
blackboard: {order: job, tired: bool, hurt: bool}
parts:
  stubborn:
    variables: {tries: int}
    sequence: [{do: tries += 1}, {name: gives_in, when: tries > 50, do: sigh}]
states:
  up:
    transitions: [{when: tired, for: 1s, to: down}, {when: hurt, cooldown: 5s, do: cry}]
    tree:
      reactive: true
      selector:
        - use: stubborn
        - {name: limp, when: hurt, wait: 200ms}
        - name: shift
          history: shallow
          sequence:
            - {name: dress, wait: 100ms}
            - name: work
              switch: order
              cases: {dig: {name: digs, wait: forever}, haul: {name: hauls, wait: forever}}
  down: {}
"""
DAY = """\
step: 100ms
scenarios:
  day:
    - run: 2 ticks
    - {set: {order: haul, tired: true}, run: 3 ticks}
    - {set: {hurt: true, tired: false}, run: 2 ticks}
    - {set: {hurt: false}, run: 2 ticks}
"""


def test_held_conditions_reactive_nodes_history_and_switches(etho, view):
    page = view(etho.write("worker.yaml", WORKER), "--scenario",
                etho.write("worker.test.yaml", DAY))
    check(page, [
        (4, "hauls", ["work chose digs", "read its value in tick 2: order = dig"]),
        (4, "gives_in", ["refused in this tick", "tries = 4"]),
        (3, "down", ["tired = true 1s left of for: 1s"]),
        (5, "down", ["tired = true 800ms left of for: 1s"]),
        (6, "shift", ["aborted in this tick: up.limp has a higher priority"]),
        (7, "shift", ["limp is before it, and is running"]),
        (7, "up", ["4.9s left of cooldown: 5s"]),
        (9, "dress", ["by its history, shift began at a later child"]),
    ])
    page.go_to(6)
    assert "left of for" not in page.why("down")
