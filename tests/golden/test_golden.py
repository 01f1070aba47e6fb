"""The generated text is stable, and a small edit changes little of it."""

import difflib

import pytest

from support.toolchain import ROOT, generate

from .files import DEFINITIONS, FOLDER

FILES = [path.stem + suffix for path in DEFINITIONS for suffix in (".h", ".c")]

# Each is a definition, a line in it, and what is put before that line.
ADDITIONS = {
    "a first state": ("enemy", "      track:\n", """\
          - {when: callout, to: alerted}
      alerted:
        enter: look_around
        transitions:
          - {after: 2s, to: idle}
"""),
    "a nested state": ("enemy", "          attack:\n", """\
              - {when: angle > 90, to: dodge}
          dodge:
            enter: sidestep
            transitions:
              - {after: 300ms, to: watch}
"""),
    "a branch": ("guard", "    - name: patrol\n",
                 "    - {name: rest, when: not patroller, wait: 5s}\n"),
    "an observer": ("guard", "    - name: chase\n",
                    "    - {name: flee, when: last_seen < 0, abort: both, task: run_away}\n"),
    "a step": ("guard", "        - task: find_waypoint\n", "        - task: look_around\n"),
}


def lines(path):
    return path.read_text(encoding="utf-8").splitlines()


def changed_lines(folder, name, edit):
    text = (ROOT / f"definitions/{name}.yaml").read_text(encoding="utf-8")
    assert edit(text) != text
    for version, content in (("old", text), ("new", edit(text))):
        (folder / f"{name}.yaml").write_text(content, encoding="utf-8")
        generate([folder / f"{name}.yaml"], folder / version)
    return [line for file in (name + ".h", name + ".c")
            for line in list(difflib.unified_diff(lines(folder / "old" / file),
                                                  lines(folder / "new" / file), n=0))[2:]
            if line[0] in "+-" and "etho checksum" not in line and "_LAYOUT " not in line]


def test_the_output_is_the_golden_output(tmp_path):
    generate(DEFINITIONS, tmp_path)
    for name in FILES:
        assert lines(tmp_path / name) == lines(FOLDER / name), "To renew: python3 -m golden"


@pytest.mark.parametrize("addition", ADDITIONS)
def test_one_more_state_or_node_changes_at_most_60_lines(tmp_path, addition):
    name, line, added = ADDITIONS[addition]
    changed = changed_lines(tmp_path, name, lambda text: text.replace(line, added + line))
    assert 0 < len(changed) <= 60, "\n".join(changed)


@pytest.mark.parametrize("name", ["enemy", "guard"])
def test_comments_change_nothing(tmp_path, name):
    assert not changed_lines(tmp_path, name,
                             lambda text: "# First.\n" + text.replace("\n", "  # Why.\n# More.\n"))
