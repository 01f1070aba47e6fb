"""A file as people really save or type it gives the same C as a clean one."""
import json
import os

import pytest
import yaml

CLEAN = """\
agent: cat
doc: Naps, 猫.
blackboard:
  hunger: {type: float, default: 0.5}
  drift: {type: float, default: 0.001}
  lives: {type: uint8, default: 16}
  awake: {type: bool, default: true}
states:
  nap:
    enter: purr
    transitions:
      - {after: 1500ms, when: awake and hunger > drift and lives > 0, to: hunt}
  hunt:
    enter: purr
    transitions:
      - {when: not awake, to: gone}
  gone: {}
"""


def edited(*pairs):
    text = CLEAN
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new, 1)
    return text


FORMS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 le": ("\ufeff" + CLEAN).encode("utf-16-le"),
    "utf-16 be": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "trailing blanks": CLEAN.replace("\n", " \t\n").rstrip("\n"),
    "framed": "%YAML 1.2\n---\n" + CLEAN + "...\n",
    "closing dashes": "---\n" + CLEAN + "---\n",
    "json": json.dumps(yaml.safe_load(edited(("gone: {}", "gone:"))), indent="\t"),
    "compact json": json.dumps(yaml.safe_load(CLEAN), separators=(",", ":")),
    "spread json": "\t" + json.dumps(yaml.safe_load(CLEAN), separators=("\r\n,", "\n\t:\t")),
    "no actions": edited(("gone: {}", "gone: {enter: ~, exit: null, doc: null}")),
    "alias": edited(("enter: purr", "enter: &sound purr"), ("enter: purr", "enter: *sound")),
    "merge": edited(("nap:\n", "nap: &nap\n"), ("hunt:\n    enter: purr", "hunt:\n    <<: *nap")),
    "no value": edited(("gone: {}", "gone:")),
    "spellings": edited(("0.5", ".5"), ("0.001", "1e-3"), ("16", "0x10"), ("true", "True"),
                        ("1500ms", "1.5 s")),
    "quotes": edited(("type: uint8", "'type': \"uint8\""), ("0.5", "'0.5'")),
    "blocks": edited(("doc: ", "doc: >\n  "), ("enter: purr", "enter: |\n      purr")),
    "folded name": edited(("agent: cat", "agent: >\n  cat")),
}


def generated(etho, name, content, **options):
    etho.write(name, content)
    result = etho.run("generate", name, "-o", name + ".out", **options)
    assert (result.returncode, result.stderr) == (0, "")
    return {path.name: path.read_bytes() for path in (etho.folder / (name + ".out")).iterdir()}


@pytest.mark.parametrize("form", FORMS)
def test_same_output(etho, form):
    assert generated(etho, "a/cat.yaml", FORMS[form]) == generated(etho, "b/cat.yaml", CLEAN)


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_any_text_in_json(etho, ensure_ascii):
    definition = {"doc": 'Boss 😀 "a\\" \u2028 😀😀 /', "states": {"😀": {"enter": "😀"}}}
    assert (generated(etho, "boss.json", json.dumps(definition, ensure_ascii=ensure_ascii)) ==
            generated(etho, "boss.yaml", yaml.safe_dump(definition)))


def test_any_path_and_locale(etho):
    german = {**os.environ, "LC_ALL": "de_DE.UTF-8"}
    assert (generated(etho, "mes bêtes/cat.yaml", CLEAN, env=german) ==
            generated(etho, "cat.yaml", CLEAN))


def test_the_file_names_the_agent(etho):
    files = generated(etho, "cave troll.yaml", "enter: roar")
    assert set(files) == {"cave_troll.c", "cave_troll.h"}


def test_states_may_be_called_what_yaml_would_type(etho):
    assert etho.messages("initial: null\nstates:\n"
                         "  on: {transitions: [{after: 1s, to: no}]}\n"
                         "  no: {transitions: [{after: 1s, to: null}]}\n"
                         "  null: {transitions: [{after: 1s, to: on}]}\n") == []


def test_a_file_reached_in_two_ways_is_included_once(etho):
    etho.write("lib/base.yaml", "blackboard: {x: bool}")
    etho.write("lib/left.yaml", "include: base.yaml")
    etho.write("right.yaml", "include: ./lib/../lib/base.yaml")
    text = "include: [left.yaml, right.yaml]\ntree: {check: x}"
    assert etho.messages(text, "-I", "lib") == []


@pytest.mark.parametrize("line, codes", [
    ("doc: Wears the #red badge", ["yaml-comment"]),
    ("enter: [go, stop #2\n]", ["yaml-comment"]),
    ("enter: go #for good", []),
    ("doc: A guard # 1 of 2", []),
    ("doc: A guard  #1", []),
    ("doc: 'Guard #1' #2", []),
])
def test_a_comment_is_questioned_only_if_it_looks_like_text(etho, line, codes):
    assert [message["code"] for message in etho.messages(line + "\nstates: {a: {}}")] == codes
