"""The trace file: what a game writes, and what etho makes of it."""

import shutil
import subprocess
from pathlib import Path

import pytest

from support.pages import blocks, page, with_etho
from support.toolchain import ROOT, SANITIZERS, STRICT, etho_path, generate, run

PROBE = """
c_headers: [game.h]
enums: {mood: [calm, 怒り]}
blackboard:
  speed: float
  wait: duration
  feeling: mood
  count: uint32
  friend: {c_type: "struct actor *"}
  place: {c_type: point}
  go: trigger
actions:
  beep: {params: {pitch: int16}, extern: sound}
  boop: {params: {pitch: int8}, extern: sound}
queries:
  far: {params: {at: {c_type: point}}, returns: bool}
states:
  idle:
    transitions: [{when: go and far(place), do: [beep(440), boop(-3)], to: busy}]
  busy:
    enter: [speed = speed + 0, count = count, wait = wait, feeling = feeling, friend = friend]
"""
GAME_H = """
typedef struct { int x, y; } point;
void sound_on(int channel, int pitch);
#define sound(pitch) sound_on(2, pitch)
"""
GAME = """
#include "etho_trace_file.h"
#include "probe.h"
#include <math.h>
static etho_trace_file file;
void etho_trace(const etho_event *event) { etho_trace_file_write(&file, event); }
void sound_on(int channel, int pitch) { printf("%%d %%d\\n", channel, pitch); }
bool probe_hook_far(probe_agent *self, point at) { return self && at.x == 0; }
static void tick(probe_agent *agent) { probe_tick(agent, etho_ms(10)); }
int main(void)
{
    probe_agent a, b;
    probe_init(&a, 0);
    probe_init(&b, 0);
    etho_trace_file_open(&file, "game.trace");
    %s
    return !etho_trace_file_close(&file);
}
"""


def play(folder, code, *options):
    """Gives the lines of the trace from the first agent on, and what the game printed."""
    for name, text in {"probe.yaml": PROBE, "game.h": GAME_H, "game.c": GAME % code}.items():
        (folder / name).write_text(text, encoding="utf-8")
    generate([folder / "probe.yaml"], folder, *options)
    run("gcc", *STRICT, *SANITIZERS, "-DETHO_TRACE", *folder.glob("*.c"), "-o", folder / "game")
    printed = run(folder / "game", cwd=folder)
    lines = (folder / "game.trace").read_text(encoding="utf-8").splitlines()
    return lines[[line.split()[0] for line in lines].index("agent"):], printed


def test_several_agents_hooks_and_notes(tmp_path):
    lines, printed = play(tmp_path, r"""
        etho_trace_file_name(&file, &probe_definition, &a, "two\nlines");
        tick(&a); tick(&b);
        a.bb.go = true; tick(&a);
        etho_trace_file_note(&file, &probe_definition, &b, "copied");
        b = a; b.bb.count = 1; tick(&b);
        probe_stop(&b);
        puts(probe_state_name(PROBE_STATE_BUSY));""")
    start = "v 0 0|v 1 0us|v 2 calm|v 3 0|v 4 null|v 5 ?|v 6 false|t 10000|+ 0|+ 1|."
    assert "|".join(lines) == (
        f"agent 0 two lines|{start}|agent 0 probe 1|{start}"
        "|@ 0|v 6 true|t|c far ?|a true|> 0|- 1|c beep 440|c boop -3|+ 2|."
        "|@ 1|# copied|= 0 2|v 3 1|t|.|- 2|- 0")
    assert printed == "2 440\n2 -3\nbusy\n"


def test_a_closed_file_ignores_all_and_a_crowd_stays_apart(tmp_path):
    lines, _ = play(tmp_path, """
        static probe_agent crowd[1500];
        static etho_trace_file closed;
        etho_trace_file_note(&closed, &probe_definition, &a, "unheard");
        for (int i = 0; i < 1500; i++) { probe_init(&crowd[i], 0); tick(&crowd[i]); }
        for (int i = 0; i < 1500; i++) { tick(&crowd[i]); }""")
    assert [line for line in lines if line[0] in "@#"] == [f"@ {i}" for i in range(1500)]


@pytest.mark.parametrize("numbers, reals, written", [
    ("float", ["0.1F", "16777215.0F", "-INFINITY", "NAN", "NAN"],
     ["0.1", "16777215", "-inf", "nan"]),
    ("fixed", [f"etho_fixed_raw({raw})" for raw in (6554, -1, 65536, "INT32_MIN", "INT32_MAX")],
     ["0.1", "-0.00002", "1", "-32768", "32767.99998"]),
])
def test_values_are_exact_and_written_when_they_change(tmp_path, numbers, reals, written):
    code = "".join(f"a.bb.speed = {real}; tick(&a);" for real in reals)
    code += """a.bb.wait = etho_ms(5); a.bb.feeling = 1; a.bb.count = UINT32_MAX;
               a.bb.friend_ = (struct actor *)(uintptr_t)0xbeef; tick(&a);
               a.bb.feeling = 9; tick(&a);"""
    lines, _ = play(tmp_path, code, "--numbers", numbers)
    assert [line[4:] for line in lines if line.startswith("v 0 ")] == written
    assert lines[-9:] == ["v 1 5000us", "v 2 怒り", "v 3 4294967295", "v 4 0xbeef", "t", ".",
                          "v 2 9", "t", "."]


def block(language):
    return blocks(page("tracing.md"), language)[0]


def test_the_game_on_the_page(tmp_path):
    shutil.copy(ROOT / "definitions/player.yaml", tmp_path)
    (tmp_path / "game.c").write_text(block("c"))
    run("sh", "-ec", block("sh"), cwd=tmp_path, env=with_etho())
    assert "c play_run" in (tmp_path / "game.trace").read_text().splitlines()
    assert "hero" in (tmp_path / "game.html").read_text(encoding="utf-8")


def view(folder, trace):
    Path(folder, "game.trace").write_text(trace)
    return subprocess.run([etho_path(), "view", ROOT / "definitions/player.yaml", "--trace",
                           "game.trace", "-o", "page.html"], cwd=folder, capture_output=True,
                          text=True)


@pytest.mark.parametrize("change", [str, lambda text: text.replace("\n", "\r\n"),
                                    lambda text: text + "t\n+ 9"], ids=["as is", "crlf", "cut off"])
def test_the_trace_on_the_page_opens(tmp_path, change):
    done = view(tmp_path, change(block("text")))
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("old, new, message", [
    ("etho trace 2", "etho trace 4", "1:1: error: this trace needs a newer etho"),
    ("etho trace 2", "states:", "1:1: error: this is not a trace file"),
    ("definition player\n", "", "7:1: error: a number refers to nothing"),
    ("agent 0 hero\n", "", "8:1: warning: this line and 12 more are no part"),
    ("state 0 idle", "state 9 idle", "4:1: error: a number refers to nothing"),
    ("transition 1", "transition 9", "6:1: error: a number refers to nothing"),
    ("+ 2", "+ 3", "19:1: error: a number refers to nothing"),
    ("+ 2", "= 0 3", "19:1: error: a number refers to nothing"),
])
def test_a_damaged_trace_is_refused_at_its_line(tmp_path, old, new, message):
    done = view(tmp_path, block("text").replace(old, new))
    assert done.returncode == 1 and f"game.trace:{message}" in done.stderr


def test_a_game_that_dies_keeps_its_earlier_frames(tmp_path):
    lines, _ = play(tmp_path, "for (int i = 0; i < 3; i++) { tick(&a); tick(&b); } _Exit(0);")
    assert lines.count(".") == 4
