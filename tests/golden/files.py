from support.toolchain import ROOT

FOLDER = ROOT / "tests/golden"
DEFINITIONS = [ROOT / f"definitions/{name}.yaml"
               for name in ("player", "student", "enemy", "guard")]
