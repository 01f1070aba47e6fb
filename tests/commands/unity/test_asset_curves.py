"""AnimationCurves, wherever they stand."""
import yaml

from .assets import HEADER, asset, curve

RAMP = curve([(0, 0, 0, 0), (1, 1, 0, 0)])


def curves_of(result):
    return yaml.safe_load(result.stdout)["curves"]


def track(lines, **fields):
    rest = "".join(f"\n  {key}: {value}" for key, value in fields.items())
    return "\n- curve:" + lines.replace("\n", "\n  ") + rest


def test_slopes_are_kept_and_only_weighted_sides_have_weights(imported):
    keys = [(mode, 5, "-Infinity", 1.5, mode, 0.1, 0.9) for mode in range(4)]
    weights = [{}, {"in_weight": 0.1}, {"out_weight": 0.9}, {"in_weight": 0.1, "out_weight": 0.9}]
    assert curves_of(imported(asset("MonoBehaviour", fade=curve(keys))))["fade"]["keys"] == [
        {"at": at, "value": 5, "in": float("inf"), "out": 1.5, **weights[at]} for at in range(4)]


def test_stored_wrap_modes(imported):
    key = [(0, 0, 0, 0)]
    curves = curves_of(imported(asset("MonoBehaviour", a=curve(key, 0, 1), b=curve(key, 2, 2))))
    assert (curves["a"]["before"], curves["a"]["after"]) == ("ping_pong", "loop")
    assert list(curves["b"]) == ["keys"]


def test_curves_are_named_after_their_fields(imported):
    fields = {"m_Name": " Knight", "m_Curve": RAMP, "<MoveSpeed>k__BackingField": RAMP, "min": RAMP,
              "attacks": track(RAMP, name="Heavy") + track(RAMP), "unused": curve([])}
    second = asset("MonoBehaviour", m_Name=" Archer", min=RAMP).replace("&11400000", "&2")
    result = imported(asset("MonoBehaviour", **fields) + second[len(HEADER):])
    assert list(curves_of(result)) == ["curve", "move_speed", "min_", "attacks_heavy_curve",
                                       "attacks_1_curve", "archer_min_"]
    assert "curves without keys (1)" in result.stderr


def test_a_clip_gives_each_axis_once(imported):
    flat = "{x: 0, y: 0, z: 0}"
    moves = curve([(0, "{x: 1, y: 2, z: 3}", flat, "{x: 0, y: Infinity, z: 0}")])
    result = imported(asset(
        "AnimationClip", m_PositionCurves=track(moves, path="Body/Head"),
        m_FloatCurves=track(RAMP, attribute="m_Intensity", path=""),
        m_EditorCurves=track(RAMP, attribute="m_LocalPosition.x", path="Body/Head") +
        track(RAMP, attribute="Glow", path="Eye"), m_Events="\n- functionName: Step"))
    curves = curves_of(result)
    assert list(curves) == [*(f"head_local_position_{axis}" for axis in "xyz"), "intensity",
                            "eye_glow"]
    assert curves["head_local_position_y"]["keys"] == [{"at": 0, "value": 2, "out": float("inf")}]
    assert "animation events are left out" in result.stderr


def test_imported_curves_can_be_included(imported):
    imported(asset("MonoBehaviour", fade=RAMP))
    (imported.folder / "user.yaml").write_text(
        "include: enemy.yaml\nblackboard: {x: float}\nupdate: x = fade(x)\n")
    assert imported.run("check", "user.yaml").returncode == 0
