"""Finds the marks of SDCC's known faults in its assembly, since a run shows only some of them."""

import re

# A value in registers, as `--i-code-in-asm` writes it: iTemp5 [k13 lr18:29 so:0][r4 r5 r6 r7 ]
VALUE = re.compile(r"(iTemp\d+) \[[^]]*\]\[((?:r\d )+)\]( :?= )?")
PATTERNS = {
    "z80": r"___mulsint2slong",
    "stm8": r"sub\ta, \(1, sp\)\n(\t(?!sbc|j).*\n){0,4}\t(sub\ta|neg)",  # the borrow is lost
}


def reads_a_lost_value(function):
    """Whether a step of the 8051 reads a register that has since been given to another value."""
    owners = {}
    for step in re.findall(r" ic:\d+:\s*(.*)", re.sub(r"{[^}\n]*}", "", function)):
        if step.endswith(") :") or step.startswith("pop "):  # a label, or values come back
            owners = {}
        for name, registers, is_set in reversed(VALUE.findall(step)):
            if is_set:
                owners.update(dict.fromkeys(registers.split(), name))
            elif any(owners.get(each, name) != name for each in registers.split()):
                return True
    return False


def faults_in(assembly, machine):
    """The names of the functions that have one."""
    return [function.split(":")[0] for function in re.split(r"\n(?=_\w+:)", assembly)[1:]
            if (machine == "8051" and reads_a_lost_value(function))
            or (machine in PATTERNS and re.search(PATTERNS[machine], function))]
