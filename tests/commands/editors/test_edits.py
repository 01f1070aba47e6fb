"""The library of edits. PyYAML judges what the text means."""

import json
import os
import random
import subprocess

import pytest

from support.toolchain import etho_path

from .styles import SHIPPED, STYLES, comments, load, random_document

ROUNDS = 100 if os.environ.get("ETHO_LONG") else 40
TEXTS = ["plain", "a > 1", "f(a, b)", "it's", 'say "x": y', "x #1", "巡逻 😀", "a\nb", "- x", "*a",
         " ",
         "[a]", "a\\b", "1.5s"]


@pytest.fixture(scope="module")
def edit():
    program = etho_path().parent.parent / "tests/commands/editors/edit"
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          encoding="utf-8") as process:
        def run(text, verb, at, **order):
            """The edited text, or the refusal as an exception."""
            if "value" in order:
                order["value"] = json.dumps(order["value"], ensure_ascii=False)
            print(json.dumps({"text": text, "verb": verb, "at": at, **order}), file=process.stdin,
                  flush=True)
            answer = json.loads(process.stdout.readline())
            if answer["refusal"]:
                assert answer["text"] == text
                raise Refusal(answer["refusal"])
            return answer["text"]
        yield run
    assert process.returncode == 0


class Refusal(Exception):
    pass


# ---- The same edits on plain data ----

def get(tree, path):
    for step in path:
        tree = tree[step]
    return tree


def steps(value):
    if isinstance(value, str):
        return []
    return list(value if isinstance(value, dict) else range(len(value)))


def paths(value, path=()):
    yield path
    for step in steps(value):
        yield from paths(value[step], (*path, step))


def insert(collection, index, key, value):
    if key is None:
        collection.insert(index, value)
    else:
        entries = list(collection.items())
        collection.clear()
        collection.update(entries[:index] + [(key, value)] + entries[index:])


def random_value(draws, depth=0):
    kind = draws.randrange(4) if depth < 3 else 0
    items = [random_value(draws, depth + 1) for _ in range(draws.randint(1, 2) * (kind > 1))]
    if kind == 2:
        return {f"k{i}": item for i, item in enumerate(items)}
    return items or draws.choice(TEXTS)


def try_one(edit, draws, text):
    """Makes a random edit, checks it and its inverse, and gives the edited text."""
    tree = load(text)
    everywhere = list(paths(tree))
    path = draws.choice(everywhere[1:])
    parent, old = get(tree, path[:-1]), get(tree, path)
    place, key = steps(parent).index(path[-1]), path[-1] if isinstance(parent, dict) else None
    fresh = f"new{draws.randrange(10**9)}" if key is not None else None
    index, value = draws.randrange(len(parent)), random_value(draws)
    verb = draws.choice(["add", "copy", "remove", "reorder", "move", "set", "wrap"])
    kept = comments(text)

    if verb in ("add", "copy"):
        index = draws.randint(0, len(parent))
        what = {"value": value} if verb == "add" else {"source": path}
        after = edit(text, "add", path[:-1], index=index, key=fresh, **what)
        insert(parent, index, fresh, value if verb == "add" else old)
        if verb == "add":
            assert edit(after, "remove", [*path[:-1], fresh or index]) == text
    elif verb == "remove":
        if len(parent) == 1 == len(path):
            return text
        after = edit(text, "remove", path)
        del parent[path[-1]]
        kept = []
        assert set(comments(after)) <= set(comments(text))
    elif verb == "reorder":
        after = edit(text, "move", path[:-1], source=path, index=index, key=key)
        insert(parent, index, key, parent.pop(path[-1]))
        back = [*path[:-1], index if key is None else key]
        # A comment that reaches the very top is the file's from then on.
        if len(path) > 1 or not after.lstrip("\ufeff\r\n").startswith("#"):
            assert edit(after, "move", path[:-1], source=back, index=place, key=key) == text
    elif verb == "move":
        homes = [other for other in everywhere if steps(get(tree, other))
                 and other[:len(path)] != path and other != path[:-1]]
        if not homes or len(parent) == 1 == len(path):
            return text
        home = draws.choice(homes)
        collection = get(tree, home)
        index = draws.randint(0, len(collection))
        name = f"new{draws.randrange(10**9)}" if isinstance(collection, dict) else None
        after = edit(text, "move", home, source=path, index=index, key=name)
        del parent[path[-1]]
        insert(collection, index, name, old)
    elif verb == "set":
        after = (edit(text, "replace", path, value=value) if key is None
                 else edit(text, "set", path[:-1], key=key, value=value))
        parent[path[-1]] = value
        kept = [] if steps(old) else kept
        if isinstance(old, str) and old.isidentifier() and old.isascii():
            other = edit(text, "replace", path, value="other")
            assert edit(other, "replace", path, value=old) == text
    else:
        after = edit(text, "wrap", path, key="wrapper")
        parent[path[-1]] = {"wrapper": old}

    assert json.dumps(load(after)) == json.dumps(load(json.dumps(tree, ensure_ascii=False)))
    assert set(kept) <= set(comments(after))
    assert ("\r" in text) <= ("\n" not in after.replace("\r\n", ""))
    return after


