"""Files that are damaged, or saved in another way."""
import random
import re

import pytest

from support.toolchain import IS_LONG

from .assets import BOOL, HEADER, Machine, State, asset, controller, enemy, go, perception

ENEMY = enemy()


def circular_entries():
    one, other = Machine("One", [State("A")]), Machine("Other", [State("B")])
    one.entries, other.entries = [go(other, "On")], [go(one, "On")]
    return controller({"On": BOOL}, Machine("Base", [State("Start", transitions=[go(one, "On")]),
                                                     one, other]))


def machine_inside_itself():
    text = controller({}, Machine("Base", [State("A"), Machine("Inner", [State("B")])]))
    layer, inner = re.findall(r"m_StateMachine: ({.*})", text)
    return text.replace(f"m_StateMachine: {inner}", f"m_StateMachine: {layer}")


REFUSED = {
    "no parameter has the type 7": controller({"Odd": 7}, Machine("Base", [State("A")])),
    "is in another file": re.sub(r"(m_DefaultState: {fileID: -?\d+)", r"\1, guid: 12", ENEMY),
    "an object of kind Gadget": ENEMY.replace("AnimatorStateTransition:", "Gadget:"),
    "is binary": b"\0\0\0\x9c\0\0\x12\x34\0\0\0\x11" + b"2021.3.1f1\0",
    "not a Unity asset": "",
    "Git LFS": "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n",
    "in the middle of a line": ENEMY[:ENEMY.rindex("Behaviours")],
    "cut short or damaged": perception().rsplit("    m_PreInfinity", 1)[0],
    "dangling reference: no AnimatorStateMachine": ENEMY[:ENEMY.rindex("--- ")],
    "dangling reference: no AnimatorState has": controller(
        {"On": BOOL}, Machine("Base", [State("A", transitions=[go(State("Lost"), "On")])])),
    "holds no AnimatorController": ENEMY[:ENEMY.index("--- !u!91")],
    "import the one that it overrides": asset("AnimatorOverrideController", m_Name=" Skin"),
    "no curve with a key": asset("MonoBehaviour", m_Name=" Settings"),
    "has no state of its own": controller({}, Machine("Base", [])),
    "two objects have the fileID": HEADER + "--- !u!1 &5\nA: {}\n--- !u!4 &5 stripped\nB: {}\n",
    "expected a finite number": ENEMY.replace("m_Speed: 2", "m_Speed: fast"),
    "round in a circle": circular_entries(),
    "has a place in the layer already": machine_inside_itself(),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_file_gets_a_clear_error_and_no_output(imported, message):
    (imported.folder / "out.yaml").write_text("earlier")
    result = imported.attempt(REFUSED[message], "-o", "out.yaml")
    assert result.returncode == 1
    assert message in result.stderr and "[unity]" in result.stderr
    assert (imported.folder / "out.yaml").read_text() == "earlier"


def test_an_error_names_the_line_of_the_file(imported):
    line = ENEMY[:ENEMY.index("m_Speed: 2")].count("\n") + 1
    assert f"input:{line}:12: error" in imported.attempt(REFUSED["expected a finite number"]).stderr


def test_the_asset_is_never_overwritten(imported):
    assert imported.attempt(ENEMY, "-o", "./input").returncode == 2
    assert (imported.folder / "input").read_text() == ENEMY


OLD_PAIRS = re.sub(r"  - first: (.*)\n    second:\n    - ",
                   r"    data:\n      first: \1\n      second:\n      - ", ENEMY)


@pytest.mark.parametrize("content", [
    ENEMY.replace("\n", "\r\n"), ENEMY.encode("utf-8-sig"), ENEMY.encode("utf-16"), OLD_PAIRS,
    ENEMY.rstrip(), ENEMY + "--- !u!4 &77 stripped\nTransform:\n  m_PrefabInstance: {fileID: 9}\n",
], ids=["crlf", "bom", "utf-16", "unity 5", "no final line break", "stripped"])
def test_other_ways_to_save_give_the_same_definition(imported, content):
    assert content != ENEMY
    assert imported(content).stdout == imported(ENEMY).stdout


def mutate(rng, text):
    lines = text.splitlines(keepends=True)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(lines))
        value = rng.choice(["0", "1", "-1", "9", "1e38", "1e-38", "NaN", "[]", "{}", "", "[[]]",
                            "{a: b}", rng.choice(re.findall("{fileID: .*?}", text) or ["2"])])
        changed = re.sub(r"(: |- )[^:]*(: -?\d+})?\n", rf"\g<1>{value}\n", lines[at])
        lines[at] = rng.choice(["", rng.choice(lines), changed, changed, changed, changed])
    return "".join(lines[:rng.choice([None] * 9 + [at])])


@pytest.mark.parametrize("original", [ENEMY, perception()], ids=["controller", "curves"])
def test_a_mutated_file_is_refused_or_gives_a_valid_definition(imported, original):
    rng = random.Random(1)
    for _ in range(400 if IS_LONG else 150):
        content = mutate(rng, original)
        result = imported.attempt(content)
        if result.returncode == 0:
            imported(content)
        else:
            assert (result.returncode, result.stdout) == (1, "") and "error" in result.stderr


def test_only_a_controller_has_layers(imported):
    result = imported.attempt(perception(), "--layer=0")
    assert result.returncode == 1 and "--layer needs an Animator controller" in result.stderr


def test_machines_nested_deeper_than_a_definition_can_be_are_refused(imported):
    machine = Machine("Inner", [State("A")])
    for depth in range(100):
        machine = Machine(f"M{depth}", [machine])
    result = imported.attempt(controller({}, machine))
    assert result.returncode == 1 and "[limit]" in result.stderr


@pytest.mark.parametrize("old, new", [
    ("m_StateMachineBehaviours", "m_Behaviours"),
    ("m_ExitTime: 0.", "m_ExitTime: ."),
    (", type: 2}", ",\n    type: 2}"),
    ('m_Name: "Sees Player"', "m_Name: Sees\n      Player"),
    ("  m_Enabled: 1\n", "  m_Enabled: 1\n  m_Name: \n  m_Name: Twice\n"),
    ("  m_Enabled: 1\n", "  byPlatform:\n    : 3\n    Standalone: 3\n"),
    ("  m_Enabled: 1\n", "  line: 'Halt!\n\n'\n  slot: Gate #2\n"),
    ("  m_Enabled: 1\n", '  bark: "\\uD83D\\uDE21"\n'),
])
def test_what_other_versions_and_scripts_write(imported, old, new):
    assert old in ENEMY
    result, usual = imported(ENEMY.replace(old, new)), imported(ENEMY)
    assert (result.stdout, result.stderr) == (usual.stdout, usual.stderr)


def test_a_surrogate_pair_is_one_character(imported):
    result = imported(controller({}, Machine("Base", [State("Angry", tag="\U0001f621")])))
    assert 'Tagged "\U0001f621".' in result.stdout
