import subprocess

import pytest

from support.toolchain import ROOT, run

from .upgrades import upgrade

RELEASE = "4681e2bd0f22628c090b41174cb017a75fc72739"


@pytest.fixture(scope="session")
def unpack(tmp_path_factory):
    """Gives a new copy of the release's tree at each call."""
    # The folder is named, or git would find a repository that merely holds a copy of these files.
    git = ["git", f"--git-dir={ROOT / '.git'}"]
    if subprocess.run([*git, "cat-file", "-e", RELEASE], capture_output=True).returncode:
        pytest.skip(f"git does not have commit {RELEASE[:7]}, as in a shallow clone or a package")
    archive = tmp_path_factory.mktemp("archive") / "release.tar"
    run(*git, "archive", "-o", archive, RELEASE)

    def copy():
        folder = tmp_path_factory.mktemp("release")
        run("tar", "-xf", archive, "-C", folder)
        return folder

    return copy


@pytest.fixture(scope="session")
def released(unpack):
    return unpack()


@pytest.fixture(scope="session")
def upgraded(unpack):
    tree = unpack()
    upgrade(tree)
    return tree


@pytest.fixture(scope="session")
def old_etho(released):
    run("meson", "setup", "build", "--buildtype=plain", "-Dtests=disabled", cwd=released)
    run("ninja", "-C", "build", "generator/etho", cwd=released)
    return released / "build/generator/etho"
