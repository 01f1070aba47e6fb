"""Pages that a reader follows from top to bottom in one folder. Each block is done as they would:

a listing whose first line is a comment with a file's name   is saved under that name;
a listing that starts with `/* in FILE */`                   is found in it, `...` being any text;
a `diff`                                                     is applied;
`sh`                                                         is run, and must succeed;
`console`                                                    is run, and must print what it shows.
"""
import os
import re
import subprocess

import pytest

from support.toolchain import ROOT, etho_path


def shell(folder, script):
    path = f"{etho_path().parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(["sh", "-ec", script], cwd=folder, env={**os.environ, "PATH": path},
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")


def run_script(folder, block):
    done = shell(folder, block)
    assert done.returncode == 0, done.stdout


def run_session(folder, block):
    done = shell(folder, "".join(re.findall(r"^\$ (.*\n)", block, re.M)))
    assert done.stdout == re.sub(r"^\$ .*\n", "", block, flags=re.M)
    assert done.returncode == int("error:" in block)


def apply_diff(folder, block):
    header, *lines = block.splitlines(keepends=True)
    path = folder / header.removeprefix("--- ").strip()
    old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1
    path.write_text(text.replace(old, new), encoding="utf-8")


def save_or_find(folder, block):
    header, listing = block.split("\n", 1)
    is_quoted, name = re.fullmatch(r"(?:#|//|/\*) (in )?(\S+)(?: \*/)?", header).groups()
    if not is_quoted:
        (folder / name).write_text(block, encoding="utf-8")
        return
    text = (folder / name).read_text(encoding="utf-8")
    for quote in listing.split("...\n"):
        assert quote.strip() in text


def follow(page, folder, start=""):
    steps = {"sh": run_script, "console": run_session, "diff": apply_diff}
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```", text[text.index(start):],
                                      re.M | re.S):
        steps.get(language, save_or_find)(folder, block)
    return text


def labels(svg):
    return sorted(re.findall(r"<(?:text|tspan)\b[^>]*>([^<]+)", svg.read_text(encoding="utf-8")))


@pytest.mark.not_quick
def test_the_tutorial(tmp_path):
    follow("tutorial.md", tmp_path)
    assert labels(ROOT / "docs/archer.svg") == labels(tmp_path / "archer.svg") != []


def test_the_page_on_sleeping(tmp_path):
    follow("sleeping.md", tmp_path)


def test_the_worked_example_of_the_architecture(tmp_path):
    follow("architecture.md", tmp_path, "## A worked example")


def test_the_page_on_reviewing(tmp_path):
    follow("review.md", tmp_path)


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    return folder, follow("c-api.md", folder)


def test_the_c_api_names_only_what_exists(api):
    folder, page = api
    code = " ".join(path.read_text(encoding="utf-8")
                    for path in [*folder.glob("*/*.h"), *ROOT.glob("tests/golden/enemy.*"),
                                 ROOT / "runtime/saves/etho_save.h"])
    named = re.findall(r"`((?:etho|miner|bell|enemy)_\w+)", page, re.I)
    assert named and set(named) - set(re.findall(r"\w+", code)) == set()


def test_the_c_api_names_all_that_a_game_needs_of_the_runtime(api):
    header = (ROOT / "runtime/etho.h").read_text(encoding="utf-8")
    for_games = header[header.index("/* ---- Time"):header.index("/* ---- Hooks")]
    assert {name for name in re.findall(r"\b(etho_\w+)\(", for_games, re.I)
            if f"`{name}" not in api[1]} == set()
