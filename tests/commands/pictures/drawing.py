"""Reads back the SVG that etho draws."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
CHANGES = {"#17a05b": "added", "#e0483e": "removed", "#dc8a06": "altered"}


@dataclass(frozen=True)
class Rectangle:
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x, y, margin=0.0):
        return (self.left - margin <= x <= self.right + margin
                and self.top - margin <= y <= self.bottom + margin)

    def encloses(self, other):
        return self.holds(other.left, other.top, 1) and self.holds(other.right, other.bottom, 1)

    def overlaps(self, other):
        return (min(self.right, other.right) - max(self.left, other.left) > 1
                and min(self.bottom, other.bottom) - max(self.top, other.top) > 1)

    def has_on_border(self, x, y):
        return self.holds(x, y, 4) and not self.holds(x, y, -4)


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


class Group:
    """A box, a frame, a branch or an arrow."""

    def __init__(self, element):
        self.element = element
        self.id, self.kind = element.get("id"), element.get("class")
        self.phrases = [text.text for text in element.iter(SVG + "text")]
        self.text = " ".join(self.phrases)
        self.struck = [text.text for text in element.iter(SVG + "text")
                       if text.get("text-decoration")]
        self.doc = element.findtext(SVG + "title")
        self.change = CHANGES.get(element.find("*[@stroke]").get("stroke"))
        self.rectangle = None
        if (rectangle := element.find(SVG + "rect")) is not None:
            x, y, width, height = (float(rectangle.get(name))
                                   for name in ("x", "y", "width", "height"))
            self.rectangle = Rectangle(x, y, x + width, y + height)

    def tip(self):
        return numbers(self.element.find(SVG + "polygon").get("points"))[:2]

    def points(self):
        """Some on each curve of an arrow."""
        at = None
        for verb, rest in re.findall(r"([MLC])([^MLC]*)", self.element.find(SVG + "path").get("d")):
            values = numbers(rest)
            if verb == "C":
                for t in (step / 12 for step in range(13)):
                    weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3)
                    yield [sum(w * v for w, v in zip(weights, (at + values)[axis::2]))
                           for axis in (0, 1)]
            at = values[-2:]
            yield at


class Drawing:
    def __init__(self, svg):
        self.root = ElementTree.fromstring(svg)
        self.groups = [Group(element) for element in self.root]
        self.text = " ".join(group.text for group in self.groups)

    def of_kind(self, *kinds):
        return [group for group in self.groups if group.kind in kinds]

    def box(self, title):
        [found] = [group for group in self.of_kind("box", "frame") if title in group.phrases[:2]]
        return found

    def changes(self):
        return sorted((group.change, group.text) for group in self.groups
                      if group.change and group.kind != "branch")
