# Each agent is made from `before`, given `set`, and ticked `ticks` times (default 1) by 100 ms. Its
# save is loaded into `after`, with the `result`, the `active` states and the `values`. `then` lists
# the hooks of each further tick; `stop` those of a stop straight after the load. `raised` is set just
# before the save. `in_format_1` has what differs for the save that etho 0.1.0 wrote, which knows less.

# ---- Variables ----

variables_reordered:
  before: {blackboard: {a: int8, b: bool, c: float}}
  after: {blackboard: {c: float, a: int8, b: bool}, optimize: size}
  set: {a: -5, b: 1, c: 2.5}
  result: exact
  values: {a: -5, b: 1, c: 2.5}
variable_added:
  before: {blackboard: {a: int8}}
  after: {blackboard: {fresh: {type: int8, default: 7}, a: int8}}
  set: {a: 3}
  values: {fresh: 7, a: 3}
variable_removed:
  before: {blackboard: {old: int, a: int8}}
  after: {blackboard: {a: int8}}
  set: {old: 9, a: 3}
  values: {a: 3}
variables_renamed:
  before: {blackboard: {hp: int, mp: int}}
  after: {blackboard: {mana: {type: int, was: mp}, health: {type: int, was: [life, hp]}}}
  set: {hp: 80, mp: 4}
  result: exact
  values: {health: 80, mana: 4}
integers_widened:
  before: {blackboard: {a: int8, b: uint8}}
  after: {blackboard: {a: int32, b: uint16}}
  set: {a: -128, b: 255}
  result: exact
  values: {a: -128, b: 255}
integers_narrowed:
  before: {blackboard: {a: int, b: int, c: int, d: uint32}}
  after: {blackboard: {a: int8, b: int8, c: uint8, d: int}}
  set: {a: -1000, b: 1000, c: -1, d: 4000000000}
  values: {a: -128, b: 127, c: 0, d: 2147483647}
integers_and_reals:
  before: {blackboard: {a: int, b: float, c: float, d: float}}
  after: {blackboard: {a: float, b: int8, c: uint8, d: {type: int, default: 6}}}
  set: {a: -100000, b: -2.5, c: .inf, d: .nan}
  values: {a: -100000, b: -3, c: 255, d: 6}
unrelated_types:
  before: {enums: {e: [x, y]}, blackboard: {a: float, b: e, c: duration}}
  after: {blackboard: {a: {type: duration, default: 5ms}, b: uint8, c: bool}}
  set: {a: 2, b: 1, c: 30}
  values: {a: 5, b: 0, c: 0}
to_fixed_point:
  before: {blackboard: {a: float, b: float}}
  after: {blackboard: {a: float, b: float}, numbers: fixed}
  set: {a: -1.25, b: -1.0e+9}
  values: {a: -1.25, b: -32768}
from_fixed_point:
  before: {blackboard: {a: float}, numbers: fixed}
  after: {blackboard: {a: float}}
  set: {a: -300.75}
  values: {a: -300.75}
members_reordered_and_renamed:
  before: {enums: {mood: [calm, wary, mad]}, blackboard: {a: mood, b: mood}}
  after: {enums: {mood: [{name: angry, was: mad}, glad, calm, wary]}, blackboard: {a: mood, b: mood}}
  set: {a: 1, b: 2}
  result: exact
  values: {a: 3, b: 0}
member_removed:
  before: {enums: {mood: [calm, wary, mad]}, blackboard: {a: mood}}
  after: {enums: {mood: [calm, mad, glad]}, blackboard: {a: {type: mood, default: glad}}}
  set: {a: 1}
  values: {a: 2}
kept_trigger_renamed:
  before: {blackboard: {noise: {type: trigger, keep: 250ms}}}
  after:
    blackboard: {sound: {type: trigger, keep: 250ms, was: noise}}
    transitions: [{when: sound, do: hear}]
  set: {noise: 1}
  result: exact
  then: [hear, ""]
