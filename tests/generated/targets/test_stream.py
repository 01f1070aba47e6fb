"""What a chip sends through its serial port replays as the host's trace file of the same run."""

import functools
import random
import re
import subprocess

import pytest

from generated.tracing.test_round_trip import Agent
from reference.interpreter.definition import Definition
from reference.maker.files import make_definition
from support.toolchain import IS_LONG, ROOT, SANITIZERS, STRICT, etho_path, run

from .plain_game import PlainGame
from .test_chips import BOARDS, HERE, SMALL, Avr, CortexM0, LargeAvr

FIXED = {"numbers": "fixed", "clock": "60hz", "optimize": "size"}


class Game:
    def __init__(self, folder, name, turns, options):
        shipped = ROOT / f"definitions/{name}.yaml"
        self.path = shipped if shipped.exists() else make_definition(folder, int(name[4:]), 18)
        definition = Definition(self.path, **options)
        self.folder = folder
        self.run(etho_path(), "generate", self.path, "--runtime",
                 *(f"--{key}={value}" for key, value in options.items()))
        (folder / "game.c").write_text(
            PlainGame(definition).text(250000 if shipped.exists() else 10000, turns))
        self.flags = ["-DQUIET", "-I.", "-I", BOARDS]
        self.ours = [f"{definition.agent}.c", "etho.c", HERE / "tracer.c"]
        self.ours += ["etho_save.c", "etho_load.c"] * definition.has_saves

    def run(self, *command):
        return run(*command, cwd=self.folder)

    def on_host(self, *flags):
        self.run("gcc", "-w", "-DETHO_TRACE", *flags, *self.flags, *self.ours, "game.c",
                 BOARDS / "host.c", "-o", "host")
        return self.run("./host")

    def build(self, chip, ours, *flags):
        compiler = [*chip.compiler, *SMALL, *self.flags, *flags]
        self.run(*compiler, *chip.strict, "-r", "-nostdlib", *ours, "-o", "ours.o")
        self.run(*compiler, "-w", "ours.o", "game.c", BOARDS / f"{chip.board}.c",
                 "-Wl,--gc-sections", *chip.linking, "-o", "image.elf")
        _, data, bss = self.run("size", "image.elf").split("\n")[1].split()[:3]
        return int(data) + int(bss)

    def on_chip(self, chip):
        """Gives the capture, and the RAM that tracing adds."""
        ram = -self.build(chip, [each for each in self.ours if each != HERE / "tracer.c"])
        ram += self.build(chip, self.ours, "-DETHO_TRACE")
        done = subprocess.run([*chip.emulator, self.folder / "image.elf"], stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=120)
        return chip(None).unwrap(done.stdout).decode().replace("`.", "\n"), ram

    def view(self, capture, *options):
        (self.folder / "a.trace").write_text(capture, encoding="utf-8")
        return subprocess.run([etho_path(), "view", self.path, "--trace", "a.trace", *options],
                              cwd=self.folder, capture_output=True, encoding="utf-8")

    @functools.cache
    def file(self):
        self.on_host('-DTRACE_FILE="file.trace"')
        return (self.folder / "file.trace").read_text(encoding="utf-8")


def moments(viewed):
    """By agent. Each has its events, and then the refusals that stand and what the timers have."""
    assert viewed.returncode == 0, viewed.stderr
    in_ticks = [word == "true" for word in re.findall(r'"counts_ticks": ?(\w+)', viewed.stdout)]
    records = re.search(r'<script id="records"[^>]*>(.*?)</script>', viewed.stdout, re.S)[1]
    agents = {}
    for line in filter(None, re.sub(r"0x[0-9a-f]+", "0x", records).split("\n")):
        if line[0] == "@":
            agent, story = agents.setdefault(line, (Agent(), []))
            continue
        if line[0] == "m":
            story.append({"events": []})
        if line[0] in "twhxy+=":
            agent.hear(line[0], [int(word) for word in line[1:].split()[:2]], in_ticks)
        story[-1]["events"] += [line] * (line[0] not in "whxy")
        story[-1].update(refused=agent.refused - agent.met,
                         timers={i: left for i, (left, _) in agent.timers.items() if left})
    return [story for _, story in agents.values()]


@pytest.mark.parametrize("name, chip, options", [
    ("enemy", Avr, {}), ("stalker", Avr, FIXED), ("guard", CortexM0, FIXED),
    *[("boss", Avr, FIXED), ("seed2002", LargeAvr, FIXED)] * IS_LONG])
def test_a_chip_tells_what_the_host_does_in_under_16_bytes(tmp_path, name, chip, options):
    game = Game(tmp_path, name, 80, options)
    capture, ram = game.on_chip(chip)
    viewed = game.view(capture)
    assert "a.trace" not in viewed.stderr
    [story] = moments(viewed)
    assert len(story) >= 80 and [story] == moments(game.view(game.file()))
    assert 0 < ram < 16


@pytest.mark.parametrize("seed", range(2000, 2010 if IS_LONG else 2003))
def test_so_do_random_agents_on_the_host(tmp_path, seed):
    game = Game(tmp_path, f"seed{seed}", 300, {})
    assert moments(game.view(game.on_host())) == moments(game.view(game.file()))


def stories(viewed):
    """Without what a page numbers or shortens by what came before: reasons and steps."""
    return [[[re.sub(r"^(t|!\d+).*", r"\1", line) for line in each["events"]] for each in story]
            for story in moments(viewed)]


