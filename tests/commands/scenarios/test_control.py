"""Control flow, against stated results rather than the interpreter."""

from pathlib import Path

import pytest
import yaml

from support.toolchain import ROOT, etho_path, run

# Every scalar stays text, as in etho.
CASES = yaml.load(Path(__file__).with_name("control.yaml").read_text(), yaml.BaseLoader)


def assert_passes(folder, definition, script, *options):
    (folder / "it.yaml").write_text(yaml.dump(definition, sort_keys=False))
    (folder / "it.test.yaml").write_text(yaml.dump(script, sort_keys=False))
    said = run(etho_path(), "test", "-I", ROOT / "definitions/parts", *options, "it.test.yaml",
               cwd=folder)
    assert f"{len(script['scenarios'])} passed, 0 failed" in said


@pytest.mark.parametrize("options", [[], ["--clock=10hz", "--optimize=size"]], ids=["", "small"])
@pytest.mark.parametrize("name", CASES)
def test_control(tmp_path, name, options):
    script = {"step": "100ms", **CASES[name]}
    assert_passes(tmp_path, script.pop("definition"), script, *options)


@pytest.mark.parametrize("step", ["7ms", "16ms", "33ms", "100ms"])
@pytest.mark.parametrize("shots", [3, 1000], ids=["back to back", "one long burst"])
def test_the_shipped_burst_keeps_its_rate_at_any_frame_rate(tmp_path, shots, step):
    definition = {"include": "infantry.yaml", "update": "ammo = 9",
                  "tree": {"use": "burst", "with": {"shots": shots}, "repeat": "forever"}}
    # After the first shot, the 400th is due at 60s and the next at 60.15s.
    minute = [{"run": "1 ticks"}, {"run": "60.1s"}, {"expect": {"count": {"fire": 400}}}]
    assert_passes(tmp_path, definition, {"step": step, "scenarios": {"a minute": minute}})


def test_a_burst_that_ends_early_does_not_delay_the_next(tmp_path):
    definition = {"include": "infantry.yaml", "tree": {"use": "burst"}}
    steps = [{"set": {"ammo": 0}, "run": "2s"},
             {"set": {"ammo": 99}, "run": "2.95s"}, {"expect": {"count": {"fire": 20}}}]
    assert_passes(tmp_path, definition, {"step": "10ms", "scenarios": {"a refill": steps}})
