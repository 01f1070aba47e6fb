doc: No compiler may warn that a case is compared with itself, or lies out of range.
enums: {level: [easy, hard]}
constants: {difficulty: hard}
blackboard: {n: uint8, busy: bool}
tree:
  selector:
    - switch: difficulty
      cases: {easy: {when: busy, task: rest}, hard: {when: busy, task: hunt}}
    - switch: n % 2
      cases: {0: {when: busy, task: rest}, 300: {task: hunt}}
