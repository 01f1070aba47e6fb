doc: Has a little of everything that crosses between C and C#.
include: npc.yaml
saves: true
tuning:
  sight: {type: float, default: 20, max: 60}
  rest: {type: duration, default: 30ms}
curves:
  nerve: {linear: [[0, 1], [8, 0]], tunable: true}
presets:
  hard: {sight: 35, rest: 10ms}
phases: [draw]
allow: [unused]
blackboard:
  target: entity
  home: vec2
  way: route
  marks: {type: int16, count: 3}
  spent: duration
  tick: {type: uint8, doc: Named like a method.}
  status: bool
  array: bool
  hurt: trigger
  order: {type: event, params: {where: vec2, pace: gait}}
actions:
  tell: {params: {marks: {type: int16, count: 3}, class: float}}
states:
  idle:
    enter: play("héllo", false)
    phase: {draw: "tell(marks, nerve(tick))"}
    transitions:
      - {when: order, do: [home = order.where, way = plan(home)], to: go}
      - {after: rest, when: "sees(target, sight)", to: go}
  go:
    enter: play("run", true)
    tree: {task: "move_to(way.stops[1], run, spent)"}
    transitions:
      - {when: hurt, do: tick += 1, to: idle}
      - {on: done, to: idle}
