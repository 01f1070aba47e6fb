"""Renews the golden files. Run it in tests/: python3 -m golden."""

from support.toolchain import etho_path, run

from .files import DEFINITIONS, FOLDER

run(etho_path(), "generate", *DEFINITIONS, "-o", FOLDER)
