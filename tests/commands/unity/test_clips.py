"""A clip's length and looping are found wherever the project keeps them."""
import pytest
import yaml

from .assets import BOOL, HEADER, Machine, State, controller, go
from .test_controllers import story

GUID = "5e8a" * 8
META = f"fileFormatVersion: 2\nguid: {GUID}\n"


def anim(number, loops):
    return (f"--- !u!74 &{number}\nAnimationClip:\n  m_Name: Swing\n  m_AnimationClipSettings:\n"
            f"    m_StartTime: 0.5\n    m_StopTime: 2.5\n    m_LoopTime: {loops}\n  m_Events: []\n")


def model(table, loops):
    return META + (f"ModelImporter:\n  {table}\n  animations:\n    clipAnimations:\n"
                   "    - name: Swing\n      firstFrame: 10\n      lastFrame: 70\n"
                   f"      loopTime: {loops}\n    - name: Other\n      loopTime: {1 - loops}\n"
                   "    isReadable: 0\n")


def homes(loops):
    own = HEADER + anim(74000001, 1 - loops) + anim(7400000, loops)
    return {
        "anim": {"Assets/Art/Clips/a.anim": own, "Assets/Art/Clips/a.anim.meta": META},
        "package": {"Packages/b/a.anim": own.replace("\n", "\r\n"),
                    "Packages/b/a.anim.meta": META.replace("\n", "\r\n")},
        "model": {"Assets/a.FBX.meta": model(
            "internalIDToNameTable:\n  - first:\n      74: 7400000\n    second: Swing", loops)},
        "old model": {"Assets/a.fbx.meta": model(
            "fileIDToRecycleName:\n    7400000: Swing", loops)},
    }


def run_import(imported, files, motion=f"{{fileID: 7400000, guid: {GUID}, type: 2}}", more=""):
    swing = State("Swing", clip=motion, transitions=[go(rest := State("Rest"), "A", exit_time=0.5)])
    text = controller({"A": BOOL}, Machine("Base", [swing, rest])) + more
    for name, content in {**files, "Assets/AI/Enemy.controller": text}.items():
        imported.write(name, content)
    (imported.folder / "Assets/AI/round").symlink_to("..")
    result = imported.run("import", "Assets/AI/Enemy.controller", "-o", "enemy.yaml")
    assert result.returncode == 0, result.stderr
    constants = yaml.safe_load((imported.folder / "enemy.yaml").read_text())["constants"]
    return constants["swing_clip_length"], result.stderr


@pytest.mark.not_quick
@pytest.mark.parametrize("loops", [0, 1])
@pytest.mark.parametrize("home", homes(0))
def test_an_exit_time_comes_again_only_if_the_clip_loops(imported, home, loops):
    length, errors = run_import(imported, homes(loops)[home])
    assert length == "2s" and "[import-logic]" not in errors
    assert ("[import-length]" in errors) == ("model" in home)
    story(imported, "run: 1500ms", "{set: {a: true}, run: 9s}",
          f"expect: {{in: {'rest' if loops else 'swing'}}}")


@pytest.mark.parametrize("files", [{}, {"Assets/a.anim": "\0binary", "Assets/a.anim.meta": META}])
def test_a_clip_that_is_not_found_is_a_guess(imported, files):
    length, errors = run_import(imported, files)
    assert length == "1s" and "come again in each loop: swing " in errors


@pytest.mark.parametrize("second, is_known", [(0, True), (1, False)])
def test_a_blend_tree_is_known_where_its_clips_agree(imported, second, is_known):
    tree = ("--- !u!206 &1\nBlendTree:\n  m_Childs:\n"
            "  - m_Motion: {fileID: 2}\n  - m_Motion: {fileID: 3}\n")
    length, errors = run_import(imported, {}, "{fileID: 1}", tree + anim(2, 0) + anim(3, second))
    assert length == "2s" and ("whether" not in errors) == is_known
