import os
import subprocess

from support.pages import with_etho

LAMP = """\
blackboard: {pressed: trigger}
states:
  dark: {transitions: [{when: pressed, to: lit}]}
  lit: {enter: shine, transitions: [{after: 1s, to: dark}]}
"""
LONGER_LAMP = LAMP.replace("1s", "2s").replace("shine", "glow")


def snapshot(folder):
    """Every file's bytes, and what would show that it was written again."""
    return {path.relative_to(folder).as_posix():
            (path.read_bytes(), path.stat().st_mtime_ns, path.stat().st_ino)
            for path in folder.rglob("*") if path.is_file()}


def succeed(etho, *arguments, **options):
    result = etho.run(*arguments, **options)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def fail(etho, *arguments, status=1, **options):
    before = snapshot(etho.folder)
    result = etho.run(*arguments, **options)
    assert result.returncode == status, result.stderr
    assert snapshot(etho.folder) == before
    return result.stderr


def environment(**changes):
    merged = {**os.environ, **changes}
    return {name: str(value) for name, value in merged.items() if value is not None}


def shell(etho, script, program="sh"):
    return subprocess.run([program, "-ec", script], cwd=etho.folder, env=with_etho(),
                          capture_output=True, encoding="utf-8")


def unsealed(path):
    """A generated C file without the checksum at its end."""
    text, _ = path.read_bytes().decode().rsplit("\n/* etho checksum ", 1)
    return text
