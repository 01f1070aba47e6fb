"""Checked-in saves load, and the bytes are what docs/saves.md says."""

import json
import re
import struct
import subprocess
import zlib

import pytest

from support.pages import all_blocks, page, with_etho
from support.toolchain import ROOT, ToolFailed, etho_path, generate, run

from .fixtures import FOLDERS, TARGETS, describe
from .library import ADAPTED, DROPPED, EXACT, REFUSED, Agent, build, key


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def fixtures(request, tmp_path_factory):
    """For each save: its bytes, what was noted when it was made, and agents of each target."""
    folder = request.param
    kinds = {target: build([folder / "zoo.yaml"], tmp_path_factory.mktemp(target), *options)["zoo"]
             for target, options in TARGETS.items()}
    expected = json.loads((folder / "expected.json").read_text())
    assert len(expected) > 10
    return [((folder / name).read_bytes(), facts,
             *(Agent(kinds[target], 99) for target in sorted(kinds, key=lambda t: t not in name)))
            for name, facts in expected.items()]


def ticks_before_a_draw(zoo):
    """The version that wrote format 1 drew a random period only once, so from its first run on the
    random numbers are others."""
    count, ticks = zoo["count"], 0
    while ticks < 12:
        zoo.tick()
        if zoo["count"] != count:
            break
        ticks += 1
    return ticks


def test_a_fixture_goes_on_as_it_did(fixtures):
    for save, facts, own, _ in fixtures:
        assert own.load(save) == EXACT
        assert save[4] < len(FOLDERS) or own.save() == save
        now, known = describe(own), 12
        if save[4] == 1:
            own.load(save)
            known = ticks_before_a_draw(own)
        assert {**now, "then": now["then"].split(" / ")[:known]} == {
            **facts, "then": facts["then"].split(" / ")[:known]}


def test_a_fixture_is_converted_for_another_target(fixtures):
    for save, facts, _, other in fixtures:
        assert other.load(save) == ADAPTED
        assert other.active() == facts["active"]
        assert other.values() == pytest.approx(facts["values"], abs=2**-16)


def test_the_small_loader_refuses_format_1_and_drops_what_it_cannot_convert(tmp_path):
    zoo = Agent(build([FOLDERS[-1] / "zoo.yaml"], tmp_path,
                      flags=["-DETHO_SMALL_LOADER=1"])["zoo"])
    save = (FOLDERS[-1] / "pc_022.save").read_bytes()
    assert zoo.load(save) == EXACT and zoo.save() == save
    assert zoo.load(next(FOLDERS[0].glob("pc_*.save")).read_bytes()) == REFUSED
    assert zoo.load((FOLDERS[-1] / "chip_022.save").read_bytes()) == ADAPTED
    assert (DROPPED, key("zoo"), key("bb.fear")) in zoo.changes


def pack(*records, format=1, clock=(0, 0), tail=b""):
    body = b"".join(struct.pack("<BII", type, key(text), word) + b"".join(rest)
                    for type, text, word, *rest in records)
    save = struct.pack("<4sBIII", b"etho", format, 21 + len(body + tail), *clock) + body + tail
    return save + struct.pack("<I", zlib.crc32(save))


def test_a_save_written_from_the_page(tmp_path):
    path = tmp_path / "lamp.yaml"
    path.write_text("blackboard: {watts: int8}\nstates: {dark: {}, 亮: {enter: glow}}", "utf-8")
    lamp = Agent(build([path], tmp_path)["lamp"])
    root, lit, watts = (1, "lamp", 0x100), (1, "亮", 0x701), (3, "bb.watts", 2**32 - 40)
    assert lamp.load(pack(root, watts, lit)) == EXACT
    assert (lamp.active(), lamp["watts"]) == ("u4eae", -40)
    sense = lamp.save()[26:28]
    assert lamp.save() == pack((0x41, "lamp", 0x3100, sense), watts, (1, "dark", 0x3201),
                               (1, "亮", 0x3701), format=2)

    before = lamp.memory.raw
    for save in [pack(root, format=3), pack(root, format=0), pack(), pack(watts), pack(lit),
                 pack(root, root), pack(root, (1, "dark", 0x102)), pack(root, (15, "bb.watts", 0)),
                 pack(root, (12, "bb.watts", 1), format=2),
                 pack(root, tail=b"\2"), pack(root, clock=(0, 1)), pack((1, "torch", 0x100))]:
        assert lamp.load(save) == REFUSED
        assert lamp.memory.raw == before


@pytest.mark.parametrize("text", [
    "states: {costarring: {}, liquid: {}}",
    "enums: {e: [costarring, liquid]}",
    "blackboard: {a: int, b: {type: int, was: a}}",
    "states: {a: {was: old}, b: {was: old}}",
    "states: {a: {was: b..c}}",
])
def test_names_that_a_save_could_not_follow_are_an_error(tmp_path, text):
    assert key("costarring") == key("liquid")
    (tmp_path / "agent.yaml").write_text(text)
    run(etho_path(), "check", tmp_path / "agent.yaml")
    with pytest.raises(ToolFailed, match=r"\[(save|bad)-name\]"):
        run(etho_path(), "check", "--saves", tmp_path / "agent.yaml")


def test_the_files_are_written_only_when_needed(tmp_path):
    for options in [], ["--saves"]:
        generate([ROOT / "definitions/player.yaml"], tmp_path, *options)
        names = {path.name for path in tmp_path.iterdir() if re.search("save|load", path.name)}
        assert names == ({"player_save.c", "etho_save.h", "etho_save.c", "etho_load.c"}
                         if options else set())


@pytest.mark.parametrize("name, agent", [("saves.md", "cat"), ("resuming.md", "lamp")])
def test_the_page(tmp_path, name, agent):
    printed = None
    for language, text in all_blocks(page(name)):
        if language == "sh":
            printed = subprocess.run(["sh", "-ec", text], cwd=tmp_path, env=with_etho(), check=True,
                                     stdout=subprocess.PIPE, text=True).stdout
        elif language == "text":
            assert printed == text
        else:
            (tmp_path / {"yaml": f"{agent}.yaml", "c": "game.c"}[language]).write_text(text)
            if language == "c" and "main" not in text:
                run("cc", "-Wall", "-Werror", "-fsyntax-only", "-I", tmp_path / "ai",
                    tmp_path / "game.c")
    assert printed
