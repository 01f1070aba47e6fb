"""Plays the example game by script. With ETHO_UPDATE=1 it also renews docs/arena.png."""

import os
import shutil
import struct
import subprocess

import pytest
from support.pages import blocks, page, with_etho
from support.toolchain import IS_LONG, ROOT, etho_path

ARENA = etho_path().parent.parent / "examples/arena/arena"
pytestmark = pytest.mark.skipif(not (ARENA.exists() or IS_LONG), reason="the build found no SDL2")


@pytest.fixture
def play(tmp_path):
    def run(script):
        (tmp_path / "script").write_text(script.replace("; ", "\n") + "\n")
        output = subprocess.check_output([ARENA, "script"], cwd=tmp_path, text=True, timeout=300)
        return [line.split() for line in output.splitlines()]

    return run


def states(log, kind):
    return {words[3] for words in log if words[1] == kind}


def after(log, action):
    return log[[words[1] for words in log].index(action) + 1:]


def test_the_commands_in_the_page_make_its_picture_and_a_replay(tmp_path):
    for folder in ("definitions", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    [commands] = blocks(page("arena.md"), "sh")
    output = subprocess.check_output(["sh", "-ec", commands], cwd=tmp_path, text=True,
                                     env=with_etho(ARENA.parent))
    log = [line.split() for line in output.splitlines()]
    assert states(log, "enemy") == {"idle", "track", "lose", "walk", "watch", "attack", "escape"}
    assert states(log, "guard") == {"patrol", "investigate", "chase", "search"}
    assert "c apply_root_motion" in (tmp_path / "arena.trace").read_text()
    assert (tmp_path / "arena.html").read_text(encoding="utf-8").count('"label": "enemy') == 4
    assert struct.unpack(">4sII", (tmp_path / "arena.png").read_bytes()[12:24]) == (
        b"IHDR", 1280, 720)
    if os.environ.get("ETHO_UPDATE") == "1":
        shutil.copy(tmp_path / "arena.png", ROOT / "docs/arena.png")


def test_a_player_behind_walls_is_left_in_peace_while_the_guards_walk_their_rounds(play):
    log = play("wait 1; where; wait 20; where")
    assert (states(log, "enemy"), states(log, "guard")) == ({"idle"}, {"patrol"})
    first, second = (words[5:] for words in log if words[1] == "where")
    assert first[:4] == second[:4] and all(a != b for a, b in zip(first[4:6], second[4:6]))
    assert states(log, "stalker") == {"guard"} and first[6:] == second[6:]


def test_running_is_heard_where_sneaking_is_not(play):
    assert "investigate" in states(play("run 14 22; run 13 14; run 20 15"), "guard")
    assert "investigate" not in states(play("run 14 22; sneak 13 14; sneak 20 15"), "guard")


def test_an_enemy_that_notices_the_player_calls_another_and_they_land_blows(play):
    log = play("difficulty; difficulty; run 14 22; run 42 22; wait 10; where")
    alerted = [int(words[0]) for words in log if words[1::2] == ["enemy", "track"]]
    assert any(later == earlier + 1 for earlier, later in zip(alerted, alerted[1:]))
    assert log[-1][4] == "shots=0" and int(log[-1][3].removeprefix("hits=")) > 0


def test_the_squad_fights_harder_as_the_key_changes_the_difficulty(play):
    def shots(presses):
        log = play("run 14 22; run 50 21; " + "difficulty; " * presses + "wait 15; where")
        assert all("fight" in states(log, kind) for kind in ("grunt", "sniper", "heavy")) or presses
        return int(log[-1][4].removeprefix("shots="))
    normal, hard, easy = map(shots, range(3))
    assert 0 < easy < normal < hard


def test_a_guard_that_loses_the_player_searches_and_gives_up(play):
    log = play("wait 2; run 14 22; run 13 14; wait 1; run 14 22; run 18 38; wait 15")
    assert [words[3] for words in log if words[1:3] == ["guard", "0"]][-3:] == [
        "chase", "search", "patrol"]


def test_a_stalker_calls_its_mate_and_they_attack_one_at_a_time(play):
    log = play("run 14 22; run 42 22; run 62 22; wait 12")
    now, seen = {}, set()
    for frame in sorted({int(words[0]) for words in log}):
        now.update({words[2]: words[3] for words in log if words[:2] == [str(frame), "stalker"]})
        seen.add(tuple(now.values()))
    assert {("attack", "hide"), ("hide", "attack")} <= seen and ("attack", "attack") not in seen
    assert seen & {("attack", "investigate"), ("investigate", "attack")}


@pytest.mark.parametrize("crowd", ["", "crowd; "])
def test_a_game_loaded_in_a_new_process_goes_on_exactly_as_it_did(play, crowd):
    rest = "wait 0.1; roar; wait 0.2; where" if crowd else "wait 4; run 20 22; where"
    first = after(play(f"run 14 22; run 42 22; wait 2; {crowd}wait 0.1; save; {rest}"), "save")
    second = after(play(f"load; {rest}"), "load")
    assert len(first) > 2 and first[-1][2] == ("agents=10011" if crowd else "agents=11")
    assert second[11:] == [words for words in first if words[0] != second[0][0]]


def test_a_damaged_save_leaves_the_game_as_it_was(play, tmp_path):
    play("run 14 22; save")
    whole = (tmp_path / "arena.save").read_bytes()
    for damaged in (b"", whole[:-9], whole[:-1] + bytes([whole[-1] ^ 1])):
        (tmp_path / "arena.save").write_bytes(damaged)
        *_, before, outcome, later = play("wait 1; where; load; where")
        assert before == later and outcome[2:4] == ["Cannot", "load"]


def test_a_mistake_in_a_script_is_located(tmp_path):
    (tmp_path / "script").write_text("wait 1\nfly 3\n")
    result = subprocess.run([ARENA, "script"], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1 and result.stderr.startswith("script:2:")
