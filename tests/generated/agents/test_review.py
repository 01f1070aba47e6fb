"""What docs/review.md promises to those who read the generated C."""

import difflib
import re
import subprocess

import pytest

from reference.maker.files import make_definition
from support.pages import page
from support.toolchain import IS_LONG, ROOT, STRICT, etho_path, run, shipped_definitions

TRANSITIONS = ["{when: x, to: b}", "{when: n > 3, to: c}", "{cooldown: 2s, when: y, do: wag}",
               "{after: 1s, to: d}"]
BODIES = {
    "leaf": "enter: bark",
    "with an update": "update: sniff",
    "machine": "states: {p: {transitions: [{when: y, to: q}]},"
               " q: {transitions: [{when: x, to: p}]}}",
}


def generate(folder, *arguments):
    run(etho_path(), "generate", *arguments, "-o", folder)


@pytest.mark.not_quick
@pytest.mark.parametrize("options", [["--standalone", "--no-trace"], ["--runtime"]])
def test_stricter_warnings_find_nothing(tmp_path, options):
    paths = [make_definition(tmp_path, seed) for seed in range(3000, 3010)]
    for path in paths + (shipped_definitions() if IS_LONG else []):
        generate(tmp_path, path, *options)
        for compiler in (["clang", "-Wextra-semi-stmt"], ["gcc"]):
            run(*compiler, *STRICT, "-Wswitch-enum", "-fsyntax-only", tmp_path / f"{path.stem}.c")


def logic_of(folder, body, transitions, optimize):
    back = "{transitions: [{when: y, to: a}]}"
    (folder / "a.yaml").write_text(
        f"optimize: {optimize}\nblackboard: {{x: bool, y: bool, z: bool, n: uint8}}\nstates:\n"
        f"  a: {{{body}, transitions: [{', '.join(transitions)}]}}\n"
        f"  b: {back}\n  c: {back}\n  d: {back}\n")
    generate(folder, folder / "a.yaml", "--tables", "never")
    text = (folder / "a.c").read_text()
    return text[text.index("---- Entering"):text.index("---- Interface")].splitlines()


@pytest.mark.parametrize("optimize", ["speed", "size"])
@pytest.mark.parametrize("body", BODIES)
def test_a_new_reaction_indents_and_renames_nothing(tmp_path, body, optimize):
    before = logic_of(tmp_path, BODIES[body], TRANSITIONS, optimize)
    for place in range(len(TRANSITIONS) + 1):
        longer = [*TRANSITIONS[:place], "{cooldown: 3s, when: z, do: growl}", *TRANSITIONS[place:]]
        after = logic_of(tmp_path, BODIES[body], longer, optimize)
        lost = [line[2:] for line in difflib.ndiff(before, after) if line.startswith("- ")]
        assert any("growl" in line for line in after)
        assert len(lost) <= 1 and all(line.replace("} else if", "if") in after for line in lost)


def listed_rules(heading):
    table = page("review.md").split(heading)[1].split("\n#")[0]
    return {rule for cell in re.findall(r"^\| ([\d., ]+) \|", table, re.M)
            for rule in cell.split(", ")}


@pytest.mark.skipif(not IS_LONG, reason="needs ETHO_LONG=1")
def test_the_deviations_from_misra_are_those_listed(tmp_path):
    paths = [ROOT / "examples/rover/rover.yaml",
             *(ROOT / f"definitions/{name}.yaml"
               for name in ("enemy", "guard", "stalker", "villager"))]
    generate(tmp_path, *paths, "--runtime")
    found = {True: set(), False: set()}
    for source in tmp_path.glob("*.c"):
        report = subprocess.run(
            ["cppcheck", "--quiet", "--addon=misra", "--std=c99", "-UETHO_TRACE", "-DETHO_DEBUG=0",
             "--template={id} {file}", source.name],
            cwd=tmp_path, capture_output=True, text=True, check=True).stderr
        for rule, file in re.findall(r"^misra-c2012-(\S+) (\S+)", report, re.M):
            found[file.startswith("etho")].add(rule)
    assert found[False] == listed_rules("Deviations in an agent's files")
    assert found[True] == listed_rules("Deviations in the runtime")
