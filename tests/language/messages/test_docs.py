"""The examples in the pages about messages, files and editors do what the pages say."""
import json
import re

import pytest

from support.pages import blocks
from support.samples import shell
from support.toolchain import ROOT

MESSAGES = (ROOT / "docs/messages.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^### `(.+?)`.*?\n(.*?)(?=^##|\Z)", MESSAGES, re.M | re.S))


def test_every_code_is_explained():
    codes = re.findall(r'\(CODE_\w+, "(.+?)"\)', (ROOT / "generator/base/codes.h").read_text())
    assert sorted(SECTIONS) == sorted(codes)


@pytest.mark.parametrize("code", SECTIONS)
def test_example_gives_its_message_alone(etho, code):
    """A script is the example where there is one; it finds the YAML as example.yaml."""
    definitions, scripts = blocks(SECTIONS[code], "yaml"), blocks(SECTIONS[code], "sh")
    assert definitions or scripts
    for definition in definitions:
        etho.write("example.yaml", definition)
        if not scripts:
            assert [message["code"] for message in etho.messages(definition)] == [code]
    for script in scripts:
        errors = shell(etho, script).stderr
        assert re.findall(r" \[([a-z-]+)\]$", errors, re.M) == [code]


def test_the_opening_example(etho):
    assert etho.check(blocks(MESSAGES, "yaml")[0]).stderr == blocks(MESSAGES, "text")[0]


@pytest.mark.parametrize("page", ["editors.md", "files.md"])
def test_other_pages(etho, page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    for script in blocks(text, "sh"):
        assert shell(etho, script).returncode == 0
    for settings in blocks(text, "json"):
        assert all((etho.folder / name).exists() for name in json.loads(settings)["yaml.schemas"])
    for definition in blocks(text, "yaml"):
        assert etho.messages(definition) == []
