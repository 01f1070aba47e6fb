# Each is a definition and its scenarios, with what the manual says should happen. A tick is 100 ms.

for:
  definition:
    blackboard: {sees: {type: bool, default: true}, stunned: bool}
    pause_while: stunned
    states:
      chase: {transitions: [{when: not sees, for: 300ms, to: idle}]}
      idle: {}
  scenarios:
    counts from the first blind tick, however old the state is:
      - run: 10s
      - {set: {sees: false}, run: 3 ticks}
      - expect: {in: chase}
      - run: 1 ticks
      - expect: {in: idle}
    starts again after a glimpse:
      - {set: {sees: false}, run: 3 ticks}
      - {set: {sees: true}, run: 1 ticks}
      - {set: {sees: false}, run: 3 ticks}
      - expect: {in: chase}
    starts again after a tick in which it is not asked:
      - {set: {sees: false}, run: 3 ticks}
      - {set: {stunned: true}, run: 1 ticks}
      - {set: {stunned: false}, run: 3 ticks}
      - expect: {in: chase}
      - run: 1 ticks
      - expect: {in: idle}

reactions:
  definition:
    blackboard: {hurt: {type: bool, default: true}}
    transitions:
      - {when: hurt, cooldown: 500ms, do: bark}
      - {when: hurt, for: 900ms, do: {when: hurt, do: howl, else: sigh}}
  scenarios:
    rest after firing:
      - run: 2s
      - expect: {calls: [bark, bark, howl, bark, bark, howl]}

reactive:
  definition:
    blackboard: {danger: bool}
    tasks: {patrol: {abort: true}}
    tree:
      reactive: true
      selector:
        - {when: danger, task: flee}
        - task: heal
        - {task: patrol, enter: set_out, exit: halt}
  before:
    - {hooks: {heal: failure, patrol: running, flee: running}, run: 2 ticks}
    - expect: {calls: [heal, set_out, patrol, heal, patrol]}
  scenarios:
    a gate aborts first:
      - {set: {danger: true}, run: 1 ticks}
      - expect: {calls: [patrol_abort, halt, flee]}
    a task aborts at once after:
      - {hooks: {heal: running}, run: 1 ticks}
      - expect: {calls: [heal, patrol_abort, halt]}

reactive with a cooldown:
  definition:
    tree:
      reactive: true
      selector:
        - {cooldown: 200ms, task: attack}
        - {task: patrol, exit: halt}
  scenarios:
    a child that kept the turn aborts first when it is ready again:
      - {hooks: {attack: success, patrol: running}, run: 3 ticks}
      - expect: {calls: [attack, patrol, halt, attack]}
    a child that only fails again disturbs nothing:
      - {hooks: {attack: failure, patrol: running}, run: 3 ticks}
      - expect: {calls: [attack, patrol, patrol, attack, patrol]}

history:
  definition:
    blackboard: {low: bool}
    tree:
      selector:
        - {when: low, abort: lower_priority, do: low = false}
        - history: shallow
          sequence: [{task: go_a}, {task: go_b}]
  scenarios:
    resumes after an abort, and forgets when it ends:
      - {hooks: {go_b: [running, success, running]}, run: 1 ticks}
      - {set: {low: true}, run: 3 ticks}
      - expect: {calls: [go_b, go_a, go_b]}

steps:
  definition:
    blackboard: {low: bool}
    tree:
      selector:
        - {when: low, abort: lower_priority, do: low = false}
        - history: shallow
          states:
            a: {tree: {task: go_a}, transitions: [{on: success, to: b}]}
            b: {tree: {task: go_b}}
  scenarios:
    one that has just succeeded is not run again:
      - run: 1 ticks
      - expect: {calls: [go_a]}
      - {set: {low: true}, run: 2 ticks}
      - expect: {calls: [go_b]}

counts:
  definition:
    blackboard: {tries: int8}
    tree: {retry: tries, do: tries = 9, exit: leave}
  scenarios:
    none fails without running the body:
      - {set: {tries: -1}, run: 1 ticks}
      - expect: {status: failure, that: tries == -1, calls: [leave]}

overrun:
  definition:
    tree: {repeat: forever, period: 300ms, sequence: [{do: begin}, {task: work}]}
  scenarios:
    delays the next round, but not the beat:
      - {hooks: {work: [running, running, running, success]}, run: 4 ticks}
      - expect: {count: {begin: 1}}
      - run: 1 ticks
      - expect: {calls: [begin, work]}
      - run: 1 ticks
      - expect: {calls: []}
      - run: 1 ticks
      - expect: {calls: [begin, work]}

switch:
  definition:
    blackboard: {order: int8}
    tree: {switch: order, cases: {0: {task: stand}, -1: {task: walk}}}
  scenarios:
    reads at entry, and fails without a case:
      - {hooks: {stand: [running, success]}, run: 1 ticks}
      - {set: {order: -1}, run: 2 ticks}
      - expect: {calls: [stand, walk]}
      - {set: {order: 5}, run: 1 ticks}
      - expect: {status: failure, calls: []}

ends:
  definition:
    tree: {ends: 2, parallel: [{task: a}, {task: b}, {task: c, exit: stop_c}]}
  scenarios:
    succeeds at the second success:
      - {hooks: {b: [running, success], c: running}, run: 2 ticks}
      - expect: {status: success, calls: [a, b, c, b, stop_c]}
    fails when that is out of reach:
      - {hooks: {a: failure, b: failure}, run: 1 ticks}
      - expect: {status: failure, calls: [a, b]}

token:
  definition:
    include: infantry.yaml
    tree:
      selector:
        - {use: with_token, abort: lower_priority, with: {attack: {task: shoot}}}
        - task: circle
  scenarios:
    a look at the gate does not take it:
      - {hooks: {token_is_free: true, shoot: failure, circle: running}, run: 1s}
      - expect: {count: {claim_token: 1, release_token: 1}}
