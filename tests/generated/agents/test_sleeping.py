"""`next_due` is exact. That it is never late is for the reference interpreter to show."""

import pytest

from .programs import is_trapped, output

NEVER = None
HEAD = """
allow: [unused, flip-flop, no-effect]
blackboard: {x: bool, y: bool, hit: trigger, jump: {type: trigger, keep: 150ms},
             gap: {type: duration, default: 700ms}}
queries: {ask: {returns: bool}}
"""


def moves(transition, keys=""):
    return f"states: {{p: {{{keys}transitions: [{{{transition}, to: q}}]}}, q: {{}}}}"


# Each is a definition, what the game sets before its first tick, and the milliseconds after it.
CASES = [
    (moves("after: 3s"), "", 3000),
    (moves("after: 3s, when: x"), "", NEVER),
    (moves("after: 3s, when: ask()"), "", 3000),
    (moves("when: x and ask()"), "", NEVER),
    (moves("when: ask() and x"), "", 0),
    (moves("when: chance(0.000001)"), "", 0),
    (moves("when: x, for: 2s"), "x", 2000),
    (moves("when: hit and y"), "hit", NEVER),
    (moves("when: not jump"), "jump", 150),
    (moves("when: jump and y"), "jump", NEVER),
    (moves("when: 2s <= elapsed < 5s or y"), "", 2000),
    (moves("when: elapsed >= gap"), "", 700),
    (moves("when: y", "update: act, "), "", 0),
    (moves("after: 3s", "every: {period: gap, do: act}, "), "", 700),
    ("pause_while: x\n" + moves("after: 3s"), "", 3000),
    ("pause_while: x\n" + moves("after: 3s"), "x", 0),
    ("transitions: [{when: x, cooldown: 5s, do: act}]\n" + moves("when: y"), "x", 5000),
    ("transitions: [{when: x, to: p}, {when: y, to: q}]\nstates: {p: {}, q: {}}", "x y", NEVER),
    ("layers: {m: {tree: {wait: 2s}}, n: {tree: {timeout: 1s, wait: forever}}}", "", 1000),
    ("tree: {parallel: [{do: act}, {wait: 2s}, {wait_until: x}]}", "", 2000),
    ("tree: {selector: [{when: x, abort: both, do: act}, {wait: 2s}]}", "", 2000),
    ("tree: {selector: [{when: x, do: act}, {sequence: [{check: y}, {do: act}]}]}", "", NEVER),
    ("tree: {reactive: true, sequence: [{check: not x}, {wait: 2s}]}", "", 2000),
    ("tree: {reactive: true, sequence: [{wait_until: not x}, {wait: 2s}]}", "", 2000),
    ("tree: {when: x, sequence: [{check: y}, {do: act}]}", "x", NEVER),
    ("tree: {switch: number, restart_on: number, cases: {255: {do: act}}}", "", NEVER),
    ("tree: {switch: 1 if x else 2, cases: {1: {when: y, do: act}, else: {do: act}}}", "x", NEVER),
    ("tree: {switch: 1 if x else 2, cases: {1: {when: y, do: act}, else: {do: act}}}", "", 0),
    ("tree: {rescore: 1s, utility: [{score: 1, wait: 2s}, {score: 0.5, wait: 2s}]}", "", 1000),
    ("tree: {repeat: 3, period: 400ms, do: act}", "", 400),
]


