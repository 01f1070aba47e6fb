"""`etho size` against what a compiler asserts, a plain link gives and a running chip shows."""

import json
import re
import subprocess

import pytest

from generated.targets.test_chips import BOARDS, Avr, CortexM0
from support.samples import LAMP, environment, fail, succeed
from support.toolchain import ROOT

M0 = "arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb"
AVR = "avr-gcc -mmcu=atmega328p"
COMPILERS = ["gcc", "clang", M0, AVR, "riscv64-unknown-elf-gcc -march=rv32imc -mabi=ilp32"]
ENEMY = (ROOT / "definitions/enemy.yaml").read_text()


def measure(etho, definition, compiler, *options):
    """Also leaves the C and its stubs in the folder."""
    etho.write("enemy.yaml", definition)
    program, _, flags = compiler.partition(" ")
    succeed(etho, "generate", "enemy.yaml", "--runtime", *options)
    etho.write("hooks.c", succeed(etho, "stubs", "enemy.yaml", *options))
    return json.loads(succeed(etho, "size", "enemy.yaml", "--cc", program, "--cflags", flags,
                              "--format=json", *options))


def compile_c(etho, compiler, *arguments):
    subprocess.run([*compiler.split(), "-Os", "-ffreestanding", "-ffunction-sections",
                    "-fdata-sections", "-I.", *arguments], cwd=etho.folder, check=True)


@pytest.mark.parametrize("compiler", COMPILERS)
def test_ram_is_what_the_compiler_lays_out(etho, compiler):
    size = measure(etho, ENEMY, compiler, "--optimize=size", "--clock=60hz", "--numbers=fixed")
    ram, flash = size["ram"], size["flash"]
    claims = [f"sizeof(enemy_agent) == {ram['total']}"] + [
        f"offsetof(enemy_agent, {field['path']}) == {field['offset']}"
        for field in ram["fields"] if not field["bits"]]
    etho.write("claims.c", f'#include "enemy.h"\n_Static_assert({" && ".join(claims)}, "");\n')
    compile_c(etho, compiler, "-c", "claims.c")
    distance = next(field for field in ram["fields"] if field["path"] == "bb.distance")
    assert distance["bytes"] == 4 and "distance" in distance["cause"]
    whole_bytes = sum(field["bytes"] for field in ram["fields"])
    assert whole_bytes + ram["bit_fields"] + ram["padding"] == ram["total"]
    assert all(flash[part] > 0 for part in ("logic", "tables", "runtime"))
    assert sum(flash[part] for part in ("logic", "tables", "runtime", "helpers")) == flash["total"]


@pytest.mark.parametrize("compiler, libraries", [(M0, ["-lgcc"]), (AVR, ["-lm", "-lgcc"])])
def test_flash_is_what_a_plain_link_gives(etho, compiler, libraries):
    flash = measure(etho, ENEMY, compiler)["flash"]
    compile_c(etho, compiler, "-nostdlib", "-Wl,--gc-sections,-e,enemy_tick,-u,enemy_init",
              "enemy.c", "etho.c", "hooks.c", *libraries, "-o", "image")
    sizes, names = (subprocess.check_output([compiler.split("gcc")[0] + tool, "image"],
                                            cwd=etho.folder, text=True) for tool in ("size", "nm"))
    linked = sum(map(int, sizes.split("\n")[1].split()[:2])) - 2 * names.count("enemy_hook_")
    assert abs(linked - flash["total"]) <= 16  # Alignment, and Arm's index for unwinding.
    assert flash["from_libc"] == [] and flash["copied_to_ram"] == 0


@pytest.mark.parametrize("compiler, chip, return_address", [
    ("gcc", None, 8), ("clang", None, 8), (M0, CortexM0, 0), (AVR, Avr, 2)])
def test_the_stack_bound_holds_and_is_close(etho, compiler, chip, return_address):
    bound = measure(etho, ENEMY, compiler)["stack"]["calls"]["enemy_tick"]
    support = ([BOARDS / f"{chip.name}.c", *chip.linking] if chip
               else [BOARDS / "host.c", "-mno-red-zone"])
    compile_c(etho, compiler, "-Wl,--gc-sections", "-I", BOARDS, "-o", "image",
              ROOT / "tests/commands/size/painted.c", "enemy.c", "etho.c", "hooks.c", *support)
    said = subprocess.run([*(chip.emulator if chip else []), "./image"], cwd=etho.folder,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, timeout=120)
    used = int((chip(etho.folder).unwrap(said.stdout) if chip else said.stdout)[:3])
    assert 0.7 * bound <= used <= bound + return_address


@pytest.mark.parametrize("key, culprit", [
    ("ram", "`bb.distance` 4"), ("flash", "tick` "), ("stack", "tick` ")])
