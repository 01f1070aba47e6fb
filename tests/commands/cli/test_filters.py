"""Whatever text the filters are given, the compiler finds a comment or that very string."""

import json
import random

import pytest

from support.samples import shell, succeed, unsealed

PIECES = ["*/", "/*", "*", "/", "\\", "\n", "\r", "??/", "???=", "?", " ", "\t", '"', "\x01", "7",
          "\u202e", "\u2066", "\u2028", "\x85", "é", "巡", "word " * 9, "#error", "%s", "\\\n"]


def render(lamp, template):
    lamp.write("t/agent.h.j2", template)
    succeed(lamp, "generate", "lamp.yaml", "--templates", "t", "-o", "filtered")
    return unsealed(lamp.folder / "filtered/lamp.h")


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_any_text_stays_text(lamp, compiler):
    draw = random.Random(1)
    texts = ["".join(draw.choices(PIECES, k=draw.randrange(12))) for _ in range(600)]
    body = render(lamp, f"{{% for text in {json.dumps(texts)} %}}\n"
                        "{{ text|comment(4) }}\n{{ text|remark }} put({{ text|c_string }});\n"
                        "{% endfor %}")
    assert all(character.isprintable() or character == "\n" for character in body)
    lamp.write("main.c", "#include <stdio.h>\n#define put(s) fwrite(s, 1, sizeof s, stdout)\n"
                         f"int main(void) {{\n{body}}}\n")
    result = shell(lamp, f"{compiler} -std=c99 -pedantic -Wall -Werror main.c; ./a.out >said")
    assert result.returncode == 0, result.stderr
    assert (lamp.folder / "said").read_bytes().decode().split("\0")[:-1] == texts


def test_comments_wrap_and_keep_paragraphs(lamp):
    words = " ".join(["abcdefghi"] * 9)
    assert render(lamp, f'    {{{{ "{words} end.\\n\\nNext.\\n"|comment(4) }}}}') == (
        f"    /* {words}\n     * end.\n     *\n     * Next. */")
    assert render(lamp, '{{ "a\\nb */"|remark }}') == "/* a b * / */"


def test_only_pages_are_escaped(lamp):
    lamp.write("t/page.html.j2", "{{ '<' }}")
    assert render(lamp, "{{ '<' }}{% include 'page.html.j2' %}") == "<&lt;"
