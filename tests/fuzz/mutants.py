"""Definitions that mostly stay valid, but with hostile names, text and numbers.

Coverage cannot lead libFuzzer to these, since only a C compiler tells them from harmless ones.
"""

import random
import re

from reference.maker.files import make_document, dump
from support.toolchain import generate, shipped_definitions

from .judge import LIBRARIES

NAMES = """int class default NULL linux unix min max main errno assert self bool size_t uint8_t
    INT8_MAX memcpy abs exit printf sin index etho etho_time ETHO_RUNNING _ __ _A __LINE__
    __attribute__ defined _Bool a__b A a 巡逻 u5de1u903b é e\u0301 😀""".split()
NUMBERS = """0 1 -1 127 128 255 256 32768 65535 65536 2147483647 2147483648 4294967295 -2147483648
    9223372036854775807 0.0 1e-45 1e-9 3.4e38 32767.99999 0x7fffffff""".split()
DOCS = ["*/ x", "/* x", "x \\", "??/", "x ??/\n#error", "%s %n \"", "\u202ex", "{{ x }}", "*\\\n/",
        "\r#error", "x" * 5000, " "]
TARGETS = {"clock": ["variable", "60hz", "1us", "70min"], "numbers": ["float", "fixed"],
           "binding": ["linked", "registered"], "optimize": ["speed", "size"],
           "saves": ["true", "false"]}
DECLARED = re.compile(r"^\s*(\w+):|\b(?:name|agent|task|enter|do|extern): (\w+)|[{,] ?(\w+):", re.M)


def random_definition(seed):
    return dump(make_document(seed, "agent", largest=20)[0])


class Mutator:
    def __init__(self, folder, keys):
        """`keys` are the language's own words, which a renaming leaves alone."""
        self.keys = keys
        self.shipped = [path.read_text(encoding="utf-8") for path in shipped_definitions()]
        generate(shipped_definitions(), folder, *LIBRARIES, "--binding", "registered", "--saves")
        code = "".join(path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.[ch]")))
        names = set(re.findall(r"\b[A-Za-z_]\w*", re.sub(r"/\*.*?\*/", "", code, flags=re.S)))
        self.generated = sorted(names)
        self.plain = [name for name in self.generated if "_" not in name]

    def rename(self, dice, text):
        names = sorted({"".join(match) for match in DECLARED.findall(text)} - self.keys)
        if not names:
            return text
        kin = [dice.choice(names).upper(), "_".join(dice.choices(names, k=2)),
               dice.choice(names) + dice.choice(["_", "_2", "_abort", "_memory"])]
        new = dice.choice(dice.choice([NAMES, self.generated, self.plain, self.plain, kin]))
        return re.sub(rf"\b{dice.choice(names)}\b", new, text)

    @staticmethod
    def replace_one(dice, text, pattern, choices):
        match = dice.choice(list(re.finditer(pattern, text, re.M)) or [None])
        return text[:match.start()] + dice.choice(choices) + text[match.end():] if match else text

    def mutate(self, dice, text):
        kind = dice.random()
        if kind < 0.55:
            return self.rename(dice, text)
        if kind < 0.8:
            return self.replace_one(dice, text, r"(?<![\w.])\d+(\.\d+)?", NUMBERS)
        if kind < 0.9:
            return self.replace_one(dice, text, r"^.*\n", [""])
        docs = ['doc: "' + "".join(f"\\u{ord(c):04x}" for c in doc) + '"' for doc in DOCS]
        return self.replace_one(dice, text, r"doc: [^,}\n]*", docs)

    def make(self, seed):
        dice = random.Random(seed)
        text = dice.choice(self.shipped)
        while dice.random() < 0.6 or "c_headers" in text:
            text = random_definition(dice.randrange(1 << 30))
        for key, values in TARGETS.items():
            if f"\n{key}:" not in text and dice.random() < 0.5:
                text += f"{key}: {dice.choice(values)}\n"
        for _ in range(dice.randint(1, 5)):
            text = self.mutate(dice, text)
        return text
