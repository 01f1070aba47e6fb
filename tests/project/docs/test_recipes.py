"""Each recipe has a scenario, which passes."""
import re

import pytest

from support.pages import blocks, page
from support.toolchain import etho_path, run

SECTIONS = re.findall(r"^## (.*?)\n(.*?)(?=^## |\Z)", page("recipes.md"), re.M | re.S)
RECIPES = {title: blocks(text, "yaml") for title, text in SECTIONS if not title.startswith("From ")}


@pytest.mark.parametrize("title", RECIPES)
def test_recipe(title, tmp_path):
    names = [block.split("\n")[0].removeprefix("# ") for block in RECIPES[title]]
    for name, block in zip(names, RECIPES[title]):
        (tmp_path / name).write_text(block, encoding="utf-8")
    _, scenario = names
    output = run(etho_path(), "test", "--werror", "--require-coverage", scenario, cwd=tmp_path)
    assert re.search(r"^[1-9]\d* passed, 0 failed", output, re.M)


def test_hints_name_recipes_that_exist():
    source = (page("../generator/parse/stray_keys.c")).replace('\\"', "'")
    titles = re.findall(r"see '(.*?)'", re.sub(r'"\s+"', "", source))
    assert titles and set(titles) <= set(RECIPES)
