"""Where the page opens, and how it answers the pointer and the keyboard."""

import pytest
from support.toolchain import ROOT
from selenium.webdriver import Keys

from .test_page import ENEMY, LAMP

STORIES = f"""\
definition: {ENEMY}
step: 100ms
scenarios:
  stays idle: [run: 3s]
  gives up: [raise: footsteps, run: 2s, expect: {{in: idle}}, run: 2s]
  wrong value: [run: 1s, set: {{distance: 3}}, expect: {{that: distance > 5}}]
  moves: [{{set: {{distance: 3, line_of_sight: true}}, until: in(attack)}},
          set: {{distance: 50}}, phase: move, run: 1 ticks]
"""


def crowd_trace():
    """`early` has 300 ticks of 100ms. `late` joins in the 101st."""
    lines = ["etho trace 1", "definition lamp", "state 0 lamp", "state 0 dark", "state 0 lit"]
    for frame in range(300):
        lines += ["@ 0", "t", "."] if frame else ["agent 0 early", "t 100000", "+ 0", "+ 1", "."]
        lines += ["agent 0 late", "t 100000", "+ 0", "+ 2", "."] * (frame == 100)
        lines += ["@ 1", "t", "."] * (frame > 100)
    return "\n".join(lines) + "\n"


@pytest.fixture
def crowd(etho, view):
    return view(etho.write("lamp.yaml", LAMP), "--trace", etho.write("a.trace", crowd_trace()))


def shipped(view, name):
    path = ROOT / "definitions" / name
    return view(f"{path}.yaml", "--scenario", f"{path}.test.yaml")


def lies_in(inner, outer):
    return (outer["left"] - 1 <= inner["left"] and inner["right"] <= outer["right"] + 1
            and outer["top"] - 1 <= inner["top"] and inner["bottom"] <= outer["bottom"] + 1)


def test_it_opens_at_the_first_failure_and_a_set_shows_with_what_follows_it(etho, view):
    page = view(ENEMY, "--scenario", etho.write("a.test.yaml", STORIES))
    assert "a.test.yaml:5:54: warning: `gives up` fails: expected in idle" in page.messages
    assert page.text("#agent") == "stays idle ✗ gives up ✗ wrong value moves"
    assert page.text("#agent :checked") == "✗ gives up" and page.tick() == 20
    assert "line 5: expected in idle" in page.text("#failure")
    page.choose("✗ wrong value")
    assert page.text("#position").startswith("after tick 10")
    assert page.text("#blackboard .changed") == "distance 3"

    page.choose("moves")
    assert not page.find("#failure").is_displayed()
    page.press(Keys.END, Keys.LEFT)
    assert page.text("#position").startswith("after") and "call" in page.text("#events")
    assert page.text("#blackboard .changed") == "distance 50"
    page.press(Keys.LEFT)
    assert "distance 3 " in page.text("#blackboard")


@pytest.mark.parametrize("name", ["soldier", "guard"])
def test_it_opens_with_all_of_the_diagram_in_sight(view, name):
    page = shipped(view, name)
    assert lies_in(page.place(page.find("#sheet svg")), page.place(page.find("#stage")))


def test_a_node_that_was_passed_to_a_part_shows_its_own_yaml(view):
    page = view(ROOT / "definitions/villager.yaml")
    page.press("/", "in_bed", Keys.ENTER)
    assert page.text("#yaml").startswith("name: in_bed enter: lie_down")
    page.press("/", "asleep / sequence", Keys.ENTER)
    assert "use: errand" in page.text("#yaml") and "- use: activity" in page.text("#yaml")


@pytest.mark.parametrize("is_cached", [True, False])
def test_back_returns_to_the_agent_that_the_list_names(crowd, is_cached):
    crowd.choose("late")
    if not is_cached:
        crowd.script("addEventListener('unload', () => {})")
    crowd.browser.get("about:blank")
    crowd.browser.back()
    crowd.wait_for(lambda: crowd.text("#position"))
    assert (crowd.text("#agent :checked"), crowd.titles(".active")) == ("late", ["lit"])


def drag_past(page, side):
    """Gives the ticks at that edge of the time line."""
    canvas = page.find("#tracks canvas")
    page.act().move_to_element(canvas).click_and_hold().perform()
    ticks = set()
    for wobble in range(4):
        page.act().move_to_element_with_offset(
            canvas, side * (canvas.size["width"] / 2 - 2), wobble).perform()
        ticks.add(page.tick())
    page.act().release().perform()
    return ticks


def test_agents_share_a_clock_and_a_zoomed_time_line_stays_put(crowd):
    crowd.go_to(200)
    crowd.press("]" * 3)
    [first], [last] = drag_past(crowd, -1), drag_past(crowd, 1)
    assert 170 < first < 200 < last < 220
    crowd.choose("late")
    assert crowd.text("#position") == f"tick {last - 100} of 200 · {last / 10:g}s"
    assert (drag_past(crowd, -1), drag_past(crowd, 1)) == ({first - 100}, {last - 100})
    crowd.press(".")
    assert min(drag_past(crowd, 1)) > last - 90

    crowd.choose("early")
    crowd.go_to(20)
    crowd.choose("late")
    assert crowd.text("#position") == "tick 1 of 200 · 10.1s"
    crowd.choose("early")
    assert crowd.tick() == 20


