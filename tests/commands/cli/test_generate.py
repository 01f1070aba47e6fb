"""What `etho generate` writes, and what it leaves alone."""

import re
import shutil
import subprocess
import sys

import pytest

from support.samples import (LAMP, LONGER_LAMP, environment, fail, shell, snapshot, succeed,
                             unsealed)

GENERATE = ["generate", "lamp.yaml", "-o", "out"]


def test_an_unchanged_file_is_not_rewritten(lamp):
    before = snapshot(lamp.folder / "out")
    lamp.write("lamp.yaml", "# A comment.\n" + LAMP)
    succeed(lamp, *GENERATE)
    assert snapshot(lamp.folder / "out") == before
    lamp.write("lamp.yaml", LAMP.replace("to: lit", "to: lit, do: shine"))
    succeed(lamp, *GENERATE)
    after = snapshot(lamp.folder / "out")
    assert after["lamp.c"][0] != before["lamp.c"][0] and set(after) == {"lamp.h", "lamp.c"}


def test_check_fails_on_stale_and_missing_files_and_writes_nothing(lamp):
    succeed(lamp, *GENERATE, "--check")
    assert "`out/etho.h` is missing" in fail(lamp, *GENERATE, "--check", "--runtime")
    assert "`out/lamp.c` is stale" in fail(lamp, *GENERATE, "--check", "--clock=60hz")
    lamp.write("lamp.yaml", LONGER_LAMP)
    assert "`out/lamp.h` is stale" in fail(lamp, *GENERATE, "--check", "--depfile=d")


def test_a_checkout_with_crlf_is_not_stale(lamp):
    for path in (lamp.folder / "out").iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    succeed(lamp, *GENERATE, "--check")


def test_the_executable_alone_writes_a_whole_build(lamp):
    lamp.path = shutil.copy(lamp.path, lamp.folder / "moved")
    succeed(lamp, *GENERATE, "--runtime")
    lamp.write("hooks.c", succeed(lamp, "stubs", "lamp.yaml") + "int main(void) { return 0; }\n")
    result = shell(lamp, "cc -Wall -Werror -Iout out/*.c hooks.c -o game && ./game")
    assert result.returncode == 0, result.stderr


def test_another_runtime_fails_to_compile_with_a_message(lamp):
    succeed(lamp, "generate", "--runtime", "-o", "out")
    header = (lamp.folder / "out/etho.h").read_text()
    lamp.write("out/etho.h", re.sub(r"(define ETHO_FORMAT) \d+", r"\1 999", header))
    result = shell(lamp, "cc -c out/lamp.c")
    assert result.returncode != 0 and "does not match etho.h" in result.stderr


def test_many_files_start_python_once(etho):
    etho.write("python", f'#!/bin/sh\necho >>starts\nexec {sys.executable} "$@"\n')
    (etho.folder / "python").chmod(0o755)
    for name in "abc":
        etho.write(f"{name}.yaml", LAMP)
    succeed(etho, "generate", "a.yaml", "b.yaml", "c.yaml", env=environment(ETHO_PYTHON="./python"))
    assert (etho.folder / "starts").read_text() == "\n"
    assert len(list(etho.folder.glob("?.[ch]"))) == 6


@pytest.mark.parametrize("other", ["lamp", "LAMP"])
def test_two_definitions_with_one_name_are_refused(lamp, other):
    lamp.write("other.yaml", f"agent: {other}\n{LONGER_LAMP}")
    errors = fail(lamp, *GENERATE, "other.yaml")
    assert "other.yaml:1:" in errors and "lamp.yaml" in errors and "[c-name-clash]" in errors


def test_the_games_own_file_is_not_replaced(lamp):
    lamp.write("lamp.c", "int brightness;\n")
    assert "is not known to be etho's own" in fail(lamp, "generate", "lamp.yaml")


def test_a_link_stays_a_link(lamp):
    (lamp.folder / "out/lamp.c").rename(lamp.folder / "real.c")
    (lamp.folder / "out/lamp.c").symlink_to("../real.c")
    lamp.write("lamp.yaml", LONGER_LAMP)
    succeed(lamp, *GENERATE)
    assert (lamp.folder / "out/lamp.c").is_symlink()
    assert "glow" in (lamp.folder / "real.c").read_text()


