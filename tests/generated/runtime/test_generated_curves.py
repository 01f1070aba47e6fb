"""Curves as generated C: the page's examples, and the values that the compiled functions give."""
import math
import subprocess

import pytest

from support.pages import blocks, page
from support.toolchain import STRICT, etho_path, run

CURVES = {
    "{linear: [[-32768, 0], [0, 1], [2, 5]]}":
        lambda x: 1 + (x / 32768 if x < 0 else 2 * min(x, 2)),
    "{step: [[0, 3], [1, 4], [2, 3]], before: loop, after: loop}": lambda x: 3 + x // 1 % 2,
    "{smooth: [[0, 0], [1, 1]]}": lambda x: 0 if x < 0 else 1 if x > 1 else 3 * x**2 - 2 * x**3,
    "{power: {domain: [0, 2], exponent: 0.5}, before: ping_pong, after: loop}":
        lambda x: math.sqrt((2 - abs(x % 4 - 2) if x < 0 else x % 2) / 2),
    "{logistic: {domain: [-9, 9], steepness: 2}}": lambda x: 1 / (1 + math.exp(-2 * x)),
    "{gaussian: {domain: [-9, 9], mean: 1}}": lambda x: math.exp(-((x - 1) / 3)**2 / 2),
}


def generate(folder, definition, *options):
    (folder / "a.yaml").write_text(definition)
    run(etho_path(), "generate", "a.yaml", "--runtime", *options, cwd=folder)


@pytest.mark.parametrize("definition", blocks(page("curves.md"), "yaml"))
def test_the_pages_examples_compile(tmp_path, definition):
    generate(tmp_path, definition)
    subprocess.run(["cc", *STRICT, "-c", "a.c"], cwd=tmp_path, check=True)


@pytest.mark.parametrize("numbers, call", [
    ("float", "a_curve_c{}({}f)"),
    ("fixed", "etho_fixed_to_float(a_curve_c{}(etho_fixed_from_float({}f)))"),
])
def test_compiled_curves_follow_their_formulas(tmp_path, numbers, call):
    generate(tmp_path, "curves:\n" + "".join(f"  c{i}: {c}\n" for i, c in enumerate(CURVES)),
             "--numbers", numbers)
    inputs = [(2 * n + 1) / 16 for n in range(-60, 60)]
    prints = "".join(f'printf("%f ", (double){call.format(i, x)});\n'
                     for i in range(len(CURVES)) for x in inputs)
    (tmp_path / "main.c").write_text(
        f'#include "a.h"\n#include <stdio.h>\nint main(void) {{ {prints} return 0; }}\n')
    subprocess.run(["cc", *STRICT, "main.c", "a.c", "etho.c"], cwd=tmp_path, check=True)
    values = [float(word) for word in subprocess.check_output([tmp_path / "a.out"]).split()]
    assert values == pytest.approx([f(x) for f in CURVES.values() for x in inputs], abs=0.001)
