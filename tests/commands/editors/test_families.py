"""Names across `extends`."""

BASE = """\
constants: {patience: 1s}
parts: {attack: {task: swing}}
states:
  fight: {tree: {use: attack}, transitions: [{after: patience, to: rest}]}
  rest: {}
"""
HEIR = """\
extends: base.yaml
constants: {patience: 2s}
parts: {attack: {task: shoot}}
states: {rest: {transitions: [{after: patience, to: fight}]}}
"""


def test_a_rename_takes_along_what_replaces_or_joins(etho, editor):
    etho.write("base.yaml", BASE)
    etho.write("heir.yaml", HEIR)
    for name in "patience", "attack", "rest":
        for file, text in ("base.yaml", BASE), ("heir.yaml", HEIR):
            assert editor.rename(text.replace(name, "$" + name, 1), "new", file) == {
                "base.yaml": BASE.replace(name, "new"), "heir.yaml": HEIR.replace(name, "new")}


def test_tuning_and_presets_are_renamed_and_completed(etho, editor):
    tuned = ("tuning: {sight: {type: float, max: 9}}\npresets: {hard: {sight: sight + 1}}\n"
             "tree: {check: sight > 1}\n")
    scenario = "preset: hard\nscenarios: {one: [{expect: {that: sight == 1}}]}\n"
    etho.write("a.test.yaml", scenario)
    for name in "sight", "hard":
        assert editor.rename(tuned.replace(name, "$" + name, 1), "new") == {
            "a.yaml": tuned.replace(name, "new"), "a.test.yaml": scenario.replace(name, "new")}
    assert editor.labels(tuned.replace("{sight: sight + 1}", "{s$}")) == ["sight"]
