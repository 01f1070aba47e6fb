doc: A changing period whose draws are all in branches that are never taken.
constants: {jitters: false}
blackboard: {gap: duration}
actions:
  show: {params: {x: float}}
every: {period: '20ms * random(1, 2) if jitters else gap', do: 'show(random(0, 1))'}
