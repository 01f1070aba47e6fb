import itertools
import json
import re
import subprocess
from xml.etree import ElementTree

import pytest
from reference.maker.files import make_definition
from support.toolchain import IS_LONG, ROOT, shipped_definitions

from .drawing import SVG, Drawing
from .samples import HOSTILE, HOSTILE_DEFINITION, tangle

ENEMY = ROOT / "definitions/enemy.yaml"
shipped = pytest.mark.parametrize("path", shipped_definitions(), ids=lambda path: path.stem)


def laid_out(dot):
    result = subprocess.run(["dot", "-Tsvg"], input=dot, capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, "")
    return ElementTree.fromstring(result.stdout)


def mermaid_words(mermaid):
    text = re.sub(r"<\w+>|</\w+>", " ", mermaid)
    return re.sub(r"#(\d+);", lambda match: chr(int(match[1])), text)


def words_in(etho, path, format):
    text = etho.output("graph", path, "--format", format)
    if format == "mermaid":
        return " ".join(mermaid_words(text).split())
    svg = laid_out(text) if format == "dot" else ElementTree.fromstring(text)
    return " ".join(" ".join(each.text for each in svg.iter(SVG + "text")).split())


@shipped
def test_the_diagram_shows_every_action_and_transition_that_the_code_has(etho, path):
    etho.output("generate", path, "-o", ".")
    hooks = re.findall(r"_hook_(\w+)\(", (etho.folder / f"{path.stem}.h").read_text())
    table = re.search(r"_trace_transitions\[\] ETHO_FLASH = \{(.*?)\n\};",
                      (etho.folder / f"{path.stem}.c").read_text(), re.DOTALL)
    transitions = re.findall(r'"(.*)"\}', table[1]) if table else []
    assert hooks and bool(transitions) == ("transitions" in path.read_text())

    for format in ("svg", "dot", "mermaid"):
        words = words_in(etho, path, format)
        for hook in hooks:
            assert re.search(rf"\b{hook.removesuffix('_abort')}\b", words), (format, hook)
        for transition in transitions:
            for key, value in re.findall(r"\b(on|after|when|do): (.*?)(?=, \w+: |$)", transition):
                assert f"{key} {value}" in words, (format, transition)

    arrows = [each for each in Drawing(etho.output("graph", path)).groups if each.id[:1] == "t"
              and each.kind == "arrow"]
    assert len(arrows) == sum(bool(re.search(r"\b(to|finish): ", each)) for each in transitions)


def test_every_key_of_a_state_and_of_a_node_is_shown(etho):
    path = etho.write("keys.yaml", """\
blackboard: {a: bool, n: int, ping: trigger}
phases: [ik]
states:
  outer:
    history: deep
    sealed: true
    pause_while: a
    phase: {ik: aim}
    every: {period: 2s, at_start: true, do: scan}
    transitions: [{when: ping, do: n += 1}, {when: n > 9, to: inner, reenter: true}]
    states:
      inner:
        tree:
          rescore: 3s
          inertia: 0.25
          utility:
            - {score: n, when: a, abort: self, restart_on: n, cooldown: 4s, timeout: 5s, retry: 6,
               result: invert, enter: begin, exit: end, update: go_on, task: work}
            - {score: 7, repeat: forever, random: [{weight: 8, check: n < 3}, {wait_until: a}]}
            - {score: 1, ends: first, parallel: [{wait: forever}, {do: raise ping}]}
""")
    words = words_in(etho, path, "svg")
    rows = """history deep|sealed true|pause_while a|phase ik: aim|reenter true|any state
        every 2s, at_start: scan|1 react when ping do n += 1|rescore 3s|inertia 0.25|score n|when a
        abort self|restart_on n|cooldown 4s|timeout 5s|retry 6|result invert|enter begin|exit end
        update go_on|1 work|repeat forever|weight 8|check n < 3|wait_until a|ends first
        wait forever|do raise ping"""
    for row in re.split(r"\||\n +", rows):
        assert row in words


def assert_tidy(drawing):
    [sheet] = drawing.of_kind("sheet")
    solid = [group for group in drawing.of_kind("box", "arrow") if group.rectangle]
    frames = drawing.of_kind("frame")
    for a, b in itertools.combinations(solid + frames, 2):
        is_nested = any(outer.kind == "frame" and outer.rectangle.encloses(inner.rectangle)
                        for outer, inner in ((a, b), (b, a)))
        assert is_nested or not a.rectangle.overlaps(b.rectangle), (a.text, b.text)
    for group in solid + frames:
        assert sheet.rectangle.encloses(group.rectangle), group.text
    for arrow in drawing.of_kind("arrow"):
        points = list(arrow.points())
        assert any(box.rectangle.has_on_border(*arrow.tip())
                   for box in drawing.of_kind("box", "frame")), arrow.id
        for other in solid:
            assert not any(other.rectangle.holds(x, y, -4) for x, y in points), (arrow.id, other.id)


@shipped
def test_nothing_overlaps_and_no_arrow_runs_through_a_box(etho, path):
    assert_tidy(Drawing(etho.output("graph", path)))


@pytest.mark.parametrize("seed", range(60 if IS_LONG else 12))
def test_random_definitions_and_their_comparisons_are_tidy(etho, seed):
    path, other = (make_definition(etho.folder, each) for each in (seed, seed + 1))
    assert_tidy(Drawing(etho.output("graph", path)))
    assert_tidy(Drawing(etho.output("graph", path, "--diff", other)))
    assert Drawing(etho.output("graph", path, "--diff", path)).changes() == []


