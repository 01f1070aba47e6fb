"""What ./dev hands to Meson and to etho. The tools are stand-ins that log their calls."""
import os

import pytest

from support.toolchain import ROOT, run


@pytest.fixture
def dev(tmp_path):
    (tmp_path / "build/generator").mkdir(parents=True)
    for name in "meson", "ninja", "build/generator/etho":
        (tmp_path / name).write_text(f'#!/bin/sh\necho "$PWD: {name} $*" >>"{tmp_path}/calls"\n')
        (tmp_path / name).chmod(0o755)

    def call(*arguments):
        run(ROOT / "dev", *arguments, cwd=tmp_path, env={
            "PATH": f"{tmp_path}:{os.environ['PATH']}", "HOME": "/home/me", "ETHO_NO_INSTALL": "1",
            "ETHO_BUILD": str(tmp_path / "build")})
        return (tmp_path / "calls").read_text()

    return call


def test_edit_opens_the_file_named_from_the_caller_s_folder(dev, tmp_path):
    assert f"{tmp_path}: build/generator/etho edit bat.yaml --no-open\n" in dev(
        "edit", "bat.yaml", "--no-open")


def test_edit_opens_a_copy_of_the_enemy_otherwise(dev, tmp_path):
    assert f"etho edit {tmp_path}/build/edit/enemy.yaml --no-open\n" in dev("edit", "--no-open")
    assert (tmp_path / "build/edit/enemy.test.yaml").exists()


def test_install_gives_a_prefix_to_a_build_that_has_another(dev, tmp_path):
    (tmp_path / "build/build.ninja").touch()
    assert "--reconfigure -Deditor=enabled --prefix /home/me/.local" in dev("install")
    assert f"--prefix {tmp_path}/tools" in dev("install", "tools")
