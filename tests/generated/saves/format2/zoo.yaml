# The saves beside this file were made from it, so it stays as it is, but for upgrade steps.
agent: zoo
doc: One of everything that a save holds.
saves: true
phases: [late]

enums:
  mood: [calm, wary, angry]
  place: [awake, mind, idle, hunt, stalk, pounce, body, chase, chores, pair, drill, asleep]

blackboard:
  tired: bool
  frozen: bool
  seen: bool
  small: int8
  count: uint16
  large: int32
  fear: {type: float, default: -0.5}
  patience: {type: duration, default: 700ms}
  feeling: mood
  poke: trigger
  order: {type: trigger, keep: until_used}
  noise: {type: trigger, keep: 900ms}
  shout: {type: trigger, keep: patience}
  gold: {c_type: int64_t, save: bytes}
  prey: {c_type: "struct animal *", save: false}

actions:
  entered: {params: {where: place}}
  left: {params: {where: place}}
  shown: {params: {where: place}}

tasks:
  count_up: {memory: {calls: uint8}, abort: true}

history: deep
states:
  awake:
    enter: entered(awake)
    exit: left(awake)
    pause_while: frozen
    update: raise shout
    every:
      - {period: 300ms, do: fear += dt}
      - {period: 200ms..600ms, do: count += 1}
      - {period: 3 ticks, do: small -= 7, at_start: true}
    transitions:
      - {when: tired, to: asleep}
      - {after: 9s, when: poke and seen, finish: success}
    layers:
      mind:
        enter: entered(mind)
        exit: left(mind)
        history: deep
        states:
          idle:
            enter: [entered(idle), feeling = calm]
            exit: left(idle)
            transitions:
              - {when: order, to: hunt}
              - {after: patience, to: hunt}
          hunt:
            enter: [entered(hunt), feeling = angry]
            exit: left(hunt)
            phase: {late: [shown(hunt), fear -= dt]}
            update: large -= floor(elapsed * 1000)
            transitions: [{on: done, to: idle}]
            states:
              stalk:
                enter: entered(stalk)
                exit: left(stalk)
                transitions: [{after: 1s, to: pounce}, {after: 400ms, when: noise, to: idle}]
              pounce:
                enter: entered(pounce)
                exit: left(pounce)
                transitions: [{on: done, finish: success}]
                tree: {wait: 300ms..900ms}
      body:
        enter: entered(body)
        exit: left(body)
        tree:
          selector:
            - name: chase
              enter: entered(chase)
              exit: left(chase)
              when: seen
              abort: both
              restart_on: [feeling, prey]
              timeout: 1s
              cooldown: 2s
              task: count_up
            - name: chores
              enter: entered(chores)
              exit: left(chores)
              random:
                - {wait: 200ms, result: failure}
                - name: pair
                  enter: entered(pair)
                  exit: left(pair)
                  result: invert
                  parallel: [{wait: 100ms}, {task: count_up, repeat: 3}]
                - name: drill
                  enter: entered(drill)
                  exit: left(drill)
                  history: shallow
                  states:
                    stretch: {transitions: [{after: 300ms, to: jump}]}
                    jump: {transitions: [{after: 300ms, finish: failure}]}
                - rescore: 250ms
                  utility:
                    - {score: fear, wait: 800ms, result: failure}
                    - {score: 0.5, sequence: [{wait: 200ms}, {wait: 200ms}]}
  asleep:
    enter: entered(asleep)
    exit: left(asleep)
    transitions: [{when: not tired, to: awake}]
