"""How a message looks."""
import os
import pty
import subprocess

import pytest


def test_carets_allow_for_wide_and_combining_characters(etho):
    lines = etho.check("tree: {name: 巡逻e\u0301, 颜色: red, do: go}").stderr.split("\n")
    assert lines[0].startswith("example.yaml:1:20: error:")
    assert lines[2] == "      | " + " " * 20 + "^^^^"


def test_a_long_line_is_cut_around_the_token(etho):
    lines = etho.check("{doc: " + "word " * 5000 + ", colour: red}").stderr.split("\n")
    assert len(lines[1]) < 200
    assert lines[1].index("colour") == lines[2].index("^^^^^^")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lines_are_quoted_from_any_encoding(etho, encoding):
    text = "größe: 1\r\n"
    assert etho.check(text.encode(encoding)).stderr == etho.check(text.strip()).stderr


def test_text_cannot_steer_the_terminal(etho):
    errors = etho.check('"\\e[2J\\r": 1').stderr
    assert "<U+001B>[2J<U+000D>" in errors and "\33" not in errors


@pytest.mark.parametrize("no_color, is_coloured", [("", True), ("1", False)])
def test_colour_on_a_terminal(etho, no_color, is_coloured):
    etho.write("example.yaml", "colour: red")
    screen, terminal = pty.openpty()
    subprocess.run([etho.path, "check", "example.yaml"], cwd=etho.folder, stderr=terminal,
                   env={**os.environ, "TERM": "xterm", "NO_COLOR": no_color})
    shown = os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    assert b"unknown key" in shown and (b"\33[" in shown) == is_coloured


def test_each_of_several_files_gets_its_messages(etho):
    etho.write("a.yaml", "\ncolour: red")
    etho.write("b.yaml", "colour: red")
    lines = etho.run("check", "a.yaml", "b.yaml").stderr.split("\n")
    assert [line[:10] for line in lines if "error" in line] == ["a.yaml:2:1", "b.yaml:1:1"]
