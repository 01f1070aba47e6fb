"""What ETHO_TRACE reports is true, and without it nothing changes."""

import functools
import re
from pathlib import Path

import pytest

from reference.compare import Case, Workshop
from reference.maker.files import make_definition
from support.toolchain import IS_LONG, STRICT, WARNINGS, generate, run, shipped_definitions

SMALL_TARGET = ["--clock=60hz", "--numbers=fixed", "--optimize=size", "--binding=registered"]


class AuditedWorkshop(Workshop):
    @functools.cache
    def common_objects(self, build):
        auditor = self.compile(build, Path(__file__).with_name("auditor.c"))
        return [*super().common_objects(build), auditor]


@pytest.mark.not_quick
@pytest.mark.parametrize("first", range(0, 60, 30) if IS_LONG else [0])
def test_random_agents_behave_the_same_and_account_for_every_change(tmp_path, first):
    seeds = range(first, first + (30 if IS_LONG else 15))
    cases = [Case(make_definition(tmp_path, seed), seed) for seed in seeds]
    compiler = "clang" if first % 60 else "gcc"
    AuditedWorkshop(tmp_path, {"traced": [compiler, "-DETHO_TRACE"]}).compare(cases)
    assert [(case.seed, case.failure) for case in cases if case.failure] == []
    assert all(case.tally["ticks"] for case in cases)
    for case in cases:
        source = (tmp_path / f"{case.name}.c").read_text(encoding="utf-8")
        logic = without_tracing(source[source.index("/* ---- Tracing"):])
        for hook in set(re.findall(rf"\b({case.name}_hook_\w+|call_\w+)\(", logic)):
            assert re.search(rf"#define {hook}\b", source), f"calls of {hook} go unreported"


@pytest.fixture(scope="module", params=[[], SMALL_TARGET], ids=["as written", "small"])
def shipped(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    generate(shipped_definitions(), folder, *request.param)
    return [folder / f"{path.stem}.c" for path in shipped_definitions()]


def without_tracing(source):
    source = re.sub(r"^#ifdef ETHO_TRACE\n.*?^#endif\n", "", source, flags=re.M | re.S)
    source = re.sub(r"^#define ETHO_TRACE_.*\n", "", source, flags=re.M)
    return re.sub(r"^ *ETHO_TRACE_\w+\([^;]*\);", "", source, flags=re.M)


@pytest.mark.not_quick
@pytest.mark.parametrize("level", ["-O0", "-Os"] if IS_LONG else ["-O0"])
def test_without_the_macro_not_one_byte_changes(shipped, tmp_path, level):
    for path in shipped:
        bare = without_tracing(path.read_text(encoding="utf-8"))
        assert "TRACE" not in bare and "etho_trace" not in bare
        (tmp_path / path.name).write_text(bare, encoding="utf-8")
        for folder in (path.parent, tmp_path):
            run("gcc", level, "-DNDEBUG", "-I", path.parent, "-c", path.name, cwd=folder)
        name = f"{path.stem}.o"
        assert (tmp_path / name).read_bytes() == (path.parent / name).read_bytes()


@pytest.mark.parametrize("compiler", [["gcc"], ["clang"], ["avr-gcc", "-mmcu=atmega328p"]], ids=str)
def test_traced_code_compiles_without_a_warning(shipped, compiler):
    run(*compiler, *STRICT, "-DETHO_TRACE", "-fsyntax-only", *shipped)


def test_the_headers_are_c_plus_plus_too(shipped):
    includes = [f'#include "{name}.h"\n'
                for name in ("etho_trace_file", "etho_trace_stream", "soldier")]
    run("g++", *WARNINGS, "-DETHO_TRACE", "-fsyntax-only", "-I", shipped[0].parent, "-xc++", "-",
        input="".join(includes))
