import pytest

from .server import Server


@pytest.fixture
def serve(etho):
    servers = []

    def start(text, *arguments, name="a.yaml", **options):
        if text is not None:
            etho.write(name, text)
        servers.append(Server(etho, name, *arguments, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.end()


@pytest.fixture
def edit(serve, browser):
    from .session import Editor  # The quick run has no Selenium.

    editors = []

    def start(*arguments, **options):
        editors.append(Editor(browser, serve(*arguments, **options)))
        return editors[-1]

    yield start
    errors = editors[-1].errors() if editors else []
    browser.get("about:blank")
    assert errors == []
