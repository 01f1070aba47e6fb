"""The interpreter judges random definitions that run from a library, through the live calls."""

import subprocess

from reference import compare
from reference.compare import QUICK_BUILD, Case, Workshop
from reference.maker.files import make_definition
from support.toolchain import IS_LONG, etho_path, generate


def test_a_library_does_what_the_definition_says(tmp_path, monkeypatch):
    monkeypatch.setattr(compare, "generate", lambda *arguments: generate(*arguments, "--live"))
    cases = [Case(make_definition(tmp_path, seed, families=True), seed)
             for seed in range(4000, 4012 if IS_LONG else 4006)]
    workshop = Workshop(tmp_path, QUICK_BUILD)
    workshop.build(cases)
    assert not [case.failure for case in cases if case.failure]
    workshop.play("gcc", cases[0])  # so that the game introduces itself
    for case in cases:
        case.path.write_bytes(case.path.read_bytes() + b"\n# edited\n")
    with subprocess.Popen([etho_path(), "watch", *(case.path for case in cases), "-o", tmp_path,
                           "--cflags=-O0"], stdout=subprocess.PIPE, text=True) as watch:
        outcomes = [watch.stdout.readline() for _ in cases]
        watch.terminate()
    assert outcomes == [f"{case.path}: built\n" for case in cases]
    started = subprocess.run([tmp_path / "gcc", cases[0].name], input="", capture_output=True,
                             text=True)
    assert started.stderr.count("starts with the last edit") == len(cases), started.stderr
    for case in cases:
        workshop.judge(case)
        assert not case.failure, f"{case.path}, {case.failure.stage}: {case.failure.text}"
