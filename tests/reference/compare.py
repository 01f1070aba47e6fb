"""Builds definitions into games, plays them, and has the interpreter judge the logs.

Many definitions share one run of etho and one link, since those cost more than a small agent.
"""

import functools
import os
import random
import re
import subprocess
import tempfile
from collections import Counter, namedtuple
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from support.toolchain import SANITIZERS, STRICT, ToolFailed, generate, run

from .game.driver import Driver, driver_list
from .interpreter.definition import Definition
from .judge import Difference, judge
from .maker.files import make_definition

GAME = Path(__file__).parent / "game"
BATCH = 30

# gcc's optimiser finds more to warn of. Without one, the checks of ETHO_DEBUG are on.
BUILDS = {"gcc": ["gcc", "-O1", *SANITIZERS], "clang": ["clang", "-O0", *SANITIZERS]}
QUICK_BUILD = {"gcc": ["gcc"]}

Play = namedtuple("Play", "seed agents turns step calm")  # as in game.h
Failure = namedtuple("Failure", "stage build text")


@dataclass
class Case:
    path: Path
    seed: int = 0
    options: dict = field(default_factory=dict)  # that override the file's keys
    step: int = 10000
    plays: list = None
    failure: Failure = None
    tally: Counter = field(default_factory=Counter)

    def __post_init__(self):
        self.definition = Definition(self.path, **self.options)
        self.name = self.definition.agent
        # Where a hook is not told its agent, a crowd's log could not say whose call it was.
        self.can_crowd = not any("extern" in hook.keys or hook.library
                                 for hook in self.definition.hooks.values())
        # Nor could an agent be replayed alone if it shared records with others.
        self.can_crowd &= not self.definition.pointees
        self.plays = self.plays or self.noted_plays() + self.usual_plays()

    def stems(self):
        """Of the generated C files."""
        return [self.name] + [f"{self.name}_save"] * self.definition.has_saves

    def noted_plays(self):
        """The shrinker notes in a comment the play that showed the fault."""
        notes = re.findall(r"^# play: (.*)", self.path.read_text(encoding="utf-8"), re.MULTILINE)
        return [Play(*map(int, note.split())) for note in notes]

    def usual_plays(self):
        dice = random.Random(self.seed)
        shapes = [(0, 50, 3), (0, 60, 8)] + [(0, 300, 80)] * (self.seed % 5 == 0)
        if not self.can_crowd:
            shapes.append((1, 5, 3))
        elif self.seed % 30 == 1:
            shapes.append((dice.choice([1025, 2047, 2048, 2049, 2100]), 3, 3))
        elif self.seed % 2:
            shapes.append((dice.choice([2, 7, 31, 32, 33, 40, 70]), 6, 3))
        if self.definition.keys.get("crowd") == "true":
            is_large = self.can_crowd and self.seed % 60 == 7
            shapes.append((2100, 5, 10) if is_large else (5 if self.can_crowd else 1, 50, 25))
        return [Play(dice.getrandbits(31), agents, turns, self.step, calm)
                for agents, turns, calm in shapes]

    @contextmanager
    def stage(self, name, build=None):
        try:
            yield
        except (ToolFailed, Difference) as error:
            self.failure = Failure(name, build, str(error))


def runtime_sources(folder):
    return [folder / "etho.c", *folder.glob("etho_*.c")]


def standing(cases):
    return [case for case in cases if not case.failure]


def generate_all(cases, folder):
    """The cases share their options."""
    options = ["--saves" if key == "saves" else f"--{key}={value}"
               for key, value in cases[0].options.items()]
    try:
        generate([case.path for case in cases], folder, *options)
    except ToolFailed:
        for case in cases:
            with case.stage("generate"):
                generate([case.path], folder, *options)
    for case in standing(cases):
        (folder / f"{case.name}_driver.c").write_text(Driver(case.definition).text())