def test_searching(view):
    page = view(ROOT / "definitions/soldier.yaml")
    page.press("/", "nowhere", Keys.ENTER)
    assert page.text("#not-found") == "No state or node matches “nowhere”"
    page.press(Keys.ESCAPE, "/", "fla", Keys.TAB)
    assert not page.find("#source").is_displayed() and page.text("#not-found") == ""
    page.find("#find").clear()
    page.script("document.activeElement.blur()")
    page.press("+" * 6, "/", "mind", Keys.ENTER)
    name = page.browser.find_element("xpath", "//*[@class='frame selected']/*[text()='mind']")
    assert lies_in(page.place(name), page.place(page.find("#stage")))


def test_the_source_is_tall_whole_and_resizable_and_marks_a_transition(view):
    page = shipped(view, "enemy")
    page.click(page.browser.find_element("xpath", "//*[@class='arrow']/*[text()='3s']"))
    assert page.text("#yaml mark") == "- {after: 3s, to: idle}"
    assert page.text("#c mark").endswith("ENEMY_FROM_LOSE_TO_IDLE);")
    assert "3s" in page.text(".arrow.selected")
    page.press("/", "enemy", Keys.ENTER)
    assert page.script("""return [...document.querySelectorAll(".pane")].map((pane) =>
        pane.clientHeight > 18 * 17 && pane.scrollWidth === pane.clientWidth)""") == [True, True]
    height = page.find("#source").size["height"]
    page.act().drag_and_drop_by_offset(page.find("#source-handle"), 0, -90).perform()
    assert page.find("#source").size["height"] == pytest.approx(height + 90, abs=2)
    page.tab_to("#source-handle")
    page.press(Keys.DOWN)
    assert page.find("#source").size["height"] == pytest.approx(height + 50, abs=2)


CURVES = """\
blackboard: {x: float, y: float}
curves:
  stairs: {step: [[0, 1], [0.333, 5], [1, 2]], after: loop}
  ramp: {linear: [[-2, 0], [0.123, 10], [7, 3]], before: ping_pong}
  hill: {smooth: [[0, 0], [1, 4], [10, 1]]}
  bell: {gaussian: {domain: [0, 8], mean: 3, deviation: 1}}
actions: {show: {params: {a: float, b: float, c: float, d: float}}}
update: show(stairs(x), ramp(x), hill(x), bell(x))
states: {idle: {}}
"""


@pytest.mark.parametrize("numbers", ["float", "fixed"])
def test_a_typed_x_reads_what_the_generated_code_gives(etho, view, numbers):
    xs = [-3.1, 0, 0.123, 0.333, 0.7071, 1.4, 2.71828, 50.2]
    steps = ", ".join(f"set: {{x: {x}}}, run: 1 ticks" for x in xs)
    etho.write("a.yaml", f"numbers: {numbers}\n{CURVES}")
    told = etho.output("test", "--trace", etho.write("a.test.yaml", f"scenarios: {{s: [{steps}]}}"))
    calls = [line.split("(")[1][:-1].split(", ") for line in told.splitlines() if "show(" in line]
    page = view("a.yaml")
    figures = page.browser.find_elements("css selector", "figure")
    assert (len(calls), len(figures)) == (len(xs), 4)
    for column, figure in enumerate(figures):
        readings = page.script("""const [figure, xs] = arguments;
            return xs.map((x) => {
              figure.querySelector("input").value = x;
              figure.querySelector("input").dispatchEvent(new Event("input"));
              return Number(figure.querySelector("output").textContent.split("→")[1]);
            })""", figure, xs)
        assert readings == pytest.approx([float(values[column]) for values in calls], abs=3e-4)
    figures[1].find_element("tag name", "input").send_keys(Keys.BACKSPACE * 4, "-2,5")
    assert figures[1].find_element("tag name", "output").text == "-2.5 → 2.3552"


def test_a_curve_is_read_at_its_keys(etho, view):
    page = view(etho.write("a.yaml", CURVES))
    key = page.browser.find_elements("css selector", "figure .key")[4]
    page.act().move_to_element_with_offset(key, 2, 0).perform()
    assert page.text("figure:nth-of-type(2) output") == "0.123 → 10"
    page.tab_to("figure svg")
    page.press(Keys.RIGHT, holding=Keys.SHIFT)
    assert page.text("figure output") == "0.333 → 5"


def test_keys_belong_to_what_has_the_focus(crowd):
    crowd.tab_to("#agent")
    crowd.press(Keys.END)
    assert (crowd.text("#agent :checked"), crowd.tick()) == ("late", 1)
    crowd.tab_to("#stage")
    before = crowd.place(crowd.box("lit"))
    crowd.press(Keys.RIGHT, Keys.UP)
    after = crowd.place(crowd.box("lit"))
    assert after["x"] < before["x"] and after["y"] > before["y"] and crowd.tick() == 1
    crowd.tab_to("#follow")
    crowd.press(Keys.SPACE)
    assert not crowd.find("#follow").is_selected()
    crowd.tab_to("#active a")
    crowd.press(Keys.ENTER)
    assert crowd.text("#source-path") == "lit"
    crowd.tab_to("#next")
    crowd.press(Keys.SPACE, Keys.RIGHT)
    assert crowd.tick() == 3 and crowd.find("#play").get_attribute("aria-pressed") == "false"
    crowd.click(crowd.box("dark"))
    crowd.press(Keys.RIGHT)
    assert crowd.tick() == 4
