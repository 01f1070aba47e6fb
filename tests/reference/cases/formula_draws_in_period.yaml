doc: A formula that C could call draws from the draws that a changing period has set aside.
types:
  span: {fields: {most: float}}
blackboard:
  pause: span
formulas:
  jitter: {params: {limit: span}, value: 'random(0.5, 2) + min(abs(limit.most), 1)'}
actions:
  show: {params: {x: float}}
every: {period: 50ms * jitter(pause), do: 'show(random(0, 1))'}
