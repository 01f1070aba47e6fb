"""Long traces, parts of them, and traces that came over a serial line."""

import pytest
from support.measuring import peak_memory
from support.toolchain import IS_LONG
from selenium.webdriver import Keys

from .test_controls import crowd_trace
from .test_page import LAMP, LAMP_TRACE


@pytest.fixture
def lamp(etho):
    etho.write("lamp.yaml", LAMP)
    return ["lamp.yaml", "--trace", "a.trace"]


def test_foreign_lines_are_passed_over_and_a_second_header_is_a_restart(etho, view, lamp):
    log = LAMP_TRACE.replace("c glow\n", "c glow\nt = 21 C\n+ 1 more\nstate of charge\n\0\xff\n")
    log = log.replace("\n> 0\n", " \n\r\x1b[0m> 0\r\n")
    capture = f"boot v1.2\r\n{'x' * 3000000}\n{log}v 0 0.{LAMP_TRACE.replace('hall', 'attic')}"
    etho.write("a.trace", capture.encode("latin-1"))
    page = view(*lamp)
    assert page.messages.startswith("a.trace:1:1: warning: this line and 5 more are no part")
    assert page.text("#agent") == "hall porch attic (run 2) porch (run 2)"
    page.press(Keys.END)
    assert page.text("#position") == "tick 10 of 10 · 1s"
    page.choose("attic (run 2)")
    page.go_to(3)
    assert (page.text("#position"), page.titles(".active")) == ("tick 3 of 10 · 1.3s", ["lit"])
    assert etho.run("view", *lamp, "--werror").returncode == 1


def test_an_agent_and_a_range_of_time(etho, view, lamp):
    etho.write("a.trace", crowd_trace())
    page = view(*lamp, "--agent", "late", "--from", "12s", "--to=0.25min")
    assert page.text("#agent") == "late"
    assert page.text("#position") == "tick 20 of 50 · 12s" and page.text("#active") == "lit 1.9s"
    assert view(*lamp, "--agent=1", "--agent=early").text("#agent") == "early late"
    assert view(*lamp, "--to", "10s").text("#agent") == "early"


def test_an_agent_that_was_not_ticked_for_a_while_rejoins_the_clock(etho, view, lamp):
    etho.write("a.trace", crowd_trace().replace("@ 1\nt\n.\n", "", 150))
    page = view(*lamp, "--agent", "late")
    page.press(Keys.END)
    assert page.text("#position") == "tick 50 of 50 · 30s" and page.text("#active") == "lit 4.9s"


@pytest.mark.parametrize("options, status, words", [
    (["--agent", "lait"], 1, "the first are: early, late"),
    (["--from", "1h"], 1, "in that range of time"),
    (["--from", "12"], 2, "such as `500ms`"),
    (["--to=-1s"], 2, "such as `500ms`"),
    (["--from=2s", "--to=1s"], 2, "is later than"),
])
def test_a_choice_that_leaves_nothing_is_refused(etho, lamp, options, status, words):
    etho.write("a.trace", crowd_trace())
    result = etho.run("view", *lamp, *options)
    assert (result.returncode, result.stdout) == (status, "") and words in result.stderr


def write_crowd(etho, agents, frames):
    """Each agent's value is new in each tick, so that nothing can be shared. Gives the size."""
    with open(etho.folder / "a.trace", "w") as file:
        file.write("etho trace 1\ndefinition lamp\nstate 0 lamp\nvariable charge float\n")
        file.write("agent 0 one\nt 16000\n+ 0\n.\n" * agents)
        for frame in range(0, frames, 100):
            file.write("".join(f"@ {agent}\nt\nv 0 {frame}.{agent}{i:06}\n.\n"
                               for i in range(100) for agent in range(agents)))
        return file.tell()


def test_memory_stays_under_twice_the_trace_also_when_a_page_is_replaced(etho, lamp):
    size = write_crowd(etho, 500, 4000)
    for _ in range(2):
        assert peak_memory(etho, "view", *lamp, "-o", "page.html") < 2 * size


def test_too_many_agents_are_refused_with_advice(etho, lamp):
    write_crowd(etho, 20001, 0)
    result = etho.run("view", *lamp, "-o", "page.html")
    assert result.returncode == 1 and "at most 20000 agents" in result.stderr
    assert "`--agent`" in result.stderr and not (etho.folder / "page.html").exists()
    assert etho.run("view", *lamp, "--agent", "20000").returncode == 0


@pytest.mark.skipif(not IS_LONG, reason="it writes hundreds of megabytes")
@pytest.mark.parametrize("agents, frames", [(1, 2000000), (1000, 7500)])
def test_the_largest_pages_open_and_larger_ones_are_refused(etho, view, lamp, agents, frames):
    write_crowd(etho, agents, frames * 5 // 4)
    result = etho.run("view", *lamp, "-o", "page.html")
    assert result.returncode == 1 and "a page that a browser can open" in result.stderr
    page = view(*lamp, "--to", f"{16 * frames}ms")
    page.press(Keys.END)
    assert page.tick() == frames
    for name in ("a.trace", "page.html"):
        (etho.folder / name).unlink()
