"""Builds a definition into a small program of the test's own, and runs it."""

import re
import subprocess

from reference.compare import runtime_sources
from support.toolchain import etho_path, generate, run

PRELUDE = """
#include "a.h"
#include <math.h>
#include <stdio.h>
static a_agent agent;
static long long tick;
#define SAYS(name) void a_hook_##name(a_agent *self) { printf(#name "@%lld ", tick); }
"""


def build(folder, definition, source, *options, flags=("cc", "-O1")):
    (folder / "a.yaml").write_text(definition)
    generate([folder / "a.yaml"], folder, *options)
    (folder / "main.c").write_text(PRELUDE + source)
    run(*flags, "-I", folder, folder / "main.c", *folder.glob("a*.c"), *runtime_sources(folder),
        "-lm", "-o", folder / "main")
    return folder / "main"


def output(folder, definition, source, *options, **keys):
    return run(build(folder, definition, source, *options, **keys)).split()


def is_trapped(folder, definition, source):
    return subprocess.run(build(folder, definition, source, flags=["cc"])).returncode < 0


def scenario(folder, definition, steps, *options):
    """Passes if the steps do."""
    (folder / "a.yaml").write_text(definition)
    (folder / "a.test.yaml").write_text("scenarios:\n  it: " + re.sub(r"\s+", " ", steps))
    return run(etho_path(), "test", folder / "a.test.yaml", *options)
