"""The README's C is what its definition becomes."""
import re

from support.toolchain import ROOT, generate


def test_the_c_shown_is_generated(tmp_path):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    definition, code = (re.search(rf"^```{kind}\n(.*?)^```", readme, re.M | re.S)[1]
                        for kind in ("yaml", "c"))
    (tmp_path / "sentinel.yaml").write_text(definition)
    generate([tmp_path / "sentinel.yaml"], tmp_path)
    assert code in (tmp_path / "sentinel.c").read_text()
