import json
import subprocess

import pytest

from support.toolchain import etho_path

pytest_plugins = ["support.quick"]


class Etho:
    """The command, in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.path = str(etho_path())

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run(self, *arguments, **options):
        return subprocess.run([self.path, *arguments], cwd=self.folder, capture_output=True,
                              encoding="utf-8", timeout=300, **options)

    def output(self, *arguments):
        result = self.run(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def check(self, content, *arguments):
        self.write("example.yaml", content)
        return self.run("check", "example.yaml", *arguments)

    def messages(self, content, *arguments):
        result = self.check(content, "--format", "json", *arguments)
        messages = [json.loads(line) for line in result.stdout.split("\n") if line]
        failed = any(message["severity"] == "error" for message in messages)
        assert (result.returncode, result.stderr) == (int(failed), "")
        return messages

    def errors(self, content, *arguments):
        return [m for m in self.messages(content, *arguments) if m["severity"] == "error"]


@pytest.fixture
def etho(tmp_path):
    return Etho(tmp_path)
