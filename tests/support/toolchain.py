"""Running etho and the C compilers, for every suite that tests generated C."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
IS_LONG = bool(os.environ.get("ETHO_LONG"))
IS_QUICK = bool(os.environ.get("ETHO_QUICK")) and not IS_LONG
WARNINGS = "-pedantic -Wall -Wextra -Wconversion -Wshadow -Wdouble-promotion -Werror".split()
STRICT = ["-std=c99", *WARNINGS]
SANITIZERS = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]
# Meson has glibc fill new memory with noise. That touches pages which a program never uses, and
# SDCC's simulators read memory that they have not set. This goes before a command to turn it off.
UNPERTURBED = ["env", "-u", "MALLOC_PERTURB_"]


class ToolFailed(Exception):
    pass


def etho_path():
    return Path(os.environ.get("ETHO", ROOT / "build/generator/etho")).resolve()


def run(*command, **options):
    """Returns what it printed."""
    done = subprocess.run([str(word) for word in command], capture_output=True, encoding="utf-8",
                          errors="replace", timeout=1200, **options)
    if done.returncode:
        raise ToolFailed(f"{Path(command[0]).name} ended with {done.returncode}:\n{done.stderr}")
    return done.stdout


def generate(paths, folder, *options):
    run(etho_path(), "generate", *paths, "-o", folder, "--runtime", *options)


def shipped_definitions():
    """Those with a body, as opposed to scenarios and included files."""
    return [path for path in sorted((ROOT / "definitions").glob("*.yaml"))
            if any(line.startswith(("states:", "layers:", "tree:"))
                   for line in path.read_text(encoding="utf-8").splitlines())]
