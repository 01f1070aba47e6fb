import os
import re

import pytest
from support.toolchain import ROOT
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.support.ui import Select

from .samples import HOSTILE, HOSTILE_DEFINITION, tangle

ENEMY = ROOT / "definitions/enemy.yaml"
GUARD = ROOT / "definitions/guard.yaml"

LAMP = """\
agent: lamp
blackboard: {charge: float, pressed: trigger}
formulas: {usable: charge > 0.5}
states:
  dark:
    transitions: [{when: pressed and usable, to: lit}]
  lit:
    doc: It shines.
    enter: glow
    transitions: [{after: 300ms, to: dark}]
"""

LAMP_TRACE = "\n".join("""\
etho trace 1;definition other;state 0 other;agent 0 stranger;t 5;.;definition lamp;state 0 lamp
state 0 dark;state 0 lit;transition 1 when: pressed and usable, to: lit
transition 2 after: 300ms, to: dark;variable charge float;variable pressed trigger
agent 1 hall;v 0 1;v 1 false;t 100000;+ 0;+ 1;.;t;.;v 0 0.75;t;v 1 true;> 0;- 1;+ 2;c glow;v 0 0.25
.;t;v 1 false;.;t;.;t;> 1;- 2;+ 1;.;# lights out;t;.;t;.;t;.;t;.
agent 1 porch;v 0 0;v 1 false;= 0 2;t 100000;.;= 0 1;t;.
""".split(";"))


@pytest.fixture
def lamp(etho, view):
    return view(etho.write("lamp.yaml", LAMP), "--trace", etho.write("lamp.trace", LAMP_TRACE))


def test_keys_and_buttons_step_and_light_the_active_state(lamp):
    assert (lamp.text("#position"), lamp.titles(".active")) == ("tick 1 of 10 · 100ms", ["dark"])
    for move, tick, state in [
        (lambda: lamp.press(Keys.LEFT), 1, "dark"),
        (lambda: lamp.press(Keys.RIGHT, Keys.RIGHT), 3, "lit"),
        (lambda: lamp.press(Keys.RIGHT, holding=Keys.SHIFT), 6, "dark"),
        (lambda: lamp.press(Keys.END, Keys.RIGHT), 10, "dark"),
        (lamp.find("#previous-change").click, 6, "dark"),
        (lamp.find("#previous").click, 5, "lit"),
        (lambda: lamp.press(Keys.HOME), 1, "dark"),
        (lamp.find("#next-change").click, 3, "lit"),
        (lamp.find("#next").click, 4, "lit"),
    ]:
        move()
        assert (lamp.tick(), lamp.titles(".active")) == (tick, [state])


def test_it_says_why_a_transition_fired_with_the_values_of_that_moment(lamp):
    lamp.press(Keys.RIGHT, Keys.RIGHT)
    assert lamp.text("#events") == ("fire dark when: pressed and usable, to: lit pressed = true "
                                    "charge = 0.75 exit dark enter lit call glow")
    assert lamp.text("#blackboard table") == "charge 0.25 pressed true"
    assert lamp.text(".arrow.fired") == "when pressed and usable"
    lamp.press(Keys.RIGHT, holding=Keys.SHIFT)
    assert "entered 300ms ago" in lamp.text("#events .fire")
    assert "lights out" in lamp.text("#events")
    lamp.press(Keys.END)
    lamp.find("#earlier [data-moment]").click()
    assert lamp.tick() == 6


def test_dragging_the_time_line_and_the_slider_scrubs(lamp):
    canvas = lamp.find("#tracks canvas")
    width = canvas.size["width"]
    step = (width - 158) / 10
    lamp.act().move_to_element_with_offset(canvas, 150 + 0.5 * step - width / 2, 0) \
        .click_and_hold().move_by_offset(3 * step, 0).perform()
    assert (lamp.tick(), lamp.titles(".active")) == (4, ["lit"])
    lamp.act().move_by_offset(4 * step, -200).release().move_by_offset(-step, 0).perform()
    assert (lamp.tick(), lamp.titles(".active")) == (8, ["dark"])
    slider = lamp.find("#scrubber")
    lamp.act().drag_and_drop_by_offset(slider, -slider.size["width"] / 2, 0).perform()
    assert lamp.tick() == 1


def test_it_plays_to_the_end_and_pauses(lamp):
    lamp.find("#play").click()
    lamp.wait_for(lambda: lamp.tick() == 10)
    assert lamp.find("#play").get_attribute("aria-pressed") == "false"
    Select(lamp.find("#speed")).select_by_value("0.1")
    lamp.script("document.activeElement.blur()")
    lamp.press(Keys.SPACE)
    assert lamp.find("#play").get_attribute("aria-pressed") == "true"
    lamp.press(Keys.SPACE)
    assert lamp.find("#play").get_attribute("aria-pressed") == "false" and lamp.tick() < 10