trigger_became_a_bool:
  before: {blackboard: {hit: trigger}}
  after: {blackboard: {hit: bool}, transitions: [{when: hit, do: ouch}]}
  raised: hit
  then: ["", ""]
  in_format_1: {result: exact, then: [ouch, ouch]}
keep_until_used_became_a_time:
  before: &held {blackboard: {hit: {type: trigger, keep: until_used}}}
  after:
    blackboard: {hit: {type: trigger, keep: 250ms}}
    update: &shown [show(hit)]
    actions: &show {show: {params: {is_held: bool}}}
  set: {hit: 1}
  then: ["show:1", "show:1", "show:0"]
keep_for_a_time_became_until_used:
  before: &held_a_while {blackboard: {hit: {type: trigger, keep: 150ms}}}
  after: {<<: *held, update: *shown, actions: *show}
  set: {hit: 1}
  then: ["show:1", "show:1", "show:1"]
keep_removed:
  before: *held
  after: {blackboard: {hit: trigger}, update: *shown, actions: *show}
  set: {hit: 1}
  then: ["show:1", "show:0"]
keep_became_a_variable:
  before: *held_a_while
  after: &held_by_pace
    blackboard: {hit: {type: trigger, keep: pace}, pace: {type: duration, default: 150ms}}
    update: *shown
    actions: *show
  set: {hit: 1}
  then: ["show:1", "show:1", "show:0"]
  in_format_1: {then: ["show:0"]}
keep_until_used_became_a_variable:
  before: *held
  after: *held_by_pace
  set: {hit: 1}
  then: ["show:1", "show:1", "show:0"]
  in_format_1: {then: ["show:0"]}
a_used_trigger_is_not_held_again:
  before: {<<: *held_by_pace, transitions: [{when: hit, do: ouch}]}
  after: {<<: *held, update: *shown, actions: *show}
  set: {hit: 1}
  then: ["show:0"]
  in_format_1: {then: ["show:1"]}

# ---- States ----

states_added_and_reordered:
  before: &walking
    initial: walk
    states:
      idle: &idle {enter: sit}
      walk: &walk {enter: go, exit: halt, transitions: [{after: 300ms, to: idle}]}
  after: {states: {swim: {}, walk: *walk, fly: {}, idle: *idle}}
  result: exact
  active: walk
  then: ["", "", halt sit]
state_renamed:
  before: *walking
  after: {states: {idle: *idle, stroll: {<<: *walk, was: walk}}}
  result: exact
  then: ["", "", halt sit]
state_removed:
  before: {enter: wake, states: {day: {enter: rise, exit: lie, <<: *walking}}}
  after: {enter: wake, states: {night: {}, day: {enter: rise, exit: lie, states: {idle: *idle}}}}
  active: day
  then: [sit, ""]
  stop: lie
state_removed_and_initial_asks_a_trigger:
  before: {blackboard: {poke: trigger}, states: {gone: {update: raise poke}}}
  after:
    blackboard: {poke: trigger}
    initial: [{when: poke, to: run}, {to: idle}]
    states: {idle: *idle, run: {enter: dash, update: pant}}
  then: [dash pant]
states_wrapped:
  before: *walking
  after:
    states:
      dead: {}
      alive: {enter: breathe, exit: expire, phase: {late: look}, states: {idle: *idle, walk: *walk}}
    phases: [late]
  active: alive alive_walk
  then: [breathe, "", halt sit]
  stop: halt
  phase: ""
states_unwrapped:
  before: {states: {alive: *walking}}
  after: {states: {idle: *idle, walk: *walk}}
  active: walk
  then: ["", "", halt sit]
state_moved_out_of_its_parent:
  before: {states: {calm: *walking}}
  after: {states: {calm: {enter: settle, states: {idle: *idle}}, walk: {<<: *walk, was: calm.walk}}}
  active: walk
  then: ["", "", halt settle sit]
a_name_used_again_in_another_state_moves_nobody:
  before: {states: {peace: {states: {wait: {}}}, war: &war {enter: declare, states: {fight: {}}}}}
  after: {states: {peace: {states: {idle: *idle}}, war: {<<: *war, states: {fight: {}, wait: {}}}}}
  active: peace
  then: [sit]
