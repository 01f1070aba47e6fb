"""The release's examples, with their own build files, against today's command and runtime."""

import re
import shutil

import pytest

from project.builds.projects import Project
from project.examples.test_examples import output_of
from support.pages import blocks, with_etho
from support.samples import environment
from support.toolchain import ROOT, etho_path, run

# What the release's own meson.build gives to examples/meson.build.
GAME = """project('game', 'c', default_options: ['c_std=c11', 'warning_level=3', 'werror=true'])
runtime_dependency = subproject('etho', default_options: 'generator=false').get_variable(
  'runtime_dependency')
etho = find_program('etho')
subdir('examples')
"""


@pytest.fixture(scope="module")
def rebuilt(unpack):
    """The folder with the programs."""
    tree = unpack()
    for folder in "generator", "runtime", "templates":
        shutil.rmtree(tree / folder)
    (tree / "meson.build").write_text(GAME)
    (tree / "subprojects").mkdir()
    (tree / "subprojects/etho").symlink_to(ROOT)
    run("meson", "setup", "build", cwd=tree, env=with_etho())
    run("ninja", "-C", "build", cwd=tree)
    return tree / "build/examples"


@pytest.fixture(scope="module")
def original(released, old_etho):
    run("ninja", "-C", "build", "examples/encounter", "examples/arena/arena", cwd=released)
    return released / "build/examples"


def test_the_encounter_tells_the_same_story(original, rebuilt):
    for seed in range(5):
        before, now = (run(folder / "encounter", seed).splitlines()[:-1]  # The last has a size.
                       for folder in (original, rebuilt))
        assert len(before) > 10 and now == before


def test_the_arena_plays_its_tour_as_its_page_says(released, rebuilt, tmp_path):
    for folder in "definitions", "examples":
        (tmp_path / folder).symlink_to(released / folder)
    [commands] = blocks((released / "docs/arena.md").read_text(encoding="utf-8"), "sh")
    log = run("sh", "-ec", commands, cwd=tmp_path, env=with_etho(rebuilt / "arena"))
    assert set(re.findall(r" enemy \d+ (\w+)", log)) == {
        "idle", "track", "lose", "walk", "watch", "attack", "escape"}
    assert (tmp_path / "arena.html").exists()


def test_a_game_that_the_old_arena_saved_goes_on_in_the_new_one(original, rebuilt, tmp_path):
    def play(folder, *script):
        (tmp_path / "script").write_text("\n".join(script) + "\n")
        return run(folder / "arena/arena", "script", cwd=tmp_path)

    before = play(original, "run 14 22", "run 42 22", "save", "wait 1", "where")
    now = play(rebuilt, "load", "wait 1", "where")
    assert "load Loaded" in now and now.splitlines()[-1] == before.splitlines()[-1]


def test_the_ghost_plays_the_same_game_on_each_board(released, old_etho, tmp_path):
    def play(etho, board, folder):
        return output_of("make", "-s", "--no-print-directory", "-C", released / "examples/ghost",
                         f"ETHO={etho}", f"OUT={tmp_path / folder}", "CFLAGS=-Werror",
                         f"run-{board}")

    before = play(old_etho, "host", "before")
    assert "turns blue" in before
    assert play(etho_path(), "host", "now") == play(etho_path(), "m0", "now") == before
    assert re.findall(r"\x1b\[32m(.*)\.\n", play(etho_path(), "avr", "now")) == before.splitlines()


@pytest.fixture(scope="module")
def installed(released, tmp_path_factory):
    """Today's etho, installed with the commands in the release's manual."""
    home = tmp_path_factory.mktemp("home")
    sources = shutil.copytree(ROOT, home / "etho", ignore=lambda parent, names: [
        name for name in names if parent == str(ROOT) and name.startswith((".", "build"))])
    [commands] = blocks((released / "docs/builds.md").read_text(encoding="utf-8"), "console")
    output = run("sh", "-ec", commands.replace("$ ", "") + "echo $PATH; echo $PKG_CONFIG_PATH",
                 cwd=sources, env=environment(HOME=home, CFLAGS="-O0 -g0"))
    return dict(zip(["PATH", "PKG_CONFIG_PATH"], output.splitlines()[-2:]))


@pytest.mark.parametrize("way", ["make", "meson", "cmake", "plain"])
def test_a_build_works_and_follows_an_edit(released, installed, tmp_path, way):
    project = Project(tmp_path, way, released / "examples/builds", **installed)
    if way in ("meson", "cmake"):
        project.configure()
    assert project.open_ticks() == 20
    project.edit("game/tuning.yaml", "2s", "3s")
    assert project.open_ticks() == 30
