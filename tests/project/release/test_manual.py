"""The commands, options and C names that the release's manual teaches, under today's etho.

The words of etho's messages and the text of its C are free to change. What a user's own program
prints is not.
"""

import re
import shutil

import pytest

from commands.unity.assets import enemy, perception
from project.docs.test_walkthroughs import apply_diff
from support.pages import all_blocks, blocks
from support.samples import shell
from support.toolchain import etho_path, generate, run


def read(released, name):
    return (released / "docs" / name).read_text(encoding="utf-8")


def run_script(etho, script, status=0):
    done = shell(etho, script)
    assert done.returncode == status, script + done.stdout + done.stderr
    return done.stdout


def run_session(etho, block):
    printed = run_script(etho, "".join(re.findall(r"^\$ (.*\n)", block, re.M)),
                         status=int("error:" in block))
    if re.search(r"^\$ \./", block, re.M):
        assert printed == re.sub(r"^\$ .*\n", "", block, flags=re.M)


def follow(etho, text, unnamed):
    """`unnamed` has the file for each language whose listings do not begin with a file's name."""
    text = re.sub(r"this `(\S+)`:\n\n```yaml\n", r"\n```yaml\n# \1\n", text)
    printed = None
    for language, block in all_blocks(text):
        named = re.match(r"(?:#|//|/\*) (\S+\.\w+)(?: \*/)?\n", block)
        if language == "sh":
            printed = run_script(etho, block)
        elif language == "console":
            printed = run_session(etho, block) or ""
        elif language == "diff":
            apply_diff(etho.folder, block)
        elif named or language in unnamed:
            etho.write(named[1] if named else unnamed[language], block)
    assert printed is not None
    return printed


@pytest.mark.parametrize("name", ["tutorial.md", "command.md", "c-api.md", "editors.md",
                                  "pictures.md", "testing.md", "tracing.md", "unity-import.md"])
def test_a_page_can_be_followed(etho, released, name):
    shutil.copytree(released / "definitions", etho.folder / "definitions")
    shutil.copy(released / "definitions/player.yaml", etho.folder)
    etho.write("Enemy.controller", enemy())
    etho.write("Perception.asset", perception())
    follow(etho, read(released, name), {"c": "game.c"} if name == "tracing.md" else {})


def test_the_page_on_saves(etho, released):
    text = read(released, "saves.md")
    assert [follow(etho, text, {"yaml": "cat.yaml", "c": "game.c"})] == blocks(text, "text")


def test_no_page_with_commands_is_forgotten(released):
    """test_examples.py has the arena and the builds."""
    assert {path.stem for path in released.glob("docs/*.md")
            if re.search("^```(sh|console)", read(released, path.name), re.M)} == {
        "tutorial", "command", "c-api", "editors", "pictures", "testing", "tracing", "unity-import",
        "saves", "arena", "builds", "messages"}


def manual(released):
    return "".join(read(released, path.name) for path in released.glob("docs/*.md"))


def test_each_option_in_its_tables_is_still_taken(released):
    commands = re.findall(r"^\| \[?`etho (\w+)", read(released, "command.md"), re.M)
    helps = "".join(run(etho_path(), "help", command) for command in commands)
    cells = " ".join(re.findall(r"^\| ((?:`-\w`, )?`--.*?) \|", manual(released), re.M))
    options = set(re.findall(r"`(--?\w[\w-]*)", cells))
    assert len(options) > 25 and options - set(re.findall(r"--?\w[\w-]*", helps)) == set()


def test_each_mistake_still_gives_its_code(etho, released):
    """Definitions name the codes in `allow`, and scripts look for them."""
    sections = re.findall(r"^### `(.+?)`.*?\n(.*?)(?=^##|\Z)", read(released, "messages.md"),
                          re.M | re.S)
    found = {}
    for code, text in sections:
        reader = type(etho)(etho.folder / code)
        reader.write("example.yaml", "".join(blocks(text, "yaml")[:1]))
        script = (blocks(text, "sh") or ["etho check example.yaml"])[0]
        found[code] = re.findall(r" \[([a-z-]+)\]$", shell(reader, script).stderr, re.M)
    assert len(found) > 40
    # Those two examples, a wait of 90 minutes and a trace in format 2, are no longer mistakes.
    assert {code for code in found if code not in found[code]} == {"out-of-range", "trace"}


def test_each_name_of_the_runtime_is_in_the_header_that_had_it(released, tmp_path):
    generate([released / "definitions/player.yaml"], tmp_path, "--saves")
    taught = set(re.findall(r"\betho_\w+", manual(released), re.I))

    def names(header):
        return set(re.findall(r"\w+", run("cc", "-E", "-dD", "-P", "-DETHO_TRACE", header)))

    for old in released.glob("runtime/*.h"):
        assert (names(old) & taught) - names(tmp_path / old.name) == set(), old.name
