"""`etho describe`, and outputs that are made from it."""
import json
import re
from pathlib import Path

import jsonschema
import pytest

from reference.maker.files import make_definition
from support.pages import blocks, page
from support.samples import shell
from support.toolchain import ROOT, shipped_definitions

SCOUT = Path(__file__).with_name("scout.yaml")


def describe(etho, *arguments):
    return json.loads(etho.output("describe", *arguments))


def values_of(key, value):
    items = value.items() if isinstance(value, dict) else (
        enumerate(value) if isinstance(value, list) else ())
    return [found for name, item in items
            for found in ([item] if name == key else values_of(key, item))]


def test_descriptions_follow_the_schema(etho):
    schema = describe(etho, "--schema")
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for path in [SCOUT, *shipped_definitions(),
                 *(make_definition(etho.folder, seed, 16, families=True) for seed in range(20))]:
        description = describe(etho, path)
        validator.validate(description)
        assert set(description) - {"$comment"} == set(schema["properties"])


def test_it_names_what_the_header_has(etho):
    description = describe(etho, SCOUT)
    etho.output("generate", SCOUT)
    words = set(re.findall(r"\w+", (etho.folder / "scout.h").read_text()))
    assert set(values_of("c_name", description)) - words == {"x", "y"} - words
    assert [(each["name"], each["kind"]) for each in description["hooks"]][-2:] == [
        ("move_to", "task"), ("move_to_abort", "abort")]
    assert [each["value"] for each in description["enums"][0]["members"]] == [3, 700]
    assert description["presets"][1]["values"] == {
        "sight": 35, "rest": 10000, "nerve": [[0, 1], [8, 0]]}
    assert description["texts"] == ["héllo", "run"]


def test_the_fingerprint_follows_the_meaning_and_not_the_layout_of_the_file(etho):
    def fingerprint(text, *options):
        etho.write("a.yaml", text)
        return describe(etho, "a.yaml", *options)["fingerprint"]
    first = fingerprint("tree: {wait: 1s}")
    assert first == fingerprint("# A comment.\r\ntree:\r\n  wait: 1s\r\n")
    assert first != fingerprint("tree: {wait: 2s}")
    assert first != fingerprint("tree: {wait: 1s}", "--saves")


@pytest.fixture
def lua(etho):
    (etho.folder / "definitions").symlink_to(ROOT / "definitions")
    for script in blocks(page("bindings.md"), "sh"):
        result = shell(etho, script)
        assert result.returncode == 0, result.stderr
    assert result.stdout == '  ["chase"] = 5,\n'
    return ["generate", "definitions/guard.yaml", "-o", "generated", "--templates", "ours"]


def test_an_own_output_is_listed_checked_and_kept_once_edited(etho, lua):
    assert "generated/guard_states.lua" in etho.output(*lua, "--list")
    etho.output(*lua, "--check")
    etho.write("ours/outputs/NAME_states.lua.j2", "-- New; {{ seal }}\n")
    assert "stale" in etho.run(*lua, "--check").stderr
    etho.output(*lua, "--depfile", "d")
    assert "NAME_states.lua.j2" in (etho.folder / "d").read_text()
    output = etho.folder / "generated/guard_states.lua"
    output.write_text(output.read_text() + "mine = 1\n")
    assert "was edited" in etho.run(*lua).stderr


@pytest.mark.parametrize("name, text, words", [
    ("NAME.h.j2", "x", "would both be `guard.h`"),
    ("NAME.txt.j2", "\n{{ gone }}", "NAME.txt.j2:2")])
def test_a_wrong_own_output_is_named(etho, lua, name, text, words):
    etho.write(f"ours/outputs/{name}", text)
    assert words in etho.run(*lua).stderr
