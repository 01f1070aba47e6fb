"""MinGW and Wine. Debian has no libyaml or Jansson for MinGW, so the command is not linked."""

import shutil
from pathlib import Path

import pytest

from support.toolchain import ROOT, etho_path

from .projects import GENERATOR_INCLUDES, Project, attempt, before_path, long, run

pytestmark = long
BUILT = etho_path().parent
MINGW = "x86_64-w64-mingw32-"


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("wine")
    settings = {"WINEPREFIX": prefix, "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8"}
    yield lambda program: run("wine", program, cwd=program.parent, **settings)
    attempt("wineserver", "--wait", cwd=prefix, **settings)


@pytest.fixture(scope="module")
def objects(tmp_path_factory):
    """Every source of the generator, compiled."""
    folder = tmp_path_factory.mktemp("mingw")
    for header in ("yaml.h", "jansson.h", "jansson_config.h", "microhttpd.h"):
        shutil.copy(Path("/usr/include", header), folder)
    for source in [*ROOT.glob("generator/**/*.c"), ROOT / "runtime/etho.c"]:
        run(MINGW + "gcc", "-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-isystem", ".",
            *GENERATOR_INCLUDES, "-c", source,
            "-o", f"{source.parent.name}-{source.stem}.o", cwd=folder)
    run(MINGW + "ar", "rc", "base.a", *folder.glob("base-*.o"), cwd=folder)
    run(MINGW + "windres", "-i", "system.rc", "-o", folder / "rc.o",
        cwd=ROOT / "generator/base")
    return folder


def test_processes_and_files(objects, wine):
    run(MINGW + "gcc", "-I", ROOT / "generator", ROOT / "tests/project/builds/on_windows.c",
        "rc.o", "base.a", "-o", "system.exe", cwd=objects)
    wine(objects / "system.exe")
    assert (objects / "un été/巡/file.c").read_bytes() == b"two\n"


def test_generated_code_and_the_runtime(tmp_path, wine):
    project = Project(tmp_path, "plain", PATH=before_path(BUILT), CC=MINGW + "gcc")
    project.run("./build.sh", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror")
    assert "open for 21 ticks" in wine(project.folder / "game.exe")
