"""The generator keeps the shape that docs/architecture.md describes."""

import re

import pytest

from support.pages import page
from support.toolchain import ROOT

SHARED = {"base", "model"}
MAY_INCLUDE = {
    "base": set(),
    "model": {"base"},
    "read": {"base"},
    "render": {"base"},
    "curves": SHARED,
    "parse": SHARED | {"read"},
    "check": SHARED | {"curves"},
    "plan": SHARED,
    "saves": SHARED | {"plan"},
    "ir": SHARED | {"plan"},
    "lower": SHARED | {"curves", "plan", "saves", "ir"},
    "c": SHARED | {"curves", "plan", "saves", "ir"},
    "program": SHARED | {"plan", "saves", "ir", "lower", "c"},
    "tools/schema": {"base", "parse"},
    "tools/trace": SHARED,
    "tools/size": SHARED | {"program", "render"},
    "tools/import": SHARED | {"read"},
    "tools/picture": SHARED | {"curves", "program", "render", "tools/trace"},
    "tools/scenario": SHARED | {"read", "parse", "check", "program", "render", "tools/trace"},
    "tools/edit": SHARED | {"read", "parse", "check", "program", "tools/scenario"},
    "tools/visual": SHARED | {"read", "parse", "program", "render", "tools/edit", "tools/picture",
                              "tools/scenario", "tools/trace"},
    "tools/lsp": {"base", "parse", "tools/edit"},
}
MAY_INCLUDE["commands"] = set(MAY_INCLUDE) - {"plan", "ir", "lower", "c"}
GENERATOR = ROOT / "generator"
FOLDERS = sorted(path.relative_to(GENERATOR).as_posix()
                 for path in [*GENERATOR.iterdir(), *(GENERATOR / "tools").iterdir()]
                 if path.is_dir() and path.name != "tools")


def sources(folder):
    return {path.name: path.read_text(encoding="utf-8")
            for path in (GENERATOR / folder).rglob("*.[ch]")}


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_stage_includes_only_those_before_it(folder):
    allowed = MAY_INCLUDE[folder] | {folder}
    assert not [(name, used) for name, text in sources(folder).items()
                for used in re.findall(r'^#include "((?:tools/)?[^"/]+)/', text, re.M)
                if used not in allowed]


def test_what_a_save_hashes_owes_nothing_to_the_wording_of_messages():
    assert sorted(name for name, text in sources("saves").items()
                  if '#include "model/describe.h"' in text) == ["layout.c", "warnings.c"]


def test_the_plain_meaning_knows_no_strategy():
    """Tables stand in at two places, through tables.h."""
    strategies = re.compile(
        r'#include "lower/(tick/(fused|jump_first|crowd)|tables/(rows|cases))\.h"|\bis_fused\b')
    assert not [name for folder in ("lower/machines", "lower/trees")
                for name, text in sources(folder).items() if strategies.search(text)]


def test_only_the_system_files_know_the_operating_system():
    marks = re.compile(r"\b_WIN32\b|#include <(unistd|windows|sys/\w+)\.h>")
    assert sorted(name for folder in FOLDERS for name, text in sources(folder).items()
                  if marks.search(text)) == [
        "system.c", "system_interrupts.c", "system_processes.c"]


def test_the_page_names_every_folder_and_no_file_that_is_gone():
    text = page("architecture.md")
    assert not [folder for folder in FOLDERS if not re.search(f"`(generator/)?{folder}`", text)]
    files = [path.as_posix() for top in (GENERATOR, ROOT / "runtime")
             for path in top.rglob("*.[ch]")]
    assert not [name for name in re.findall(r"`([\w/]+\.[ch])`", text)
                if not any(file.endswith("/" + name) for file in files)]
