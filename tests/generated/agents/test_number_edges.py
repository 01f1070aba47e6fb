"""Numbers at the ends of their ranges, and the types of the game's own functions."""

import re

import pytest

from support.toolchain import ToolFailed, generate, run

from .programs import output, scenario


def test_in_fixed_point_no_intermediate_result_decides(tmp_path):
    truths = ["charge / capacity < 0.7", "not dx * dx <= r * r", "square > 40000.5",
              "dx * dx / dx == dx", "floor(capacity * 1.5) == 90000",
              "remap(charge, 0, capacity, 0, 100) > 54", "lerp(-4 * dx, 4 * dx, 0.5) == 0",
              "1ms * (capacity / 1.5) == 40s", "rich"]
    steps = ", ".join(f'expect: {{that: "{truth}"}}' for truth in truths)
    scenario(tmp_path, """
numbers: fixed
blackboard: {charge: uint16, capacity: uint16, dx: float, r: float, rich: bool}
formulas: {square: dx * dx}
tree: {utility: [{score: charge, do: rich = false}, {score: capacity, do: rich = true}]}
""", f"[set: {{charge: 33000, capacity: 60000, dx: 5000, r: 200}}, run: 1 ticks, {steps}]")


TASKS = """
#define TASK(name) etho_status a_hook_##name(a_agent *self) { puts(#name); return ETHO_RUNNING; }
TASK(one) TASK(two)
"""


@pytest.mark.parametrize("score, inertia, winner", [("NAN", "1", "two"), ("9", "NAN", "one")])
def test_not_a_number_counts_as_zero(tmp_path, score, inertia, winner):
    assert output(tmp_path, """
blackboard: {a: float, b: float, lead: float}
tree: {rescore: 0s, inertia: lead, utility: [{score: a, task: one}, {score: b, task: two}]}
""", TASKS + f"""
int main(void) {{
    a_init(&agent, 0);
    agent.bb.a = 1;
    a_tick(&agent, etho_ms(1));
    agent.bb.a = {score}, agent.bb.b = 5, agent.bb.lead = {inertia};
    a_tick(&agent, etho_ms(1));
}}""") == ["one", winner]


@pytest.mark.parametrize("a, b, least, most", [
    ("INFINITY", "1", 400, 400), ("3e38f", "INFINITY", 0, 0), ("INFINITY", "INFINITY", 160, 240),
    ("3e38f", "1e38f", 260, 340)])
def test_huge_weights_keep_their_odds(tmp_path, a, b, least, most):
    assert least <= output(tmp_path, """
blackboard: {a: float, b: float}
tree: {random: [{weight: a, task: one}, {weight: b, task: two}]}
""", TASKS + f"""
int main(void) {{
    for (uint32_t seed = 0; seed < 400; seed++) {{
        a_init(&agent, seed);
        agent.bb.a = {a}, agent.bb.b = {b};
        a_tick(&agent, etho_ms(1));
    }}
}}""").count("one") <= most


@pytest.mark.parametrize("compiler", [
    "gcc -mfma", "clang -mfma -ffp-contract=fast", "clang --target=aarch64-linux-gnu",
    "clang --target=riscv64 -march=rv64gc -ffp-contract=fast",
    "arm-none-eabi-gcc -mcpu=cortex-m4 -mfloat-abi=hard"])
def test_no_compiler_fuses_a_product_of_the_agent_s_but_may_the_game_s(tmp_path, compiler):
    (tmp_path / "a.yaml").write_text("""
blackboard: {a: float, b: float, c: float, y: float, t: duration}
curves: {s: {logistic: {domain: [0, 2]}, after: loop}}
update: [y = a * b + c, y *= a, y += c, "c = lerp(a, b, y) - s(a) * 3", t *= a]
""")
    generate([tmp_path / "a.yaml"], tmp_path)
    (tmp_path / "game.c").write_text(
        '#include "a.c"\nfloat own(float a, float b, float c) { return a * b + c; }\n')

    def fused(name):
        text = run(*compiler.split(), "-O2", "-ffreestanding", "-S", "-o-", tmp_path / name)
        return len(re.findall(r"^\s*(v?fn?m(add|sub)|vfn?m[as]|fml[as])", text, re.MULTILINE))

    assert (fused("a.c"), fused("etho.c"), fused("game.c")) == (0, 0, 1)


def compile_extern(folder, declared, header, *flags):
    (folder / "game.h").write_text(header + "\n")
    (folder / "a.yaml").write_text(f"""
c_headers: [game.h]
blackboard: {{x: {declared[0]}, y: {declared[1]}}}
queries: {{ask: {{params: {{x: {declared[0]}}}, returns: {declared[1]}, extern: own}}}}
update: y = ask(x)
""")
    generate([folder / "a.yaml"], folder)
    run(*flags, "-fsyntax-only", folder / "a.c")


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("declared, header, quiet", [
    (("float", "float"), "int own(int);", True), (("float", "uint8"), "long own(float);", True),
    (("int", "int"), "float own(int);", True), (("float", "float"), "float own(int);", False),
    (("int", "int"), "int own(short);", False), (("int", "uint32"), "int own(int);", False)])
def test_an_extern_that_would_lose_something_does_not_compile(
        tmp_path, compiler, declared, header, quiet):
    with pytest.raises(ToolFailed, match="error"):
        compile_extern(tmp_path, declared, header, compiler, *["-w"] * quiet)


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("declared, header", [
    (("float", "float"), "double own(double);"), (("uint8", "int"), "short own(long);"),
    (("uint8", "bool"), "int own(int);"), (("uint8", "uint8"), "#define own(x) ((x) & 7)")])
def test_one_that_loses_nothing_does(tmp_path, compiler, declared, header):
    compile_extern(tmp_path, declared, header, compiler, "-Wall", "-Wextra", "-pedantic", "-Werror")
