"""The helpers for each kind of build, with the etho that was just built."""

import os
import re
import shutil
import signal
import subprocess

import pytest

from support.samples import environment
from support.toolchain import ROOT, etho_path

from .projects import CLEAN, Project, before_path, run

ETHO = etho_path()
BANNER = '#define BANNER 1\n{% include "etho/c/agent.h.j2" %}'


def project_for(way, parent, options="", **settings):
    project = Project(parent, way.split()[0], **{"PATH": before_path(ETHO.parent), **settings})
    if way == "make":
        shutil.copy(ROOT / "packaging/etho.mk", project.folder)
        project.edit("make/Makefile",
                     "include $(shell pkg-config --variable=makefile etho-generator)",
                     f"ETHO_OPTIONS = {options}\ninclude etho.mk")
    elif way == "meson":
        shutil.rmtree(project.folder / "subprojects")
        (project.folder / "subprojects").mkdir()
        (project.folder / "subprojects/etho").symlink_to(ROOT)
        project.edit("meson/meson.build", "dependency('etho')",
                     "dependency('etho', allow_fallback: true)")
        project.edit("meson/meson.build", "'@INPUT@',", "'@INPUT@', " + "".join(
            f"'{word}', ".replace("'../", "'../../") for word in options.split()))
        project.configure("-Detho:generator=false")
    else:
        project.edit("cmake/CMakeLists.txt", "find_package(etho 0.1 REQUIRED)",
                     f'add_subdirectory("{ROOT}" etho)')
        project.edit("cmake/CMakeLists.txt", "door.yaml", f"door.yaml OPTIONS {options}")
        project.configure(f"-DETHO_EXECUTABLE={ETHO}", "-G", way.removeprefix("cmake "))
    return project


@pytest.mark.parametrize("way", ["make", "meson", "cmake Ninja", "cmake Unix Makefiles"])
def test_a_build_follows_each_edit_and_then_rests(tmp_path, way):
    templates = tmp_path / "templates"
    templates.mkdir()
    (templates / "agent.c.j2").write_text('{% include "etho/c/agent.c.j2" %}')
    project = project_for(way, tmp_path, "--templates ../../templates")
    project.live_through_edits()

    def header():
        project.build()
        return next(project.folder.rglob("door.h")).read_text()

    project.edit("../templates/agent.h.j2", "", BANNER)
    assert "BANNER 1" in header()
    project.edit("../templates/agent.h.j2", "BANNER 1", "BANNER 2")
    assert "BANNER 2" in header()
    project.assert_settled()
    if way != "make":
        project.edit("game/door.yaml", "agent: door", "agent: gate")
        assert "the build expects `door.h`" in project.refusal()


def test_make_notices_a_deleted_file_and_other_options(tmp_path):
    project = project_for("make", tmp_path)
    project.command = ["make", "-j8"]
    project.build()
    project.run("make", "--question")
    (project.folder / "generated/door.c").unlink()
    assert project.open_ticks() == 21
    before = (project.folder / "generated/door.h").read_text()
    project.run("make", "ETHO_OPTIONS=--optimize size")
    assert (project.folder / "generated/door.h").read_text() != before


def test_no_build_system(tmp_path):
    alone = tmp_path / "somewhere else"
    alone.mkdir()
    shutil.copy(ETHO, alone)
    assert Project(tmp_path, "plain", PATH=before_path(alone)).open_ticks() == 21


def test_the_runtime_alone_needs_only_a_compiler(tmp_path):
    log = run("meson", "setup", "build", ROOT, "-Dgenerator=false", "--prefix", tmp_path / "to",
              cwd=tmp_path)
    assert not re.search("yaml|jansson|cmocka|python", log.split("Project name")[1], re.I)
    run("meson", "install", "-C", "build", cwd=tmp_path)
    installed = {path.name for path in (tmp_path / "to").rglob("*.*")}
    assert installed == {"libetho.a", "etho.pc", *(h.name for h in ROOT.glob("runtime/**/*.h"))}


def test_the_manual_quotes_the_examples():
    """Its shell commands are run by test_package.py."""
    examples = [path.read_text() for path in ROOT.glob("examples/builds/**/*") if path.is_file()]
    page = (ROOT / "docs/builds.md").read_text()
    quotes = re.findall(r"^```(?!console)\w+\n(.*?)^```", page, re.M | re.S)
    assert len(quotes) >= 5
    for quote in quotes:
        assert any(quote in example for example in examples), quote


def test_meson_does_not_take_the_cmake_package_for_the_runtime(tmp_path):
    package = tmp_path / "share/cmake/etho"
    package.mkdir(parents=True)
    shutil.copy(ROOT / "packaging/etho-add-library.cmake", package)
    config = (ROOT / "packaging/etho-config.cmake.in").read_text()
    (package / "etho-config.cmake").write_text(config.replace("@PROGRAM@", str(ETHO)))
    (tmp_path / "meson.build").write_text(
        "project('game', 'c')\ndependency('etho', method: 'cmake', required: false)\n")
    log = run("meson", "setup", "build", f"-Dcmake_prefix_path={tmp_path}", cwd=tmp_path)
    assert "etho found: NO" in log


@pytest.mark.parametrize("way, option, target", [
    ("make", "ETHO_LIVE=1", "etho-watch"), ("meson", "-Dlive=true", "watch"),
    ("cmake Ninja", "-DETHO_LIVE=ON", "--target=brains-watch")])
def test_one_option_makes_a_game_that_takes_up_edits(tmp_path, way, option, target):
    project = project_for(way, tmp_path)
    if way == "make":
        project.command.append(option)
    else:
        project.run(*["meson", "configure", "build"] if way == "meson" else ["cmake", "build"],
                    option)
    assert project.open_ticks() == 21
    with subprocess.Popen([*project.command, target], cwd=project.folder, start_new_session=True,
                          env=environment(**CLEAN, **project.settings), text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as watch:
        try:
            assert any("door.yaml: watching" in line for line in watch.stdout)
            project.edit("game/tuning.yaml", "2s", "3s")
            assert "door.yaml: built" in watch.stdout.readline()
        finally:
            os.killpg(watch.pid, signal.SIGTERM)
    assert "open for 31 ticks" in project.run(project.game)
