"""`--standalone` and `--no-trace`."""

import shutil

import pytest

from support.toolchain import ROOT, STRICT, etho_path, run, shipped_definitions

from .test_c89 import Agent

BOTH = ["--standalone", "--no-trace"]


def generate(folder, *arguments):
    run(etho_path(), "generate", *arguments, "-o", folder)


def test_the_player_is_two_short_files(tmp_path):
    generate(tmp_path, ROOT / "definitions/player.yaml", *BOTH)
    texts = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert sorted(texts) == ["player.c", "player.h"]
    assert sum(text.count("\n") for text in texts.values()) < 400
    assert "TRACE" not in "".join(texts.values())


@pytest.mark.parametrize("options", [BOTH, ["--standalone", "--saves"]])
def test_several_link_together_with_nothing_else(tmp_path, options):
    paths = shipped_definitions()[:4]
    if "--saves" in options:
        paths = [ROOT / "definitions/player.yaml", ROOT / "definitions/enemy.yaml"]
    generate(tmp_path, *paths, *options)
    (tmp_path / "all.c").write_text("".join(f'#include "{path.stem}.h"\n' for path in paths))
    run("gcc", *STRICT, "-r", "-nostdlib", *tmp_path.glob("*.c"), "-o", tmp_path / "all.o")
    assert not [name for name in run("nm", "-u", tmp_path / "all.o").split()
                if name.startswith("etho_")]
    assert len(list(tmp_path.glob("*.[ch]"))) == 2 * len(paths) + 1


def test_after_etho_h_they_share_a_translation_unit(tmp_path):
    generate(tmp_path, ROOT / "definitions/player.yaml", ROOT / "definitions/enemy.yaml", *BOTH)
    generate(tmp_path, ROOT / "definitions/guard.yaml", "--runtime")
    (tmp_path / "all.c").write_text("".join(f'#include "{name}"\n' for name in (
        "etho.h", "player.c", "enemy.c", "guard.c")))
    run("gcc", *STRICT, "-r", "-nostdlib", "all.c", "etho.c", "-o", "all.o", cwd=tmp_path)
    assert " etho_" not in run("nm", "-u", tmp_path / "all.o")


def test_it_does_the_same(tmp_path):
    agent = Agent(tmp_path, "villager", {})
    agent.generate("alone", *BOTH)
    assert agent.on_host("alone", "game99.c", "alone/villager.c") == agent.expected


@pytest.mark.parametrize("options", [[], ["--dialect=c89"], ["--clock=60hz"]])
def test_only_its_logic_may_need_fixed_point(tmp_path, options):
    (tmp_path / "a.yaml").write_text(
        "numbers: fixed\nblackboard: {n: int16}\n"
        "states: {b: {every: {period: 1s, do: n = floor(abs(n * 0.3) + n / 3.0)}}}\n")
    generate(tmp_path, tmp_path / "a.yaml", *BOTH, *options)
    run("gcc", *STRICT, "-fsyntax-only", tmp_path / "a.c")


def test_it_is_traced_with_the_runtime(tmp_path):
    generate(tmp_path, ROOT / "definitions/enemy.yaml", "--standalone")
    run("gcc", *STRICT, "-DETHO_TRACE", "-I", ROOT / "runtime", "-I", ROOT / "runtime/trace",
        "-fsyntax-only", tmp_path / "enemy.c")


def test_a_sketch_for_arduino(tmp_path):
    sketch = shutil.copytree(ROOT / "examples/arduino/night_light", tmp_path / "night_light")
    generate(sketch, sketch / "lamp.yaml", *BOTH)
    (tmp_path / "build").mkdir()
    run("arduino-builder", "-compile", "-hardware", "/usr/share/arduino/hardware",
        "-hardware", "/usr/share/arduino-builder", "-tools", "/usr/bin",
        "-fqbn", "arduino:avr:uno", "-build-path", tmp_path / "build",
        # Debian's core wants this of its old compiler's C++.
        "-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__",
        sketch / "night_light.ino")
    assert (tmp_path / "build/night_light.ino.hex").exists()
