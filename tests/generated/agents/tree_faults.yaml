doc: Situations in which other tools' behavior trees have gone wrong. Each test picks one.

enums:
  situation: [decorated, succeeded, parents, takeover, rounds, endless, early, cooling]

blackboard:
  playing: situation
  interrupt: bool

tasks:
  work: {abort: true}
  finish_at_once: {abort: true}

parts:
  worker:
    exit: leave_outer
    sequence:
      - {exit: leave_inner, task: work}

initial:
  - {when: playing == situation.succeeded, to: succeeded_before}
  - {when: playing == situation.parents, to: under_parallel}
  - {when: playing == situation.takeover, to: taken_over}
  - {when: playing == situation.rounds, to: counting}
  - {when: playing == situation.endless, to: retrying}
  - {when: playing == situation.early, to: unequal_children}
  - {when: playing == situation.cooling, to: cooling_down}
  - {to: under_decorators}

states:
  under_decorators:
    tree:
      when: not interrupt
      abort: self
      sequence:
        - result: invert
          selector:
            - {repeat: 3, timeout: 1min, task: work}

  succeeded_before:
    tree:
      when: not interrupt
      abort: self
      sequence:
        - task: finish_at_once
        - wait: forever

  under_parallel:
    transitions: [{on: done, to: under_timeout}]
    tree:
      ends: first
      parallel:
        - wait: 1s
        - use: worker
  under_timeout:
    transitions: [{on: done, to: under_state}]
    tree: {use: worker, timeout: 1s}
  under_state:
    transitions: [{after: 1s, to: elsewhere}]
    tree: {use: worker}

  taken_over:
    tree:
      selector:
        - {when: interrupt, abort: lower_priority, enter: begin, task: finish_at_once}
        - use: worker

  counting:
    tree:
      when: not interrupt
      abort: self
      parallel:
        - {repeat: 3, exit: leave_inner, do: begin}
        - {retry: 3, exit: leave_outer, task: fail_at_once}

  retrying:
    tree: {retry: forever, task: fail_at_once}

  unequal_children:
    tree:
      parallel:
        - task: finish_at_once
        - task: work

  cooling_down:
    transitions: [{when: interrupt, to: away}]
    tree: {cooldown: 3s, do: begin}
  away:
    transitions: [{when: not interrupt, to: cooling_down}]

  elsewhere: {}
