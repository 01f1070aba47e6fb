import pytest

from .session import Session


@pytest.fixture
def session(tmp_path):
    made = Session(tmp_path)
    yield made
    made.close()
