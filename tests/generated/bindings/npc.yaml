library: npc
context: struct world
enums:
  gait: [{name: walk, value: 3}, {name: run, value: 700, doc: "Fast & <loud>."}]
types:
  vec2: {fields: {x: float, y: float}}
  route: {fields: {stops: {type: vec2, count: 2}, loops: bool, pause: duration}}
  entity: {as: uint64}
actions:
  play: {params: {clip: text, loud: bool}}
queries:
  sees: {params: {who: entity, within: float}, returns: bool}
  plan: {params: {from: vec2}, returns: route}
tasks:
  move_to:
    params: {goal: vec2, pace: gait, spent: {type: duration, out: true}}
    memory: {corner: uint8}
    abort: true
