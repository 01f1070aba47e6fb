"""Within the limits a definition is taken, and past one it is refused with one message."""
import math
import re

import pytest

from support.toolchain import IS_LONG, ROOT

long_run = pytest.mark.skipif(not IS_LONG, reason="needs ETHO_LONG=1")


def nested(depth):
    return "".join(f"{{states: {{s{i}: " for i in range(depth)) + "{}" + "}}" * depth


def chain(first, link, length):
    return first + "".join(link.format(this=i + 1, last=i) for i in range(length))


def doubled_parts(leaf, times):
    link = "  p{this}: {{sequence: [{{use: p{last}}}, {{use: p{last}}}]}}\n"
    return chain(f"tree: {{use: p{times}}}\nparts:\n  p0: {leaf}\n", link, times)


def handed_on(argument, times):
    link = "  p{this}: {{params: {{x: 1}}, use: p{last}, with: {{x: " + argument + "}}}}\n"
    first = f"tree: {{use: p{times}}}\nparts:\n  p0: {{params: {{x: 1}}, check: x > 0}}\n"
    return chain(first, link, times)


PAST = {
    "nesting": nested(101),
    "brackets": "doc: " + "[" * 100_000,
    "aliases": chain("a0: &a0 [x]\n", "a{this}: &a{this} [*a{last}, *a{last}]\n", 60),
    "aliased text": f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 1000}]",
    "aliased nesting": chain("a0: &a0 [x]\n", "a{this}: &a{this} [*a{last}]\n", 400),
    "parts": doubled_parts("{wait: 1s}", 40),
    "large parts": doubled_parts(f"{{doc: {'x' * 100_000}, wait: 1s}}", 12),
    "chained parts": handed_on("x", 150),
    "deep arguments": handed_on("abs(abs(abs(abs(x))))", 90),
    "long expression": "tree:\n  check: true" + " or true" * 10_000,
    "parentheses": "tree:\n  check: " + "(" * 10_000 + "true" + ")" * 10_000,
    "name": f"states: {{{'x' * 201}: }}",
    "enum": "enums: {big: [" + ", ".join(f"m{i}" for i in range(257)) + "]}",
}


@pytest.mark.parametrize("case", PAST)
def test_past_a_limit(etho, case):
    assert [error["code"] for error in etho.errors(PAST[case])] == ["limit"]


@long_run
def test_arguments_that_double(etho):
    assert [error["code"] for error in etho.errors(handed_on("x + x", 40))] == ["limit"]


def test_a_huge_file(etho):
    with open(etho.folder / "huge.yaml", "wb") as huge:
        huge.truncate(1 << 30)
    assert etho.run("check", "huge.yaml").stderr.endswith("larger than 48 MiB [limit]\n")


def test_a_long_chain_of_includes(etho):
    for i in range(102):
        etho.write(f"{i}.yaml", f"include: {i + 1}.yaml")
    assert [error["code"] for error in etho.errors("include: 0.yaml")] == ["limit"]


def test_a_flood_of_errors_is_cut_short(etho):
    errors = etho.errors("doc: a\n" * 10_100)
    assert len(errors) == 10_000 and "not shown" in errors[-1]["notes"][0]["message"]


def test_the_deepest_nesting(etho):
    assert etho.errors(nested(100)) == []


@long_run
def test_a_hundred_thousand_states(etho):
    link = "  s{last}: {{update: go, transitions: [{{after: 1s, to: s{this}}}]}}\n"
    assert etho.messages(chain("states:\n", link, 100_000) + "  s100000: {}") == []


def test_the_page_states_each_limit():
    page = (ROOT / "docs/limits.md").read_text()
    limits = re.findall(r"LIMIT_\w+ = (.*),", (ROOT / "generator/base/limits.h").read_text())
    assert limits
    for limit in limits:
        value = math.prod(int(factor) for factor in limit.split("*"))
        forms = [f"{value:,}", f"{value / 2**10:g} KiB", f"{value / 2**20:g} MiB"]
        assert any(f" {form} " in page for form in forms), limit
