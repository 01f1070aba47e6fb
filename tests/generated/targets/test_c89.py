"""Under `--dialect c89`, the old machines write the log that the host writes under C99."""

import functools
import itertools
import os
import re
import subprocess
from pathlib import Path

import pytest

from reference.interpreter.definition import Definition
from reference.maker.files import make_definition
from support.toolchain import (IS_LONG, ROOT, WARNINGS, ToolFailed, etho_path, run,
                               shipped_definitions)

from .old_machines import BOARDS, SDCC, Program
from .plain_game import PlainGame
from .sdcc_faults import faults_in

SHIPPED = {path.stem: path for path in [
    *shipped_definitions(),
    *(path for path in sorted(ROOT.glob("definitions/squad/*.yaml"))
      if path.stem not in ("troop", "sniper.test")),
    Path(__file__).with_name("old_compilers.yaml")]}
# The second range has records, arrays and events.
SEEDS = [f"seed{seed}" for seed in [*range(2000, 2030 if IS_LONG else 2012),
                                    *(range(2032, 2073, 5) if IS_LONG else [2022])]]
SMALLEST = {"clock": "60hz", "optimize": "size"}


class Agent(Program):
    """A shipped or a random definition, which a game plays at random."""

    def __init__(self, folder, name, options):
        path = SHIPPED.get(name) or within_c89(make_definition(folder, int(name[4:]), largest=18))
        definition = Definition(path, numbers="fixed", **options)
        super().__init__(
            folder, path, definition.agent, options,
            lambda is_c89: PlainGame(definition, is_c89).text(250000 if name in SHIPPED else 10000))
        assert self.expected.count("tick ") >= 60

    def in_c89(self):
        try:
            return super().in_c89()
        except ToolFailed as error:
            errors = re.findall(r"error\b.*", str(error))
            if self.path.stem in SHIPPED or not all(
                    re.search(r"\[dialect]|cc65 would cut", each) for each in errors):
                raise
            assert re.search(r"\.yaml:\d+:\d+", str(error))
            pytest.skip("C89 cannot hold it, and etho has said where")

    def log_under_sdcc(self, machine, *flags):
        """SDCC's default effort is slow. With less, its code is larger and now and then wrong."""
        log = super().log_under_sdcc(machine, "--max-allocs-per-node", "100", *flags)
        log = log if log == self.expected else super().log_under_sdcc(machine, *flags)
        if log is None and self.path.stem not in SHIPPED:
            pytest.skip("this random agent and its game outgrow the simulator")
        return log


