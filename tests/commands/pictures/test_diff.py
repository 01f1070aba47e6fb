import pytest
from support.toolchain import ROOT

from .drawing import Drawing

ENEMY = (ROOT / "definitions/enemy.yaml").read_text()
GUARD = (ROOT / "definitions/guard.yaml").read_text()
AFRAID = "          - {when: afraid, to: escape}\n"
UNSEEN = "          - {when: not senses_player, to: lose}\n"


def compare(etho, old, *replacements):
    new = old
    for before, after in replacements:
        assert before in new
        new = new.replace(before, after, 1)
    return Drawing(etho.output("graph", etho.write("new.yaml", new), "--diff",
                               etho.write("old.yaml", old)))


def test_spacing_and_comments_are_no_change(etho):
    assert compare(etho, ENEMY, ("distance < 8", "distance<8"), ("layers:", "layers: # x")
                   ).changes() == []


def test_a_changed_condition_shows_the_old_above_the_new(etho):
    drawing = compare(etho, ENEMY, ("distance < 8", "distance < 9"))
    assert drawing.changes() == [("altered", "3 when distance < 8 when distance < 9")]
    assert [each for group in drawing.groups for each in group.struck] == ["when", "distance < 8"]


def test_a_changed_action_alters_its_state_alone(etho):
    assert compare(etho, ENEMY, ("update: strafe", "update: circle")).changes() == [
        ("altered", "watch update strafe update circle")]


def test_an_inserted_transition_does_not_mark_those_after_it(etho):
    assert compare(etho, ENEMY, (AFRAID, "          - {after: 9s, to: idle}\n" + AFRAID)
                   ).changes() == [("added", "1 after 9s")]


def test_swapped_transitions_are_altered(etho):
    assert compare(etho, ENEMY, (AFRAID + UNSEEN, UNSEEN + AFRAID)).changes() == [
        ("altered", "1 when not senses_player order 2"), ("altered", "2 when afraid order 1")]


def test_a_removed_state_stays_in_the_picture_with_its_arrows(etho):
    escape = ENEMY[ENEMY.index("      escape:"):ENEMY.index("      near_player:")]
    assert compare(etho, ENEMY, (escape, ""), (AFRAID, ""), (AFRAID, "")).changes() == [
        ("removed", "1 when afraid"), ("removed", "1 when afraid"),
        ("removed", "escape update run_away"), ("removed", "when not afraid")]


def test_was_follows_a_rename(etho):
    assert compare(etho, ENEMY, ("attack:", "strike:\n            was: attack"),
                   ("to: attack", "to: strike")).changes() == [
        ("altered", "strike enter lunge phase move: apply_root_motion was attack")]


def test_another_initial_state(etho):
    assert compare(etho, ENEMY, ("  mind:\n", "  mind:\n    initial: lose\n")).changes() == [
        ("added", ""), ("removed", "")]


def test_an_unnamed_node_inserted_before_its_like_is_the_one_marked(etho):
    assert compare(etho, GUARD, ("- wait: 1s", "- wait: 7s\n        - wait: 1s")).changes() == [
        ("added", "1 wait 7s")]


def test_an_edited_unnamed_node_is_altered(etho):
    assert compare(etho, GUARD, ("wait: 2s", "wait: 3s")).changes() == [
        ("altered", "2 wait 3s was wait 2s")]


@pytest.mark.parametrize("before, after, shown", [
    ("sight_range: 30.0", "sight_range: 25.0", "sight_range: 25"),
    ("default: 100", "default: 90", "distance: float = 90"),
    ("[0.5, 0.7]", "[0.5, 0.6]", "[0.5, 0.6]"),
    ("sees or in(listening)", "in(listening)", "senses_player in(listening)"),
    ("agent: enemy", "agent: enemy\nclock: 60hz", "clock"),
    ("agent: enemy", "agent: enemy\nnumbers: fixed", "numbers fixed"),
])
def test_a_changed_declaration_shows_in_the_heading(etho, before, after, shown):
    [heading] = compare(etho, ENEMY, (before, after)).of_kind("sheet")
    assert shown in heading.text and heading.struck
    assert "half_view: " not in heading.text


def test_a_changed_max_shows_in_the_heading(etho):
    old = "blackboard: {t: {type: duration, max: 3s}}\nupdate: t += dt\n"
    [heading] = compare(etho, old, ("max: 3s", "max: 4s")).of_kind("sheet")
    assert "max 4s" in heading.text and heading.struck


def test_mermaid_and_dot_colour_the_same_change(etho):
    compare(etho, ENEMY, ("{after: 3s, to: idle}", "{after: 3s, to: escape}"))
    mermaid, dot = (etho.output("graph", "new.yaml", "--diff", "old.yaml", "--format", format)
                    for format in ("mermaid", "dot"))
    links = [line for line in mermaid.splitlines() if "-->" in line or "-.->" in line]
    styled = [line.split() for line in mermaid.splitlines() if "linkStyle" in line]
    assert [(links[int(index)].split()[-1], style[7:14]) for _, index, style in styled] == [
        ("u9", "#17a05b"), ("u6", "#e0483e")]
    assert 'u8 -> u9 [color="#17a05b"' in dot and 'u8 -> u6 [color="#e0483e"' in dot


def test_an_old_copy_elsewhere_finds_the_includes_of_the_new(etho):
    soldier = ROOT / "definitions/soldier.yaml"
    old = etho.write("old.yaml", soldier.read_text())
    assert Drawing(etho.output("graph", soldier, "--diff", old)).changes() == []


def test_a_mistake_in_the_old_file_is_located_there(etho):
    result = etho.run("graph", etho.write("new.yaml", ENEMY), "--diff",
                      etho.write("old.yaml", "states: {a: {update: 1 +}}\n").name)
    assert (result.returncode, result.stdout) == (1, "") and result.stderr.startswith("old.yaml:1:")


def test_the_output_never_replaces_the_old_file(etho):
    old = etho.write("old.yaml", ENEMY)
    result = etho.run("graph", etho.write("new.yaml", ENEMY), "--diff", old, "--format", "dot",
                      "-o", old)
    assert result.returncode == 2 and old.read_text() == ENEMY


def test_nodes_that_change_places_show_their_former_order(etho):
    changes = compare(etho, "tree: {sequence: [do: aim, do: fire]}",
                      ("do: aim, do: fire", "do: fire, do: aim")).changes()
    assert changes == [("altered", "1 do fire order 2"), ("altered", "2 do aim order 1")]
