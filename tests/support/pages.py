"""Running what the manual's pages show."""

import os
import re

from support.toolchain import ROOT, etho_path


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def all_blocks(text):
    """The language and the content of each fenced block."""
    return re.findall(r"^```(\w*)\n(.*?)^```", text, re.M | re.S)


def blocks(text, language):
    return [block for kind, block in all_blocks(text) if kind == language]


def with_etho(*folders):
    """An environment in which a script finds etho, and the programs in these folders."""
    path = os.pathsep.join(map(str, [*folders, etho_path().parent, os.environ["PATH"]]))
    return {**os.environ, "PATH": path}
