"""Wrong calls, and all that describes the commands: help, man page, completion and manual."""

import re
import shutil

import pytest

from support.pages import all_blocks, page
from support.samples import fail, shell, succeed
from support.toolchain import ROOT

MANUAL = page("command.md")


def commands(etho):
    listing = succeed(etho, "--help").split("Commands:\n")[1].split("\n\n")[0]
    return {name: re.findall(r"^  (?:-.,|   ) (--\S+)", succeed(etho, name, "--help"), re.M)
            for name in re.findall(r"^  (\w+)", listing, re.M)}


@pytest.mark.parametrize("words, message", [
    ("", "Usage: etho COMMAND"),
    ("genrate x", "`genrate` is not a command"),
    ("help nothing", "`nothing` is not a command"),
    ("check", "needs FILE..."),
    ("generate", "needs FILE..."),
    ("graph a b", "`b` is one argument too many"),
    ("check a --wat", "`--wat` is not an option of `etho check`"),
    ("check a -x", "`-x` is not an option"),
    ("generate a -o", "--output needs a value"),
    ("check a --werror=yes", "--werror takes no value"),
    ("check a --numbers=fix", "--numbers takes float|fixed, not `fix`"),
    ("check lamp.yaml --clock=soon", "`soon` is not a clock"),
    ("generate lamp.yaml -o lamp.c", "names a folder"),
    ("generate --depfile lamp.yaml lamp.yaml", "would replace `lamp.yaml`"),
])
def test_a_wrong_call(lamp, words, message):
    assert message in fail(lamp, *words.split(), status=2)


def test_options_go_anywhere_and_end_at_two_dashes(lamp):
    (lamp.folder / "lamp.yaml").rename(lamp.folder / "-x.yaml")
    lamp.write("-x.yaml", "agent: lamp\n" + (lamp.folder / "-x.yaml").read_text())
    succeed(lamp, "generate", "--check", "-oout", "--", "-x.yaml")
    succeed(lamp, "generate", "./-x.yaml", "--output=out", "--check")


def test_the_version_is_the_projects(etho):
    version = re.search(r" version: '(.+)'", (ROOT / "meson.build").read_text())[1]
    assert succeed(etho, "--version") == f"etho {version}\n"


def test_each_command_has_an_example_of_its_own_options(etho):
    for name, options in commands(etho).items():
        example = succeed(etho, name, "--help").split("Example:\n")[1].split()
        assert example[:2] == ["etho", name]
        assert {word.split("=")[0] for word in example if word.startswith("--")} <= set(options)


@pytest.mark.not_quick
def test_the_man_page_and_the_manual_are_complete(etho):
    page = shell(etho, "etho help --man >etho.1; LC_ALL=C man --warnings -l etho.1")
    assert (page.returncode, page.stderr) == (0, "")
    for name, options in commands(etho).items():
        assert f"etho {name} " in page.stdout and f"`etho {name}" in MANUAL
        assert all(option in page.stdout for option in options)
        if name in ("generate", "check", "stubs", "size"):
            assert [option for option in options if option not in MANUAL] == []


def complete(etho, *words):
    quoted = [f"'{word}'" for word in ("etho", *words)]
    return shell(etho, f"set +e; . '{ROOT}/packaging/etho.bash'; COMP_WORDS=({' '.join(quoted)})\n"
                       f"COMP_CWORD={len(words)}; _etho etho {quoted[-1]} {quoted[-2]}\n"
                       'echo "${COMPREPLY[@]}"', "bash").stdout.split()


def test_completion(etho):
    known = commands(etho)
    assert complete(etho, "") == [*known, "--help", "--version"]
    assert all(complete(etho, name, "--") == options for name, options in known.items())
    assert complete(etho, "check", "--numbers", "") == ["float", "fixed"]
    assert complete(etho, "check", "--optimize", "=", "si") == ["size"]
    assert complete(etho, "generate", "-o", "") == complete(etho, "check", "ene") == []


@pytest.mark.not_quick
def test_the_manuals_examples(etho):
    """A `text` block is what the script before it prints, but for the compiler's own figures."""
    shutil.copytree(ROOT / "definitions", etho.folder / "definitions")
    for language, block in all_blocks(MANUAL):
        if language == "sh":
            result = shell(etho, block)
            assert result.returncode == 0, result.stderr
        else:
            assert language == "text"
            shown = re.sub(r" *\d+", "#", result.stdout)
            assert all(re.sub(r" *\d+", "#", line) in shown for line in block.splitlines())


def test_help_on_a_command_is_that_commands_help(etho):
    assert succeed(etho, "help", "size") == succeed(etho, "size", "--help")


def test_view_takes_one_trace_that_exists(lamp):
    assert "not both" in fail(lamp, "view", "lamp.yaml", "--trace=a", "--scenario=b", status=2)
    assert "cannot read `a`" in fail(lamp, "view", "lamp.yaml", "--trace=a")


@pytest.mark.parametrize("words", ["stubs a.yaml", "size a.yaml", "test a.test.yaml"])
def test_a_wrong_definition_stops_each_command(etho, words):
    etho.write("a.yaml", "tree: {check: nothing}")
    etho.write("a.test.yaml", "scenarios: {a: [stop]}")
    assert "[unknown-name]" in fail(etho, *words.split())
