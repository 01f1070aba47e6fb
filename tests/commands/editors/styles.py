"""One document, written as different authors would."""

import json
import random
import re

import yaml

from reference.maker.files import Dumper, make_document
from support.toolchain import ROOT

SHIPPED = sorted((ROOT / "definitions").rglob("*.yaml"))


class IndentedDumper(Dumper):
    def increase_indent(self, flow=False, indentless=False):
        return super().increase_indent(flow, False)


def dump(document, dumper=Dumper, **options):
    return yaml.dump(document, Dumper=dumper, allow_unicode=True, sort_keys=False, **options)


def commented(text):
    """Numbered comments and blank lines, in a text that has no value of several lines."""
    draws = random.Random(len(text))
    lines = []
    for number, line in enumerate(text.splitlines()):
        indent = line[:len(line) - len(line.lstrip())]
        lines += [""] * (draws.random() < 0.1)
        lines += [f"{indent}# above {number}"] * (draws.random() < 0.15)
        lines.append(line + f"  # beside {number}" * (draws.random() < 0.15))
    return "\n".join(lines) + "\n"


STYLES = {
    "mixed": lambda d: dump(d, default_flow_style=None, width=60),
    "block": lambda d: dump(d, IndentedDumper, default_flow_style=False, indent=4).rstrip("\n"),
    "flow": lambda d: dump(d, default_flow_style=True),
    "quoted": lambda d: dump(d, default_flow_style=False, default_style="'"),
    "commented": lambda d: commented(dump(d, IndentedDumper, default_flow_style=None, width=10**6)),
    "windows": lambda d: "\ufeff" + commented(dump(d, width=10**6)).replace("\n", "\r\n"),
    "json": lambda d: json.dumps(d, indent=2),
    "commented flow": lambda d: commented(json.dumps(d, indent=2, ensure_ascii=False)),
}
UNESCAPED = [style for style in STYLES if style != "json"]


def random_document(seed):
    return make_document(seed, f"seed{seed}", 24)[0]


def load(text):
    """With all scalars as text, and all that is empty alike."""
    def settle(value):
        if isinstance(value, dict) and value:
            return {key: settle(item) for key, item in value.items()}
        if isinstance(value, list) and value:
            return [settle(item) for item in value]
        return value or ""
    try:
        return settle(json.loads(text))
    except ValueError:
        return settle(yaml.load(text, Loader=yaml.CBaseLoader))


def comments(text):
    return sorted(re.findall(r"(?:^|[\s\ufeff])(# .*?)\r?$", text, re.M))
