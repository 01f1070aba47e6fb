doc: For the import of the controller that `enemy` in assets.py builds.
step: 100ms
before:
  - run: 1 ticks
scenarios:
  starts in each layer's default state:
    - expect: {in: [stand, patrol], calls: [patrol_enter, patrol_update], that: ammo == 2 and alert}

  enters combat by its Entry conditions, and leaves by its own transition:
    - {set: {sees_player: true, speed: 3}, run: 1 ticks}
    - expect: {in: [run, shoot], calls: [patrol_exit]}
    - {set: {sees_player: false}, run: 1 ticks}
    - expect: {in: search}
    - run: 2.9s
    - expect: {in: search}
    - run: 1 ticks
    - expect: {in: patrol}

  an Exit that nothing takes goes to the parent's default state:
    - {set: {sees_player: true, ammo: 0, alert: false}, run: 1 ticks}
    - expect: {in: approach}
    - {set: {sees_player: false}, run: 1 ticks}
    - expect: {in: patrol}

  one trigger moves both layers, each with its own exit time:
    - {set: {sees_player: true, ammo: 0}, run: 1 ticks}
    - {raise: strike, run: 1 ticks}
    - expect: {in: [swing, melee], calls: [melee_enter, melee_update]}
    - run: 300ms
    - expect: {in: swing}
    - run: 1 ticks
    - expect: {in: [stand, melee]}
    - run: 600ms
    - expect: {in: approach, called: melee_exit}

  Any State starts its target again only if it may:
    - {raise: hit, run: 400ms}
    - {raise: hit, run: 500ms}
    - expect: {in: stunned}
    - run: 1 ticks
    - expect: {in: patrol}
    - {set: {is_dead: true}, run: 3 ticks}
    - expect: {calls: [patrol_exit, dead_enter, dead_update, dead_update, dead_update]}

  a trigger stays set until it is used:
    - {set: {is_dead: true}, raise: hit, run: 5s}
    - expect: {in: dead}
    - {set: {is_dead: false}, run: 1 ticks}
    - expect: {in: stunned}
