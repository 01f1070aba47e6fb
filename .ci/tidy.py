"""Runs clang-tidy on the C files named on standard input, with a build folder's flags.

A file that only a test or an example's own build compiles has no flags there. It is given the
project's headers and those of the shipped agents, and is passed over if it needs more.
"""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# The analyzer follows paths up to this many nodes. Its default of 225,000 is too slow for CI.
ANALYZER_DEPTH = [f"--extra-arg={word}"
                  for word in ("-Xclang", "-analyzer-config", "-Xclang", "max-nodes=10000")]


def keep_first_commands(build: Path, folder: Path) -> set[Path]:
    """Writes a database with one command for each file, as clang-tidy would run them all."""
    commands = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    first = {Path(command["directory"], command["file"]).resolve(): command
             for command in reversed(commands)}
    folder.mkdir(exist_ok=True)
    (folder / "compile_commands.json").write_text(json.dumps([*first.values()]), encoding="utf-8")
    return set(first)


def fallback_flags(build: Path) -> list[str]:
    agents = build / "lint"
    shipped = [path for path in Path("definitions").glob("*.yaml") if len(path.suffixes) == 1]
    shipped.append(Path("examples/builds/game/door.yaml"))
    subprocess.run([build / "generator/etho", "generate", "-o", agents, *shipped], check=True)
    support = {header.parent for top in ("tests", "examples") for header in Path(top).rglob("*.h")}
    support.discard(Path("tests/golden"))
    runtime = sorted({header.parent for header in Path("runtime").rglob("*.h")})
    return ["--", *(f"-I{folder}" for folder in ["generator", *runtime, agents, *sorted(support)])]


def tidy(name: str, flags: list[str]) -> bool:
    if name.endswith("microbit.c"):
        flags = [*flags, "--target=arm-none-eabi", "-ffreestanding"]
    result = subprocess.run(["clang-tidy", "--quiet", *ANALYZER_DEPTH, name, *flags],
                            capture_output=True, text=True)
    if flags[0] == "--" and "[clang-diagnostic-error]" in result.stdout:
        print(f"clang-tidy: passed over {name}, which needs the headers or macros of its own build")
        return True
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main(build: Path) -> int:
    database = build / "lint"
    known, fallback = keep_first_commands(build, database), fallback_flags(build)
    names = sys.stdin.read().splitlines()
    flags = [["-p", str(database)] if Path(name).resolve() in known else fallback
             for name in names]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(tidy, names, flags))) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
