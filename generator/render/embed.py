"""Writes the C source of embedded.h's table, so that etho is one file that can be moved.

Usage: embed.py OUTPUT DEPFILE ROOT PATH...   A folder stands for all the files in it.
A file named `.inc` is not embedded itself, but is written into the file that includes it.
"""

import re
import sys
from pathlib import Path


def walk(path: Path) -> list[Path]:
    """A path and all below it, but for what builds and editors leave around."""
    if path.name.startswith(".") or path.name.endswith("~") or path.name == "meson.build":
        return []
    below = sorted(path.iterdir()) if path.is_dir() else []
    return [path] + [found for child in below for found in walk(child)]


def whole_text(file: Path) -> bytes:
    """With the parts that it includes. A checkout's CRLF is left behind."""
    return re.sub(
        rb'^#include "(.*\.inc)"\n',
        lambda line: whole_text(file.parent / line[1].decode()),
        file.read_bytes().replace(b"\r\n", b"\n"),
        flags=re.MULTILINE,
    )


def array(index: int, file: Path) -> str:
    """Numbers, as compilers limit the length of a string."""
    data = whole_text(file) + b"\0"
    rows = (",".join(map(str, line)) for line in data.splitlines(keepends=True))
    return f"static const unsigned char text_{index}[] = {{\n" + ",\n".join(rows) + "};\n"


def table(root: Path, files: list[Path]) -> str:
    rows = "".join(
        f'    {{"{file.relative_to(root).as_posix()}", (const char *)text_{index}}},\n'
        for index, file in enumerate(files)
    )
    return f"const EmbeddedFile embedded_files[] = {{\n{rows}    {{0}},\n}};\n"


def main(output: str, depfile: str, root: str, *names: str) -> None:
    paths = [found for name in names for found in walk(Path(root, name))]
    files = [path for path in paths if path.is_file() and path.suffix != ".inc"]
    arrays = "".join(array(index, file) for index, file in enumerate(files))
    source = '#include "render/embedded.h"\n' + arrays + table(Path(root), files)
    Path(output).write_text(source, encoding="utf-8")
    # Folders are listed too, so that a new template is noticed.
    escaped = [path.as_posix().replace(" ", "\\ ") for path in [Path(output), *paths]]
    Path(depfile).write_text(f"{escaped[0]}: {' '.join(escaped[1:])}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
