"""Records, pointers to them and waiting events, across an edit of a running game."""

from .session import EDITION

SCOUT = """
types:
  squad: {fields: {tokens: uint8}}
  order: {fields: {number: int, team: squad*}}
blackboard: {%s, team: squad*, told: {type: event, params: {what: order}}}
actions: {say: {params: {n: int}}}
allow: unused
transitions: [{when: told, do: say(told.what.number + told.what.team.tokens + team.tokens)}]
""" % EDITION
HOOKS = """
elf_squad squad = {10};
void elf_hook_say(elf_agent *self, int32_t n) { printf("%d ", n); }
"""
COMMANDS = {
    "tick": "elf_tick(&elf, etho_ms(1))",
    "tell": """elf.bb.team = &squad;
               for (int i = 1; i <= 3; i++) elf_raise_told(&elf, (elf_order){i, &squad})"""}


def test_events_that_wait_and_pointers_are_carried_over(session):
    session.start(SCOUT, HOOKS, COMMANDS)
    assert session.ask("tell", "tick") == "21"
    session.edit("queue: 2\n" + SCOUT.replace("say(", "say(100 + "))
    assert session.ask("tick", "tick", "tick") == "122 123"
    assert "the blackboard" in session.refused(SCOUT.replace("tokens: uint8", "tokens: uint16"))
