"""How much memory a run of etho takes."""

import subprocess
import sys

import pytest

from support.toolchain import UNPERTURBED

# A child's peak starts at its parent's size, so the parent is a small process of its own.
MEASURE = """import resource, subprocess, sys
done = subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL)
assert done.returncode == int(sys.argv[1])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)"""


def peak_memory(etho, *arguments, status=0):
    """In bytes, of etho or of the largest program that it ran."""
    with open(etho.path, "rb") as program:
        if b"__asan_init" in program.read():
            pytest.skip("AddressSanitizer holds on to freed memory")
    command = [*UNPERTURBED, sys.executable, "-c", MEASURE, str(status), etho.path, *arguments]
    return int(subprocess.check_output(command, cwd=etho.folder))
