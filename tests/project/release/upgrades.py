"""All that a user of the release has to change in what these tests run."""

from collections import namedtuple

Upgrade = namedtuple("Upgrade", "file old new breaks changelog")

# `breaks` is a command that fails until `old` is replaced by `new`. CHANGELOG.md says `changelog`.
UPGRADES = [
    Upgrade("definitions/soldier.yaml", '*", doc:', '*", save: false, doc:',
            breaks="check --saves definitions/soldier.yaml", changelog="`save: false`"),
]


def upgrade(tree):
    for step in UPGRADES:
        text = (tree / step.file).read_text(encoding="utf-8")
        assert text.count(step.old) == 1
        (tree / step.file).write_text(text.replace(step.old, step.new), encoding="utf-8")
