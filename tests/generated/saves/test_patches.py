"""What a save becomes under each kind of patch in patches.yaml, and how to mend one."""

import json
import re
import subprocess
from pathlib import Path

import pytest
import yaml

from support.toolchain import etho_path

from .library import ADAPTED, EXACT, Agent, build

PATCHES = yaml.safe_load(Path(__file__).with_name("patches.yaml").read_text())

# For each `before` that etho 0.1.0 can read, the save that it wrote, in hex.
FIRST_SAVES = json.loads((Path(__file__).parent / "format1/patches.json").read_text())


def write_versions(folder, name):
    """Both versions go into one library, so the later one is also a renamed agent."""
    patch = PATCHES[name]
    versions = {"old": patch["before"], "new": {"was": f"old_{name}", **patch["after"]}}
    for age, document in versions.items():
        text = yaml.dump({"agent": f"{age}_{name}", **document}, sort_keys=False)
        (folder / f"{age}_{name}.yaml").write_text(text)


def save_before(kind, patch):
    old = Agent(kind)
    for variable, value in patch.get("set", {}).items():
        old[variable] = value
    for _ in range(patch.get("ticks", 1)):
        old.tick()
    if "raised" in patch:
        old[patch["raised"]] = 1
    return old.save()


def check_patch(folder, new, old, *options):
    return subprocess.run([etho_path(), "check", new, "--saves-from", old, *options], cwd=folder,
                          capture_output=True, text=True)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("patches")
    for name in PATCHES:
        write_versions(folder, name)
    return folder


@pytest.fixture(scope="module")
def kinds(folder):
    return build(sorted(folder.glob("*.yaml")), folder)


def assert_loads(new, save, patch, is_saved_again=False):
    assert new.load(save) == (EXACT if patch.get("result") == "exact" else ADAPTED)
    if is_saved_again:
        assert new.load(new.save()) in (EXACT, ADAPTED)
    assert new.call("valid") & 1
    seen = {"active": new.active(), "values": new.values()}
    if "phase" in patch:
        seen["phase"] = new.do("phase_late")
    seen["stop"] = new.copy().do("stop")
    seen["then"] = [new.tick() for _ in patch.get("then", [None])]
    assert {key: seen[key] for key in seen if key in patch} == {
        key: patch[key] for key in seen if key in patch}
    assert new.load(new.save()) == EXACT


@pytest.mark.parametrize("name", PATCHES)
@pytest.mark.parametrize("is_saved_again", [False, True], ids=["once", "saved again at once"])
def test_patch(kinds, name, is_saved_again):
    save = save_before(kinds[f"old_{name}"], PATCHES[name])
    assert_loads(Agent(kinds[f"new_{name}"]), save, PATCHES[name], is_saved_again)


@pytest.mark.parametrize("name", FIRST_SAVES)
def test_patch_over_format_1(kinds, name):
    save, patch = bytes.fromhex(FIRST_SAVES[name]), PATCHES[name]
    old = Agent(kinds[f"old_{name}"])
    assert save[4] == 1 and old.load(save) == EXACT
    assert_loads(Agent(kinds[f"new_{name}"]), save, {**patch, **patch.get("in_format_1", {})})


@pytest.mark.parametrize("name", PATCHES)
def test_the_check_foresees_what_is_not_exact(folder, name):
    done = check_patch(folder, f"new_{name}.yaml", f"old_{name}.yaml")
    assert done.returncode == 0
    assert "[save-" in done.stderr or PATCHES[name].get("result") == "exact"
    assert "[save-" not in check_patch(folder, f"old_{name}.yaml", f"old_{name}.yaml").stderr


