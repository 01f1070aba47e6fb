"""Of records, arrays and events, what the comparison with the interpreter cannot show."""

import pytest

from support.toolchain import SANITIZERS, ToolFailed, etho_path, generate, run

from .programs import build, output, scenario

GAME_RECORD = """
c_headers: game.h
types:
  spot: {c_type: struct spot, fields: {x: float, marks: {type: uint8, count: 2}}}
  entity: {c_type: entity, as: uint32}
blackboard: {home: spot, foe: entity}
tree: {check: home.x > 0 and foe}
"""
RIGHT = "struct spot { int other; float x; uint8_t marks[2]; }; typedef uint32_t entity;"


def compile_against(folder, header, compiler):
    (folder / "a.yaml").write_text(GAME_RECORD)
    (folder / "game.h").write_text(f"#include <stdint.h>\n{header}\n")
    generate([folder / "a.yaml"], folder)
    run(compiler, "-std=c99", "-fsyntax-only", folder / "a.c")


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("right, wrong, named", [
    ("float x", "int32_t x", "a_spot_x_is_float"),
    ("float x", "double x", "a_spot_x_is_float"),
    ("float x", "float y", "x"),
    ("marks[2]", "marks[3]", "a_spot_marks_is"),
    ("uint8_t marks", "int8_t marks", "a_spot_marks_is"),
    ("uint32_t entity", "uint64_t entity", "a_entity"),
])
def test_the_c_compiler_checks_the_games_types(tmp_path, compiler, right, wrong, named):
    compile_against(tmp_path, RIGHT, compiler)
    with pytest.raises(ToolFailed, match=named):
        compile_against(tmp_path, RIGHT.replace(right, wrong), compiler)


def test_a_square_root_is_the_nearest_without_the_processors_help(tmp_path):
    assert output(tmp_path, "tree: {wait: 1s}", """
        #include <string.h>
        int main(void) {
            unsigned wrong = 0;
            for (uint32_t bits = 1; bits <= 0x7f800000; bits += bits < 4096 ? 1 : 1021) {
                float x;
                memcpy(&x, &bits, sizeof x);
                wrong += etho_sqrt(x) != sqrtf(x);
                etho_fixed root = etho_fixed_sqrt((etho_fixed){(int32_t)bits});
                wrong += root.raw != lround(sqrt(bits) * 256);
            }
            printf("%u %g %g %g", wrong, etho_sqrt(-1), etho_sqrt(NAN), etho_sqrt(INFINITY));
        }""", flags=["cc", "-O1", "-DETHO_SOFT_SQRT"]) == ["0", "0", "0", "inf"]


COUNTER = """
queue: 3
blackboard:
  sent: {type: event, params: {number: uint32, inverse: uint32}}
  echo: {type: event, params: {number: uint32}}
actions: {heard: {params: {number: uint32, inverse: uint32}}}
transitions:
  - {when: sent, do: ["heard(sent.number, sent.inverse)", raise echo(sent.number)]}
  - {when: echo, do: echoed}
"""


def test_a_second_thread_raises_events_and_none_is_lost_torn_or_out_of_turn(tmp_path):
    program = build(tmp_path, COUNTER, """
        #include <pthread.h>
        #include <sched.h>
        enum { COUNT = 3000 };
        static uint32_t heard, wrong, echoes;
        void a_hook_heard(a_agent *self, uint32_t number, uint32_t inverse) {
            wrong += number != ++heard || inverse != ~number;
        }
        void a_hook_echoed(a_agent *self) { echoes++; }
        static void *send(void *unused) {
            for (uint32_t i = 1; i <= COUNT; i++)
                while (!a_raise_sent(&agent, i, ~i)) sched_yield();
            return NULL;
        }
        int main(void) {
            pthread_t thread;
            a_init(&agent, 0);
            pthread_create(&thread, NULL, send, NULL);
            for (; heard < COUNT; tick++) {
                a_tick(&agent, etho_ms(1));
                if (tick % 8 == 0) sched_yield();
            }
            pthread_join(thread, NULL);
            printf("%u wrong, echoes: %d", wrong, echoes > 0);
        }""", flags=["gcc", "-O1", "-pthread", "-fsanitize=thread"])
    assert run("setarch", "-R", program) == "0 wrong, echoes: 1"


