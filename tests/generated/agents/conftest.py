import pytest

from support.toolchain import generate, shipped_definitions

OPTIONS = {
    "as written": [],
    "small": ["--clock=60hz", "--numbers=fixed", "--optimize=size"],
    "registered": ["--binding=registered"],
}


@pytest.fixture(scope="session", params=OPTIONS)
def shipped(request, tmp_path_factory):
    """A folder with the C of every shipped definition and the runtime."""
    folder = tmp_path_factory.mktemp("shipped")
    generate(shipped_definitions(), folder, *OPTIONS[request.param])
    return folder
