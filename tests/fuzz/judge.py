"""The rule: whatever `etho check` accepts generates C that compiles without a warning."""

import re
import subprocess
import tempfile
from pathlib import Path

from support.toolchain import ROOT, STRICT, WARNINGS, ToolFailed, etho_path, generate, run

LIBRARIES = ["-I", str(ROOT / "definitions")]


def is_accepted(path):
    status = subprocess.run([etho_path(), "check", path, *LIBRARIES], capture_output=True,
                            timeout=60).returncode
    if status not in (0, 1):
        raise ToolFailed(f"etho check ended with {status}")
    return status == 0


def compile_agent(folder):
    """False if it needs the game's headers, about which etho can promise nothing. Nor can it know
    the types of an `extern` that is one of the compiler's built-in functions."""
    [header] = [path for path in folder.glob("*.h")
                if not [*ROOT.glob("runtime/**/" + path.name)]]
    if re.search(r'^#include (?!"etho)', header.read_text(encoding="utf-8"), re.M):
        return False
    source = header.with_suffix(".c")
    run("gcc", *STRICT, "-fno-builtin", "-O1", "-c", source, "-o", folder / "agent.o")
    run("clang", *STRICT, "-fno-builtin", "-DETHO_TRACE", "-fsyntax-only", source,
        *folder.glob(f"{source.stem}_save.c"))
    run("g++", *WARNINGS, "-fno-builtin", "-fsyntax-only", "-xc++", "-",
        input=f'#include "{header}"\n')
    return True


def judge(path):
    """Gives "refused", "passed over" or "compiled", or raises ToolFailed."""
    if not is_accepted(path):
        return "refused"
    with tempfile.TemporaryDirectory() as folder:
        generate([path], folder, *LIBRARIES)
        return "compiled" if compile_agent(Path(folder)) else "passed over"
