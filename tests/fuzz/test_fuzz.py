import pytest

from support.toolchain import IS_LONG

from .campaign import judge_all, judge_mutants, run_fuzzer
from .judge import judge

NUMBER = "blackboard: {v: int}\n"
FOUND = {
    "a generated name as a tag": ("agent: game\ncontext: struct game_state", "refused"),
    "a macro as a tag": ("blackboard: {p: {c_type: struct linux *}}", "refused"),
    "a pointer to an agent": ("agent: a\nblackboard: {p: {c_type: struct a_agent *}}", "compiled"),
    "one extern, two types": ("actions: {a: {extern: f}, b: {extern: f, params: {p: int}}}\n"
                              "enter: [a, b(1)]", "refused"),
    "a long min": (NUMBER + "enter: v = min(" + "v, " * 400 + "v)", "refused"),
    "a long condition": (NUMBER + "tree:\n  check: " + "v > 1000 and " * 400 + "true", "compiled"),
    "a phase that does nothing": ("phases: [ik]\ncontext: struct world", "compiled"),
}


@pytest.mark.parametrize("case", FOUND)
def test_what_once_broke_the_rule(tmp_path, case):
    text, verdict = FOUND[case]
    (tmp_path / "case.yaml").write_text(text)
    assert judge(tmp_path / "case.yaml") == verdict


def test_accepted_mutants_compile(tmp_path):
    count = 60 if IS_LONG else 20
    tally, failures = judge_mutants(tmp_path, range(count))
    assert failures == []
    assert tally["compiled"] >= count / 4


@pytest.mark.skipif(not IS_LONG, reason="builds the generator anew; needs ETHO_LONG=1")
def test_a_short_seeded_run_of_libfuzzer(tmp_path):
    corpus = run_fuzzer(tmp_path, "-seed=1", "-runs=20000")
    tally, failures = judge_all(tmp_path, (path.read_bytes() for path in corpus[::5]))
    assert failures == []
    assert tally["compiled"] > 0
