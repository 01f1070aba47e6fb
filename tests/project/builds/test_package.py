"""A user's whole way in: from a `meson dist` package or a git URL, natively and for a Cortex-M0."""

import re
import shutil

import pytest

from generated.targets.test_chips import BOARDS, CortexM0
from support.toolchain import ROOT

from .projects import Project, before_path, long, run

pytestmark = long
CC, *CPU = CortexM0.compiler


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as it stands, committed."""
    folder = tmp_path_factory.mktemp("git") / "etho"
    shutil.copytree(ROOT, folder, symlinks=True, ignore=lambda parent, names: [
        name for name in names
        if parent == str(ROOT) and (name == ".git" or name.startswith("build"))])
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid",
        "commit", "-m", "All", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def package(repository, tmp_path_factory):
    """The package's unpacked sources, installed as the manual says."""
    folder = tmp_path_factory.mktemp("dist") / "a package"
    folder.mkdir()
    run("meson", "setup", "packing", repository, "-Dtests=disabled", cwd=folder)
    run("meson", "dist", "-C", "packing", "--no-tests", cwd=folder)
    run("tar", "-xf", *folder.glob("packing/meson-dist/*.tar.xz"), cwd=folder)
    sources = next(folder.glob("etho-*"))
    for command in re.findall(r"^\$ (.*)", (ROOT / "docs/builds.md").read_text(), re.M):
        run("sh", "-c", command, cwd=sources, HOME=folder)
    return sources


@pytest.fixture(scope="module")
def installed(package):
    prefix = package.parent / ".local"
    return {"PATH": before_path(prefix / "bin"), "CMAKE_PREFIX_PATH": prefix,
            "PKG_CONFIG_PATH": f"{prefix}/lib/pkgconfig:{prefix}/share/pkgconfig"}


@pytest.fixture(scope="module")
def chip_flags(tmp_path_factory):
    """What turns the game into an image for the emulator."""
    folder = tmp_path_factory.mktemp("chip")
    run(CC, *CPU, "-r", "-nostdlib", "-I", BOARDS,
        BOARDS / "microbit.c", ROOT / "tests/project/builds/on_chip.c", "-o", "start.o",
        cwd=folder)
    shutil.copy(BOARDS / "microbit.ld", folder)
    return ["-nostdlib", f"-T{folder}/microbit.ld", "-Wl,--wrap=main,--gc-sections",
            f"{folder}/start.o", "-lgcc"]


def from_git(parent, way, repository):
    project = Project(parent, way)
    project.edit("meson/subprojects/etho.wrap", "/path/or/url/of/etho", repository.as_uri())
    return project, [f"-DETHO_URL={repository.as_uri()}"] if way == "cmake" else []


def test_the_package_passes_its_tests(package):
    """A few suites show that it is whole. The rest have run on these same files."""
    run("meson", "configure", "build-release", "-Dtests=enabled", cwd=package)
    run("meson", "test", "-C", "build-release", "--print-errorlogs", "parse", "enemy", "golden",
        "structure", cwd=package)


def test_what_is_installed(package, installed):
    prefix = package.parent / ".local"
    for name in ("share/man/man1/etho.1", "share/bash-completion/completions/etho",
                 "share/etho/templates/c/agent.c.j2", "include/etho.h"):
        assert (prefix / name).stat().st_size > 0
    flags = run("pkg-config", "--cflags", "--libs", "etho", cwd=prefix, **installed)
    assert "-letho" in flags and "-f" not in [flag[:2] for flag in flags.split()]


@pytest.mark.parametrize("way", ["meson", "cmake", "make", "plain"])
def test_against_the_installed_package(tmp_path, installed, way):
    project = Project(tmp_path, way, **installed)
    if way in ("meson", "cmake"):
        project.configure()
    assert project.open_ticks() == 21
    if way != "plain":
        project.live_through_edits()


@pytest.mark.parametrize("way", ["meson", "cmake"])
def test_against_a_git_url(tmp_path, repository, way):
    project, options = from_git(tmp_path, way, repository)
    project.configure(*options)
    project.live_through_edits()


def cross_options(project, flags):
    if project.folder.name == "meson":
        project.edit("meson/m0.ini", "", (
            f"[binaries]\nc = '{CC}'\nar = 'arm-none-eabi-ar'\nstrip = 'arm-none-eabi-strip'\n"
            f"[built-in options]\nc_args = {CPU}\nc_link_args = {CPU + ['-nostdlib']}\n"
            "[host_machine]\nsystem = 'none'\ncpu_family = 'arm'\ncpu = 'cortex-m0'\n"
            "endian = 'little'\n"))
        project.edit("meson/meson.build", "runtime)", f"runtime, link_args: {flags})")
        return ["--cross-file", "m0.ini"]
    project.edit("cmake/m0.cmake", "", (
        f"set(CMAKE_SYSTEM_NAME Generic)\nset(CMAKE_C_COMPILER {CC})\n"
        f'set(CMAKE_C_FLAGS_INIT "{" ".join(CPU)}")\n'
        f'set(CMAKE_C_STANDARD_LIBRARIES_INIT "{" ".join(flags)}")\n'
        "set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)\n"
        "set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM ONLY)\n"))
    return ["--toolchain", project.folder / "m0.cmake"]


@pytest.mark.parametrize("way, source", [("meson", "git"), ("cmake", "git"), ("cmake", "installed"),
                                         ("make", "installed"), ("plain", "installed")])
def test_for_a_cortex_m0(tmp_path, repository, installed, chip_flags, way, source):
    project, options = (from_git(tmp_path, way, repository) if source == "git"
                        else (Project(tmp_path, way, **installed), []))
    if way in ("meson", "cmake"):
        project.configure(*options, *cross_options(project, chip_flags))
    else:
        project.settings.update(CC=" ".join([CC, *CPU]), LDFLAGS=" ".join(chip_flags))
        project.command += chip_flags if way == "plain" else []
    project.build()
    assert project.run(*CortexM0.emulator, project.game) == "0"