a_name_used_again_further_in_moves_nobody:
  before: {states: {wait: {}, war: *war}}
  after: {states: {idle: *idle, war: {<<: *war, states: {fight: {}, wait: {}}}}}
  then: [sit]
  in_format_1: {then: [declare]}
a_common_name_is_not_followed:
  before: {states: {a: {states: {rest: {}}}, b: {states: {rest: {}}}}}
  after: {states: {start: {enter: begin}, b: {states: {rest: {}}}}}
  active: ""
  then: [begin]
a_common_name_is_followed_by_its_path:
  before: {states: {a: {states: {rest: {}}}, b: {states: {rest: {}}}}}
  after: {states: {b: {states: {rest: {}}}, c: {states: {other: {}, rest: {was: a.rest}}}}}
  active: c c_rest
children_follow_a_renamed_parent:
  before: {states: {a: {initial: rest, states: {go: {}, rest: {}}}, b: {states: {rest: {}}}}}
  after: {states: {b: {states: {rest: {}}}, c: {was: a, states: {go: {}, rest: {}}}}}
  result: exact
  active: c c_rest
leaf_became_a_machine:
  before: *walking
  after: {states: {idle: *idle, walk: {<<: *walk, states: {left: {enter: step, exit: lift}}}}}
  active: walk
  then: [step, "", lift halt sit]
  stop: halt
machine_became_a_leaf:
  before: {states: {walk: {<<: *walk, states: {left: {}}}, idle: *idle}}
  after: *walking
  then: ["", "", halt sit]
leaf_became_a_tree:
  before: *walking
  after: {states: {idle: *idle, walk: {<<: *walk, tree: {task: pace}}}}
  then: [pace, pace, halt sit]
  in_format_1: {result: exact}
layers_added:
  before: {layers: {legs: *walking}}
  after:
    phases: [late]
    layers:
      eyes: {enter: open, exit: shut, phase: {late: blink}, states: {scan: {enter: peer}}}
      legs: {<<: *walking, phase: {late: flex}}
      ears: {enter: prick, exit: droop, pause_while: "true", tree: {task: listen}}
  active: legs legs_walk
  then: [open peer prick listen, "", halt sit]
  stop: halt
  phase: flex
layer_removed:
  before: {layers: {eyes: {states: {scan: {}}}, legs: *walking}}
  after: {layers: {legs: *walking}}
  then: ["", "", halt sit]
machine_became_a_layer:
  before: *walking
  after: {layers: {eyes: {enter: open}, legs: *walking}}
  then: [open, "", halt sit]
layers_became_states:
  before: {layers: {a: {enter: in_a, exit: out_a}, b: {enter: in_b, exit: out_b}}}
  after: {states: {a: {enter: in_a, exit: out_a}, b: {enter: in_b, exit: out_b}}}
  active: b
  stop: out_b
enter_and_exit_added:
  before: {states: {a: {}}}
  after: {states: {a: {enter: lock, exit: unlock, transitions: [{after: 200ms, to: b}]}, b: {}}}
  then: [lock, unlock]
  stop: ""
history_follows_its_child:
  before:
    states:
      day:
        history: shallow
        initial: b
        transitions: [{after: 100ms, to: night}]
        states: {a: {}, b: {}}
      night: &night {transitions: [{after: 100ms, to: day}]}
  after:
    states:
      night: *night
      day: {history: shallow, states: {z: {}, y: {}, c: {was: b, enter: resume}}}
  ticks: 2
  result: exact
  then: [resume]
history_survives_a_new_state_around_its_child:
  before:
    states:
      day: {history: deep, initial: b, transitions: [{after: 100ms, to: night}], states: {a: {}, b: {}}}
      night: *night
  after:
    states:
      night: *night
      day: {history: deep, states: {a: {}, w: {enter: wrap, states: {z: {}, b: {enter: resume}}}}}
  ticks: 2
  then: [wrap resume]
