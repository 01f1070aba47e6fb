include: npc.yaml
clock: 60hz
optimize: size
blackboard: {spent: duration, eager: {type: bool, default: true}}
tree: {when: eager, task: "move_to(vec2(1, 2), walk, spent)"}
