"""Generated C under compilers and on chips that differ from gcc on a PC."""

import re
import subprocess

import pytest

from reference.maker.files import make_definition
from support.toolchain import IS_LONG, STRICT, generate, run, shipped_definitions

SEEDS = range(2000, 2040 if IS_LONG else 2020)


@pytest.fixture(scope="module", ids=str, params=[
    ["--saves"], ["--binding=registered", "--clock=60hz", "--numbers=fixed", "--optimize=size"]])
def sources(request, tmp_path_factory):
    """Of the runtime, the shipped definitions and random ones."""
    folder = tmp_path_factory.mktemp("sources")
    generate(shipped_definitions(), folder, *request.param)
    generate([make_definition(folder, seed, largest=18) for seed in SEEDS], folder)
    return sorted(folder.glob("*.c"))


def assert_silent(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("flags", [[], ["/O2", "/DETHO_TRACE"]], ids=str)
def test_clang_in_msvc_mode_at_w4(sources, flags):
    assert_silent("clang", "--driver-mode=cl", "/W4", "/Zs", *flags,
                  *(path.name for path in sources), cwd=sources[0].parent)


def test_pcc_compiles_it_and_misses_no_built_in(sources):
    folder = sources[0].parent
    for path in sources:
        names = path.read_text() + run("cc", "-E", "-P", path)
        if not re.search(r"\w{64}", names):  # pcc cuts such a name short
            assert_silent("pcc", "-O", "-c", path.name, cwd=folder)
    assert len(list(folder.glob("*.o"))) > len(sources) * 0.8
    needed = run("nm", "-uj", *folder.glob("*.o")).split()
    assert "etho_mix" in needed and not [name for name in needed if "builtin" in name]


def test_a_small_agent_links_for_an_attiny10(tmp_path):
    (tmp_path / "lamp.yaml").write_text("""
        clock: 10hz
        states:
          off: {transitions: [{after: 1s, to: on}]}
          on: {enter: glow, transitions: [{after: 1s, to: off}]}
    """)
    generate([tmp_path / "lamp.yaml"], tmp_path)
    (tmp_path / "main.c").write_text("""#include "lamp.h"
        void lamp_hook_glow(lamp_agent *self) { (void)self; }
        int main(void) {
            static lamp_agent lamp;
            for (lamp_init(&lamp, 0);;) lamp_tick(&lamp);
        }\n""")
    run("avr-gcc", "-mmcu=attiny10", *STRICT, "-Os", "-ffunction-sections", "-fdata-sections",
        "-Wl,--gc-sections", *tmp_path.glob("*.c"), "-o", tmp_path / "lamp.elf")