history_added:
  before: {states: {night: {}, day: {states: {a: {}, b: {}}}}}
  after: {states: {night: {}, day: {history: shallow, states: {a: {}, b: {}}}}}
  in_format_1: {result: exact}
an_ended_agent_stays_ended:
  before: {states: {a: {transitions: [{finish: success}]}}}
  after: {states: {b: {enter: begin}}}
  result: exact
  then: [""]
an_agent_that_never_ticked:
  before: *walking
  after: {states: {b: {enter: begin}}}
  ticks: 0
  result: exact
  then: [begin]

# ---- Timers ----

time_lengthened:
  before: *walking
  after: {states: {idle: *idle, walk: {<<: *walk, transitions: [{after: 9s, to: idle}]}}}
  then: ["", "", halt sit]
time_shortened:
  before: *walking
  after: {states: {idle: *idle, walk: {<<: *walk, transitions: [{after: 200ms, to: idle}]}}}
  then: ["", halt sit]
afters_added_and_reordered:
  before:
    states:
      a: {transitions: [{after: 400ms, to: b}, {after: 9s, to: c}]}
      b: {enter: in_b}
      c: {enter: in_c}
  after:
    states:
      a: {transitions: [{after: 300ms, to: d}, {after: 9s, to: c}, {after: 500ms, to: b}]}
      b: {enter: in_b}
      c: {enter: in_c}
      d: {enter: in_d}
  ticks: 3
  then: ["", in_b]
new_timers_are_read_in_the_next_tick:
  before: {blackboard: {pace: duration}, states: {a: {}}}
  after:
    blackboard: {pace: duration}
    states: {a: {every: {period: pace, do: beat}, transitions: [{after: pace * 2, to: b}]}, b: *idle}
  set: {pace: 200}
  then: ["", beat, "", beat, sit]
to_a_fixed_clock:
  before: &timed
    every: {period: 300ms, do: beat}
    states:
      walk: {transitions: [{after: 500ms, to: idle}, {when: elapsed == 300ms, do: third}]}
      idle: *idle
  after: {<<: *timed, clock: 50ms}
  ticks: 3
  then: ["", third beat, "", "", "", sit]
from_a_fixed_clock:
  before: {<<: *timed, clock: 50ms}
  after: *timed
  ticks: 5
  then: [third beat, "", sit, beat]
between_fixed_clocks:
  before: {<<: *timed, clock: 50ms}
  after: {<<: *timed, clock: 10hz}
  ticks: 5
  then: [third beat, "", sit, beat]
elapsed_compared_with_more:
  before: {clock: 100ms, transitions: [{when: elapsed < 0.1s, do: fresh}]}
  after: {clock: 100ms, transitions: [{when: elapsed > 30s, do: stale}]}
  ticks: 300
  result: exact
  then: ["", stale]
ticks_are_not_read_as_time:
  before: {states: {walk: {enter: go, transitions: [{after: 50 ticks, to: idle}]}, idle: {}}}
  after: *walking
  then: ["", "", halt sit]

# ---- Trees ----

steps_added_well_after_a_task:
  before:
    tasks: &tasks {carry: {memory: {calls: uint8}, abort: true}, dig: {abort: true}}
    tree: &errand {sequence: [{do: greet}, {task: carry}, {do: drop}]}
  after:
    tasks: *tasks
    tree: {sequence: [{do: greet}, {task: carry}, {do: drop}, {do: wave}]}
  result: exact
  then: ["carry:2", "carry:3 drop wave"]
  stop: "carry_abort:1"
  in_format_1: {result: adapted, then: ["greet carry:1"], stop: ""}
a_step_added_before_a_task:
  before: {tasks: *tasks, tree: *errand}
  after: {tasks: *tasks, tree: {sequence: [{do: bow}, {do: greet}, {task: carry}, {do: drop}]}}
  then: ["bow greet carry:1"]
