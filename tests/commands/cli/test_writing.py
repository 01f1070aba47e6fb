"""Every command replaces only what etho wrote and nobody has edited, and tidies up after itself."""

import os
import re
import signal
import subprocess
import time
from xml.etree import ElementTree

import pytest

from support.samples import LONGER_LAMP, environment, fail, succeed

CURVE = """\
%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!114 &1
MonoBehaviour:
  m_Name: Gun
  spread:
    m_Curve:
    - {time: 0, value: 0, inSlope: 0, outSlope: 0}
    - {time: 1, value: 1, inSlope: 0, outSlope: 0}
    m_PreInfinity: 2
    m_PostInfinity: 2
"""
WRITERS = {
    "lamp.c": "generate lamp.yaml",
    "etho.h": "generate --runtime",
    "out.svg": "graph lamp.yaml -o out.svg",
    "out.dot": "graph lamp.yaml -o out.dot",
    "out.mmd": "graph lamp.yaml -o out.mmd",
    "out.html": "view lamp.yaml -o out.html",
    "out.json": "schema -o out.json",
    "out.yaml": "import gun.asset -o out.yaml",
    "out.xml": "test lamp.test.yaml --junit out.xml",
}


@pytest.fixture
def project(lamp):
    lamp.write("gun.asset", CURVE)
    lamp.write("lamp.test.yaml", "scenarios: {a: [run: 1s]}")
    return lamp


def change_the_inputs(project):
    project.write("lamp.yaml", LONGER_LAMP)
    project.write("gun.asset", CURVE.replace("value: 1", "value: 2"))
    project.write("lamp.test.yaml", "scenarios: {b: [run: 1s]}")


@pytest.mark.parametrize("name", WRITERS)
def test_only_an_untouched_file_is_replaced(project, name):
    command, path = WRITERS[name].split(), project.folder / name
    project.write(name, "doc: mine\nenter: foo\n")
    assert "is not known to be etho's own" in fail(project, *command)
    succeed(project, *command, "--force")
    first = path.read_bytes()
    change_the_inputs(project)
    project.write(name, first.replace(b"e", b"E", 1))
    assert "was edited" in fail(project, *command)
    project.write(name, first.replace(b"\n", b"\r\n"))
    succeed(project, *command)
    assert name in ("out.json", "etho.h") or b"\r" not in path.read_bytes()


@pytest.mark.parametrize("name", WRITERS)
def test_a_file_without_a_checksum(project, name):
    """As etho 0.1.0 wrote them. Only a definition is likely to have been edited."""
    command, path = WRITERS[name].split(), project.folder / name
    path.touch()
    succeed(project, *command)
    project.write(name, re.sub(r"(?m)^.*etho checksum.*\n", "", path.read_text()))
    assert project.run(*command).returncode == (name == "out.yaml")
    assert ("etho checksum" in path.read_text()) == (name != "out.yaml")


def test_what_a_run_with_saves_left_is_tidied(lamp):
    generate = ["generate", "lamp.yaml", "--runtime", "-o", "out"]
    tables, loader = lamp.folder / "out/lamp_save.c", lamp.folder / "out/etho_load.c"
    succeed(lamp, *generate, "--saves")
    written, current = tables.read_text(), loader.read_text()
    loader.write_text("/* An older etho_load */")
    succeed(lamp, *generate)
    assert not tables.exists() and loader.read_text() == current
    tables.write_text(written)
    assert "`out/lamp_save.c` is left over" in fail(lamp, *generate, "--check")
    tables.write_text(written + "int mine;\n")
    assert "was edited" in fail(lamp, *generate)
    tables.write_text('#include "lamp.h"\nint mine;\n')
    succeed(lamp, *generate)
    succeed(lamp, *generate, "--check")
    assert tables.exists()


def test_a_depfile_replaces_only_a_depfile(lamp):
    lamp.write("Makefile", "game: \\\n  main.c\n\tcc main.c\n")
    assert "`Makefile`" in fail(lamp, "generate", "lamp.yaml", "--depfile", "Makefile")
    for arguments in (["--runtime"], ["lamp.yaml"], ["lamp.yaml", "--runtime"]):
        succeed(lamp, "generate", *arguments, "--depfile", "lamp.d")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("command", ["test lamp.test.yaml", "size lamp.yaml"])
def test_an_interrupt_leaves_nothing(project, command, number):
    project.write("slow", "#!/bin/sh\necho $$ >pid; mv pid started; exec sleep 60\n").chmod(0o755)
    scratch, started = project.folder / "tmp", project.folder / "started"
    scratch.mkdir()
    process = subprocess.Popen([project.path, *command.split(), "--cc=./slow"], cwd=project.folder,
                               env=environment(TMPDIR=scratch),
                               preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while not started.exists():
        assert process.poll() is None
        time.sleep(0.01)
    assert os.listdir(scratch)
    process.send_signal(number)
    assert process.wait(30) == -number and not os.listdir(scratch)


@pytest.mark.parametrize("command", ["test lamp.test.yaml", "size lamp.yaml"])
def test_one_rule_finds_the_compiler(project, command):
    only = environment(PATH=project.folder, CC=None, ETHO_PYTHON="/usr/bin/python3")
    assert "none in PATH" in fail(project, *command.split(), env=only)
    project.write("clang", "#!/bin/sh\necho I am clang >&2; exit 1\n").chmod(0o755)
    assert "I am clang" in fail(project, *command.split(), env=only)


def test_junit_names_a_class_for_each_file(project):
    project.write("ai/v1.2/door.test.yaml",
                  'definition: ../../lamp.yaml\nscenarios: {"\\a \\uFFFE\\uFFFF": [run: 1s]}')
    succeed(project, "test", "./ai/v1.2/door.test.yaml", "lamp.test.yaml", "--junit", "out.xml")
    cases = list(ElementTree.parse(project.folder / "out.xml").iter("testcase"))
    assert [case.get("classname") for case in cases] == ["ai.v1_2.door", "lamp"]
    assert cases[0].get("name") == "<U+0007> <U+FFFE><U+FFFF>"