def test_a_budget_is_enforced_to_the_byte_and_explained(etho, key, culprit):
    total = measure(etho, ENEMY, M0, "--numbers=fixed")[key]["total"]
    size = ["size", "enemy.yaml", "--cc", M0, "--numbers=fixed"]
    etho.write("enemy.yaml", f"budget: {{{key}: {total}}}\n{ENEMY}")
    assert f"(budget {total})" in succeed(etho, *size)
    etho.write("enemy.yaml", f"budget: {{{key}: {total - 1}}}\n{ENEMY}")
    errors = fail(etho, *size)
    assert re.match(rf"enemy.yaml:1:\d+: error: .* {total} bytes .* 1 over its budget", errors)
    assert culprit in errors and "`optimize: size`" in errors


def test_all_calls_count_when_asked(etho):
    etho.write("lamp.yaml", LAMP)
    few, every = (json.loads(succeed(etho, "size", "lamp.yaml", "--format=json", *more))
                  for more in ([], ["--all-calls"]))
    assert few["flash"]["total"] < every["flash"]["total"]
    assert every["stack"]["total"] == max(every["stack"]["calls"].values())


def test_the_games_own_types_and_functions(etho):
    etho.write("my ai/world.h", "struct pose { char bytes[40]; };\nvoid beep(void);\n")
    etho.write("my ai/a.yaml", 'c_headers: [world.h]\nbinding: registered\ncontext: struct pose\n'
                               'blackboard: {a: {c_type: struct pose}, b: {c_type: struct pose}}\n'
                               'actions: {beep: {extern: beep}}\nupdate: [a = b, beep, wave]\n'
                               'states: {only: }\n')
    report = succeed(etho, "size", "my ai/a.yaml", "--cc", M0)
    assert re.search(r" 40  bb\.a ", report) and "from the C library: memcpy" in report


@pytest.mark.parametrize("options, message", [
    (["--cc", "no-such-cc"], "cannot run `no-such-cc`"),
    (["--cc", "gcc", "--cflags=-mcpu-of-dreams"], "-mcpu-of-dreams"),
    (["--cc", "clang --target=x86_64-apple-darwin"], "not ELF"),
])
def test_a_failing_compiler_leaves_nothing_behind(etho, options, message):
    etho.write("lamp.yaml", LAMP)
    assert message in fail(etho, "size", "lamp.yaml", *options, env=environment(TMPDIR=etho.folder))
    assert [path.name for path in etho.folder.iterdir()] == ["lamp.yaml"]


def test_a_compiler_s_manual_does_not_bury_the_message(etho):
    etho.write("lamp.yaml", LAMP)
    etho.write("wordy", "seq 300 >&2; exit 1")
    said = fail(etho, "size", "lamp.yaml", "--cc", "sh wordy")
    assert "name a GCC or a Clang" in said and "failed:\n1\n" in said and said.count("\n") < 20


def test_scratch_space_that_grows_is_marked(etho):
    for chip in (AVR, M0):
        assert measure(etho, ENEMY, chip)["stack"]["growing"] == ["enemy_tick_all"]
    assert measure(etho, ENEMY, "gcc")["stack"]["growing"] == []


def test_objdump_can_be_named(etho):
    etho.write("lamp.yaml", "states: {only: {}}")
    assert "cannot read what `true` says" in fail(etho, "size", "lamp.yaml",
                                                  env=environment(OBJDUMP="true"))


@pytest.mark.parametrize("options, reason", [
    (["--cc", "m68k-linux-gnu-gcc"], "Arm, AVR"),
    (["--cc", M0, "--cflags=-mlong-calls"], "what calls"),
    (["--cc", AVR, "--all-calls"], "for each agent"),
])
def test_a_stack_without_a_bound_is_unknown(etho, options, reason):
    etho.write("enemy.yaml", ENEMY)
    size = json.loads(succeed(etho, "size", "enemy.yaml", "--format=json", *options))
    assert size["stack"]["total"] is None and reason in size["stack"]["unknown"]
    assert size["ram"]["total"] > 0 and size["flash"]["total"] > 0
    etho.write("enemy.yaml", "budget: {stack: 60000}\n" + ENEMY)
    result = etho.run("size", "enemy.yaml", *options)
    assert result.returncode == 1 and "Stack: unknown" in result.stdout and reason in result.stderr


@pytest.mark.parametrize("compiler", COMPILERS)
def test_what_a_load_calls_through_its_tables_is_counted(etho, compiler):
    """A function that no chain reached would make the stack unknown."""
    stack = measure(etho, ENEMY, compiler, "--saves", "--optimize=size")["stack"]
    assert stack["unknown"] is None and stack["total"] >= stack["calls"]["enemy_load"] > 0
