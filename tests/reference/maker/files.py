"""A whole definition, and the files that hold it."""

import yaml

from .behaviour import Behaviour
from .declarations import HEADER, Declarations
from .dice import SMALL, Dice
from .family import Family, split
from .shape import Shaper
from .small_trees import make_small_tree

INCLUDABLE = "constants enums blackboard formulas curves actions queries tasks parts".split()


def plain(value):
    """Only what YAML reads back: mappings, lists and text."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else "".join(str(value))


def make_document(seed, agent, largest, in_family=False):
    dice = Dice(seed)
    declarations = Declarations(dice, agent)
    shaper = Shaper(dice)
    room = dice.randint(8 if dice.theme else 3, largest if dice.odds(0.1) else largest // 2)
    root = shaper.state("root", None, None, room)
    behaviour = Behaviour(dice, declarations.words)
    declarations.declare_formulas(
        [place.name for place in root.walk() if place.name and place.name[-1].isdigit()])
    parts = {part.name: behaviour.part(part) for part in shaper.parts}
    document = {**declarations.keys, **({"parts": parts} if parts else {}), **behaviour.unit(root)}
    included = dice.some(INCLUDABLE, 4) if dice.odds(0.3) else []
    included += ["types"] * dice.with_data(0.3)
    document = plain(document)
    if in_family:
        Family(seed, document, declarations.words.constants)
        if seed % 2 and not included:
            document["library"] = f"kin{seed}"
    return document, [section for section in included if section in document]


class Dumper(yaml.SafeDumper):
    """Scalars are all text to etho, so none needs quotes to stay a string."""
    yaml_implicit_resolvers = {}


def dump(document):
    return yaml.dump(document, Dumper=Dumper, allow_unicode=True, sort_keys=False, width=100,
                     default_flow_style=None)


def write_definition(path, document, included=(), has_base=False):
    if included:
        library = path.with_suffix(".library.yaml")
        library.write_text(dump({key: document[key] for key in included}), encoding="utf-8")
        document = {"include": [library.name],
                    **{key: value for key, value in document.items() if key not in included}}
    if "c_headers" in document:
        (path.parent / "things.h").write_text("#pragma once\n" + HEADER)
    if has_base:
        base, document = split(document, path.with_suffix(".base.yaml").name)
        (path.parent / document["extends"]).write_text(dump(base), encoding="utf-8")
    path.write_text(dump(document), encoding="utf-8")
    return path


def make_definition(folder, seed, largest=54, families=False):
    """With `families`, a third have tuning, and some of those a library or a base."""
    agent = f"seed{seed}"
    if seed >= SMALL:
        return write_definition(folder / f"{agent}.yaml", make_small_tree(Dice(seed), agent))
    in_family = families and seed % 3 == 2
    document, included = make_document(seed, agent, largest, in_family)
    return write_definition(folder / f"{agent}.yaml", document, included,
                            in_family and seed % 2 == 0)