steps_added_around_a_named_task:
  before: {tasks: *tasks, tree: {sequence: [{do: greet}, &job {name: job, task: carry}]}}
  after: {tasks: *tasks, tree: {sequence: [{task: dig}, {selector: [*job]}, {do: drop}]}}
  result: exact
  then: ["carry:2", "carry:3 drop"]
  in_format_1: {result: adapted}
a_task_is_given_a_name:
  before: {tasks: *tasks, tree: *errand}
  after: {tasks: *tasks, tree: {name: all, sequence: [{do: greet}, *job, {do: drop}]}}
  result: exact
  then: ["carry:2"]
  in_format_1: {result: adapted, then: ["greet carry:1"]}
a_variable_is_renamed_in_the_steps:
  before: {blackboard: {gold: int}, tree: {sequence: [{do: gold -= 1}, {wait: 100ms}, {do: give}]}}
  after:
    blackboard: {coins: {type: int, was: gold}}
    tree: {sequence: [{do: coins -= 1}, {wait: 100ms}, {do: give}]}
  result: exact
  then: [give]
  in_format_1: {result: adapted, then: ["", give]}
no_step_is_skipped:
  before: {tree: {sequence: [{do: take_money}, {wait: 2s}, {do: give_item}, {task: idle}]}}
  after: {tree: {sequence: [{do: take_money}, {do: act}, {do: give_item}, {wait: 2s}, {task: idle}]}}
  then: [take_money act give_item]
steps_swapped_beyond_the_neighbours:
  before: {tree: {sequence: [{do: take}, {do: a}, {wait: 100ms}, {do: b}, {do: give}]}}
  after: {tree: {sequence: [{do: give}, {do: a}, {wait: 100ms}, {do: b}, {do: take}]}}
  then: [give a]
a_sitter_does_not_shoot:
  before:
    blackboard: &foe {foe: bool}
    tree: &guarding
      selector:
        - {when: foe, sequence: [{do: aim}, {do: shoot}]}
        - &sitting {sequence: [{do: sit}, {wait: 200ms}, {do: stand}]}
  after:
    blackboard: *foe
    tree:
      selector:
        - &shooting {when: foe, sequence: [{do: aim}, {wait: 200ms}, {do: shoot}]}
        - sequence: [{do: sit}, {do: yawn}, {wait: 300ms}, {do: stretch}, {do: stand}]
  then: [sit yawn, "", "", stretch stand]
another_branch_edited:
  before: {blackboard: *foe, tree: *guarding}
  after: {blackboard: *foe, tree: {selector: [*shooting, *sitting]}}
  result: exact
  then: ["", stand]
a_gate_added:
  before: {blackboard: *foe, tree: {selector: [*sitting, {task: idle}]}}
  after: {blackboard: *foe, tree: {selector: [{<<: *sitting, when: foe}, {task: idle}]}}
  then: [idle]
what_starts_again_is_asked_at_its_gate:
  before:
    blackboard: &purse {gold: {type: int, default: 1}}
    tree:
      selector:
        - &buying {name: buy, when: gold > 0, exit: leave, sequence: [{do: gold -= 1}, {wait: 1s}]}
        - task: idle
  after:
    blackboard: *purse
    tree: {selector: [{<<: *buying, sequence: [{do: gold -= 1}, {task: craft}]}, {task: idle}]}
  then: [leave idle]
cases_reordered:
  before:
    blackboard: &order {order: {type: uint8, default: 1}}
    tree: &obeying {switch: order, cases: {0: {task: guard}, 1: &resting {sequence: [*sitting]}}}
  after: {blackboard: *order, tree: {switch: order, cases: {1: *resting, 0: {task: guard}}}}
  result: exact
  then: ["", stand]
cases_swapped:
  before: {blackboard: *order, tree: *obeying}
  after: {blackboard: *order, tree: {switch: order, cases: {0: *resting, 1: {task: guard}}}}
  then: [guard]
