"""A running game and `etho watch` beside it.

The agent is called `elf`. Its `edition` defaults to the number of the edit, so a new agent shows
which one the game has taken up. The game obeys one word a line, and answers with one line.
"""

import os
import subprocess

from support.toolchain import SANITIZERS, STRICT, etho_path, run

GAME = r"""
#define _POSIX_C_SOURCE 200809L
#include "elf.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

elf_agent elf;
%(hooks)s

static void await(long edition)
{
    static elf_agent probe;
    for (int round = 0; probe.bb.edition != edition && round < 60000; round++) {
        nanosleep(&(struct timespec){0, 1000000}, NULL);
        elf_init(&probe, 0);
    }
    printf("%%ld", (long)probe.bb.edition);
}

int main(void)
{
    char line[99];
    elf_init(&elf, 1);
    while (scanf("%%98s", line) == 1) {
        if (atol(line)) { await(atol(line)); }
        %(commands)s
        puts("");
        fflush(stdout);
    }
    return 0;
}
"""
EDITION = "edition: {type: int, default: EDITION}"


class Session:
    def __init__(self, folder):
        self.folder, self.edition, self.processes = folder, 0, []
        self.environment = dict(os.environ)

    def write(self, text):
        """In one step: a busy disk can leave a file empty for longer than `watch` waits."""
        self.edition += 1
        draft = self.folder / "draft"
        draft.write_text(text.replace("EDITION", str(self.edition)))
        draft.replace(self.folder / "elf.yaml")

    def build(self, text, hooks, commands, *options, flags=SANITIZERS, compiler="gcc"):
        self.write(text)
        self.options, self.compiler = options, compiler
        (self.folder / "game.c").write_text(GAME % {"hooks": hooks, "commands": "\n".join(
            f'if (!strcmp(line, "{word}")) {{ {code}; }}' for word, code in commands.items())})
        run(etho_path(), "generate", "elf.yaml", "--live", "--runtime", "-o", "ai", *options,
            cwd=self.folder)
        sources = sorted(self.folder.glob("ai/*.c"))
        run(compiler, *STRICT, *flags, "-Iai", "-I.", "-c", *sources, cwd=self.folder)
        run(compiler, *flags, "-Iai", "-I.", "game.c", *[path.stem + ".o" for path in sources],
            "-pthread", "-o", "game.exe", cwd=self.folder)

    def spawn(self, log, *command):
        with open(self.folder / log, "w") as errors:
            self.processes.append(subprocess.Popen(
                command, cwd=self.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                stderr=errors, encoding="utf-8", env=self.environment))
        return self.processes[-1]

    def play(self, *runner):
        self.game = self.spawn("game.log", *runner, "./game.exe")
        self.ask("hello")

    def watch(self, *flags):
        self.watcher = self.spawn("watch.log", etho_path(), "watch", "elf.yaml", "-o", "ai",
                                  *self.options, "--cc", self.compiler, "--cflags", " ".join(flags))
        return self.outcome()

    def start(self, *arguments, **options):
        self.build(*arguments, **options)
        self.play()
        assert self.watch("-O0") == "watching", self.log("watch")

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def outcome(self):
        return self.watcher.stdout.readline().strip().removeprefix("elf.yaml: ")

    def ask(self, *words):
        answers = []
        for word in words:
            print(word, file=self.game.stdin, flush=True)
            answers.append(self.game.stdout.readline())
            assert answers[-1], self.log("game")
        return " ".join("".join(answers).split())

    def taken_up(self):
        assert self.ask(self.edition) == str(self.edition), self.log("game")

    def edit(self, text):
        self.write(text)
        assert self.outcome() == "built", self.log("watch")
        self.taken_up()

    def refused(self, text):
        """Gives the messages."""
        before = self.log("watch")
        self.write(text)
        assert self.outcome() == "not built"
        return self.log("watch").removeprefix(before)

    def finish(self):
        self.game.stdin.close()
        assert self.game.wait(60) == 0, self.log("game")

    def close(self):
        for process in self.processes:
            process.terminate()
            process.wait()
            process.stdin.close()
            process.stdout.close()
