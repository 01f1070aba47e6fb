"""Tuning, presets and baking. The reference interpreter judges random uses of them."""
import pytest

from support.pages import blocks, page
from support.toolchain import SANITIZERS, STRICT, run

BODY = """
agent: grunt
blackboard: {x: float, t: duration}
actions: {tell: {params: {sight: float, shots: int, wait: duration, aim: float, sway: float}}}
update: tell(sight, shots, reaction, aim(x), sway(t))
every: {period: reaction, do: x = x}
states: {a: {transitions: [{after: reaction, when: x < sight, to: b}]}, b: {}}
"""
TUNED = BODY + """
tuning:
  sight: {type: float, default: 20, min: 5, max: 60}
  reaction: {type: duration, default: 500ms, min: 1ms, max: 3s}
  shots: {type: int8, default: 3, min: -1}
curves:
  aim: {linear: [[0, 1], [32, 0.5]], tunable: true}
  sway: {smooth: [[0, 0], [1, 1], [2, 0]], after: loop, tunable: true}
presets:
  hard:
    sight: sight * 1.75
    reaction: 200ms
    aim: {linear: [[0, 1], [8, 1], [40, 0]]}
    sway: {gaussian: {domain: [0, 0.1]}}
"""
WRITTEN = {
    "default": """
constants: {sight: 20.0, reaction: 500ms, shots: 3}
curves:
  aim: {linear: [[0, 1], [32, 0.5]]}
  sway: {smooth: [[0, 0], [1, 1], [2, 0]], after: loop}
""",
    "hard": """
constants: {sight: 35.0, reaction: 200ms, shots: 3}
curves:
  aim: {linear: [[0, 1], [8, 1], [40, 0]]}
  sway: {gaussian: {domain: [0, 0.1]}, after: loop}
""",
}
GAME = r"""
#include "grunt.h"
#include <math.h>
#include <stdio.h>
void grunt_hook_tell(grunt_agent *self, float sight, int32_t shots, etho_time wait, float aim,
                     float sway)
{
    printf("%g %d %d %g %.3f\n", sight, shots, (int)(wait.us / 1000), aim, sway);
}
int main(void)
{
    grunt_agent grunt;
    grunt_init(&grunt, 0);
    grunt.bb.x = 16;
    grunt.bb.t = etho_us(86400000000000 + 50000);
    grunt_tuning own = grunt_tuning_hard;
    grunt_tick(&grunt, etho_ms(1), &grunt_tuning_default);
    grunt_tick(&grunt, etho_ms(1), &own);
    own.sight = 1000, own.shots = -100, own.reaction = etho_us(UINT64_MAX);
    own.aim.rows[2].y = 1, own.aim.count = 4000000000u, own.sway.count = 0;
    grunt_tick(&grunt, etho_ms(1), &own);
    own.sight = NAN, own.reaction = etho_us(0);
    grunt_tick(&grunt, etho_ms(1), &own);
    for (const etho_tunable *row = grunt_tunables; row < grunt_tunables + 4; row++) {
        printf("%s %g %g\n", row->name, row->min, row->max);
    }
    return GRUNT_TUNABLE_COUNT != 5 || grunt_tunables[2].type != ETHO_TUNABLE_INT8 ||
           *((int8_t *)&own + grunt_tunables[2].offset) != -100;
}
"""


def test_the_game_changes_a_copy_and_wild_values_are_clamped(etho):
    etho.write("grunt.yaml", TUNED)
    etho.write("game.c", GAME)
    etho.output("generate", "grunt.yaml", "--runtime", "--werror")
    run("cc", *STRICT, "-DETHO_TRACE", "-fsyntax-only", "grunt.c", cwd=etho.folder)
    run("cc", *SANITIZERS, "game.c", "grunt.c", "etho.c", "-o", "game", cwd=etho.folder)
    assert run(etho.folder / "game").splitlines() == [
        "20 3 500 0.75 0.007", "35 3 200 0.75 1.000", "60 -1 3000 1 0.011", "5 -1 1 1 0.011",
        "sight 5 60", "reaction 0.001 3", "shots -1 127", "aim 1 3"]


@pytest.mark.parametrize("preset", WRITTEN)
@pytest.mark.parametrize("options", [[], ["--numbers=fixed", "--clock=50hz", "--saves"]])
def test_a_baked_preset_gives_the_c_of_constants(etho, preset, options):
    etho.write("tuned.yaml", TUNED)
    etho.write("written.yaml", BODY + WRITTEN[preset])
    etho.output("generate", "tuned.yaml", "-o", "baked", "--preset", preset, *options)
    etho.output("generate", "written.yaml", "-o", "plain", *options)
    baked, plain = ({path.name: path.read_text() for path in (etho.folder / name).iterdir()}
                    for name in ("baked", "plain"))
    assert baked == plain


def test_baking_brings_no_warning_that_another_preset_would_not(etho):
    assert etho.messages("tuning: {cheats: bool}\ntree: {when: cheats, do: win}",
                         "--preset", "default") == []


