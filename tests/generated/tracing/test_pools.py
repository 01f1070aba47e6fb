"""Each agent keeps its own time line, whatever a pool does with its bytes."""

import pytest

from support.toolchain import SANITIZERS, generate, run

# `id` tells whose tick it is. The game writes `seen` in every frame.
BODIES = {
    "lively": """states:
  idle: {transitions: [{after: 100ms..500ms, to: walk}]}
  walk: {transitions: [{after: 300ms, to: idle}]}""",
    "still": "states: {idle: {}}",
}
GAME = """
#include "etho_trace_file.h"
#include "a.h"
static etho_trace_file file;
void etho_trace(const etho_event *event) { etho_trace_file_write(&file, event); }
static void spawn(a_agent *agent, int id)
{
    char label[16];
    a_init(agent, (uint32_t)id);
    agent->bb.id = id;
    snprintf(label, sizeof label, "%d", id);
    etho_trace_file_name(&file, &a_definition, agent, label);
}
static void play(const char *move)
{
    static a_agent arrays[2][16], saved[16];
    a_agent *pool = arrays[0], spare;
    int n = 8;
    etho_trace_file_open(&file, move);
    for (int i = 0; i < n; i++) { spawn(&pool[i], i); }
    for (int frame = 0; frame < 60; frame++) {
        @MOVES@
        for (int i = 0; i < n; i++) { pool[i].bb.seen = frame + pool[i].bb.id; }
        a_tick_all(pool, (size_t)n, etho_ms(16));
    }
    etho_trace_file_close(&file);
}
int main(int count, char **moves) { while (--count) { play(moves[count]); } }
"""
AT_20 = "if (frame == 20) "
MOVES = {
    "first": AT_20 + "{ pool[0] = pool[--n]; }",
    "often": "if (frame % 10 == 9) { pool[frame % (n - 1)] = pool[n - 1]; n--; }",
    "respawn": AT_20 + "{ pool[2] = pool[n - 1]; spawn(&pool[n - 1], 8); }",
    "stopped": AT_20 + "{ a_stop(&pool[3]); pool[3] = pool[--n]; }",
    "grow": AT_20 + "{ pool = memcpy(arrays[1], pool, sizeof arrays[1]); spawn(&pool[n++], 8); }",
    "told": AT_20 + """{ spare = pool[1]; pool[1] = pool[4]; pool[4] = spare;
        etho_trace_file_move(&file, &pool[1], &spare);
        etho_trace_file_move(&file, &pool[4], &pool[1]);
        etho_trace_file_move(&file, &spare, &pool[4]); }""",
    "swap": AT_20 + "{ spare = pool[1]; pool[1] = pool[4]; pool[4] = spare; }",
    "erase": AT_20 + "{ memmove(pool + 2, pool + 3, (size_t)(--n - 2) * sizeof spare); }",
    "rollback": AT_20 + """{ memcpy(saved, pool, sizeof saved); }
        if (frame == 45) { memcpy(pool, saved, sizeof saved); }""",
    "alike": AT_20 + "{ pool[1] = pool[5]; }",
    "copy": AT_20 + "{ pool[n] = pool[n - 1]; n++; }",
}


@pytest.fixture(scope="module", params=BODIES)
def traces(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pool")
    (folder / "a.yaml").write_text("blackboard: {id: int, seen: int}\n" + BODIES[request.param])
    code = "\n".join(f'if (!strcmp(move, "{name}")) {{ {move} }}' for name, move in MOVES.items())
    (folder / "game.c").write_text(GAME.replace("@MOVES@", code))
    generate([folder / "a.yaml"], folder)
    run("gcc", *SANITIZERS, "-DETHO_TRACE", *folder.glob("*.c"), "-o", folder / "game")
    run(folder / "game", *MOVES, cwd=folder)
    return folder


def time_lines(path):
    """For each agent of the file: its label, the ids that it has had, and its ticks."""
    agents = []
    for line in path.read_text().splitlines():
        word, _, rest = line.partition(" ")
        if word == "agent":
            agents.append(current := {"label": rest[2:], "ids": set(), "ticks": 0})
        elif word == "@":
            current = agents[int(rest)]
        elif line.startswith("v 0 "):
            current["ids"].add(rest[2:])
        elif word == "t":
            current["ticks"] += 1
    return agents


@pytest.mark.parametrize("move", [name for name in MOVES if name not in ("alike", "copy")])
def test_a_time_line_has_one_agent(traces, move):
    agents = time_lines(traces / move)
    assert [agent["ids"] for agent in agents] == [{agent["label"]} for agent in agents]
    assert agents[7]["ticks"] == 60


def test_a_copy_becomes_an_agent_of_its_own(traces):
    agents = time_lines(traces / "copy")
    assert len(agents) == 9 and sum(agent["ticks"] for agent in agents) == 8 * 60 + 40
    assert agents[8]["ticks"] >= 39


def test_an_agent_that_is_made_like_another_stays_itself(traces):
    agents = time_lines(traces / "alike")
    assert [agent["ticks"] for agent in agents] == pytest.approx([60] * 8, abs=1)
    assert agents[5]["ids"] == {"5"}
