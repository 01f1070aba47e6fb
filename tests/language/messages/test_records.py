"""Mistakes with records, arrays and events: one message each, under the «token», with a fix."""
import pytest

from .marks import assert_marked

DECLARED = """\
allow: [unused]
c_headers: game.h
types:
  vec2: {fields: {x: float, y: float}}
  squad: {fields: {tokens: uint8}}
  entity: {as: uint32}
constants: {low: {extern: LOW_MV, type: uint16}}
blackboard:
  home: vec2
  team: squad*
  foe: entity
  heard: {type: vec2, count: 4}
  n: uint8
  tiny: int8
  f: float
  remote: {type: event, params: {button: uint8}}
actions:
  find: {params: {spot: {type: vec2, out: true}}}
  measure: {params: {size: {type: uint8, out: true}}}
  play: {params: {clip: text}}
tree:
"""

NODES = [
    ("check: «home.z» > 0", "unknown-name", "its fields are `x`, `y`"),
    ("check: «team.token» > 0", "unknown-name", "`tokens`"),
    ("check: «heard.x» > 0", "type", "`heard[0].x`"),
    ("check: heard[«4»].x > 0", "out-of-range", "0 to 3"),
    ("check: heard[«f»].x > 0", "type", "integer"),
    ("check: «n[0]» > 0", "type", "no elements"),
    ("check: «home»", "type", "expected a bool"),
    ("check: «home < home»", "type", "vec2"),
    ("check: «foe» + 1 > 0", "type", "entity"),
    ("check: «f» & 1 == 0", "type", "integer"),
    ("do: home = «vec2(1)»", "arguments", "2 arguments"),
    ("do: home = «team»", "type", "vec2"),
    ("do: heard = «[home]»", "type", "4 elements"),
    ("do: n = «[1]»", "type", "array"),
    ("do: «remote.button» = 1", "misused-name", "`raise remote(...)`"),
    ("do: raise «remote»", "arguments", "1 argument"),
    ("do: find(«vec2(1, 2)»)", "misused-name", "variable"),
    ("do: measure(«tiny»)", "type", "`uint8`"),
    ("do: play(«n»)", "type", "text"),
    ("pick: {into: n, among: «n», score: f}", "not-constant", "`max: N`"),
    ("pick: {into: «tiny», among: 200, score: f}", "type", "199"),
    ("pick: {into: «f», among: 2, score: f}", "type", "index"),
]

FILES = [
    ("types: {«a»: {doc: b}}", "missing-key", "`fields`"),
    ("types: {a: {fields: {«b»: a}}}", "cycle", "`a*`"),
    ("blackboard: {a: {type: int, count: «0»}}", "out-of-range", "from 1"),
    ("blackboard: {a: «text»}", "bad-value", "enum"),
    ("actions: {a: {params: {b: «event»}}}", "bad-value", "blackboard"),
    ("«queue»: 4", "misplaced-key", "`event`"),
    ("saves: true\ntypes: {a: {fields: {b: int}}}\nblackboard: {«p»: a*}",
     "unsaved", "`save: false`"),
]


@pytest.mark.parametrize("marked, code, advice", NODES)
def test_in_a_node(etho, marked, code, advice):
    assert_marked(etho.errors, f"{DECLARED}  {marked}\n", code, advice)


@pytest.mark.parametrize("marked, code, advice", FILES)
def test_in_a_declaration(etho, marked, code, advice):
    assert_marked(etho.errors, marked + "\ntree: {wait: 1s}\n", code, advice)


def test_a_type_that_nothing_uses(etho):
    assert_marked(etho.messages, "types: {«a»: {as: uint8}}\ntree: {wait: 1s}", "unused", "`a`")
