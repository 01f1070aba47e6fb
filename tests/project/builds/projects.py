"""The examples of builds, each in a copy outside the checkout, in a path with a space."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from support.samples import environment
from support.toolchain import IS_LONG, ROOT, etho_path

long = pytest.mark.skipif(not IS_LONG, reason="runs under ETHO_LONG=1")

GENERATOR_INCLUDES = [f"-I{folder}" for folder in (
    ROOT / "generator", etho_path().parent, ROOT / "runtime", *ROOT.glob("runtime/*/"))]

# Neither an outer Make nor a long run of tests may reach into a user's build.
CLEAN = {"MAKEFLAGS": None, "ETHO_LONG": None, "ETHO": None, "LC_ALL": "C"}


def attempt(*command, cwd, **settings):
    return subprocess.run([str(word) for word in command], cwd=cwd, encoding="utf-8",
                          env=environment(**{**CLEAN, **settings}), stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=3000)


def run(*command, cwd, **settings):
    result = attempt(*command, cwd=cwd, **settings)
    assert result.returncode == 0, result.stdout[-6000:]
    return result.stdout


def before_path(folder):
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def from_conda_forge(*packages):
    """The folder with their programs. They are installed once, in the user's cache."""
    assert shutil.which("micromamba"), "The long tests install some tools with micromamba."
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    prefix = cache / "etho-tests" / "-".join(packages).replace("=", "").replace("<", "")
    if not (prefix / "complete").exists():
        run("micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", *packages, cwd=ROOT)
        (prefix / "complete").touch()
    return prefix / "bin"


class Project:
    def __init__(self, parent, way, examples=ROOT / "examples/builds", **settings):
        self.top = shutil.copytree(examples, parent / "my game")
        self.folder = self.top / way
        self.settings = settings
        self.command = ["make"] if way == "make" else ["./build.sh"]
        self.game = self.folder / "game"

    def run(self, *command):
        return run(*command, cwd=self.folder, **self.settings)

    def configure(self, *options):
        if self.folder.name == "meson":
            self.run("meson", "setup", "build", *options)
            self.command = ["ninja", "-C", "build"]
        else:
            self.run("cmake", "-B", "build", *options)
            self.command = ["cmake", "--build", "build", "--parallel", "4"]
        self.game = self.folder / "build/game"

    def edit(self, name, old, new):
        time.sleep(0.02)  # The file system's clock must have moved on.
        path = self.top / name
        text = path.read_text() if path.exists() else ""
        assert old in text
        path.parent.mkdir(exist_ok=True)
        path.write_text(text.replace(old, new, 1))

    def build(self):
        return self.run(*self.command)

    def refusal(self):
        result = attempt(*self.command, cwd=self.folder, **self.settings)
        assert result.returncode != 0
        return result.stdout

    def open_ticks(self):
        self.build()
        return int(self.run(self.game).split()[-2])

    def assert_settled(self):
        linked = self.game.stat().st_mtime_ns
        assert "generat" not in self.build().lower().replace("compiler generated", "")
        assert self.game.stat().st_mtime_ns == linked

    def live_through_edits(self):
        assert self.open_ticks() == 21
        self.assert_settled()
        self.edit("game/tuning.yaml", "2s", "3s")
        assert self.open_ticks() == 31
        self.assert_settled()

        linked = self.game.stat().st_mtime_ns
        self.edit("game/door.yaml", "", "# A comment compiles nothing.\n")
        assert "generat" in self.build().lower() and self.game.stat().st_mtime_ns == linked
        self.assert_settled()

        self.edit("game/door.yaml", "to: open", "to: opne")
        assert "did you mean `open`" in self.refusal() and "opne" in self.refusal()
        self.edit("game/door.yaml", "to: opne", "to: open")
        (self.top / "game/tuning.yaml").unlink()
        self.edit("game/moved.yaml", "", "constants: {patience: 1s}")
        self.edit("game/door.yaml", "tuning.yaml", "moved.yaml")
        assert self.open_ticks() == 11
        self.assert_settled()
