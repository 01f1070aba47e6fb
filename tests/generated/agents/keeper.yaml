# For test_saving.c, with patched_keeper.yaml.
saves: true
allow: [unused]
blackboard:
  coins: int16
  gold: {c_type: int64_t, save: bytes}
  frames: {type: uint8, save: false}
  prey: {c_type: "struct animal *", save: false}
tasks:
  follow: {memory: {steps: uint8}, abort: true}
  track: {memory: {steps: uint8, trail: {c_type: "struct animal *", save: false}}}
states:
  hunting:
    transitions: [{when: coins == 0, to: tracking}]
    tree: {task: follow, restart_on: prey}
  tracking:
    tree: {task: track}