def within_c89(path):
    for each in [*path.parent.glob("*.yaml"), *path.parent.glob("*.h")]:
        text = re.sub(r"(?m)^(saves|crowd): \w+$", "", each.read_text(encoding="utf-8"))
        each.write_text(text.replace("int64", "int32"), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def agents(tmp_path_factory):
    @functools.cache
    def agent(name, is_smallest=False):
        return Agent(tmp_path_factory.mktemp(name), name, SMALLEST if is_smallest else {})
    return agent


@pytest.mark.parametrize("machine", ["gcc", "6502"])
@pytest.mark.parametrize("name", [*SHIPPED] + SEEDS)
def test_it_writes_the_same_log(agents, name, machine):
    assert agents(name).log(machine).split("\n") == agents(name).expected.split("\n")


def sdcc_cases():
    """SDCC is slow, so each definition meets one machine, unless ETHO_EVERY_MACHINE is set."""
    if os.environ.get("ETHO_EVERY_MACHINE"):
        return [(name, machine) for name in [*SHIPPED] + SEEDS for machine in SDCC]
    names = [name for name in SHIPPED if name not in ("stalker", "heavy", "trooper")]
    return [*zip(names, itertools.cycle(SDCC)),
            ("stalker", "8051"),  # It has the deepest stack.
            ("seed2009", "stm8"),  # It has `x - x`.
            ("seed2002", "stm8"),  # It follows `next.next`.
            ("seed2005", "gameboy")]


@pytest.mark.parametrize("name, machine", sdcc_cases())
def test_so_it_does_with_sdcc(agents, name, machine):
    agent = agents(name, True)
    assert agent.log(machine).split("\n") == agent.expected.split("\n")


def test_the_runtime_has_files_of_its_own_too(agents):
    agent = agents("enemy")
    agent.generate("apart", "--dialect=c89", "--runtime")
    sources = ["apart/enemy.c", "apart/etho.c"]
    agent.run("gcc", "-std=c89", *WARNINGS, "-O1", "-S", *sources)
    agent.run("sdcc", *SDCC["8051"][0].split(), "--i-code-in-asm", "-S", sources[1])
    assert faults_in((agent.folder / "etho.asm").read_text(), "8051") == []
    agent.run("sdcc", "-mstm8", "--max-allocs-per-node", "100", "-S", sources[1])
    agent.run("cl65", "-t", "sim6502", "-c", "-o", "board.o", BOARDS / "host.c")
    agent.run("cl65", "-t", "sim6502", "-I", "apart", *agent.includes, "-o", "image",
              "game.c", *sources, "board.o")
    assert agent.run("sim65", "image") == agent.expected


@pytest.mark.parametrize("text, place, words", [
    ("numbers: float\nstates: {a: {}}\n", "1:10", "no floats"),
    ("crowd: true\nstates: {a: {}}\n", "1:8", "no scheduler"),
    ("types: {v: {as: uint64}}\nblackboard: {x: v}\ntree: {when: x, do: go}\n", "1:9", "64 bits"),
    ("states: {%s: {states: {a: {transitions: [{after: 1s, to: b}]}, b: {}}}}\n" % ("x" * 60),
     "1:", "cc65 would cut"),
    ("saves: true\nstates: {a: {}}\n", "1:8", "no saves"),
    ("blackboard: {t: duration}\nstates: {a: {update: t += dt}}\n", "2:22", "71min"),
])
def test_what_it_cannot_hold_has_a_place(tmp_path, text, place, words):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(ToolFailed, match=f"(?s)(?=.*a.yaml:{place})(?=.*{words})"):
        run(etho_path(), "generate", "a.yaml", "--dialect", "c89", cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["a.yaml"]


@pytest.mark.parametrize("option", ["--live", "--bindings=csharp"])
def test_an_option_that_it_lacks_is_named(etho, option):
    etho.write("a.yaml", "states: {a: {}}\n")
    message = etho.run("generate", "a.yaml", "--dialect=c89", option).stderr
    assert "--live and --bindings do not go with" in message and "saves" not in message


@pytest.mark.parametrize("name", SHIPPED)
def test_cc65_has_no_warning(agents, name):
    agent = agents(name)
    done = subprocess.run(["cl65", "-t", "nes", "-O", *agent.includes, "-c", agent.in_c89()],
                          cwd=agent.folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_variable_may_be_a_word_of_these_compilers(etho):
    etho.write("a.yaml", "blackboard: {cdecl: bool, fastcall: bool, near: bool, SDCC: bool}\n"
                         "tree: {when: cdecl or fastcall or near or SDCC, do: go}\n")
    etho.output("generate", "a.yaml", "--dialect=c89", "--standalone")
    assert "bool fastcall_;" in (etho.folder / "a.h").read_text()
    run("cl65", "-t", "nes", "-c", "a.c", cwd=etho.folder)
    run("sdcc", *SDCC["8051"][0].split(), "-S", "a.c", cwd=etho.folder)


def test_the_manual_s_commands_and_prototypes_are_right(etho):
    commands, definition, prototypes = re.findall(
        r"^```\w+\n(.*?)^```", (ROOT / "docs/c89.md").read_text(), re.M | re.S)
    etho.write("ghost.yaml", definition)
    run("sh", "-ec", f'etho() {{ "{etho_path()}" "$@"; }}\n{commands}', cwd=etho.folder)
    assert all(line in (etho.folder / "ghost.h").read_text() for line in prototypes.splitlines())
    for binding in ("linked", "registered"):
        options = ["ghost.yaml", "--dialect=c89", f"--binding={binding}"]
        etho.output("generate", *options, "--standalone")
        etho.write("hooks.c", etho.output("stubs", *options))
        run("gcc", "-std=c89", *WARNINGS, "-fsyntax-only", "hooks.c", cwd=etho.folder)
        run("cl65", "-t", "nes", "-c", "hooks.c", cwd=etho.folder)