def test_an_arrow_joins_the_two_states_that_it_names_across_borders(etho):
    drawing = Drawing(etho.output("graph", ENEMY))
    for text, source, target in [("when senses_player do shout", "idle", "track"),
                                 ("3 when distance < 8", "track", "near_player"),
                                 ("2 after 3s", "lose", "idle"),
                                 ("1 when distance > 10", "walk", "track")]:
        arrow = next(each for each in drawing.of_kind("arrow") if each.text == text)
        assert drawing.box(target).rectangle.has_on_border(*arrow.tip())
        assert any(drawing.box(source).rectangle.has_on_border(*point) for point in arrow.points())
    assert drawing.box("near_player").rectangle.encloses(drawing.box("walk").rectangle)


def test_a_tree_keeps_its_written_order(etho):
    drawing = Drawing(etho.output("graph", ROOT / "definitions/guard.yaml"))
    names = ("chase", "search", "investigate", "patrol")
    tops = [drawing.box(name).rectangle.top for name in names]
    assert tops == sorted(set(tops))


@pytest.mark.parametrize("count, group", [(30, 0), (80, 0), (80, 10), (500, 0), (500, 10),
                                          (3000, 1000)])
def test_many_tangled_states_lose_no_transition(etho, count, group):
    drawing = Drawing(etho.output("graph", etho.write("tangle.yaml", tangle(count, group))))
    assert sorted(map(int, re.findall(r"x == (\d+)", drawing.text))) == list(range(3 * count))
    assert "initial s0" in drawing.text or any(each.id == "i0_0" or each.id == "i1_0"
                                               for each in drawing.of_kind("arrow"))
    if count < 100:
        assert_tidy(drawing)


@pytest.mark.parametrize("format", ["svg", "dot", "mermaid"])
def test_the_smallest_definition(etho, format):
    assert "only" in words_in(etho, etho.write("tiny.yaml", "states: {only: {}}\n"), format)


def test_hostile_text_stays_text_in_svg(etho):
    drawing = Drawing(etho.output("graph", etho.write("a.yaml", HOSTILE_DEFINITION)))
    assert {each.tag.removeprefix(SVG) for each in drawing.root.iter()} == {
        "svg", "g", "title", "rect", "text", "path", "polygon"}
    assert drawing.box("end").doc.split() == HOSTILE.split()
    assert HOSTILE in drawing.text
    assert drawing.box("巡逻").doc.split() == ["long"] * 5000


def test_hostile_text_stays_text_in_dot(etho):
    dot = etho.output("graph", etho.write("a.yaml", HOSTILE_DEFINITION), "--format", "dot")
    links = [each.get("{http://www.w3.org/1999/xlink}title")
             for each in laid_out(dot).iter(SVG + "a")]
    assert links.count(HOSTILE) == 4  # the root as a cluster and as a node, `end`, and its arrow
    graph = json.loads(subprocess.check_output(["dot", "-Tdot_json"], input=dot.encode()))
    assert all(re.fullmatch(r"(cluster_)?u\d+(_start)?", each["name"]) for each in graph["objects"])


def test_hostile_text_stays_text_in_mermaid(etho):
    old = etho.write("old.yaml", HOSTILE_DEFINITION.replace("Привет", ""))
    mermaid = etho.output("graph", etho.write("a.yaml", HOSTILE_DEFINITION), "--diff", old,
                          "--format", "mermaid")
    for label in re.findall(r'"([^"]*)"', mermaid):
        bare = re.sub(r"</?(b|i|br|ins|del)>|#\d+;", "", label)
        assert not re.search(r"[<>&*`#;%\\\[\]]|__", bare), label
    assert all(line.count('"') in (0, 2) for line in mermaid.splitlines())
    assert HOSTILE in " ".join(mermaid_words(mermaid).split())


@pytest.mark.parametrize("name, start", [("a.svg", "<svg"), ("a.dot", "digraph"),
                                         ("a.mmd", "flowchart")])
def test_the_format_follows_the_ending_of_the_output(etho, name, start):
    assert etho.output("graph", ENEMY, "-o", name) == ""
    assert (etho.folder / name).read_text().startswith(start)


def test_an_ending_of_no_format_is_refused(etho):
    result = etho.run("graph", ENEMY, "-o", "a.png")
    assert result.returncode == 2 and "--format" in result.stderr
    assert not (etho.folder / "a.png").exists()


@pytest.mark.parametrize("command", ["graph", "view"])
def test_a_missing_graphviz_is_named_and_leaves_the_old_output(etho, command):
    old = etho.write("a.svg", "old")
    result = etho.run(command, ENEMY, "-o", old, "--force", env={"PATH": str(etho.folder)})
    assert result.returncode == 1 and "apt install graphviz" in result.stderr
    assert old.read_text() == "old"


def test_a_failing_graphviz_is_quoted(etho):
    etho.write("dot", "#!/bin/sh\necho out of order >&2\nexit 3\n").chmod(0o755)
    result = etho.run("graph", ENEMY, env={"PATH": str(etho.folder)})
    assert (result.returncode, result.stdout) == (1, "") and "out of order" in result.stderr


@pytest.mark.parametrize("format", ["dot", "mermaid"])
def test_the_text_formats_need_no_other_program(etho, format):
    result = etho.run("graph", ENEMY, "--format", format, env={"PATH": str(etho.folder)})
    assert result.returncode == 0 and "sheathe_weapon" in result.stdout
