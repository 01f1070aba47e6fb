import pytest

from .client import Client


@pytest.fixture
def editor(etho):
    client = Client(etho.path, etho.folder).start()
    yield client
    client.request("shutdown")
    client.notify("exit", None)
    assert client.end() == 0
