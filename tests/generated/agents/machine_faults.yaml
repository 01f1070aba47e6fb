doc: Situations in which other tools' state machines have gone wrong. Each test picks one.

enums:
  situation: [timing, ages, afters, raising, layering, stale, parental, remembering]

blackboard:
  playing: situation
  interrupt: bool
  other: bool
  event: trigger
  age: duration

initial:
  - {when: playing == situation.ages, to: aging}
  - {when: playing == situation.afters, to: racing}
  - {when: playing == situation.raising, to: restless}
  - {when: playing == situation.layering, to: layered}
  - {when: playing == situation.stale, to: quick}
  - {when: playing == situation.parental, to: parent}
  - {when: playing == situation.remembering, to: mindful}
  - {to: timed}

states:
  timed:
    transitions:
      - {when: interrupt, to: away}
      - {after: 3s, do: time_out, to: elsewhere}
  away:
    transitions: [{to: timed}]

  aging:
    update: age = elapsed
    transitions: [{after: 1min, when: interrupt, do: time_out, to: elsewhere}]

  racing:
    transitions:
      - {after: 3s, do: first, to: elsewhere}
      - {after: 1s, when: interrupt, do: second, to: elsewhere}

  restless:
    transitions: [{when: event, to: elsewhere}]
    enter: raise_event
    exit: leave_parent
    states:
      inner: {enter: enter_child, exit: leave_child}

  layered:
    layers:
      before: {transitions: [{when: event, do: first}]}
      raiser: {transitions: [{when: interrupt, do: raise event}]}
      after: {transitions: [{when: event, do: second}]}

  quick:
    transitions: [{when: interrupt, to: slow}]
    tree: {do: first}
  slow:
    allow: [never-finishes]
    transitions: [{on: done, do: second, to: elsewhere}]
    tree: {wait: forever}

  parent:
    enter: enter_parent
    exit: leave_parent
    transitions: [{when: interrupt, to: parent}]
    states:
      child: {enter: enter_child, exit: leave_child}

  mindful:
    history: shallow
    transitions: [{when: interrupt, to: mindful}]
    states:
      one: {enter: first, transitions: [{when: other, to: two}]}
      two: {enter: second}

  elsewhere: {}
