"""The schema agrees with the compiler, the shipped definitions and the reference."""
import json
import re

import jsonschema
import pytest
import yaml

from support.toolchain import ROOT

SHIPPED = [path for folder in ["definitions", "bench", "examples"]
           for path in sorted((ROOT / folder).rglob("*.yaml")) if ".test" not in path.suffixes]


class EditorLoader(yaml.SafeLoader):
    """Editors read YAML 1.2, in which `on`, `off`, `yes` and `no` are text."""

    def construct_bool(self, node):
        return {"true": True, "false": False}.get(node.value.lower(), node.value)


EditorLoader.add_constructor("tag:yaml.org,2002:bool", EditorLoader.construct_bool)


@pytest.fixture
def schema(etho):
    return json.loads(etho.run("schema").stdout)


def problems(schema, text):
    document = yaml.load(text, EditorLoader)
    return [error.message for error in jsonschema.Draft7Validator(schema).iter_errors(document)]


def keys_of(schema):
    for mapping in [schema, *schema["definitions"].values()]:
        yield from mapping["properties"].items()


def test_it_is_a_schema_that_describes_each_key(schema):
    jsonschema.Draft7Validator.check_schema(schema)
    assert all(key["description"].endswith(".") for _, key in keys_of(schema))


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_it_takes_the_shipped_definitions(schema, path):
    assert problems(schema, path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize("text", [
    "stats: {}",
    "states: [a, b]",
    "states: {a: {timeout: 1s}}",
    "states: {a: {transitions: [{on: succes, to: a}]}}",
    "tree: {sequence: [{task: go, abort: sometimes}]}",
    "queries: {sees: {}}",
    "curves: {c: {keys: [{at: 0}]}}",
])
def test_it_refuses_what_the_compiler_does(etho, schema, text):
    assert problems(schema, text) and etho.errors(text)


def test_the_docs_name_each_key(schema):
    pages = [page.read_text(encoding="utf-8") for page in (ROOT / "docs").rglob("*.md")]
    code = " ".join(re.findall(r"```.*?```|`.*?`", "\n".join(pages), re.S))
    assert {name for name, _ in keys_of(schema)} - set(re.findall(r"\w+", code)) == set()
