# keeper.yaml after a patch. Its machines are simple enough for tick_all's own loops.
was: keeper
saves: true
blackboard:
  luck: float
states:
  resting:
    transitions: [{when: luck > 2, to: hunting}]
  hunting:
    transitions: [{after: 1s..2s, to: resting}]
    states:
      aiming: {enter: aim, update: "luck = random(0, 1)"}
