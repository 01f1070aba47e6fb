"""The rows of a machine's tables read like its definition."""

import re

FIGHT = """
optimize: size
blackboard: {a: bool}
states:
  idle: {transitions: [{after: 1s, when: a, to: fight}, {when: a, for: 2s, to: cook}]}
  fight:
    tree: {task: swing}
    transitions: [%s{on: failure, to: idle}]
  cook:
    transitions: [{on: success, to: idle}, {after: 3s, to: fight}]
    states:
      chop: {transitions: [{after: 1s, to: boil}]}
      boil: {transitions: [{when: a, finish: success}]}
"""


def source_of(etho, text):
    etho.write("t.yaml", text)
    etho.output("generate", "t.yaml", "--tables", "always")
    return (etho.folder / "t.c").read_text()


def rows_of(source):
    return re.findall(r"(?m)^    {T_STATE_(\w+), T_(\w+), T_STATE_\w+},(?: /\* (.*) \*/)?$", source)


def test_a_row_has_the_words_of_its_transition(etho):
    source = source_of(etho, FIGHT % "{on: success, to: cook}, ")
    assert rows_of(source) == [
        ("IDLE", "WHEN_TIME_IS_UP_AND_A", "after: 1s"), ("IDLE", "WHEN_A_FOR_2S", ""),
        ("FIGHT", "ON_SUCCESS", ""), ("FIGHT", "ON_FAILURE", ""),
        ("COOK", "NEVER_HERE", "on: success"), ("COOK", "WHEN_TIME_IS_UP", "after: 3s"),
        ("COOK_CHOP", "WHEN_TIME_IS_UP_AS_IN_CHOP", "after: 1s")]
    assert re.search(r"case T_NEVER_HERE:\s+/\* A `finish`.*\s+return false;", source)
    above = source[:source.index("static bool t_holds(")]
    assert re.findall(r"---- (.*) ----", above)[-1] == "Reading the tables"


def test_a_neighbour_renames_nothing(etho):
    before = rows_of(source_of(etho, FIGHT % ""))
    after = rows_of(source_of(etho, FIGHT % "{on: success, to: cook}, "))
    assert before == [row for row in after if row[1] != "ON_SUCCESS"]


def test_each_machine_has_names_of_its_own(etho):
    machine = "{states: {p: {enter: go(1), transitions: [{when: a, to: q}]}, q: {}}}"
    source = source_of(etho, "optimize: size\nblackboard: {a: bool}\n"
                             "actions: {go: {params: {n: int}}}\n"
                             f"layers: {{legs: {machine}, arms: {machine}}}\n")
    assert set(re.findall(r"T_((?:WHEN|DO)_\w+)", source)) == {
        f"{words}_OF_{layer}" for words in ("WHEN_A", "DO_GO_1", "DO_NOTHING")
        for layer in ("LEGS", "ARMS")}


def test_tables_need_optimize_size(etho):
    etho.write("t.yaml", "states: {a: {}}\n")
    result = etho.run("generate", "t.yaml", "--tables", "always")
    assert result.returncode == 1 and "`--tables always` needs `optimize: size`" in result.stderr
    etho.output("generate", "t.yaml", "--tables", "always", "--optimize", "size")
