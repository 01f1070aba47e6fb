"""The demo tells its story, and the ghost plays the same game on a PC and on each chip."""

import re
import subprocess

import pytest

from support.toolchain import ROOT, UNPERTURBED, etho_path

ETHO = etho_path()


def output_of(*command):
    command = [*UNPERTURBED, *command]
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, timeout=120,
                          stderr=subprocess.STDOUT, text=True, check=True).stdout


def tells_in_order(story, events):
    return re.search(".*".join(events), story, re.S)


@pytest.mark.parametrize("seed", range(10))
def test_the_encounter(seed):
    story = output_of(ETHO.parents[1] / "examples/encounter", str(seed))
    assert tells_in_order(story, ["stands guard", "notices", "tracks", "circles", "strikes",
                                  "loses the player", "stands guard"]), story


@pytest.fixture(scope="module")
def play_ghost(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ghost")
    return lambda board: output_of(
        "make", "-s", "--no-print-directory", "-C", ROOT / "examples/ghost", f"ETHO={ETHO}",
        f"OUT={folder}", "CFLAGS=-Werror", f"run-{board}")


def test_the_ghost_on_a_pc(play_ghost):
    assert tells_in_order(play_ghost("host"), [
        "waits", "leaves the house", "scatters", "turns blue", "is eaten", "leaves the house",
        "chases", "turns blue", "flashes", "chases", "scatters"])


@pytest.mark.not_quick
def test_the_ghost_on_a_cortex_m0(play_ghost):
    assert play_ghost("m0") == play_ghost("host")


@pytest.mark.not_quick
@pytest.mark.parametrize("board", ["gameboy", "z80", "6502"])
def test_the_ghost_in_c89(play_ghost, board):
    """The compilers' remarks come first."""
    assert play_ghost(board).endswith(play_ghost("host"))


@pytest.mark.not_quick
def test_the_ghost_on_an_avr(play_ghost):
    """simavr prints the port's lines in green, with a dot for the line feed."""
    assert re.findall(r"\x1b\[32m(.*)\.\n", play_ghost("avr")) == play_ghost("host").splitlines()


@pytest.mark.not_quick
def test_the_rover_does_the_same_when_it_sleeps(tmp_path):
    def play(name, flags):
        text = output_of("make", "-s", "-C", ROOT / "examples/rover", f"ETHO={ETHO}",
                         f"OUT={tmp_path / name}", f"CFLAGS=-Werror {flags}", "run")
        return [int(number) for number in re.findall(r"\x1b\[32m(\d+)", text)]
    *asleep, deeds = play("asleep", "")
    assert play("awake", "-DSLEEPS=0") == [36000] * 3 + [deeds]
    assert all(10 < wake_ups < 500 for wake_ups in asleep)
