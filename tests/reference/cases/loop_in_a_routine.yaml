doc: The loop that fills a task's memory has a counter of its own, whatever its node declares.
enums:
  mood: [{name: calm, value: 1}, {name: angry, value: 2}]
blackboard:
  gap: duration
tasks:
  brood: {memory: {moods: {type: mood, count: 2}}}
tree:
  every: {period: 10ms..gap, do: sigh}
  task: brood
