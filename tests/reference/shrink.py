"""Cuts a failing definition down for as long as it fails in the same way."""

import copy
import re

from support.toolchain import ToolFailed, etho_path, run

from .compare import Case, Workshop
from .interpreter.definition import COMPOSITES
from .maker.files import plain, write_definition

OPERATOR = r"(?:and|or|//|[-+*/%]|[<>]=?|if .* else)"
ATOM = r"-?[\w.]+(?:\([^()]*\))?|\([^()]*\)"
GONE = object()


def simpler_texts(text):
    for call in re.finditer(r"\w*\(([^()]*)\)", text):
        for inner in ["1", "true", *call[1].split(", ")]:
            yield text[:call.start()] + inner + text[call.end():]
    for pattern in (rf" {OPERATOR} (?:{ATOM})", rf"(?<![\w.])(?:{ATOM}) {OPERATOR} ", r"not "):
        for match in re.finditer(pattern, text):
            yield text[:match.start()] + text[match.end():]


def stand_ins(value):
    yield GONE
    if isinstance(value, str):
        yield from (text for text in simpler_texts(value) if 0 < len(text) < len(value))
    elif isinstance(value, dict):
        yield from (child for kind in COMPOSITES for child in value.get(kind, []))
        for kind in ("states", "layers"):
            yield from (child for child in value.get(kind, {}).values() if child)


def places(value, path=()):
    """Each path, with the size of what it leads to."""
    for key in [] if isinstance(value, str) else value if isinstance(value, dict) else range(
            len(value)):
        yield (*path, key), len(str(value[key]))
        yield from places(value[key], (*path, key))


def follow(value, path):
    for key in path:
        value = value[key]
    return value


def changed(document, path, stand_in):
    document = copy.deepcopy(document)
    if stand_in is GONE:
        del follow(document, path[:-1])[path[-1]]
    else:
        follow(document, path[:-1])[path[-1]] = stand_in
    return document


def signature(failure):
    """Keeps the search from sliding to another message of the same tool."""
    if failure:
        code = re.search(r"error: .*\[(.*?)\]$", failure.text, re.MULTILINE)
        return failure.stage, code and code[1]


class Shrinker:
    def __init__(self, case, builds, path):
        self.path, self.plays, self.failure = path, case.plays, case.failure
        name = case.failure.build or next(iter(builds))
        flags = builds[name] if case.failure.stage in ("compile", "run") else builds[name][:1]
        self.workshop = Workshop(path.parent, {name: flags})
        sections = {key: value for key, value in case.definition.sections.items() if value}
        self.document = plain({**case.definition.keys, **sections})
        for key in ("include", "extends", "agent"):
            self.document.pop(key, None)

    def still_fails(self, document, plays):
        write_definition(self.path, document)
        try:
            if self.failure.stage != "generate":
                run(etho_path(), "check", self.path)
            case = Case(self.path, plays=plays)
        except (ToolFailed, LookupError, ValueError, TypeError, AttributeError):
            return False
        self.workshop.compare([case])
        if signature(case.failure) != signature(self.failure):
            return False
        self.document, self.plays, self.failure = document, plays, case.failure
        return True

    def shrink_plays(self):
        for play in self.plays if len(self.plays) > 1 else []:
            if self.still_fails(self.document, [play]):
                break

    def shrink_at(self, path):
        try:
            value = follow(self.document, path)
        except (LookupError, TypeError):
            return False
        return any(self.still_fails(changed(self.document, path, stand_in), self.plays)
                   for stand_in in stand_ins(value))

    def shrink(self):
        self.shrink_plays()
        before = None
        while before != self.document:
            before = self.document
            for path, _ in sorted(places(before), key=lambda place: -place[1]):
                while self.shrink_at(path):
                    pass
        write_definition(self.path, self.document)
        plays = "".join(f"# play: {' '.join(map(str, play))}\n" for play in self.plays)
        self.path.write_text(plays + self.path.read_text(encoding="utf-8"), encoding="utf-8")
        return self.failure
