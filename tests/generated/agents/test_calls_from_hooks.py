"""What a hook may call on its own agent, in every build."""

import pytest

from .programs import is_trapped, output

BUILDS = pytest.mark.parametrize("build", [("-O0", "--optimize=speed"), ("-Os", "--optimize=size")])
MORTAL = "states: {alive: {update: check, exit: drop_loot, tree: {task: swing}}}"
SWING = "etho_status a_hook_swing(a_agent *self) { return ETHO_RUNNING; }"
THREE_TICKS = """
int main(void) {
    a_init(&agent, 0);
    for (tick = 1; tick <= 3; tick++) printf("%d ", a_tick(&agent, etho_ms(1)));
    a_stop(&agent);
}"""


@BUILDS
@pytest.mark.parametrize("call, story", [
    ("a_stop(self)", "0 drop_loot@2 2 2"),
    ("a_restart(self)", "0 drop_loot@2 0 0 drop_loot@4"),
    ("a_restart(self), a_stop(self)", "0 drop_loot@2 2 2"),
])
def test_stop_and_restart_wait_for_the_end_of_the_tick(tmp_path, build, call, story):
    source = f"SAYS(drop_loot) void a_hook_check(a_agent *self) {{ if (tick == 2) {call}; }}"
    assert output(tmp_path, MORTAL, source + SWING + THREE_TICKS, build[1],
                  flags=["cc", build[0]]) == story.split()


@BUILDS
def test_two_agents_whose_exits_stop_each_other(tmp_path, build):
    assert output(tmp_path, "exit: part", """
static a_agent pair[2];
void a_hook_part(a_agent *self) { printf("%d ", (int)(self - pair)); a_stop(&pair[self == pair]); }
int main(void) {
    a_init(&pair[0], 0), a_init(&pair[1], 0);
    a_tick_all(pair, 2, etho_ms(1));
    a_stop(&pair[0]);
    printf("%d", a_in(&pair[0], A_ROOT) || a_in(&pair[1], A_ROOT));
}""", build[1], flags=["cc", build[0]]) == ["0", "1", "0"]


SAVER = "saves: true\nphases: [late]\nphase: {late: never}\nupdate: check"
REFUSED = {
    "a_tick(self, etho_ms(1))": "0",
    "(a_tick_all(self, 1, etho_ms(1)), 0)": "0",
    "(a_phase_late(self), 0)": "0",
    "(int)a_save(self, bytes, sizeof bytes)": "0",
    "a_load(self, bytes, sizeof bytes)": "2",
}


def calling(call):
    return f"""
static uint8_t bytes[A_SAVE_SIZE];
SAYS(never)
void a_hook_check(a_agent *self) {{ printf("%d ", {call}); }}
int main(void) {{
    a_init(&agent, 0);
    a_save(&agent, bytes, sizeof bytes);
    a_tick(&agent, etho_ms(1));
    printf("%d", a_in(&agent, A_ROOT));
}}"""


def test_other_calls_do_nothing(tmp_path):
    calls = ", ".join(f'printf("%d ", {call})' for call in REFUSED)
    assert output(tmp_path, SAVER, calling(f"({calls}, 7)")) == [*REFUSED.values(), "7", "1"]


@pytest.mark.parametrize("call", [*REFUSED, "(a_init(self, 0), 0)"])
def test_a_debug_build_traps_them(tmp_path, call):
    assert is_trapped(tmp_path, SAVER, calling(call))


def test_a_crowd_has_one_order_under_both_options(tmp_path):
    orders = [output(tmp_path, """
blackboard: {kind: uint8}
initial: [{when: kind == 1, to: b}, {when: kind == 2, to: c}, {to: a}]
update: grab
states: {a: {}, b: {}, c: {}}
""", """
static a_agent crowd[2100];
void a_hook_grab(a_agent *self) { printf("%d ", (int)(self - crowd)); }
int main(void) {
    for (int i = 0; i < 2100; i++) a_init(&crowd[i], 0), crowd[i].bb.kind = i * i % 7;
    for (size_t count = 2100; count > 20; count /= 2) a_tick_all(crowd, count, etho_ms(1));
}""", f"--optimize={option}") for option in ("speed", "size")]
    assert orders[0] == orders[1] and orders[0][2100:2103] != ["0", "1", "2"]
