"""format_1/game.trace was written by etho 0.1.0, from the two definitions beside it. Keep it."""

from pathlib import Path

from selenium.webdriver import Keys

FOLDER = Path(__file__).with_name("format_1")


def replay(view, name):
    page = view(FOLDER / f"{name}.yaml", "--trace", FOLDER / "game.trace")
    assert page.messages == "" and not page.find("#mismatch").is_displayed()
    return page


def test_every_tick_of_a_tree_is_there(view):
    page = replay(view, "guard")
    assert page.text("#agent") == "north gate guard 2"
    branches = []
    for _ in range(16):
        branches.append(page.titles(".active")[1])
        page.press(Keys.RIGHT)
    assert branches == ["patrol"] * 3 + ["chase"] * 2 + ["search"] * 8 + ["patrol"] * 3
    assert page.text("#position").startswith("after tick 16") and page.titles(".active") == []
    page.go_to(6)
    assert "abort chase call move_to_abort" in page.text("#events")
    assert "lost him" in page.text("#events .note")
    assert "format 1 has no refusals" in page.why("investigate")
    page.choose("guard 2")
    assert page.text("#position") == "tick 4 of 14 · 3s"


def test_values_queries_phases_and_the_end_of_a_machine_are_there(view):
    page = replay(view, "lift")
    page.press(Keys.RIGHT, Keys.RIGHT)
    assert (page.text("#position")[:12], page.text("#events")) == ("after tick 2", "call blink")
    page.press(Keys.RIGHT)
    assert "ring = true blocked(2) = false" in page.text("#events .fire")
    assert page.text("#blackboard table") == "load 0.1 wait 250ms feeling cross ring true"
    page.press(Keys.END)
    assert "success is what the tick returns" in page.text("#events")
