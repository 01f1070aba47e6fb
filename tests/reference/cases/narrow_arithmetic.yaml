# Each form that the known ranges allow in place of one with 64 bits.
numbers: fixed
clock: 100ms
allow: [unused]
blackboard:
  speed: float
  level: uint8
  tilt: int8
  hurried: bool
  pause: {type: duration, max: 20s}
  span: duration
curves:
  mood: {linear: [[-1, 3], [0, -2], [4, 1]]}
actions:
  times: {params: {a: duration, b: duration, c: duration, d: duration}}
  wholes: {params: {a: int8, b: int16, c: int16, d: uint8}}
  reals: {params: {a: float, b: float}}
  tests: {params: {a: bool, b: bool, c: bool}}
layers:
  sums:
    update:
      - times(min(600ms / speed, 4s), clamp(pause * speed, 1ms, 30min), span / speed, pause / level)
      - times(pause / (1.5 if hurried else 0.3), max(min(1s / speed, 9s) - 1s, 0s), min(span / speed, 1h), min(pause / level, 2s))
      - wholes(tilt * 3, tilt // (level - 9), (tilt - level) % tilt, max(abs(tilt), level // 2, 7))
      - reals(mood(speed) - 0.25 + mood(-speed), pause + mood(speed))
      - tests(1s / speed > pause, pause * speed == 0s, speed * speed < mood(speed))
  beat:
    every: {period: 300ms, do: "reals(dt, speed * dt)"}
  timers:
    states:
      few: {transitions: [{after: 300ms..900ms, to: many}]}
      many: {transitions: [{after: 100ms..1.8s, to: chosen}]}
      chosen: {transitions: [{after: 250ms if hurried else 0s if level > 9 else 0.5s, to: scaled}]}
      scaled: {transitions: [{after: "min(600ms / speed, 1s)", to: few}]}
  weights:
    tree:
      repeat: forever
      random:
        - {task: plain}
        - {task: signed, weight: tilt}
        - {task: heavy, weight: level * 100}
  scores:
    tree:
      repeat: forever
      rescore: 200ms
      inertia: 5
      utility:
        - {task: low, score: 100 - level}
        - {task: high, score: tilt * 2}
