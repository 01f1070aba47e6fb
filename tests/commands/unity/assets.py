"""Builds Unity assets for the tests, laid out as Unity's text serialization lays them out."""
import json
from dataclasses import dataclass, field

HEADER = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
FLOAT, INT, BOOL, TRIGGER = 1, 3, 4, 9
IF, IF_NOT, GREATER, LESS, EQUAL, NOT_EQUAL = 1, 2, 3, 4, 6, 7
EXIT = None
ELSEWHERE = "{fileID: 7400000, guid: 0123456789abcdef0123456789abcdef, type: 2}"


@dataclass(eq=False)
class Transition:
    target: object
    conditions: list  # of (mode, parameter, threshold)
    exit_time: float = None
    offset: float = 0
    to_self: bool = True
    mute: bool = False
    solo: bool = False
    blend: float = 0


def go(target, *conditions, **settings):
    """A condition is `name`, `!name`, or a whole triple."""
    triples = [(IF_NOT if c[0] == "!" else IF, c.lstrip("!"), 0) if isinstance(c, str) else c
               for c in conditions]
    return Transition(target, triples, **settings)


@dataclass(eq=False)
class State:
    name: str
    behaviour: bool = False
    clip: object = None  # ELSEWHERE, or the seconds of a clip inside the file
    loops: bool = True
    speed: float = 1
    speed_parameter: str = ""
    tag: str = ""
    transitions: list = field(default_factory=list)


@dataclass(eq=False)
class Machine:
    name: str
    children: list
    default: State = None
    behaviour: bool = False
    entries: list = field(default_factory=list)
    any_state: list = field(default_factory=list)
    transitions: list = field(default_factory=list)

    def __post_init__(self):
        self.default = self.default or next(iter(self.states()), None)

    def machines(self):
        return [self] + [m for c in self.children if isinstance(c, Machine) for m in c.machines()]

    def states(self):
        return [c for m in self.machines() for c in m.children if isinstance(c, State)]


def block(items):
    return "".join("\n  - " + item.replace("\n", "\n    ") for item in items) or " []"


class Writer:
    def __init__(self):
        self.numbers, self.objects = {}, []

    def number(self, thing):
        """Large and of both signs, as in Unity 2019 and later."""
        count = len(self.numbers) + 1
        return self.numbers.setdefault(thing, count * 0x9e3779b97f4a7c15 % 2**64 - 2**63)

    def ref(self, thing):
        return f"{{fileID: {self.number(thing) if thing else 0}}}"

    def add(self, thing, class_id, kind, **fields):
        lines = "".join(f"  m_{key}:{'' if str(value)[:1] in ' ' + chr(10) else ' '}{value}\n"
                        for key, value in fields.items())
        self.objects.append(f"--- !u!{class_id} &{self.number(thing)}\n{kind}:\n{lines}")
        return self.ref(thing)

    def transition(self, t, timed):
        fields = dict(
            Conditions=block(f"m_ConditionMode: {mode}\nm_ConditionEvent: {json.dumps(name)}\n"
                             f"m_EventTreshold: {limit}" for mode, name, limit in t.conditions),
            DstStateMachine=self.ref(isinstance(t.target, Machine) and t.target),
            DstState=self.ref(isinstance(t.target, State) and t.target),
            Solo=int(t.solo), Mute=int(t.mute), IsExit=int(t.target is EXIT))
        if not timed:
            return self.add(t, 1109, "AnimatorTransition", **fields)
        return self.add(t, 1101, "AnimatorStateTransition", **fields, TransitionDuration=t.blend,
                        TransitionOffset=t.offset,
                        ExitTime=0.75 if t.exit_time is None else t.exit_time,
                        HasExitTime=int(t.exit_time is not None),
                        CanTransitionToSelf=int(t.to_self))

    def transitions(self, transitions, timed):
        return block(self.transition(t, timed) for t in transitions)

    def behaviours(self, node):
        count = int(node.behaviour)
        return block(self.add(object(), 114, "MonoBehaviour", Enabled=1) for _ in range(count))

    def state(self, state):
        motion = state.clip or "{fileID: 0}"
        if not isinstance(motion, str):
            settings = f"{{m_StartTime: 0, m_StopTime: {motion}, m_LoopTime: {int(state.loops)}}}"
            motion = self.add(object(), 74, "AnimationClip", AnimationClipSettings=settings)
        return self.add(state, 1102, "AnimatorState", Name=json.dumps(state.name),
                        Speed=state.speed, Transitions=self.transitions(state.transitions, True),
                        StateMachineBehaviours=self.behaviours(state),
                        SpeedParameterActive=int(bool(state.speed_parameter)), Motion=motion,
                        Tag=json.dumps(state.tag), SpeedParameter=state.speed_parameter)

    def machine(self, machine):
        inner = [child for child in machine.children if isinstance(child, Machine)]
        pairs = [f"first: {self.ref(m)}\nsecond:" +
                 self.transitions(m.transitions, False).replace("\n  ", "\n") for m in inner]
        return self.add(
            machine, 1107, "AnimatorStateMachine", Name=json.dumps(machine.name),
            ChildStates=block(f"m_State: {self.state(child)}" for child in machine.children
                              if isinstance(child, State)),
            ChildStateMachines=block(f"m_StateMachine: {self.machine(m)}" for m in inner),
            AnyStateTransitions=self.transitions(machine.any_state, True),
            EntryTransitions=self.transitions(machine.entries, False),
            StateMachineTransitions=block(pairs) if pairs else "{}",
            StateMachineBehaviours=self.behaviours(machine), DefaultState=self.ref(machine.default))


