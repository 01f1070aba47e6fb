"""The oldest versions that the manual names, where conda-forge has them."""

import pytest

from support.toolchain import ROOT

from .projects import attempt, before_path, from_conda_forge, long, run
from .test_helpers import ETHO, project_for

pytestmark = long


@pytest.fixture(scope="module")
def oldest():
    programs = from_conda_forge("cmake=3.21", "meson=1.0", "python=3.9", "jinja2=3.0")
    return {"PATH": f"{programs}:{before_path(ETHO.parent)}", "ETHO_PYTHON": programs / "python"}


@pytest.mark.parametrize("way", ["meson", "cmake Ninja", "cmake Unix Makefiles"])
def test_a_build_follows_each_edit(tmp_path, oldest, way):
    project_for(way, tmp_path, **oldest).live_through_edits()


def test_every_template_gives_the_same_text(tmp_path, oldest):
    enemy, scenarios = ROOT / "definitions/enemy.yaml", ROOT / "definitions/enemy.test.yaml"
    texts = []
    for folder, settings in ((tmp_path / "old", oldest), (tmp_path / "new", {})):
        folder.mkdir()
        for command in (["generate", enemy, "--saves"], ["test", scenarios, "--junit", "a.xml"],
                        ["view", enemy, "--scenario", scenarios, "-o", "a.html"]):
            run(ETHO, *command, cwd=folder, **settings)
        (folder / "stubs.c").write_text(run(ETHO, "stubs", enemy, cwd=folder, **settings))
        texts.append({path.name: path.read_bytes() for path in folder.iterdir()})
    assert texts[0] == texts[1]


def test_the_command_is_configured_and_too_old_a_library_is_named(tmp_path, oldest):
    run("meson", "setup", "good", ROOT, "-Dtests=disabled", cwd=tmp_path, **oldest)
    libraries = from_conda_forge("yaml=0.2.2").parent / "lib/pkgconfig"
    result = attempt("meson", "setup", "bad", ROOT, cwd=tmp_path, PKG_CONFIG_PATH=libraries)
    assert result.returncode != 0 and ">=0.2.3" in result.stdout
