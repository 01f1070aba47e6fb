"""Line coverage of generator/ and runtime/: line_coverage.py BUILD [--report]

BUILD is set up with -Db_coverage=true. The tests are run, unless --report asks only for the count.
Most of the runtime runs in agents that the tests compile in temporary folders, so a wrapper around
the compiler counts there too, and a line of the runtime is covered if any copy of it ran.
"""

import functools
import json
import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from support.toolchain import ROOT, run

# The others look at the size or the symbols of what they compile, which counting would change.
RUN_AGENTS = ["saves", "tracing", "reference"]
# Objects built with NDEBUG are compared byte for byte. Clang links some that GCC has compiled.
COUNTING = """case "$*" in *-DNDEBUG*) exec {gcc} "$@" ;; esac
exec {gcc} "$@" --coverage -dumpdir "$(mktemp -d -p {folder})/"
"""
LINKING = 'exec {clang} "$@" -Qunused-arguments -Wl,{library}\n'


def write_wrappers(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    places = {"gcc": shutil.which("gcc"), "clang": shutil.which("clang"), "folder": folder,
              "library": run("gcc", "-print-file-name=libgcov.a").strip()}
    for name, script in {"gcc": COUNTING, "cc": COUNTING, "clang": LINKING}.items():
        (folder / name).write_text("#!/bin/sh\n" + script.format(**places))
        (folder / name).chmod(0o755)


def run_tests(build):
    folder = build / "agents"
    write_wrappers(folder)
    for earlier in build.rglob("*.gcda"):
        earlier.unlink()
    test = ["meson", "test", "-C", build]
    names = run(*test, "--list").splitlines()
    others = {name.split(" / ")[1] for name in names if " / " in name} - set(RUN_AGENTS)
    counting = {**os.environ, "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    return (subprocess.run([*test, *sorted(others)]).returncode
            | subprocess.run([*test, "--no-rebuild", *RUN_AGENTS], env=counting).returncode)


def own_path(folder, name):
    """The project's file that a compiled one is, or is a copy of."""
    path = Path(folder, name).resolve()
    for original in (ROOT / "runtime").rglob(path.name):
        return original.relative_to(ROOT)
    is_own = ROOT / "generator" in path.parents and path.exists()
    return path.relative_to(ROOT) if is_own else None


@functools.cache
def joined_lines(path):
    """Where each line comes from, in the copy that etho writes with the `.inc` files joined."""
    origins = []
    for number, line in enumerate((ROOT / path).read_text(encoding="utf-8").split("\n")[:-1], 1):
        part = re.fullmatch(r'#include "(.*\.inc)"', line)
        origins += joined_lines(path.parent / part[1]) if part else [(path, number)]
    return origins


def count(build):
    """For each file and line, whether it ran."""
    lines = defaultdict(lambda: defaultdict(bool))
    reports = subprocess.run(["gcov", "--json-format", "--stdout", *build.rglob("*.gcno")],
                             capture_output=True, text=True).stdout
    for report in map(json.loads, reports.splitlines()):
        for file in report["files"]:
            path = own_path(report["current_working_directory"], file["file"])
            copy = Path(report["current_working_directory"], file["file"]).resolve()
            is_joined = path and path.suffix == ".c" and copy != ROOT / path
            for line in file["lines"] if path else []:
                number = line["line_number"]
                origin, number = joined_lines(path)[number - 1] if is_joined else (path, number)
                lines[origin][number] |= line["count"] > 0
    return lines


def main(build, *options):
    status = 0 if "--report" in options else run_tests(Path(build).resolve())
    lines = count(Path(build).resolve())
    for path, ran in sorted(lines.items()):
        if not all(ran.values()):
            print(f"{path}:", *sorted(number for number in ran if not ran[number]))
    for top in ("generator", "runtime"):
        ran = [ran for path in lines if path.parts[0] == top for ran in lines[path].values()]
        print(f"{top}: {sum(ran)} of {len(ran)} lines ran, {sum(ran) / len(ran):.1%}")
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