def try_many(edit, text, seed):
    """Edits pile up, five at a time. The only refusal is that of a comment with nowhere to go."""
    draws = random.Random(seed)
    current, refused = text, 0
    for count in range(ROUNDS):
        try:
            current = try_one(edit, draws, current if count % 5 else text)
        except Refusal as refusal:
            assert "would be lost" in str(refusal), (seed, count)
            refused += 1
    assert refused < ROUNDS / 4


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_random_edits_on_shipped_files(edit, path):
    try_many(edit, path.read_text(encoding="utf-8"), path.name)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("style", STYLES)
def test_random_edits_on_random_definitions(edit, style, seed):
    try_many(edit, STYLES[style](random_document(seed)), f"{style}{seed}")


# ---- Style ----

GO = {"when": "b", "to": "y"}
EXAMPLES = {
    "flow beside flow": (
        "transitions:\n  - {when: a, to: x}  # first\n", "add", ["transitions"],
        {"index": 1, "value": GO},
        "transitions:\n  - {when: a, to: x}  # first\n  - {when: b, to: y}\n"),
    "an action gains a condition": (
        "enter: bark\n", "set", ["enter"], {"key": "when", "value": "cross"},
        "enter: {do: bark, when: cross}\n"),
    "a constant gains a key": (
        "constants: {a: 1}\n", "set", ["constants", "a"], {"key": "doc", "value": "One."},
        "constants: {a: {value: 1, doc: One.}}\n"),
    "only a key changes": (
        "tree:\n  sequence:  # all\n    - do: a\n", "move", ["tree"],
        {"source": ["tree", "sequence"], "index": 0, "key": "selector"},
        "tree:\n  selector:  # all\n    - do: a\n"),
    "block beside block": (
        "transitions:\n- when: a\n  to: x\n", "add", ["transitions"], {"index": 0, "value": GO},
        "transitions:\n- when: b\n  to: y\n- when: a\n  to: x\n"),
    "the style of a cousin": (
        "states:\n    a:\n        transitions:\n            - { to: b }\n    b: {}\n",
        "set", ["states", "b"], {"key": "transitions", "value": [GO]},
        "states:\n    a:\n        transitions:\n            - { to: b }\n"
        "    b:\n        transitions:\n            - { when: b, to: y }\n"),
    "blank lines between entries": (
        "states:\n  a:\n\n  # about b\n  b:\n", "add", ["states"],
        {"index": 1, "key": "c", "value": {}}, "states:\n  a:\n\n  c:\n\n  # about b\n  b:\n"),
    "json": (
        '{\n\t"states": {\n\t\t"a": {}\n\t}\n}', "add", ["states"],
        {"index": 1, "key": "b", "value": {"enter": "go", "sealed": True}},
        '{\n\t"states": {\n\t\t"a": {},\n\t\t"b": {"enter": "go", "sealed": true}\n\t}\n}'),
    "quotes stay": ("doc: 'a'\n", "set", [], {"key": "doc", "value": "it's"}, "doc: 'it''s'\n"),
    "quotes where needed, as elsewhere": (
        "doc: 'a'\ntree: {do: b}\n", "set", ["tree"], {"key": "do", "value": "f(1, 2)"},
        "doc: 'a'\ntree: {do: 'f(1, 2)'}\n"),
    "a block scalar": (
        "doc: >\n  a\n  b\n\nexit: c\n", "set", [], {"key": "doc", "value": "x: y"},
        "doc: >\n  x: y\n\nexit: c\n"),
    "only the number that differs": (
        "curves:\n  c: {linear: [ [0,1], [2,3] ]}\n", "set", ["curves", "c"],
        {"key": "linear", "value": [[0, 1], [2, 4]]}, "curves:\n  c: {linear: [ [0,1], [2,4] ]}\n"),
    "a key in the language's order": (
        "transitions: [{when: a, to: x}]\n", "set", ["transitions", 0], {"key": "do", "value": "f"},
        "transitions: [{when: a, do: f, to: x}]\n"),
    "a short form grows": (
        "blackboard:\n  x: float  # metres\n", "set", ["blackboard", "x"],
        {"key": "default", "value": 1}, "blackboard:\n  x: {type: float, default: 1}  # metres\n"),
    "one action becomes a list": (
        "enter: f(1, 2)\n", "add", ["enter"], {"index": 1, "value": "g"},
        'enter: ["f(1, 2)", g]\n'),
    "removing keeps the comment above": (
        "states:\n  a:\n  # the rest\n  b: {}  # mine\n  c:\n", "remove", ["states", "b"], {},
        "states:\n  a:\n  # the rest\n  c:\n"),
    "removing the first key of an item": (
        "transitions:\n  - when: a\n    to: b\n", "remove", ["transitions", 0, "when"], {},
        "transitions:\n  - to: b\n"),
    "reordering takes comments along": (
        "states:\n  a:  # 1\n\n  # 2\n  b:\n    exit: x\n", "move", ["states"],
        {"source": ["states", "b"], "index": 0, "key": "b"},
        "states:\n  # 2\n  b:\n    exit: x\n\n  a:  # 1\n"),
    "nesting a state": (
        "states:\n  a:\n    states:\n      c:\n  # 2\n  b:\n    exit: 'x'  # 3\n", "move",
        ["states", "a", "states"], {"source": ["states", "b"], "index": 1, "key": "b"},
        "states:\n  a:\n    states:\n      c:\n      # 2\n      b:\n        exit: 'x'  # 3\n"),
    "wrapping a node": (
        "tree:  # top\n  when: a\n  task: b  # work\n", "wrap", ["tree"], {"key": "sequence"},
        "tree:  # top\n  sequence:\n    - when: a\n      task: b  # work\n"),
    "an alias itself": (
        "enter: &a f\nexit: *a\n", "set", [], {"key": "exit", "value": "g"},
        "enter: &a f\nexit: g\n"),
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_text_of_an_edit(edit, name):
    text, verb, at, order, expected = EXAMPLES[name]
    assert edit(text, verb, at, **order) == expected


SHARED = "states:\n  a: &base\n    enter: f\n  b: *base\n  c:\n    <<: *base\n    enter: g\n"


@pytest.mark.parametrize("text, verb, at, order, reason", [
    (SHARED, "set", ["states", "b"], {"key": "exit", "value": "g"}, "alias `\\*base` at a.yaml:4"),
    (SHARED, "replace", ["states", "b", "enter"], {"value": "g"}, "alias `\\*base`"),
    (SHARED, "set", ["states", "a"], {"key": "exit", "value": "g"}, "alias `\\*base`"),
    (SHARED, "remove", ["states", "a"], {}, "alias `\\*base`"),
    (SHARED, "remove", ["states", "c", "enter"], {}, "would bring it back"),
    (SHARED, "move", ["states"], {"source": ["states", "a"], "index": 2, "key": "a"}, "its anchor"),
    (SHARED, "add", ["states"], {"key": "c", "value": {}}, "is a `c` here already"),
    (SHARED, "move", ["states", "c"], {"source": ["states"], "key": "states"}, "into itself"),
    ("enter: f\nexit: [g\n", "set", [], {"key": "enter", "value": "g"}, "a.yaml:2 is not YAML"),
    ("a: [x]\nb:\n  - y  # why\n", "move", ["a"], {"source": ["b", 0]}, "comment .* would be lost"),
    ("doc: a\n", "add", ["doc"], {"value": "b"}, "is not a list"),
])
def test_an_unsafe_edit_is_refused_with_the_reason(edit, text, verb, at, order, reason):
    with pytest.raises(Refusal, match=reason):
        edit(text, verb, at, **order)
