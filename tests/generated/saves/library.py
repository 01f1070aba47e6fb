"""Builds definitions into one shared library, and plays their agents from Python.

Every hook notes its name and arguments. A task runs for ever, unless its name begins with `fail`
or it has `calls` in its memory, which it notes too, and then succeeds at the third.
"""

import ctypes
import re
import struct

from reference.compare import runtime_sources
from support.toolchain import generate, run

EXACT, ADAPTED, REFUSED = range(3)
DROPPED, CONVERTED, DEFAULTED, STARTED = range(4)
BOXED = {"etho_time": (".us", 1e3), "etho_fixed": (".raw", 65536.0)}

NOTES = """#include <stdarg.h>
#include <stdio.h>
#include <string.h>
char notes[4096];
void note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notes + strlen(notes), sizeof notes - strlen(notes), format, arguments);
    va_end(arguments);
}
"""


class Change(ctypes.Structure):
    _fields_ = [(name, ctypes.c_uint32) for name in "kind unit value word state path".split()]


def key(text):
    number = 0x811c9dc5
    for byte in text.encode():
        number = (number ^ byte) * 0x01000193 % 2**32
    return number


def records(save):
    """The type, key and word of each, in either format."""
    at = 17
    while at < len(save) - 4:
        first, name, word = struct.unpack_from("<BII", save, at)
        yield first & 0xf, name, word
        parts = {0x20: 4, 0x40: 2, 0x80: 10 if save[4] == 1 else 6}
        at += 9 + sum(size for bit, size in parts.items() if first & bit)
        at += word * (first & 0xf == 12)


def hook_source(returns, function, name, parameters):
    numbers = [each.split()[-1] for each in parameters.split(",") if "*" not in each]
    is_task, counts = returns == "etho_status", "*memory" in parameters
    numbers += ["++memory->calls" if is_task else "memory->calls"] * counts
    shown = "".join(f'note(":%d", (int){number});' for number in numbers)
    result = ("ETHO_FAILURE" if name.startswith("fail")
              else "memory->calls < 3 ? ETHO_RUNNING : ETHO_SUCCESS" if counts else "ETHO_RUNNING")
    return (f'{returns} {function}({parameters}) {{ note(" {name}"); {shown} '
            f'return {result if is_task else ""}; }}')


class Kind:
    """One definition, as its header declares it."""

    def __init__(self, name, header):
        self.name, self.library = name, None
        self.hooks = re.findall(r"^(void|etho_status) (\w+?_hook_(\w+))\(([^)]*)", header, re.M)
        constants = re.findall(rf"^    {name.upper()}_(ROOT|STATE_\w+|NODE_\w+)\b", header, re.M)
        self.states = {constant[6:].lower(): 3 + number for number, constant in enumerate(constants)
                       if constant.startswith("STATE_")}
        blackboard = re.search(rf"typedef struct {{([^}}]*)}} {name}_blackboard", header)
        self.variables = re.findall(r"^    (\w+) (\w+)(?: : 1)?;",
                                    blackboard[1] if blackboard else "", re.M)
        self.takes_step = "etho_time step" in header

    def accessors(self, type, variable):
        suffix, scale = BOXED.get(type, ("", 1))
        field, agent = f"self->bb.{variable}{suffix}", f"{self.name}_agent *self"
        return (f"double {self.name}_get_{variable}({agent}) {{ return {field} / {scale}; }}\n"
                f"void {self.name}_set_{variable}({agent}, double x) {{ {field} = x * {scale}; }}")

    def source(self):
        name = self.name
        return "\n".join([
            f'#include "{name}.c"', f'#include "{name}_save.c"', "void note(const char *, ...);",
            f"const size_t {name}_room[] = {{sizeof({name}_agent), {name.upper()}_SAVE_SIZE}};",
            f"int {name}_step({name}_agent *self, unsigned ms)",
            f"{{ return {name}_tick(self{', etho_ms(ms)' * self.takes_step}); }}",
            *(hook_source(*hook) for hook in self.hooks),
            *(self.accessors(*variable) for variable in self.variables), ""])


class Agent:
    """Durations are in milliseconds. A call that can run hooks gives their notes."""

    def __init__(self, kind, seed=1):
        self.kind = kind
        size, self.save_size = (ctypes.c_size_t * 2).in_dll(kind.library, f"{kind.name}_room")
        self.memory = ctypes.create_string_buffer(size)
        self.call("init", seed)

    def call(self, name, *arguments, returns=ctypes.c_int):
        function = getattr(self.kind.library, f"{self.kind.name}_{name}")
        function.restype = returns
        return function(self.memory, *arguments)

    def notes(self):
        notes = (ctypes.c_char * 4096).in_dll(self.kind.library, "notes")
        text, notes.value = notes.value.decode().strip(), b""
        return text

    def do(self, name, *arguments):
        self.notes()
        self.call(name, *arguments)
        return self.notes()

    def tick(self, ms=100):
        return self.do("step", ms)

    def __getitem__(self, variable):
        return self.call(f"get_{variable}", returns=ctypes.c_double)

    def __setitem__(self, variable, value):
        self.call(f"set_{variable}", ctypes.c_double(value))

    def values(self):
        return {variable: self[variable] for _, variable in self.kind.variables}

    def active(self):
        return " ".join(name for name, number in self.kind.states.items()
                        if self.call("in", number, returns=ctypes.c_bool))

    def save(self):
        buffer = ctypes.create_string_buffer(self.save_size)
        size = self.call("save", buffer, ctypes.c_size_t(self.save_size))
        assert size
        return buffer.raw[:size]

    def load(self, save):
        """Leaves what was reported in `changes`, as kinds and keys."""
        self.notes()
        self.changes = []
        report = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.POINTER(Change))(
            lambda _, at: self.changes.append((at[0].kind, at[0].unit, at[0].value)))
        result = self.call("load_reporting", save, ctypes.c_size_t(len(save)), report, None)
        assert self.notes() == "" and bool(self.changes) == (result == ADAPTED)
        return result

    def copy(self):
        twin = Agent(self.kind)
        twin.memory.raw = self.memory.raw
        return twin


def build(paths, folder, *options, flags=()):
    """Gives each kind by its file's stem, which must be its agent's name."""
    generate(paths, folder, "--saves", *options)
    kinds = {path.stem: Kind(path.stem, (folder / f"{path.stem}.h").read_text()) for path in paths}
    sources = {"notes": NOTES, **{name: kind.source() for name, kind in kinds.items()}}
    for name, text in sources.items():
        (folder / f"{name}.whole.c").write_text(text)
    run("cc", "-shared", "-fPIC", *flags, "-o", folder / "agents.so",
        *folder.glob("*.whole.c"), *runtime_sources(folder))
    library = ctypes.CDLL(str(folder / "agents.so"))
    for kind in kinds.values():
        kind.library = library
    return kinds