def test_an_archetype_changes_defaults_and_presets(etho):
    etho.write("base.yaml", TUNED)
    etho.write("sniper.yaml", """
extends: base.yaml
tuning: {sight: 32, shots: {max: 4}}
curves: {aim: {linear: [[0, 1], [99, 1]]}}
presets: {hard: {shots: 4}}
""")
    etho.write("sniper.test.yaml", """
scenarios:
  presets:
    - expect: {that: [sight == 32, shots == 3, aim(50) == 1]}
    - preset: hard
    - expect: {that: [sight == 56, shots == 4, reaction == 200ms, aim(50) == 0]}
""")
    etho.output("test", "sniper.test.yaml", "--werror")
    assert "cannot change" in etho.run("test", "sniper.test.yaml", "--preset", "default").stderr
    picture = etho.output("graph", "sniper.yaml", "--diff", "base.yaml", "--format", "mermaid")
    assert "float = 32" in picture and "shots#58; 4" in picture and "200ms" not in picture


def test_the_page_s_scenario_passes_and_its_trace_has_the_values(etho):
    definition, scenario = blocks(page("tuning.md"), "yaml")
    etho.write("grunt.yaml", definition)
    etho.write("grunt.test.yaml", scenario)
    story = etho.output("test", "grunt.test.yaml", "--trace")
    assert "sight = 10" in story and "sight = 35" in story


@pytest.mark.parametrize("text, code, words", [
    ("tuning: {a: 3}", "missing-key", "needs a type"),
    ("tuning: {a: flaot}", "unknown-type", "flaot"),
    ("tuning: {a: trigger}", "bad-value", "only the blackboard"),
    ("types: {v: {fields: {x: int}}}\ntuning: {a: v}", "bad-value", "cannot be tuned"),
    ("tuning: {a: {type: bool, max: 1}}", "misplaced-key", "`max`"),
    ("tuning: {a: {type: int, min: 5}}", "out-of-range", "below its `min`"),
    ("tuning: {a: {type: int, min: 5, max: 4}}", "out-of-range", "below `min`"),
    ("tuning: {a: {type: uint8, default: 300}}", "out-of-range", "does not fit"),
    ("tuning: {a: int, b: {type: int, default: a}}", "not-constant", "`a`"),
    ("tuning: {a: {type: int, max: 1}}\nconstants: {b: a * 2}", "not-constant", "`a`"),
    ("tuning: {a: int}\nblackboard: {a: int}", "repeated-name", "twice"),
    ("tuning: {a: int}\nenter: a = 1", "misused-name", "tuning value"),
    ("tuning: {a: {type: int, max: 1}}\npresets: {p: {a: a + 2}}", "out-of-range", "be 2"),
    ("tuning: {a: int}\npresets: {p: {a: 1s}}", "type", "duration"),
    ("tuning: {sight: int}\npresets: {p: {sihgt: 1}}", "unknown-name", "sihgt"),
    ("tuning: {a: int}\npresets: {default: {a: 1}}", "preset", "defaults"),
    ("constants: {a: 1}\npresets: {p: {a: 2}}", "misused-name", "is a constant"),
    ("curves: {c: {step: [[0, 1]]}}\npresets: {p: {c: {step: [[0, 2]]}}}", "misused-name",
     "not a tunable curve"),
    ("curves: {c: {step: [[0, 1]], tunable: true}}\npresets: {p: {c: 1}}", "misused-name", "curve"),
    ("curves: {c: {step: [[0, 1]], tunable: true}}\npresets: {p: {c: {linear: [[0, 2]]}}}",
     "preset", "made of steps"),
    ("curves: {c: {step: [[0, 1]], tunable: true}}\npresets: {p: {c: {}}}", "missing-key",
     "one of"),
    ("curves: {c: {step: [[0, 1]], tunable: true}}\nconstants: {k: c(0)}", "not-constant", "c(0)"),
    ("tuning: {c: int}\ncurves: {c: {step: [[0, 1]], tunable: true}}", "c-name-clash", "`c`"),
])
def test_mistakes(etho, text, code, words):
    [error] = etho.errors(text)
    assert error["code"] == code and words in error["message"]


def test_an_unknown_preset_is_named(etho):
    assert "did you mean `hard`" in etho.check(TUNED, "--preset", "hrad").stderr


def test_an_enum_with_values_is_listed_as_the_integer_that_stores_it(etho):
    etho.write("a.yaml", "enums: {key: [{name: up, value: 700}, {name: down, value: 5}]}\n"
                         "tuning: {hotkey: key}\ntree: {check: hotkey == up}")
    etho.output("generate", "a.yaml")
    text = (etho.folder / "a.c").read_text()
    assert "A_KEY_UP, /* hotkey */" in text
    assert "ETHO_TUNABLE_UINT16, offsetof(a_tuning, hotkey), 5, 700}" in text


def test_a_limit_that_is_named_or_computed_is_shown_as_its_value(etho):
    text = BODY.replace("agent: grunt", "constants: {most: 60}") + TUNED[len(BODY):]
    etho.write("grunt.yaml", text.replace("default: 3, min: -1", "min: 'min(-1, 2)', max: most"))
    etho.output("generate", "grunt.yaml")
    assert "-1 to 60" in (etho.folder / "grunt.h").read_text()
    etho.write("grunt.yaml", text.replace("default: 3, min: -1", "default: most, max: abs(5)"))
    said = etho.run("check", "grunt.yaml").stderr
    assert "`shots` would be 60" in said and "that is 5" in said