a_case_taken_out_of_else:
  before: {blackboard: *order, tree: {switch: order, cases: {0: {task: guard}, else: *resting}}}
  after:
    blackboard: *order
    tree: {switch: order, cases: {0: {task: guard}, 1: {task: follow}, else: *resting}}
  then: [follow]
fewer_successes_needed:
  before: {tree: {ends: 3, parallel: &four [{do: a}, {do: b}, {task: c}, {task: d}]}}
  after: {tree: {ends: 2, parallel: *four}}
a_streak_beside_a_long_timer:
  before: &streaking
    blackboard: {near: {type: bool, default: true}, patience: {type: duration, default: 200ms}}
    states:
      watch: {transitions: [{when: near, for: patience, to: idle}]}
      idle: {enter: sit, transitions: [{after: 3d, to: watch}]}
  after: *streaking
  result: exact
  then: ["", sit]
task_wrapped:
  before: {tasks: *tasks, tree: *job}
  after:
    tasks: *tasks
    tree: {enter: lift, exit: drop, parallel: [{task: hum}, {selector: [{task: dig}, *job]}]}
  then: ["lift hum carry:2"]
  stop: "carry_abort:1"
running_node_removed:
  before:
    tasks: *tasks
    tree: {selector: [{task: fail}, {name: job, exit: rest, sequence: [{do: greet}, {task: dig}]}]}
  after:
    tasks: *tasks
    tree: {selector: [{task: fail}, {name: job, exit: rest, sequence: [{do: greet}, {task: carry}]}]}
  active: job
  then: ["greet carry:1"]
  stop: rest
another_task_in_a_named_node:
  before: {tasks: *tasks, tree: {name: job, task: dig}}
  after: {tasks: *tasks, tree: {name: job, task: carry}}
  then: ["carry:1"]
  stop: ""
memory_grown:
  before: {tasks: *tasks, tree: *job}
  after:
    tasks: {carry: {memory: {load: int, calls: int16}, abort: true}}
    tree: *job
  then: ["carry:2"]
like_waits_are_not_guessed_at:
  before: {tree: {sequence: [{wait: 100ms}, {do: aim}, {wait: 200ms}, {do: fire}]}}
  after: {tree: {sequence: [{do: load}, {wait: 100ms}, {do: aim}, {wait: 200ms}, {do: fire}]}}
  ticks: 2
  then: [load, aim]
waits_tuned_in_place:
  before: {tree: {sequence: [{wait: 100ms}, {do: aim}, {wait: 200ms}, {do: fire}]}}
  after: {tree: {sequence: [{wait: 150ms}, {do: aim}, {wait: 250ms}, {do: fire}]}}
  ticks: 2
  then: ["", fire]
a_wait_is_not_lured_by_its_old_time:
  before: {tree: {sequence: [{wait: 100ms}, {do: aim}, {wait: 200ms}, {do: fire}]}}
  after: {tree: {sequence: [{wait: 200ms}, {do: aim}, {wait: 300ms}, {do: fire}]}}
  ticks: 2
  then: ["", fire]
a_twin_in_another_branch_is_not_taken:
  before:
    blackboard: {a: {type: bool, default: true}, b: bool}
    tree:
      selector:
        - sequence: [{check: a}, {wait: 100ms}, {do: kiss}]
        - &killing {sequence: [{check: b}, {wait: 100ms}, {do: kill}]}
        - task: idle
  after: {blackboard: {a: bool, b: bool}, tree: {selector: [*killing, {task: idle}]}}
  then: [idle]
cooldown_follows_its_node:
  before: {tree: {selector: [{name: cry, cooldown: 300ms, do: shout}, {do: idle}]}}
  after: {tree: {selector: [{task: fail}, {name: cry, cooldown: 300ms, do: shout}, {do: idle}]}}
  result: exact
  then: [fail idle, fail idle, fail shout]
cooldown_added:
  before: {tree: {selector: [{do: shout}, {do: idle}]}}
  after: {tree: {selector: [{cooldown: 300ms, do: shout}, {do: idle}]}}
  then: [shout, idle]
  in_format_1: {result: exact}
