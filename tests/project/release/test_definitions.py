"""The release's definitions and scenarios, unchanged, under today's etho."""

import re
import subprocess

import pytest

from support.pages import blocks
from support.toolchain import ROOT, STRICT, etho_path, generate, run

from .upgrades import UPGRADES

SMALL_TARGET = "--clock 50hz --numbers fixed --optimize size --binding registered".split()


def definitions(tree):
    paths = [path for folder in ("definitions", "bench") for path in tree.glob(f"{folder}/*.yaml")
             if ".test" not in path.suffixes]
    assert len(paths) == 10
    return paths


def assert_compile(paths, folder, *options):
    generate(paths, folder, "--werror", *options)
    run("cc", *STRICT, "-DETHO_TRACE", "-fsyntax-only", *folder.glob("*.c"))


@pytest.mark.parametrize("options", [[], SMALL_TARGET], ids=["as written", "for a small target"])
def test_its_definitions_compile_without_a_warning(released, tmp_path, options):
    assert_compile(definitions(released), tmp_path, *options)


def test_so_they_do_with_saves_after_the_upgrade_steps(upgraded, tmp_path):
    assert_compile(definitions(upgraded), tmp_path, "--saves")


@pytest.mark.parametrize("step", UPGRADES, ids=lambda step: step.file)
def test_an_upgrade_step_is_needed_and_is_in_the_changelog(released, upgraded, step):
    assert [subprocess.run([etho_path(), *step.breaks.split()], cwd=tree).returncode
            for tree in (released, upgraded)] == [1, 0]
    assert step.changelog in " ".join((ROOT / "CHANGELOG.md").read_text(encoding="utf-8").split())


def test_its_scenarios_pass(released):
    output = run(etho_path(), "test", "--werror", *released.glob("definitions/*.test.yaml"))
    assert output.endswith("52 passed, 0 failed\n")


def test_the_definitions_in_its_manual_compile_without_a_warning(released, tmp_path):
    """The pages that are left out have mistakes, scenarios or steps, which test_manual.py runs."""
    paths = []
    for page in [released / "README.md", *released.glob("docs/*.md")]:
        if page.stem in ("messages", "testing", "tutorial"):
            continue
        text = page.read_text(encoding="utf-8")
        for number, snippet in enumerate(blocks(text, "yaml")):
            named = re.match(r"# (\w+\.yaml)\n", snippet)
            path = tmp_path / page.stem / (named[1] if named else f"example{number}.yaml")
            path.parent.mkdir(exist_ok=True)
            path.write_text(snippet, encoding="utf-8")
            is_included = named and re.search(rf"^include:.*\b{named[1]}", text, re.M)
            if not is_included and not re.search(r"^(definition|steps|scenarios):", snippet, re.M):
                paths.append(path)
    assert len(paths) > 30
    for folder in {path.parent for path in paths}:
        assert_compile([path for path in paths if path.parent == folder], folder / "out")
