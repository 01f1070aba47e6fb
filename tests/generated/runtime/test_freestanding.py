"""The runtime needs nothing but a C99 compiler, on a PC and on small chips."""
import re
import subprocess
from pathlib import Path

import pytest

from support.toolchain import ROOT, WARNINGS

HERE = Path(__file__).resolve().parent
RUNTIME = ROOT / "runtime"
SOURCES = [RUNTIME / "etho.c", *sorted(RUNTIME.glob("saves/*.c"))]
M0 = "arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb"
AVR = "avr-gcc -mmcu=atmega328p"


def run(*command, text=None):
    result = subprocess.run(command, input=text, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
    return result.stdout + result.stderr


def symbols(path):
    return [line.split()[-2:] for line in run("nm", path).splitlines()]


@pytest.mark.parametrize("level", ["-O0", "-O2", "-Os"])
@pytest.mark.parametrize("compiler", ["gcc", "clang", M0, AVR])
def test_no_warning_no_libc_and_no_writable_data(compiler, level, tmp_path):
    output = tmp_path / "etho.o"
    whole = "".join(f'#include "{path}"\n' for path in SOURCES)
    run(*compiler.split(), "-std=c99", *WARNINGS, level, f"-I{RUNTIME}", "-c", "-xc", "-",
        "-o", output, text=whole)
    for kind, name in symbols(output):
        is_compilers_helper = kind == "U" and name.startswith("__") and "mem" not in name
        assert kind in "TtRra" or is_compilers_helper, name


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_the_header_is_also_cpp(compiler):
    run(compiler, "-std=c++11", *WARNINGS, "-fsyntax-only", "-xc++", f"-I{RUNTIME}", "-",
        text='#include "etho.h"\n#include "saves/etho_save.h"\n')


@pytest.mark.parametrize("compiler", [M0, AVR])
def test_fixed_point_needs_no_float_and_no_long_division(compiler, tmp_path):
    header = (RUNTIME / "etho.h").read_text() + (RUNTIME / "etho_internal.h").read_text()
    declarations = re.findall(r"^(?!static|float)\w+ (etho_\w+)(\(.*)", header, re.M)
    kept = [name for name, rest in declarations if "float" not in rest]
    assert "etho_odds_per" in kept and "etho_fixed_cubic_curve" in kept
    run(*compiler.split(), "-Os", "-ffunction-sections", "-nostdlib", RUNTIME / "etho.c", "-lgcc",
        "-Wl,--gc-sections,-e,etho_mix", *[f"-u{name}" for name in kept], "-o", tmp_path / "a.elf")
    linked = [name for kind, name in symbols(tmp_path / "a.elf") if kind != "U"]
    assert not [name for name in linked if re.match(r"__(.*[sd]f|aeabi_[fd]|.*div.*(di|64))", name)]


CHECKSUM = [f"-I{RUNTIME}", HERE / "checksum.c", RUNTIME / "etho.c", "-std=c99"]


@pytest.fixture(scope="module")
def checksum(tmp_path_factory):
    host = tmp_path_factory.mktemp("checksum") / "host"
    run("gcc", *CHECKSUM, "-o", host)
    return run(host).strip()


@pytest.mark.not_quick
@pytest.mark.parametrize("flags", [
    "-Os", "-O0 -mcall-prologues", "-O2 -flto", "-Os -U__AVR_HAVE_MUL__"])
def test_a_chip_with_16_bit_int_gives_the_same_bits(checksum, flags, tmp_path):
    """The assembly must suit any options. The last ones take the C of a chip that has no `mul`."""
    run("avr-gcc", "-mmcu=atmega1284p", *flags.split(), "-ffunction-sections", "-Wl,--gc-sections",
        *CHECKSUM, "-o", tmp_path / "avr.elf")
    assert checksum.startswith("checksum")
    assert checksum in run("simavr", "-m", "atmega1284p", "-f", "16000000", tmp_path / "avr.elf")


@pytest.mark.parametrize("flags, traps", [
    ("-O0", True), ("-O2", False), ("-O0 -DNDEBUG", False), ("-O2 -DETHO_DEBUG=1", True),
    ("-O0 -DETHO_ASSERT(condition)=(void)0", False),
])
def test_assertions_trap_only_in_a_debug_build(flags, traps, tmp_path):
    program = '#include "etho.c"\nint main(void) { ETHO_ASSERT(1); ETHO_ASSERT(0); return 0; }'
    run("gcc", *flags.split(), f"-I{RUNTIME}", "-xc", "-", "-o", tmp_path / "main", text=program)
    assert (subprocess.run([tmp_path / "main"], cwd=tmp_path).returncode != 0) == traps
