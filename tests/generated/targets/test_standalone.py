"""`--standalone` and `--no-trace`, and what a reviewer's compiler says."""

import difflib
import shutil

import pytest

from reference.maker.files import make_definition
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


def test_it_does_the_same(tmp_path):
    agent = Agent(tmp_path, "villager", {})
    agent.generate("alone", *BOTH)
    assert agent.on_host("alone", "alone/villager.c") == agent.expected


def test_it_is_traced_with_the_runtime(tmp_path):
    generate(tmp_path, ROOT / "definitions/enemy.yaml", "--standalone")
    run("gcc", *STRICT, "-DETHO_TRACE", "-I", ROOT / "runtime", "-I", ROOT / "runtime/trace",
        "-fsyntax-only", tmp_path / "enemy.c")


@pytest.mark.parametrize("options", [BOTH, ["--runtime"]])
def test_random_ones_are_clean(tmp_path, options):
    for seed in range(3000, 3010):
        path = make_definition(tmp_path, seed)
        generate(tmp_path, path, *options)
        run("clang", *STRICT, "-Wswitch-enum", "-Wextra-semi-stmt", "-fsyntax-only",
            tmp_path / f"{path.stem}.c")


def test_a_new_reaction_changes_little(tmp_path):
    def text_with(reaction):
        (tmp_path / "a.yaml").write_text(
            "blackboard: {x: bool, y: bool}\nstates:\n  b: {transitions: [{when: y, to: a}]}\n"
            f"  a: {{enter: bark, transitions: [{reaction}{{when: x, to: b}}, "
            "{after: 1s, to: b}]}\n")
        generate(tmp_path, tmp_path / "a.yaml")
        return (tmp_path / "a.c").read_text().splitlines()[:-1]

    changes = difflib.ndiff(text_with(""), text_with("{when: y, do: bark}, "))
    assert [line.split()[1] for line in changes if line.startswith("- ")] == ["enum"]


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