class Workshop:
    """A folder in which cases are built. It compiles the runtime and the game only once."""

    def __init__(self, folder, builds=BUILDS):
        self.folder, self.builds = Path(folder), builds

    def compile(self, build, source, *flags):
        output = self.folder / f"{source.stem}.{build}.o"
        run(*self.builds.get(build, ["gcc"]), *flags, "-I", self.folder, "-c", source, "-o", output)
        return output

    def compile_agent(self, build, case):
        source, flags = self.folder / f"{case.name}.c", [*STRICT, "-I", case.path.parent]
        run(self.builds[build][0], *flags, "-DETHO_TRACE", "-fsyntax-only", source)
        for stem in case.stems():
            self.compile(build, self.folder / f"{stem}.c", *flags)

    def compile_game(self, source, *flags):
        return self.compile("game", source, "-I", GAME, "-Wall", "-Wno-unused", "-Werror", *flags)

    @functools.cache
    def common_objects(self, build):
        runtime = [self.compile(build, path, *STRICT) for path in runtime_sources(self.folder)]
        return runtime + self.game_objects()

    @functools.cache
    def game_objects(self):
        return [self.compile_game(GAME / name, "-O1") for name in ("game.c", "host.c")]

    def link(self, build, cases):
        drivers = self.folder / "drivers.c"
        drivers.write_text(driver_list([case.definition for case in cases]))
        objects = [self.folder / f"{stem}.{build}.o" for case in cases for stem in case.stems()]
        objects += [self.folder / f"{case.name}_driver.game.o" for case in cases]
        run(*self.builds[build], *objects, *self.common_objects(build), self.compile_game(drivers),
            "-o", self.folder / build)

    def build(self, cases):
        generate_all(cases, self.folder)
        for build in self.builds:
            for case in standing(cases):
                with case.stage("compile", build):
                    self.compile_agent(build, case)
        for case in standing(cases):
            with case.stage("driver"):
                self.compile_game(self.folder / f"{case.name}_driver.c", "-I", case.path.parent)
        for build in self.builds if standing(cases) else []:
            self.link(build, standing(cases))

    def play(self, build, case):
        return run(self.folder / build, case.name, *(word for play in case.plays for word in play),
                   env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0"})

    @contextmanager
    def curves(self, build, case):
        """Curves are approximations with tests of their own, so the compiled agent is asked."""
        names, reals = list(case.definition.sections["curves"]), case.definition.reals
        if not names:
            yield None
            return
        with subprocess.Popen([self.folder / build, case.name], text=True, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE) as process:
            @functools.cache
            def ask(name, preset, word):
                print(names.index(name) + len(names) * preset, word, file=process.stdin, flush=True)
                return reals.from_word(int(process.stdout.readline()))
            yield lambda name, preset, x: ask(name, preset, reals.to_word(x))

    def judge(self, case):
        agreed = None
        for build in self.builds:
            with case.stage("run", build):
                log = self.play(build, case)
            if not case.failure and log != agreed:
                with case.stage("compare", build), self.curves(build, case) as curves:
                    case.tally = judge(case.definition, log, curves)
                    # The order of tick_all is free, but not free to depend on the compiler.
                    if agreed and not case.tally["lives cut short"]:
                        raise Difference(0, "The builds' logs differ.")
                    agreed = log
            if case.failure:
                return

    def compare(self, cases):
        self.build(cases)
        for case in standing(cases):
            self.judge(case)
        return cases


def compare_batch(seeds, builds, options):
    with tempfile.TemporaryDirectory() as folder:
        cases = [Case(make_definition(Path(folder), seed, families=True), seed, options)
                 for seed in seeds]
        return [(case.seed, case.failure, case.tally + Counter(units=len(case.definition.units)))
                for case in Workshop(folder, builds).compare(cases)]


def compare_seeds(seeds, builds=BUILDS, jobs=None, options=None):
    """Yields each seed with its failure, if any, and its tally."""
    batches = [seeds[start:start + BATCH] for start in range(0, len(seeds), BATCH)]
    with ProcessPoolExecutor(jobs) as pool:
        compare = functools.partial(compare_batch, builds=builds, options=options or {})
        for results in pool.map(compare, batches):
            yield from results