def test_each_agent_of_the_definition_can_be_chosen_even_one_first_seen_in_mid_life(lamp):
    agents = Select(lamp.find("#agent"))
    assert [option.text for option in agents.options] == ["hall", "porch"]
    lamp.choose("porch")
    assert lamp.titles(".active") == ["lit"]
    lamp.press(Keys.RIGHT)
    assert (lamp.text("#position"), lamp.titles(".active")) == ("tick 2 of 2 · 1.1s", ["dark"])


def test_a_click_shows_a_states_yaml_beside_its_c(view):
    page = view(ENEMY)
    assert not page.find("footer").is_displayed() and "--scenario" in page.text("aside")
    page.click(page.box("lose"))
    assert page.text("#source-path") == "mind.lose"
    assert page.find("#yaml").get_attribute("textContent") == (
        "lose:\n  update: run_to_last_position\n  transitions:\n"
        "    - {when: senses_player, to: track}\n    - {after: 3s, to: idle}")
    code = page.find("#c").get_attribute("textContent")
    assert "enemy_hook_run_to_last_position(self)" in code and "enemy_hook_strafe" not in code
    assert page.find("#yaml").rect["x"] < page.find("#c").rect["x"]
    page.press(Keys.ESCAPE)
    assert not page.find("#source").is_displayed()
    page.press("/", "attack", Keys.ENTER)
    assert page.titles(".selected") == ["attack"] and "enter: lunge" in page.text("#yaml")


def test_the_diagram_pans_and_zooms(view):
    page = view(ENEMY)

    def place():
        return page.browser.execute_script("return arguments[0].getBoundingClientRect()", idle)

    idle = page.box("idle")
    start = place()
    page.act().click_and_hold(idle).move_by_offset(60, 40).release().perform()
    moved = place()
    assert (moved["x"] - start["x"], moved["y"] - start["y"]) == pytest.approx((60, 40), abs=1)
    assert not page.find("#source").is_displayed()
    page.act().scroll_from_origin(ScrollOrigin.from_element(idle), 0, -100).perform()
    page.wait_for(lambda: place()["width"] > 1.1 * start["width"])
    zoomed = place()
    assert zoomed["left"] + zoomed["right"] == pytest.approx(moved["left"] + moved["right"], abs=4)
    page.press("0")
    assert place()["x"] == pytest.approx(start["x"])
    page.find("#zoom-out").click()
    assert place()["width"] < start["width"]


def test_each_curve_is_plotted_and_read_under_the_pointer(view):
    page = view(ENEMY)
    figures = page.browser.find_elements("css selector", "#curves figure")
    assert [figure.text.split()[0] for figure in figures] == ["by_distance", "by_angle"]
    page.act().move_to_element(figures[1].find_element("css selector", ".frame")).perform()
    x, y = map(float, figures[1].find_element("tag name", "output").text.split(" → "))
    assert (x, y) == pytest.approx((0.5, 0.7), abs=0.02)


def test_scenarios_are_run_and_a_tree_lights_its_running_branch(etho, view):
    scenarios = etho.write("a.test.yaml", f"""\
definition: {GUARD}
step: 500ms
scenarios:
  is interrupted:
    - hooks: {{move_to: running, find_waypoint: success}}
    - run: 2s
    - set: {{has_target: true, last_seen: 7}}
    - run: 1 ticks
    - expect: {{in: patrol}}
""")
    page = view(GUARD, "--scenario", scenarios)
    assert page.text("#agent") == "✗ is interrupted"
    page.press(Keys.HOME)
    assert page.titles(".active") == ["selector", "patrol", "wait 1s"]
    page.press(Keys.RIGHT, holding=Keys.SHIFT)
    assert page.titles(".visited:not(.active)") == ["find_waypoint"]
    page.press(Keys.END)
    assert page.titles(".active") == ["selector", "chase", "move_to(last_seen)"]
    for words in ["abort patrol", "call move_to_abort", "enter chase when has_target",
                  "call move_to(7) → running"]:
        assert words in page.text("#events")
    assert "patrol" in page.text("#events .failed")


def test_a_trace_of_an_older_definition_still_plays(etho, view):
    page = view(etho.write("lamp.yaml", LAMP.replace("lit", "bright")), "--trace",
                etho.write("lamp.trace", LAMP_TRACE))
    assert "has changed" in page.text("#mismatch")
    page.press(Keys.RIGHT, Keys.RIGHT)
    assert page.titles(".active") == [] and page.text("#active").startswith("lit")