def controller(parameters, *layers, name="Enemy"):
    """`parameters` maps a name to a type, or to a type and a default."""
    writer = Writer()
    writer.state(State("Leftover", transitions=[go(State("Deleted"), "Gone")]))
    typed = {key: value if isinstance(value, tuple) else (value, 0)
             for key, value in parameters.items()}
    writer.add(
        object(), 91, "AnimatorController", Name=json.dumps(name),
        AnimatorParameters=block(
            f"m_Name: {json.dumps(key)}\nm_Type: {kind}\nm_DefaultFloat: {default}\n"
            f"m_DefaultInt: {int(default)}\nm_DefaultBool: {int(default != 0)}"
            for key, (kind, default) in typed.items()),
        AnimatorLayers=block(f"m_Name: {json.dumps(layer.name)}\n"
                             f"m_StateMachine: {writer.ref(layer)}\nm_SyncedLayerIndex: -1"
                             for layer in layers))
    for layer in layers:
        writer.machine(layer)
    return HEADER + "".join(writer.objects)


def enemy():
    """An animation layer, and a logic layer of empty states with a sub-state machine."""
    stand, run = State("Stand", clip=ELSEWHERE), State("Run", clip=ELSEWHERE)
    swing = State("Swing", clip=ELSEWHERE, speed=2)
    animation = Machine("Base Layer", [stand, run, swing], any_state=[go(swing, "Strike")])
    stand.transitions = [go(run, (GREATER, "Speed", 0.1))]
    run.transitions = [go(stand, (LESS, "Speed", 0.1))]
    swing.transitions = [go(EXIT, exit_time=0.75)]

    patrol, search = State("Patrol", behaviour=True), State("Search")
    stunned, dead = State("Stunned"), State("Dead", behaviour=True)
    approach, melee, shoot = State("Approach"), State("Melee!", behaviour=True), State("Shoot")
    combat = Machine("Combat", [approach, melee, shoot], entries=[go(shoot, (GREATER, "Ammo", 0))],
                     transitions=[go(search, "Alert")])
    logic = Machine("Logic", [patrol, search, stunned, dead, combat], any_state=[
        go(dead, "IsDead", to_self=False), go(stunned, "Hit", "!IsDead")])
    patrol.transitions = [go(combat, "Sees Player")]
    search.transitions = [go(combat, "Sees Player"), go(patrol, exit_time=3)]
    stunned.transitions = [go(EXIT, exit_time=0.5)]
    approach.transitions = [go(EXIT, "!Sees Player"), go(melee, "Strike")]
    melee.transitions = [go(approach, exit_time=1)]
    shoot.transitions = [go(EXIT, "!Sees Player"), go(approach, (EQUAL, "Ammo", 0))]
    parameters = {"Speed": FLOAT, "Ammo": (INT, 2), "Sees Player": BOOL, "Alert": (BOOL, 1),
                  "IsDead": BOOL, "Hit": TRIGGER, "Strike": TRIGGER}
    return controller(parameters, animation, logic)


def curve(keys, before=2, after=2):
    """The lines of an AnimationCurve. A key is (time, value, in, out), then perhaps its
    weightedMode and two weights."""
    names = ["time", "value", "inSlope", "outSlope", "weightedMode", "inWeight", "outWeight"]
    items = block("\n".join(f"{name}: {value}" for name, value in zip(names, key)) for key in keys)
    return (f"\n  serializedVersion: 2\n  m_Curve:{items}\n"
            f"  m_PreInfinity: {before}\n  m_PostInfinity: {after}")


def asset(kind, **fields):
    lines = "".join(f"\n{key}:{value}" for key, value in fields.items()).replace("\n", "\n  ")
    return f"{HEADER}--- !u!114 &11400000\n{kind}:{lines}\n"


def perception():
    return asset("MonoBehaviour", m_Name=" Perception",
                 byDistance=curve([(0, 1, 0, -0.5), (20, 0, 0, 0, 1, 0.6, 0)]))
