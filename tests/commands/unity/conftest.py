import pytest


class Importer:
    """The asset is `input`, and the result `enemy.yaml`."""

    def __init__(self, etho):
        self.folder, self.run, self.write = etho.folder, etho.run, etho.write

    def attempt(self, content, *arguments):
        self.write("input", content)
        return self.run("import", "input", *arguments)

    def __call__(self, content, *arguments):
        """Imports, and sees to it that the result is a valid definition."""
        result = self.attempt(content, *arguments)
        assert result.returncode == 0, result.stderr
        self.write("enemy.yaml", result.stdout)
        checked = self.run("check", "enemy.yaml")
        assert checked.returncode == 0, checked.stderr + result.stdout
        return result


@pytest.fixture
def imported(etho):
    return Importer(etho)