def test_parallel_runs_share_a_folder(etho):
    for index in range(6):
        etho.write(f"a{index}.yaml", LAMP)
    runs = [subprocess.Popen([etho.path, "generate", f"a{index}.yaml", "--runtime", "-o", "x/y/z"],
                             cwd=etho.folder) for index in list(range(6)) * 2]
    assert [run.wait() for run in runs] == [0] * 12
    succeed(etho, "generate", *(f"a{i}.yaml" for i in range(6)), "--runtime", "-ox/y/z", "--check")
    assert not list(etho.folder.rglob("*.tmp"))


@pytest.mark.parametrize("settings", [
    {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    {"LC_ALL": "C.UTF-8", "PYTHONIOENCODING": "utf-16"},
])
def test_paths_and_locales_change_no_byte(etho, settings):
    text = "agent: lamp\ndoc: Café 巡逻\n" + LAMP
    template = '{% extends "etho/c/agent.h.j2" %}{# é #}'
    etho.write("lamp.yaml", text)
    etho.write("mes données/é 巡.yaml", text)
    etho.write("mes modèles/agent.h.j2", template)
    succeed(etho, "generate", "lamp.yaml", "-o", "résultat final")
    succeed(etho, "generate", "mes données/é 巡.yaml", "-o", "résultat final", "--check",
            "--templates", "mes modèles", env=environment(**settings))


def test_the_depfile_lists_includes_and_templates(etho):
    etho.write("my lamp.yaml", "agent: lamp\ninclude: [$#.yaml]\n" + LAMP.replace("1s", "stay"))
    etho.write("lib/$#.yaml", "constants: {stay: 1s}\n")
    etho.write("t/c/agent.h.j2", "{% include 'banner' %}")
    etho.write("t/banner", "/* ours */")
    succeed(etho, "generate", "my lamp.yaml", "-Ilib", "--templates=t", "-o", "o", "--depfile=d")
    inputs = ["my\\ lamp.yaml", "lib/$$\\#.yaml", "t/c/agent.h.j2", "t/banner", "t"]
    assert (etho.folder / "d").read_text() == (
        " \\\n  ".join(["o/lamp.h o/lamp.c:", *inputs]) + "\n"
        + "".join(f"{name}:\n" for name in inputs))
    assert unsealed(etho.folder / "o/lamp.h") == "/* ours */"


def test_make_reads_a_depfile_with_a_colon_in_a_path(etho):
    etho.write("co:lon/lamp.yaml", LAMP)
    succeed(etho, "generate", "co:lon/lamp.yaml", "-o", "co:lon", "--depfile=d")
    rules = shell(etho, "make -qpf d").stdout
    assert "co:lon/lamp.c: co:lon/lamp.yaml" in rules


def test_list_and_expect_follow_the_agents_name(lamp):
    lamp.write("lamp.yaml", "agent: torch\n" + LAMP)
    listed = succeed(lamp, *GENERATE, "--list", env=environment(ETHO_PYTHON="absent"))
    assert listed == "out/torch.h\nout/torch.c\n" and not (lamp.folder / "out/torch.h").exists()
    assert "expects `lamp.c`" in fail(lamp, *GENERATE, "--expect", "out/lamp.c")
    succeed(lamp, *GENERATE, "--expect", "out/torch.c")


def test_line_directives_return_to_the_right_line(lamp):
    succeed(lamp, *GENERATE, "--line-directives")
    lines = (lamp.folder / "out/lamp.c").read_text().split("\n")
    returns = [(number, line) for number, line in enumerate(lines, 1) if line.endswith('"lamp.c"')]
    assert returns and all(line == f'#line {number + 1} "lamp.c"' for number, line in returns)
    assert not any("ETHO_GENERATED" in line for line in lines)


def test_a_module_in_the_working_folder_is_not_run(lamp):
    lamp.write("json.py", "raise SystemExit(7)\n")
    succeed(lamp, *GENERATE)