@pytest.mark.parametrize("clock", ["variable", "10ms"])
def test_what_is_due(tmp_path, clock):
    """One definition holds them all, each as a state."""
    states, calls = [], []
    for number, (body, inputs, _) in enumerate(CASES):
        states.append(f"  case{number}:\n    " + body.replace("\n", "\n    "))
        writes = "".join(f"agent.bb.{name} = true; " for name in inputs.split())
        calls.append(f"a_init(&agent, 0); agent.bb.number = {number}; {writes}show();")
    initial = ", ".join(f"{{when: number == {i}, to: case{i}}}" for i in range(1, len(CASES)))
    definition = (HEAD.replace("{x:", "{number: uint8, x:")
                  + f"initial: [{initial}, {{to: case0}}]\nstates:\n" + "\n".join(states))
    is_fixed = clock != "variable"
    words = output(tmp_path, definition, f"""
void a_hook_act(a_agent *self) {{}}
bool a_hook_ask(a_agent *self) {{ return false; }}
static void show(void) {{
    a_tick(&agent{", etho_ms(10)" * (not is_fixed)});
    printf("%llu ", (unsigned long long)a_next_due(&agent){".us" * (not is_fixed)});
}}
int main(void) {{ {" ".join(calls)} }}""", f"--clock={clock}")
    wanted = [(2**32 - 1 if ms is NEVER else max(ms // 10 - 1, 0)) if is_fixed else
              (2**63 - 1 if ms is NEVER else ms * 1000) for _, _, ms in CASES]
    assert list(zip(CASES, map(int, words))) == list(zip(CASES, wanted))


@pytest.mark.parametrize("pause, rings_at", [
    ("stunned", 1490), ("elapsed < 300ms", 1290), ("500ms < elapsed < 700ms", 1190)])
def test_a_long_step_does_not_span_the_start_or_the_end_of_a_pause(tmp_path, pause, rings_at):
    assert output(tmp_path, f"""
allow: unused
blackboard: {{stunned: {{type: trigger, keep: 500ms, default: true}}}}
pause_while: {pause}
tree: {{sequence: [{{wait: 1s}}, {{do: ring}}, {{wait: forever}}]}}
""", """
void a_hook_ring(a_agent *self) { printf("%d ", (int)tick * 10); }
int main(void) {
    for (int sleeps = 0; sleeps < 2; sleeps++) {
        uint64_t slept = 0;
        a_init(&agent, 0);
        for (tick = 0; tick < 200; tick++) {
            slept += 10000;
            if (!sleeps || slept >= a_next_due(&agent).us) {
                a_tick(&agent, etho_us(slept));
                slept = 0;
            }
        }
    }
}""") == [str(rings_at)] * 2


def test_checks_that_preempt_are_due_even_if_a_gate_after_them_is_closed(tmp_path):
    assert output(tmp_path, """
blackboard: {x: bool, y: bool}
tree:
  reactive: true
  selector: [{sequence: [{check: x}, {when: y, wait: 1s}]}, {wait: 1h}]
""", """
int main(void) {
    a_init(&agent, 0);
    a_tick(&agent, etho_ms(10));
    agent.bb.x = true;
    printf("%d", a_next_due(&agent).us == 0);
}""") == ["1"]


def test_a_sleeper_has_noted_that_a_condition_which_preempts_is_false(tmp_path):
    assert output(tmp_path, """
clock: 50ms
blackboard: {x: {type: bool, default: true}, y: bool}
tree:
  reactive: true
  selector: [{when: x, sequence: [{do: x = false}, {wait: 100ms}]}, {when: y, wait: 1s}]
""", """
#include <string.h>
int main(void) {
    a_agent twin;
    a_init(&agent, 0);
    a_init(&twin, 0);
    for (; tick < 20; tick++) {
        a_tick(&twin);
        a_next_due(&agent) > 0 ? a_skip(&agent, 1) : (void)a_tick(&agent);
    }
    printf("%d %d", memcmp(&agent, &twin, sizeof twin), a_next_due(&agent) == UINT32_MAX);
}""") == ["0", "1"]


def test_a_skip_leaves_the_bytes_that_ticks_would_and_stops_at_what_is_due(tmp_path):
    assert output(tmp_path, """
clock: 30hz
blackboard: {x: bool, hit: trigger}
every: {period: 1250ms, do: beat}
states:
  p: {transitions: [{when: hit, to: q}]}
  q: {transitions: [{after: 9s, to: r}]}
  r: {transitions: [{when: x, for: 4s, to: p}, {when: elapsed > 1h, to: q}]}
""", """
#include <string.h>
static int beats;
void a_hook_beat(a_agent *self) { beats++; }
int main(void) {
    a_agent twin;
    int wakes = 0, differences = 0;
    a_init(&agent, 0);
    a_init(&twin, 0);
    agent.bb.x = twin.bb.x = agent.bb.hit = twin.bb.hit = true;
    for (; tick < 30 * 20; tick++, wakes++) {
        a_tick(&agent);
        a_tick(&twin);
        for (uint32_t idle = a_next_due(&agent); idle > 0; idle--, tick++) a_tick(&twin);
        a_skip(&agent, UINT32_MAX);
        differences += memcmp(&agent, &twin, sizeof twin) != 0;
    }
    printf("%d %d %d", differences, beats / 2, wakes);
}""") == ["0", "15", "19"]


HERD = """
crowd: true
blackboard: {x: bool}
states:
  p: {transitions: [{when: x, to: q}]}
  q: {transitions: [{after: 1s, to: p}]}
"""
CROWD = """
enum { COUNT = 5000 };
static a_agent agents[COUNT];
static a_crowd crowd;
static char room[A_CROWD_BYTES(COUNT)];
static void gather(void) {
    for (uint32_t i = 0; i < COUNT; i++) a_init(&agents[i], i);
    a_crowd_init(&crowd, agents, sizeof *agents, COUNT, room);
}
"""


def test_a_crowd_leaves_sleepers_untouched_and_takes_little_room(tmp_path):
    assert output(tmp_path, HERD, CROWD + """
#include <string.h>
int main(void) {
    gather();
    agents[4999].bb.x = true;
    a_crowd_tick(&crowd, etho_ms(10));
    agent = agents[4999];
    for (; tick < 99; tick++) a_crowd_tick(&crowd, etho_ms(10));
    printf("%d ", memcmp(&agent, &agents[4999], sizeof agent) == 0);
    printf("%d ", (int)a_next_due(a_crowd_wake(&crowd, 4999)).us);
    printf("%d", sizeof room <= 24 * COUNT);
}""") == ["1", "10000", "1"]


def test_an_agent_that_was_busy_for_long_goes_to_sleep_within_eight_frames(tmp_path):
    assert output(tmp_path, """
crowd: true
layers:
  eyes: {states: {p: {transitions: [{after: 1h, to: q}]}, q: {}}}
  hands: {tree: {sequence: [{task: work}, {wait: forever}]}}
""", CROWD + """
#include <string.h>
etho_status a_hook_work(a_agent *self) { return tick < 21 ? ETHO_RUNNING : ETHO_SUCCESS; }
int main(void) {
    int last_change = 0;
    gather();
    for (; tick < 50; tick++) {
        agent = agents[0];
        a_crowd_tick(&crowd, etho_ms(10));
        last_change = memcmp(&agent, &agents[0], sizeof agent) ? (int)tick : last_change;
    }
    printf("%d", last_change >= 21 && last_change < 21 + 8);
}""") == ["1"]


@pytest.mark.parametrize("agent, is_wrong", [("(&agents[3])", True),
                                             ("a_crowd_wake(&crowd, 3)", False)])
def test_a_debug_build_catches_a_write_that_bypassed_wake(tmp_path, agent, is_wrong):
    assert is_trapped(tmp_path, HERD, CROWD + f"""
int main(void) {{
    gather();
    a_crowd_tick(&crowd, etho_ms(10));
    {agent}->bb.x = true;
    a_crowd_tick(&crowd, etho_ms(10));
}}""") == is_wrong


@pytest.mark.parametrize("clock", ["variable", "60hz"])
def test_an_offset_spreads_agents_over_the_frames(tmp_path, clock):
    counts = output(tmp_path, "crowd: true\nevery: {period: 200ms, offset: 0ms..200ms, do: look}",
                    CROWD + f"""
static int looks;
void a_hook_look(a_agent *self) {{ looks++; }}
int main(void) {{
    gather();
    for (; tick < 25; tick++, looks = 0) {{
        a_crowd_tick(&crowd{", etho_us(16667)" * (clock == "variable")});
        printf("%d ", looks);
    }}
}}""", f"--clock={clock}")
    first, *others = map(int, counts)
    assert first == 0 and sum(others) == 2 * 5000 and max(others) < 480
