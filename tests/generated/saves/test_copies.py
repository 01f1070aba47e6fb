"""NAME_LAYOUT and NAME_valid, which make a plain copy of the struct safe."""

import random
import re
from pathlib import Path

import pytest
import yaml

from reference.compare import runtime_sources
from support.toolchain import IS_LONG, ROOT, SANITIZERS, etho_path, generate, run

from .fixtures import FOLDERS
from .patcher import Patcher, written

LAMP = """
agent: lamp
constants: {delay: 2s}
enums: {mode: [dim, bright]}
blackboard: {level: mode, hit: trigger, uses: uint8, faults: uint8}
tasks: {fade: {memory: {step: uint8}}}
states:
  dark: {transitions: [{after: delay, to: lit}]}
  lit:
    enter: click
    transitions: [{when: hit and uses < 3, to: dark}]
    tree: {repeat: 3, sequence: [{task: fade}, {task: hum}, {task: buzz}]}
"""

MEANS_SOMETHING_ELSE = [
    ("delay: 2s", "delay: 3s"), ("dim, bright", "bright, dim"), ("hit: trigger", "hit: bool"),
    ("uses: uint8, faults: uint8", "faults: uint8, uses: uint8"), ("faults: uint8", "faults: int8"),
    ("step: uint8", "step: int8"), ("repeat", "retry"), ("sequence", "selector"),
    ("{task: hum}, {task: buzz}", "{task: buzz}, {task: hum}"), ("dark", "out"),
    ("enter: click", "exit: click"), ("agent: lamp", "agent: lamp\nclock: 10hz"),
]
MEANS_THE_SAME = [("uses < 3", "uses < 4"), ("enter: click", "enter: click\n    doc: It shines."),
                  ("agent: lamp", "agent: lamp\nbinding: registered")]


def test_the_layout_changes_with_the_meaning_of_a_copy(tmp_path):
    edits = [("", ""), *MEANS_THE_SAME, *MEANS_SOMETHING_ELSE]
    layouts = []
    for old, new in edits:
        assert old in LAMP
        (tmp_path / "lamp.yaml").write_text(LAMP.replace(old, new))
        run(etho_path(), "generate", "lamp.yaml", cwd=tmp_path)
        layouts += re.findall(r"#define LAMP_LAYOUT (.*)", (tmp_path / "lamp.h").read_text())
    kept = [edit for edit, layout in zip(edits, layouts) if layout == layouts[0]]
    assert kept[1:] == MEANS_THE_SAME and len(set(layouts)) == 1 + len(MEANS_SOMETHING_ELSE)


def damage_copies(path, folder, *options):
    name = path.stem
    generate([path], folder, *options)
    takes_step = "etho_time step" in (folder / f"{name}.h").read_text()
    (folder / "main.c").write_text("\n".join([
        run(etho_path(), "stubs", path, *options), f"#define CALL(verb) {name}_##verb",
        "#define STEP" + " , etho_ms(roll() % 700)" * takes_step,
        f'#include "{Path(__file__).with_name("damaged_copies.c")}"']))
    run("cc", *SANITIZERS, "-o", folder / "main", folder / "main.c", *folder.glob(f"{name}*.c"),
        *runtime_sources(folder))
    run(folder / "main")


@pytest.mark.not_quick
@pytest.mark.parametrize("optimize", ["speed", "size"])
@pytest.mark.parametrize("path", [FOLDERS[-1] / "zoo.yaml", ROOT / "definitions/enemy.yaml"],
                         ids=lambda path: path.stem)
def test_a_valid_copy_is_safe_to_tick(tmp_path, path, optimize):
    damage_copies(path, tmp_path, f"--optimize={optimize}")


@pytest.mark.not_quick
@pytest.mark.parametrize("seed", range(16) if IS_LONG else [0, 11])
def test_so_is_one_of_a_random_definition(tmp_path, seed):
    document = written(Patcher(random.Random(seed)).definition())
    (tmp_path / "any.yaml").write_text(yaml.dump(document, sort_keys=False))
    damage_copies(tmp_path / "any.yaml", tmp_path, "--optimize=" + ["speed", "size"][seed % 2])
