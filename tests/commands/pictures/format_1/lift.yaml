allow: [unused]
enums: {mood: [calm, cross]}
blackboard: {load: float, wait: duration, feeling: mood, ring: trigger}
phases: [draw]
queries: {blocked: {params: {floor: int8}, returns: bool}}
phase: {draw: blink}
states:
  idle: {transitions: [{when: ring and not blocked(2), do: feeling = cross, to: moving}]}
  moving:
    update: load += dt
    tree: {sequence: [{name: close, wait: 200ms}, {do: hum}]}
    transitions: [{on: success, finish: success}]
