"""Agents that include a library share its hooks and types."""
import pytest

from support.toolchain import STRICT, WARNINGS, run

NPC = """\
library: npc
context: struct entity
enums:
  gait: [walk, run]
queries:
  sees: {params: {range: float}, returns: bool}
actions:
  beep: {extern: npc_beep}
tasks:
  move_to: {params: {cell: int16, pace: gait}, memory: {corner: uint8}, abort: true}
parts:
  flee: {enter: scream, task: "move_to(0, run)"}
"""
GAME = r"""
#include "grunt.h"
#include "sniper.h"
#include <stdio.h>
struct entity { const char *name; };
#ifdef ETHO_TRACE
void etho_trace(const etho_event *event) { (void)event; }
#endif
etho_status npc_move_to(struct entity *entity, npc_move_to_memory *memory, int16_t cell,
                        npc_gait pace)
{
    printf("%s moves %d %d %d\n", entity->name, cell, pace == NPC_GAIT_RUN, memory->corner++);
    return ETHO_RUNNING;
}
void npc_move_to_abort(struct entity *entity, npc_move_to_memory *memory)
{
    printf("%s stops %d\n", entity->name, memory->corner);
}
bool npc_sees(struct entity *entity, float range) { return entity && range > 1; }
void npc_scream(struct entity *entity) { printf("%s screams\n", entity->name); }
void npc_beep(void) { puts("beep"); }
void sniper_hook_aim(sniper_agent *self, struct entity *entity) { (void)self; puts(entity->name); }
#ifdef REGISTERED
static grunt_hooks grunts;
static sniper_hooks snipers;
#define WITH(hooks) &hooks,
#else
#define WITH(hooks)
#endif
int main(void)
{
    struct entity ann = {"ann"}, bob = {"bob"};
    grunt_agent grunt;
    sniper_agent sniper;
#ifdef REGISTERED
    grunts.move_to = snipers.move_to = npc_move_to;
    grunts.move_to_abort = npc_move_to_abort;
    grunts.scream = snipers.scream = npc_scream;
    snipers.sees = npc_sees;
    snipers.aim = sniper_hook_aim;
#endif
    grunt_init(&grunt, 0);
    sniper_init(&sniper, 0);
    grunt_tick(&grunt, etho_ms(1), WITH(grunts) &ann);
    sniper_tick(&sniper, etho_ms(1), WITH(snipers) &bob);
    grunt_tick(&grunt, etho_ms(1), WITH(grunts) &ann);
    grunt_stop(&grunt, WITH(grunts) &ann);
}
"""


@pytest.fixture
def family(etho):
    etho.write("npc.yaml", NPC)
    etho.write("grunt.yaml", "include: npc.yaml\ntree: {use: flee}")
    etho.write("sniper.yaml", "include: npc.yaml\nenter: [scream, aim, beep]\n"
                              "tree: {when: sees(2), task: 'move_to(7, walk)'}")
    etho.write("game.c", GAME)
    return etho


@pytest.mark.parametrize("binding, flags", [
    ("linked", []), ("linked", ["-DETHO_TRACE"]), ("registered", ["-DREGISTERED", "-DETHO_TRACE"])])
def test_the_game_writes_each_hook_once(family, binding, flags):
    family.output("generate", "grunt.yaml", "sniper.yaml", "--runtime", "--werror",
                  "--binding", binding)
    family.write("all.c", '#include "grunt.c"\n#include "sniper.c"\n#include "game.c"\n')
    run("cc", *STRICT, *flags, "all.c", "etho.c", "-o", "game", cwd=family.folder)
    assert run(family.folder / "game").splitlines() == [
        "ann screams", "ann moves 0 1 0", "bob screams", "bob", "beep", "bob moves 7 0 0",
        "ann moves 0 1 1", "ann stops 2"]
    run("c++", *WARNINGS, "-fsyntax-only", "-xc++", "-include", "grunt.h", "sniper.h",
        cwd=family.folder)


def test_headers_from_two_versions_of_a_library_do_not_compile_together(family):
    family.output("generate", "grunt.yaml", "--runtime")
    family.write("npc.yaml", NPC.replace("corner: uint8", "corner: int32"))
    family.output("generate", "sniper.yaml")
    with pytest.raises(Exception, match="other types for `npc`"):
        run("cc", "-fsyntax-only", "game.c", cwd=family.folder)


def test_agents_of_one_run_must_agree_on_what_the_hooks_take(family):
    family.write("grunt.yaml", "include: npc.yaml\nnumbers: fixed\ntree: {use: flee}")
    result = family.run("generate", "grunt.yaml", "sniper.yaml")
    assert result.stderr.count("differ in `numbers`") == 1 and result.returncode == 1


def test_a_hook_stays_the_library_s_when_its_part_is_replaced(family):
    family.write("coward.yaml", "extends: grunt.yaml\nparts: {flee: {do: scream}}")
    assert "void npc_scream(struct entity *context)" in family.output("stubs", "coward.yaml")


@pytest.mark.parametrize("binding", ["linked", "registered"])
def test_the_stubs_of_a_family_have_each_hook_once(family, binding):
    agents = ["grunt.yaml", "sniper.yaml", "--binding", binding]
    family.output("generate", *agents, "--runtime")
    family.write("hooks.c", family.output("stubs", *agents)
                 + "void npc_beep(void) {}\nint main(void) { return 0; }\n")
    run("cc", *STRICT, "hooks.c", "grunt.c", "sniper.c", "etho.c", cwd=family.folder)


def test_a_library_is_checked_by_itself_and_scenarios_mock_its_hooks(family):
    family.output("check", "npc.yaml", "--werror")
    family.write("sniper.test.yaml", """
scenarios:
  goes:
    - hooks: {sees: true, move_to: running}
    - run: 1 tick
    - expect: {calls: [scream, aim, beep, "move_to(7, walk)"]}
""".replace("calls", "called"))
    family.output("test", "sniper.test.yaml")


@pytest.mark.parametrize("library, definition, words", [
    ("actions: {say: {params: {what: line}}}", "enums: {line: [hi]}", "its type `line` does not"),
    ("", "library: LIB", "called `LIB` already"),
    ("actions: {tick: {}}", "agent: lib", "`lib_tick` in C"),
])
def test_mistakes(etho, library, definition, words):
    etho.write("lib.yaml", "library: lib\n" + library)
    [error] = etho.errors("include: lib.yaml\n" + definition)
    assert words in error["message"]
