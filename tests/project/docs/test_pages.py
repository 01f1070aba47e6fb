"""Every definition in the docs compiles, and the reference's tables have the compiler's keys."""
import json
import re

import pytest

from support.toolchain import ROOT, STRICT, etho_path, generate, run

PAGES = {path.name: path.read_text(encoding="utf-8")
         for path in [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]}
REFERENCE = ["language.md", "values.md", "data.md", "hooks.md", "states.md", "trees.md",
             "parts.md", "tuning.md"]

# Their examples are mistakes, scenarios and steps of a story, which other tests run.
OTHER_YAML = ["messages.md", "testing.md", "tutorial.md"]


def snippets(page):
    return re.findall(r"^```yaml\n(.*?)^```", PAGES[page], re.M | re.S)


def is_scenario(snippet):
    return re.search(r"^(definition|steps|scenarios):", snippet, re.M)


@pytest.mark.parametrize("page", [page for page in PAGES
                                  if page not in OTHER_YAML and snippets(page)])
def test_definitions_compile_without_a_warning(page, tmp_path):
    """A snippet that starts with `# NAME.yaml` is that file, for others to include."""
    paths = []
    for number, snippet in enumerate(snippets(page)):
        named = re.match(r"# (\w+\.yaml)\n", snippet)
        path = tmp_path / (named[1] if named else f"example{number}.yaml")
        path.write_text(snippet, encoding="utf-8")
        is_included = named and re.search(rf"^include:.*\b{named[1]}", PAGES[page], re.M)
        if not is_included and not is_scenario(snippet):
            paths.append(path)
    for name, text in re.findall(r"^```c\n/\* (\w+\.h) \*/\n(.*?)^```", PAGES[page], re.M | re.S):
        (tmp_path / name).write_text(text, encoding="utf-8")
    for path in paths:
        folder = tmp_path / path.stem
        generate([path], folder, "--werror")
        sources = [source for source in folder.glob("*.c") if not source.name.startswith("etho")]
        run("cc", *STRICT, "-I", tmp_path, "-c", *sources, cwd=folder)


@pytest.fixture(scope="module")
def keys():
    """Those of each kind of mapping, by its name in the schema."""
    schema = json.loads(run(etho_path(), "schema"))
    mappings = {"definition": schema, **schema["definitions"]}
    return {name: set(mapping["properties"]) for name, mapping in mappings.items()}


def tables():
    """The keys in the first columns of the tables that are marked `<!-- keys: MAPPING... -->`."""
    found = {}
    for page in REFERENCE:
        for names, rows in re.findall(r"^<!-- keys: (.+) -->\n((?:\|.*\n)+)", PAGES[page], re.M):
            cells = " ".join(row.split("|")[1] for row in rows.splitlines())
            found.setdefault(names, set()).update(re.findall(r"`(\w+)", cells))
    return found


# What a table leaves to another one.
SHARED = {
    "definition": tables()["state"],
    "part": tables()["state"] | tables()["node"],
    "node": {"with", "initial", "transitions"},
}


@pytest.mark.parametrize("names", [names for names in tables() if names != "*"])
def test_table_has_the_keys_that_the_compiler_takes(keys, names):
    taken = set().union(*(keys[name] for name in names.split()))
    assert tables()[names] <= taken
    assert taken - tables()[names] - tables()["*"] - SHARED.get(names, set()) == set()


def test_each_key_in_a_table_has_an_example():
    examples = "".join(snippet for page in [*REFERENCE, "curves.md", "families.md"]
                       for snippet in snippets(page))
    assert set().union(*tables().values()) - set(re.findall(r"(\w+):", examples)) == set()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", re.sub(r"```.*?```", "", PAGES[page], flags=re.S), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    folder = ROOT if (ROOT / page).exists() else ROOT / "docs"
    for target, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", PAGES[page]):
        path = folder / (target or page)
        assert path.exists()
        assert not anchor or anchor in anchors(path.name)
