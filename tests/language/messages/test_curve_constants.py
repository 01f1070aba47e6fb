"""A curve's numbers may be constant expressions."""
import pytest

CONSTANTS = "constants: {sight: 2 * reach, reach: 4, windup: 500ms, half: 'ramp(4)'}\n"
RAMP = "ramp: {linear: [[0, 0], [sight, 1]]}"


@pytest.mark.parametrize("numbers", ["float", "fixed"])
@pytest.mark.parametrize("named, plain", [
    ("smooth: [[-reach, 1], [windup, half], [sight, 0]]", "smooth: [[-4, 1], [0.5, 0.5], [8, 0]]"),
    ("gaussian: {domain: [0, sight], range: [half, 1]}",
     "gaussian: {domain: [0, 8], range: [0.5, 1]}"),
    ("power: {domain: [0, 1], exponent: reach}", "power: {domain: [0, 1], exponent: 4}"),
    ("keys: [{at: 0, value: 0, out: reach, out_weight: half}, {at: 1, value: 1 / reach}]",
     "keys: [{at: 0, value: 0, out: 4, out_weight: 0.5}, {at: 1, value: 0.25}]"),
])
def test_constants_give_the_table_that_their_values_would(etho, numbers, named, plain):
    def generated(curve):
        etho.write("shapes.yaml", f"{CONSTANTS}curves: {{c: {{{curve}}}, {RAMP}}}\n")
        assert etho.run("generate", "shapes.yaml", "--numbers", numbers, "-o", ".").returncode == 0
        return (etho.folder / "shapes.c").read_text()

    assert generated(named) == generated(plain)


@pytest.mark.parametrize("number, code", [
    ("far", "unknown-name"), ("x", "not-constant"), ("c(1)", "cycle"), ("-1 - 1", "curve"),
])
def test_a_wrong_number_is_one_message(etho, number, code):
    text = (f"blackboard: {{x: float}}\ncurves: {{c: {{linear: [[0, 0], [{number}, 1]]}}}}\n"
            "tree: {check: c(x) > 0.5}")
    assert [message["code"] for message in etho.messages(text)] == [code]
