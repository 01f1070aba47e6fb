"""Each failure has a clear message, and `fail` sees that it changed no file."""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from support.samples import LAMP, LONGER_LAMP, environment, fail, succeed

GENERATE = ["generate", "lamp.yaml", "-o", "out"]


@pytest.fixture
def edited(lamp):
    lamp.write("lamp.yaml", LONGER_LAMP)
    return lamp


def test_a_mistake_in_one_file_writes_none(edited):
    edited.write("one.yaml", LAMP.replace("to: lit", "to: lot"))
    edited.write("two.yaml", LAMP.replace("when: pressed", "when: presed"))
    errors = fail(edited, *GENERATE, "one.yaml", "two.yaml")
    assert "one.yaml:3:" in errors and "two.yaml:3:" in errors


def test_werror_writes_nothing(edited):
    edited.write("lamp.yaml", LONGER_LAMP + "constants: {idle: 1}\n")
    assert "[unused]" in fail(edited, *GENERATE, "--werror")
    assert edited.run(*GENERATE).returncode == 0


def test_a_disk_that_fills_after_the_first_files(edited):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10000, 10000))

    errors = fail(edited, *GENERATE, "--runtime", preexec_fn=limit)
    assert "cannot write `out/etho" in errors and "File too large" in errors


def test_a_failure_of_the_last_write_puts_the_others_back(edited):
    before = {path: path.read_bytes() for path in (edited.folder / "out").iterdir()}
    result = edited.run(*GENERATE, "--runtime", "--depfile", "/dev/full")
    assert result.returncode == 1 and "No space left" in result.stderr
    assert {path: path.read_bytes() for path in (edited.folder / "out").iterdir()} == before


def test_printing_to_a_full_disk(lamp):
    with open("/dev/full", "w") as full:
        result = subprocess.run([lamp.path, "stubs", "lamp.yaml"], cwd=lamp.folder, stdout=full,
                                stderr=subprocess.PIPE, text=True)
    assert result.returncode == 1 and "No space left" in result.stderr


def test_a_read_only_folder(edited):
    """Root may write anywhere, so it runs as nobody, in a folder that nobody can reach."""
    with tempfile.TemporaryDirectory() as name:
        edited.folder = Path(shutil.copytree(edited.folder, name, dirs_exist_ok=True))
        edited.path = shutil.copy(edited.path, name)
        edited.folder.chmod(0o755)
        (edited.folder / "out").chmod(0o555)
        errors = fail(edited, *GENERATE, user=65534 if os.getuid() == 0 else None)
    assert "cannot write `out/lamp.h`: Permission denied" in errors


def test_a_folder_or_a_file_in_the_way(edited):
    (edited.folder / "out/etho.c").mkdir()
    assert "`out/etho.c`: Is a directory" in fail(edited, *GENERATE, "--runtime")
    assert "Not a directory" in fail(edited, "generate", "lamp.yaml", "-o", "lamp.yaml")


def test_a_missing_python(edited):
    absent = environment(ETHO_PYTHON="no-such-python")
    errors = fail(edited, *GENERATE, env=absent)
    assert "`no-such-python`" in errors and "python3-jinja2" in errors
    succeed(edited, "check", "lamp.yaml", env=absent)


def test_no_python_has_jinja2(edited):
    edited.write("hidden/jinja2.py", "raise ImportError('No module named jinja2')\n")
    hidden = environment(PYTHONPATH="hidden", PYTHONDONTWRITEBYTECODE=1, PATH="/usr/bin")
    errors = fail(edited, *GENERATE, env={**hidden, "ETHO_PYTHON": ""})
    assert "found no Python with Jinja2" in errors and "pip install jinja2" in errors
    errors = fail(edited, *GENERATE, env={**hidden, "ETHO_PYTHON": sys.executable})
    assert "No module named jinja2" in errors
    edited.write("hidden/jinja2.py", "")
    errors = fail(edited, *GENERATE, env={**hidden, "ETHO_PYTHON": sys.executable})
    assert "older than Jinja2 3.0" in errors


@pytest.mark.parametrize("template, place, reason", [
    ("fine\n{{ misspelt }}\n", "t/agent.c.j2:2:", "'misspelt' is undefined"),
    ("\n\n{% for %}\n", "t/agent.c.j2:3:", "Expected an expression"),
    ("{{ 1 // 0 }}", "t/agent.c.j2:1:", "ZeroDivisionError"),
    ("\n{% include 'absent.j2' %}", "t/agent.c.j2:2:", "no template `absent.j2`"),
    ("{% include 'c/agent.c.j2' %}", "t/agent.c.j2:1:", "RecursionError"),
    (b"caf\xe9", "etho:", "cannot read `t/agent.c.j2`"),
    ("a\0b", "etho:", "zero byte"),
])
def test_a_failing_template(edited, template, place, reason):
    edited.write("t/agent.c.j2", template)
    errors = fail(edited, *GENERATE, "--templates", "t")
    assert errors.startswith(place) and reason in errors and "Traceback" not in errors


def test_templates_that_would_be_ignored(edited):
    assert "no folder of templates `t`" in fail(edited, *GENERATE, "--templates", "t")
    edited.write("t/agent.c.jinja", "")
    assert "c/agent.c.j2" in fail(edited, *GENERATE, "--templates", "t")