repeat_became_retry:
  before: {tree: {sequence: [{repeat: 3, check: "true", update: try}, {task: rest}]}}
  after: {tree: {sequence: [{retry: 3, check: "true", update: try}, {task: rest}]}}
  ticks: 2
  then: [try rest]
  in_format_1: {result: exact}
tried_children_stay_tried:
  before: {tree: {utility: [{score: 2, task: fail_a}, {score: 1, wait: 100ms, result: failure}]}}
  after:
    tree:
      utility:
        - {score: 3, wait: 100ms, result: failure}
        - {score: 1, task: fail_b}
        - {score: 2, task: fail_a}
  then: [fail_b]
  in_format_1: {then: [""]}
passed_children_stay_passed:
  before: {tree: {parallel: [{do: once}, {task: hum}]}}
  after: {tree: {parallel: [{task: hum}, {do: fresh}, {do: once}]}}
  then: [hum fresh, hum]
  in_format_1: {then: [hum fresh once]}
fewer_rounds:
  before: {tree: {sequence: [{repeat: 9, do: hit}, {task: rest}]}}
  after: {tree: {sequence: [{repeat: 3, do: hit}, {task: rest}]}}
  ticks: 5
  then: [hit rest]
a_new_observer_takes_over:
  before: {tasks: *tasks, blackboard: {seen: bool}, tree: {selector: [{name: work, task: dig}]}}
  after:
    tasks: *tasks
    blackboard: {seen: bool}
    tree: {selector: [{when: seen, abort: both, task: chase}, {name: work, task: dig}]}
  set: {seen: 1}
  then: [dig_abort chase]
a_new_restart_on_restarts_nothing:
  before: {tasks: *tasks, blackboard: {goal: int}, tree: {task: dig}}
  after: {tasks: *tasks, blackboard: {goal: int}, tree: {task: dig, restart_on: goal}}
  set: {goal: 5}
  then: [dig]
leaf_became_a_sequence_under_a_chooser:
  before: {tree: {random: [{name: job, task: dig}, {weight: 0, task: a}, {weight: 0, task: b}]}}
  after:
    tree:
      random:
        - {task: a}
        - {name: job, weight: 0, sequence: [{do: greet}, {task: dig}]}
        - {task: b}
  then: [greet dig]
a_node_that_no_longer_runs:
  before: {tree: {name: job, task: dig}}
  after: {tree: {name: job, do: dig}}
  active: ""
  then: [dig]
state_removed_from_a_node:
  before: {tree: {name: job, enter: begin, exit: end, <<: *walking}}
  after: {tree: {name: job, enter: begin, exit: end, states: {idle: *idle}}}
  active: job
  then: [sit]
  stop: end

# ---- Control ----

a_held_condition_keeps_its_time:
  before:
    blackboard: {calm: bool}
    transitions: [{when: calm, for: 300ms, do: sit}]
  after:
    blackboard: {calm: bool}
    transitions: [{when: not calm, do: pace}, {when: calm, for: 300ms, do: sit}]
  set: {calm: 1}
  ticks: 2
  result: exact
  then: ["", sit]
a_count_that_is_no_longer_constant:
  before: {blackboard: {shots: uint8}, tree: {repeat: 9, do: fire, exit: rest}}
  after: {blackboard: {shots: uint8}, tree: {repeat: shots, do: fire, exit: rest}}
  set: {shots: 2}
  then: [fire, fire rest]
a_selector_made_reactive:
  before: {tree: {selector: [{task: fail}, {wait: 1s, enter: sit}]}}
  after: {tree: {reactive: true, selector: [{task: fail}, {wait: 1s, enter: sit}]}}
  result: exact
  then: [fail]
a_variable_of_a_part_renamed:
  before:
    parts: {once: {variables: {done: bool}, when: not done, do: [greet, done = true]}}
    tree: {use: once}
  after:
    parts: {once: {variables: {spent: {type: bool, was: done}}, when: not spent, do: [greet, spent = true]}}
    tree: {use: once}
  result: exact
  then: [""]
