"""Builds an agent and its game for the host and for each old machine, and runs them."""

import functools
import subprocess

from support.toolchain import ROOT, SANITIZERS, UNPERTURBED, WARNINGS, etho_path, run

from .sdcc_faults import faults_in

BOARDS = ROOT / "examples/boards"

# SDCC's options, the simulator, and where that listens.
SDCC = {
    "gameboy": ("-msm83 --opt-code-size", "sz80 -t LR35902", "xram[0xf000]"),
    "z80": ("-mz80 --data-loc 0xd000", "sz80", "rom[0xf000]"),
    "8051": ("-mmcs51 --model-large --stack-auto", "s51 -t C52", "xram[0xffff]"),
    "stm8": ("-mstm8", "sstm8", "rom[0x7fff]"),
}

# A Game Boy has 32 KB, but its simulator drops all that lies beyond this.
GAME_BOY_BYTES = 24 * 1024


class Program:
    """One definition, in both dialects. `game(is_c89)` gives the C that plays it."""

    def __init__(self, folder, path, name, options, game):
        self.folder, self.path, self.name = folder, path, name
        self.options = ["--numbers=fixed", *(f"--{key}={value}" for key, value in options.items())]
        (folder / "game99.c").write_text(game(False))
        (folder / "game.c").write_text(game(True))
        self.includes = ["-I", BOARDS, "-I", path.parent]
        self.generate("c99", "--runtime")
        self.expected = self.on_host("c99", "game99.c", f"c99/{name}.c", "c99/etho.c")

    def run(self, *command):
        return run(*command, cwd=self.folder, stdin=subprocess.DEVNULL)

    def generate(self, output, *options):
        self.run(etho_path(), "generate", self.path, "-o", output, *self.options, *options)

    def on_host(self, output, *arguments):
        self.run("gcc", "-w", "-I", output, *self.includes, *arguments, BOARDS / "host.c",
                 "-o", "host")
        return self.run("env", "ASAN_OPTIONS=detect_stack_use_after_return=1", "./host")

    @functools.cache
    def in_c89(self):
        self.generate("c89", "--dialect=c89", "--standalone")
        return f"c89/{self.name}.c"

    def log(self, machine):
        source, flags = self.in_c89(), ["-I", "c89", *self.includes]
        if machine == "gcc":
            self.run("gcc", "-std=c89", *WARNINGS, *flags, "-O1", "-S", source)
            return self.on_host("c89", "game.c", *SANITIZERS, source)
        if machine == "6502":
            self.run("cl65", "-t", "sim6502", *flags, "-c", "-o", "board.o", BOARDS / "host.c")
            self.run("cl65", "-t", "sim6502", "-O", *flags, "-o", "image", "game.c", source,
                     "board.o")
            return self.run("sim65", "image")
        return self.log_under_sdcc(machine, *flags)

    def log_under_sdcc(self, machine, *flags):
        """None if the program is too large. Code that is seen to be wrong gives a wrong log."""
        target, simulator, place = SDCC[machine]
        sdcc = ["sdcc", *target.split(), *flags]
        for each in ("game.c", self.in_c89(), BOARDS / "ucsim.c"):
            self.run(*sdcc, "--i-code-in-asm", "-c", each)
        faults = faults_in((self.folder / f"{self.name}.asm").read_text(), machine)
        if faults:
            return f"SDCC has made wrong code in {faults}"
        self.run(*sdcc, "game.rel", f"{self.name}.rel", "ucsim.rel", "-o", "image.ihx")
        if machine == "gameboy" and end_of(self.folder / "image.ihx") > GAME_BOY_BYTES:
            return None
        self.run(*UNPERTURBED, "prlimit", "--cpu=20", *simulator.split(),
                 "-I", f"if={place},out={machine}.log", "-e", "run", "-e", "quit", "image.ihx")
        return (self.folder / f"{machine}.log").read_text(errors="replace")


def end_of(image):
    return max(int(line[3:7], 16) + int(line[1:3], 16) for line in image.read_text().split())