MENDED = {
    "state": ("states: {nap: {}}", "states: {sleep: {WAS}}"),
    "variable": ("blackboard: {hp: int}", "blackboard: {health: {type: int, WAS}}"),
    "member": ("{enums: {e: [a, b]}, blackboard: {v: e}}",
               "{enums: {e: [a, {name: c, WAS}]}, blackboard: {v: e}}"),
    "memory": ("{tasks: {go: {memory: {calls: int, n: int}}}, tree: {task: go}}",
               "{tasks: {go: {memory: {calls: int, m: {type: int, WAS}}}}, tree: {task: go}}"),
    "agent": ("{agent: cat, update: purr}", "{agent: lion, update: purr, WAS}"),
    "branch": ("tree: {selector: [{sequence: [{do: sit}, {wait: 1s}, {task: nap}]}]}",
               "tree: {selector: [{task: fail}, "
               "{sequence: [{do: sit}, {wait: 1s}, {task: nap}], NAME WAS}]}"),
}


@pytest.mark.parametrize("old, new", MENDED.values(), ids=MENDED)
def test_the_help_mends_the_patch(tmp_path, old, new):
    def check(was):
        mended = new.replace("WAS", was).replace("NAME", "name: it," if was else "")
        allow = "{allow: [unused, unreachable], "
        (tmp_path / "new.yaml").write_text(allow + mended[1:] if new[0] == "{"
                                           else allow + mended + "}")
        return check_patch(tmp_path, "new.yaml", "old.yaml", "--werror")

    (tmp_path / "old.yaml").write_text(old)
    done = check("")
    assert done.returncode == 1 and done.stderr.count("[save-lost]") == 1, done.stderr
    done = check(re.search(r"`(was: [\w.]+)`", done.stderr)[1])
    assert (done.returncode, done.stderr) == (0, "")


def test_the_stand_in_for_a_name_serves_both_formats(kinds, folder, tmp_path):
    name = "like_waits_are_not_guessed_at"
    said = check_patch(folder, f"new_{name}.yaml", f"old_{name}.yaml").stderr
    document = yaml.safe_load((folder / f"new_{name}.yaml").read_text())
    waits = [node for node in document["tree"]["sequence"] if "wait" in node]
    for number, (wait, was) in enumerate(zip(waits, re.findall(r"`was: (node_\w+)`", said))):
        wait.update(name=f"pause{number}", was=was)
    (tmp_path / "mended.yaml").write_text(yaml.dump({**document, "agent": "mended"}))
    mended = Agent(build([tmp_path / "mended.yaml"], tmp_path)["mended"])
    for save in save_before(kinds[f"old_{name}"], PATCHES[name]), bytes.fromhex(FIRST_SAVES[name]):
        mended.load(save)
        assert [mended.tick(), mended.tick()] == ["", "fire"]


def test_a_loss_can_be_allowed_and_an_old_file_needs_no_save_keys(tmp_path):
    (tmp_path / "old.yaml").write_text("{saves: true, blackboard: {p: {c_type: int *}, n: int}}")
    (tmp_path / "new.yaml").write_text("allow: [save-lost]")
    assert check_patch(tmp_path, "new.yaml", "old.yaml", "--werror").returncode == 0
    assert "[file]" in check_patch(tmp_path, "new.yaml", "missing.yaml").stderr
    assert check_patch(tmp_path, "new.yaml", "old.yaml", "old.yaml").returncode == 2


def test_each_of_many_renamed_states_is_named(tmp_path):
    for age in "old", "new":
        states = {f"{age}{i}": {"transitions": [{"after": "1s", "to": f"{age}{(i + 1) % 1000}"}]}
                  for i in range(1000)}
        (tmp_path / f"{age}.yaml").write_text(json.dumps({"states": states}))
    said = check_patch(tmp_path, "new.yaml", "old.yaml", "--format=json").stdout
    assert len(set(re.findall(r"`was: (old\d+)`", said))) == 1000


def test_the_help_for_a_moved_state_has_its_path(tmp_path):
    (tmp_path / "old.yaml").write_text("states: {a: {states: {x: {}, y: {}}}}")
    (tmp_path / "new.yaml").write_text("states: {a: {states: {x: {}}}, y: {}}")
    assert "`was: a.y`" in check_patch(tmp_path, "new.yaml", "old.yaml").stderr
    (tmp_path / "new.yaml").write_text("states: {a: {states: {x: {}}}, y: {was: a.y}}")
    assert "would leave `a`" in check_patch(tmp_path, "new.yaml", "old.yaml").stderr