@pytest.fixture(scope="module")
def guard(tmp_path_factory):
    game = Game(tmp_path_factory.mktemp("guard"), "guard", 600, {})
    game.capture = game.on_host()
    [game.story] = stories(game.view(game.capture))
    return game


def test_a_capture_may_begin_and_end_anywhere(guard):
    repeat = guard.capture.index("etho trace 3 continued")
    for start in (5, 200, repeat - 7):
        viewed = guard.view(guard.capture[start:-1001])
        [story] = stories(viewed)
        assert "before the chip sent its names" in viewed.stderr and len(story) > 300
        assert any(guard.story[i:i + len(story) - 2] == story[1:-1] for i in range(250, 300))
    viewed = guard.view(guard.capture[200:repeat])
    assert viewed.returncode == 1 and "every 251 ticks" in viewed.stderr


def test_a_reset_begins_a_new_run_also_amid_the_names(guard):
    capture = guard.capture[:5003] + "\0boot\r\n" + guard.capture[:100] + guard.capture
    viewed = guard.view(capture.replace("\n", "\r\n"))
    first, second = stories(viewed)
    assert first[:-1] == guard.story[:len(first) - 1] and second == guard.story
    assert "guard 0 (run 3)" in viewed.stdout


def test_names_that_lack_a_line_are_not_used(guard):
    [story] = stories(guard.view(guard.capture.replace("unnamed 2 wait: forever\n", "", 1)))
    assert story[-300:] == guard.story[-300:] and len(story) < len(guard.story) - 249


def test_a_capture_that_has_lost_bytes_opens_and_ends_right(guard):
    dice = random.Random(1)
    noisy = "".join(c for c in guard.capture[1000:-3000] if dice.random() > 0.01)
    viewed = guard.view(guard.capture[:1000] + noisy + guard.capture[-3000:])
    assert "passed over" in viewed.stderr
    assert stories(viewed)[0][-5:] == guard.story[-5:]


TWO_KINDS = r"""
#include "etho_trace_stream.h"
#include "bell.h"
#include "lamp.h"
#include <stdio.h>

static etho_trace_stream stream;
static bell_agent bell;
static bool rings;

/* As an interrupt would, in the middle of a line. */
static void put(char c)
{
    putchar(c);
    if (rings) {
        rings = false;
        bell_raise_ring(&bell, 8);
        bell_raise_ring(&bell, 9);
    }
}

void etho_trace(const etho_event *event) { etho_trace_stream_write(&stream, event, put); }

int main(void)
{
    static lamp_agent lamps[3];
    bell_init(&bell, 1);
    for (int frame = 0; frame < 600; frame++) {
        for (int i = 0; i < 3; i++) {
            if (frame == 0) lamp_init(&lamps[i], 1);
            lamps[i].bb.dark = frame >= 100 * (i + 1);
            lamp_tick(&lamps[i], etho_ms(10));
        }
        bell_raise_ring(&bell, 1);
        if (frame == 3) bell_raise_ring(&bell, 2);
        rings = frame == 5;
        bell_tick(&bell, etho_ms(10));
    }
}
"""


def test_agents_of_two_kinds_share_a_stream_with_an_interrupt(etho):
    etho.write("lamp.yaml", "blackboard: {dark: bool}\n"
               "states: {unlit: {transitions: [{when: dark, to: lit}]}, lit: {}}\n")
    etho.write("bell.yaml", "blackboard: {ring: {type: event, params: {n: int8}}}\nqueue: 1\n"
               "states: {idle: {transitions: [{when: ring, to: idle}]}}\n")
    etho.write("game.c", TWO_KINDS)
    etho.output("generate", "lamp.yaml", "bell.yaml", "--runtime")
    run("gcc", *STRICT, *SANITIZERS, "-DETHO_TRACE", *etho.folder.glob("*.c"), "-o", "game",
        cwd=etho.folder)
    capture = run(etho.folder / "game")
    etho.write("a.trace", capture)
    lamps = moments(etho.run("view", "lamp.yaml", "--trace", "a.trace", "--werror"))
    assert [[i for i, each in enumerate(story) if ">0" in each["events"]] for story in lamps] == [
        [100], [200], [300]]
    page = etho.output("view", "bell.yaml", "--trace", "a.trace")
    assert "refuses ring(2)" in page and "a full queue has refused an event" in page
    etho.write("a.trace", capture[len(capture) // 4:])
    for name, count in (("lamp", 3), ("bell", 1)):
        assert len(moments(etho.run("view", f"{name}.yaml", "--trace", "a.trace"))) == count


def test_the_manual_s_example_builds_and_its_stream_opens(etho):
    blocks = re.findall(r"^```\w+\n(.*?)^```", (ROOT / "docs/chip-tracing.md").read_text(),
                        re.M | re.S)
    game, commands, _, stream = blocks
    etho.write("player.yaml", (ROOT / "definitions/player.yaml").read_text())
    etho.write("game.c", game)
    run("sh", "-ec", f'etho() {{ "{etho_path()}" "$@"; }}\n{commands}', cwd=etho.folder)
    etho.write("lamp.yaml", "blackboard: {dark: bool}\n"
               "states: {unlit: {transitions: [{when: dark, to: lit}]}, lit: {}}\n")
    etho.write("a.trace", stream)
    [[moment]] = moments(etho.run("view", "lamp.yaml", "--trace", "a.trace", "--werror"))
    assert "+2" in moment["events"] and moment["timers"] == {0: 1000000}
