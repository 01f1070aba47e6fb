"""Random patches under a game whose threads never stop ticking. Each `exit` gives back the token
that its `enter` took, and a task holds one while it runs, so none may be owed or left over."""

import copy
import random

import pytest
import yaml

from generated.saves.patcher import Patcher, written, units_of
from support.toolchain import IS_LONG, SANITIZERS

from .session import EDITION

HOOKS = r"""
#include <pthread.h>
enum { GROUP = 100, ALL = 4 * GROUP, KINDS = 5 };
elf_agent agents[ALL];
int tokens[ALL][KINDS], is_over;
long taken;
pthread_t threads[5];
int raised[ALL], heard[ALL];

/* A thread of its own raises events, and none may be lost or repeated. */
void *raise_events(void *nothing)
{
    while (!__atomic_load_n(&is_over, __ATOMIC_RELAXED)) {
        for (int i = 0; i < 3 * GROUP; i++) raised[i] += elf_raise_ping(&agents[i], raised[i]);
        nanosleep(&(struct timespec){0, 15000000}, NULL);
    }
    return NULL;
}
void elf_hook_hear(elf_agent *self, int32_t number)
{
    if (number != heard[self - agents]++) abort();
}

void elf_hook_take(elf_agent *self, uint8_t kind)
{
    tokens[self - agents][kind]++;
    __atomic_fetch_add(&taken, 1, __ATOMIC_RELAXED);
}
void elf_hook_give(elf_agent *self, uint8_t kind)
{
    if (--tokens[self - agents][kind] < 0 || !elf_in(self, ELF_ROOT)) abort();
}
void elf_hook_act(elf_agent *self, uint8_t kind) {}
etho_status elf_hook_fail(elf_agent *self) { return ETHO_FAILURE; }
void elf_hook_carry_abort(elf_agent *self, elf_carry_memory *memory)
{
    free(memory->heap);
    elf_hook_give(self, 4);
}
etho_status elf_hook_carry(elf_agent *self, elf_carry_memory *memory)
{
    if (memory->calls++ == 0) {
        memory->heap = malloc(1);
        elf_hook_take(self, 4);
    }
    if (memory->calls < 4) return ETHO_RUNNING;
    elf_hook_carry_abort(self, memory);
    return ETHO_SUCCESS;
}

/* One group goes through tick_all, one is ticked singly, and one so seldom that it misses edits. */
void *run(void *first)
{
    elf_agent *group = first;
    unsigned seed = (unsigned)(group - agents);
    while (!__atomic_load_n(&is_over, __ATOMIC_RELAXED)) {
        for (elf_agent *each = group; each < group + GROUP; each++) {
            each->bb.a ^= rand_r(&seed) % 8 == 0;
            each->bb.b ^= rand_r(&seed) % 8 == 0;
            each->bb.hit |= rand_r(&seed) % 8 == 0;
            if (group == agents + GROUP || (group > agents && rand_r(&seed) % 60 == 0)) {
                elf_tick(each, etho_ms(100));
            }
        }
        elf_tick_all(group, group == agents ? GROUP : 0, etho_ms(100));
        nanosleep(&(struct timespec){0, 25000000}, NULL);
    }
    return NULL;
}

/* Some are put back as they were long ago, when they held nothing. */
void *run_crowd(void *first)
{
    static char room[ELF_CROWD_BYTES(GROUP)];
    const elf_agent original = *(elf_agent *)first;
    unsigned seed = 1;
    elf_crowd crowd;
    elf_crowd_init(&crowd, first, sizeof(elf_agent), GROUP, room);
    while (!__atomic_load_n(&is_over, __ATOMIC_RELAXED)) {
        elf_crowd_wake(&crowd, rand_r(&seed) % GROUP)->bb.a ^= 1;
        elf_crowd_wake(&crowd, rand_r(&seed) % GROUP)->bb.b ^= 1;
        elf_agent *replaced = elf_crowd_wake(&crowd, rand_r(&seed) % GROUP);
        if (rand_r(&seed) % 20 == 0) {
            elf_stop(replaced);
            *replaced = original;
        }
        elf_crowd_tick(&crowd, etho_ms(100));
        nanosleep(&(struct timespec){0, 25000000}, NULL);
    }
    return NULL;
}
"""
COMMANDS = {
    "go": """for (int i = 0; i < ALL; i++) elf_init(&agents[i], i);
             for (int i = 0; i < 3; i++) pthread_create(&threads[i], 0, run, &agents[i * GROUP]);
             pthread_create(&threads[3], 0, run_crowd, &agents[3 * GROUP]);
             pthread_create(&threads[4], 0, raise_events, 0)""",
    "end": """int left = 0;
              __atomic_store_n(&is_over, 1, __ATOMIC_RELAXED);
              for (int i = 0; i < 5; i++) pthread_join(threads[i], 0);
              for (int i = 0; i < ALL; i++) {
                  left += !elf_valid(&agents[i]);
                  elf_stop(&agents[i]);
                  for (int kind = 0; kind < KINDS; kind++) left += tokens[i][kind];
              }
              printf("%d %ld %d", left, taken, heard[0])"""}


def with_tokens(original):
    document = copy.deepcopy(original)
    document["blackboard"].update(yaml.safe_load(EDITION))
    if document["blackboard"]["hit"] == "bool":
        document["blackboard"]["hit"] = "trigger"
    document.update(allow="unused", crowd=True)
    document["tasks"]["fail"] = {}
    document["tasks"]["carry"]["memory"]["heap"] = {"c_type": "void *"}
    document["actions"] = {name: {"params": {"kind": "uint8"}} for name in ("take", "give", "act")}
    document["blackboard"]["ping"] = {"type": "event", "params": {"number": "int"}}
    document["actions"]["hear"] = {"params": {"number": "int"}}
    document["transitions"] = [{"when": "ping", "do": "hear(ping.number)"}]
    for unit in units_of(document):
        if "exit" in unit:
            kind = unit["exit"][-1]
            unit["enter"] = [*([unit["enter"]] if "enter" in unit else []), f"take({kind})"]
            unit["exit"] = f"give({kind})"
    text = yaml.safe_dump(written(document), sort_keys=False)
    for kind in range(4):
        text = text.replace(f"act{kind}", f"act({kind})")
    return text


@pytest.mark.parametrize("seed, edits, flags", [
    (1, 200 if IS_LONG else 20, SANITIZERS), (2, 10 if IS_LONG else 5, ["-fsanitize=thread"])])
def test_no_token_is_lost(session, seed, edits, flags):
    patcher = Patcher(random.Random(seed))
    document = patcher.definition()
    session.build(with_tokens(document), HOOKS, COMMANDS, flags=["-g", *flags])
    session.play()
    assert session.watch("-O0", *flags) == "watching"
    session.ask("go")
    for number in range(1, edits + 1):
        document = patcher.patched(document) if number % 10 else patcher.definition()
        session.edit(with_tokens(document))
    left, taken, heard = map(int, session.ask("end").split())
    assert left == 0
    assert taken > 0 and heard > 0  # How many depends on how long the edits take.
    session.finish()