def test_hostile_text_stays_text_and_the_page_asks_for_nothing(etho, view):
    trace = etho.write("a.trace", f"etho trace 1\ndefinition graph\nstate 0 graph\nstate 0 end\n"
                       f"unnamed 1 {HOSTILE}\ntransition 1 {HOSTILE}\n"
                       f"variable __proto__ {HOSTILE}\n"
                       f"agent 0 {HOSTILE}\nv 0 <b>\nt 1\n+ 0\n+ 1\n+ 2\n> 0\n# {HOSTILE}\n.\n")
    page = view(etho.write("<i>.yaml", HOSTILE_DEFINITION), "--trace", trace)
    page.click(page.box("end"))
    for selector in ["#agent", "#active", "#events .fire", "#events .note", "#curves",
                     "#source-doc"]:
        assert HOSTILE in page.find(selector).get_attribute("textContent"), selector
    assert page.text("#yaml-title").startswith("<i>.yaml:") and "<script>" in page.text("#yaml")
    assert page.text("#blackboard table") == "__proto__ <b>"
    assert page.browser.execute_script("""return [window.hacked, document.images.length,
        document.scripts.length, performance.getEntriesByType("resource").length]
        """) == [None, 0, 4, 0]


def long_trace(definition, states, ticks):
    """It moves on to the next state in every seventh tick."""
    lines = ["etho trace 1", "definition tangle", "state 0 tangle"]
    lines += [f"state 0 s{state}" for state in range(states)]
    lines += [f"transition {int(x) // 3 + 1} when: x == {x}, to: {target}"
              for x, target in re.findall(r"x == (\d+), to: (\w+)", definition)]
    lines += ["variable x int", "agent 0 long", "v 0 -1", "t 16000", "+ 0", "+ 1", "."]
    for tick in range(1, ticks):
        old, new = (tick - 1) // 7 % states, tick // 7 % states
        moves = [f"> {3 * old}", f"- {old + 1}", f"+ {new + 1}"] * (old != new)
        lines += [f"v 0 {3 * old if moves else -tick}", "t", *moves, "c work", "."]
    return "\n".join(lines) + "\n"


def test_500_states_and_100000_ticks(etho, view):
    definition = tangle(500)
    page = view(etho.write("tangle.yaml", definition), "--trace",
                etho.write("long.trace", long_trace(definition, 500, 100000)))
    assert not page.find("#mismatch").is_displayed()
    page.press(Keys.END)
    assert (page.tick(), page.titles(".active")) == (100000, ["s285"])
    page.find("#tracks canvas").click()
    assert 30000 < page.tick() < 50000
    page.press("]" * 12)
    page.press(Keys.RIGHT, holding=Keys.SHIFT)
    state = (page.tick() - 1) // 7 % 500
    assert page.tick() % 7 == 1 and page.titles(".active") == [f"s{state}"]
    assert f"x = {3 * (state - 1)}" in page.text("#events .fire")


@pytest.mark.parametrize("trace, message", [
    ("etho trace 1\ndefinition other\nstate 0 other\nagent 0 a\nt 1\n.\n", "is of: other"),
    ("etho trace 1\n", "nothing of `lamp`"),
    ("etho trace 1\ndefinition lamp\nagent 0 a\n", "a.trace:3"),
    (LAMP, "a.trace:1"),
])
def test_a_trace_that_cannot_be_replayed_writes_no_page(etho, trace, message):
    result = etho.run("view", etho.write("lamp.yaml", LAMP), "--trace",
                      etho.write("a.trace", trace), "-o", "page.html")
    assert result.returncode == 1 and message in result.stderr
    assert not (etho.folder / "page.html").exists()


def test_a_file_name_that_is_not_utf_8_and_text_in_utf_16(etho, view):
    path = etho.folder / os.fsdecode(b"l\xe4mp.yaml")
    path.write_text(LAMP.replace("\n", "\r\n"), encoding="utf-16")
    page = view(path)
    page.click(page.box("dark"))
    assert page.text("#yaml") == "dark: transitions: [{when: pressed and usable, to: lit}]"


def test_a_label_that_is_not_utf_8_loses_no_agent(etho, view):
    trace = etho.folder / "a.trace"
    trace.write_bytes(LAMP_TRACE.replace("hall", "entrée").encode("latin-1"))
    page = view(etho.write("lamp.yaml", LAMP), "--trace", trace)
    assert page.text("#agent") == "entr?e porch"
