import pytest

from support.samples import LAMP, succeed


@pytest.fixture
def lamp(etho):
    """The command, beside lamp.yaml and its output in out/."""
    etho.write("lamp.yaml", LAMP)
    succeed(etho, "generate", "lamp.yaml", "-o", "out")
    return etho