def test_a_trace_shows_each_event_that_a_full_queue_refuses(tmp_path):
    with pytest.raises(ToolFailed, match="queue is full"):
        scenario(tmp_path, COUNTER, """[raise: "sent(1, 2)", raise: "sent(2, 4)",
            raise: "sent(3, 6)", raise: "sent(4, 8)", run: 1 ticks, expect: {calls: []}]""")


BEFORE = """
saves: true
types: {spot: {fields: {x: int16, y: int16, gone: bool}}}
blackboard:
  route: {type: spot, count: 3}
  bell: {type: event}
  order: {type: event, params: {to: spot}}
tree: {wait: forever}
"""
AFTER = """
saves: true
was: a_old
types: {spot: {fields: {z: uint8, east: {type: int8, was: x}, y: float}}}
blackboard:
  route: {type: spot, count: 2}
  order: {type: event, params: {hurry: bool, to: spot}}
actions: {go: {params: {east: int8}}}
transitions: [{when: order, do: go(order.to.east)}]
"""


def test_records_and_waiting_events_survive_a_patch(tmp_path):
    (tmp_path / "a_old.yaml").write_text(BEFORE)
    generate([tmp_path / "a_old.yaml"], tmp_path)
    assert output(tmp_path, AFTER, """
        #include "a_old.h"
        void a_hook_go(a_agent *self, int8_t east) { printf("go:%d ", east); }
        int main(void) {
            a_old_agent old;
            uint8_t save[A_OLD_SAVE_SIZE];
            a_old_init(&old, 0);
            old.bb.route[1] = (a_old_spot){300, -7, true};
            a_old_raise_order(&old, (a_old_spot){1, 0, false});
            a_old_raise_bell(&old);
            a_old_raise_order(&old, (a_old_spot){2, 0, false});
            a_init(&agent, 0);
            etho_load load = a_load(&agent, save, a_old_save(&old, save, sizeof save));
            a_spot spot = agent.bb.route[1];
            printf("%d %d %g ", load == ETHO_LOAD_ADAPTED, spot.east, spot.y);
            for (int i = 0; i < 4; i++) a_tick(&agent, etho_ms(1));
        }""", flags=["cc", *SANITIZERS]) == ["1", "127", "-7", "go:1", "go:2"]


SCOUT = """
c_headers: not_here.h
types:
  vec2: {c_type: Vector2, fields: {x: float, y: float}}
  squad: {c_type: struct squad, fields: {tokens: uint8, rally: vec2}}
  entity: {c_type: entity_id, as: uint64}
constants: {low: {extern: LOW_MV, type: uint16}}
blackboard:
  home: vec2
  route: {type: uint8, count: 3}
  team: {type: squad*, default: null}
  rival: squad*
  foe: entity
  volts: uint16
  order: {type: event, params: {to: vec2}}
actions: {play: {params: {clip: text}}, go: {params: {to: vec2}}}
queries: {where: {returns: vec2}}
tasks: {find: {params: {spot: {type: vec2, out: true}}}}
transitions:
  - {when: order, do: go(order.to)}
  - {when: volts < low, do: ['play("beep")', team.rally = where()]}
tree: {repeat: forever, task: find(home)}
"""


@pytest.mark.parametrize("options", [[], ["--numbers=fixed", "--binding=registered"]], ids=str)
def test_a_scenario_needs_none_of_the_games_types(tmp_path, options):
    scenario(tmp_path, SCOUT, """[
        set: {home: {x: 1}, home.y: 2, route: [4, 9], "route[2]": 7, foe: 5000000000},
        expect: {that: ["home == vec2(1, 2)", "route == [4, 9, 7]", foe == 5000000000, not team]},
        set: {team: red, rival: red, team.tokens: 2}, expect: {that: rival.tokens == 2},
        hooks: {find: {set: {spot: {x: 3}}}, where: {returns: {y: 8}}},
        raise: "order(vec2(5, 6))", run: 1 ticks,
        expect: {calls: ["go(vec2(5, 6))", "find(vec2(1, 2))"], that: home.x == 3},
        set: {low: 3300}, run: 1 ticks,
        expect: {called: 'play("beep")', that: rival.rally.y == 8},
        set: {team: null}, expect: {that: team.tokens == 0}]""", *options)


def test_the_size_report_counts_the_queue(tmp_path):
    (tmp_path / "a.yaml").write_text(COUNTER)
    assert "events" in run(etho_path(), "size", tmp_path / "a.yaml")
