import pytest


@pytest.fixture
def view(etho, browser):
    from .browsing import Page  # The quick run has no Selenium.

    pages = []

    def open_page(*arguments):
        result = etho.run("view", *arguments, "-o", "page.html")
        assert result.returncode == 0, result.stderr
        pages.append(Page(browser, etho.folder / "page.html", result.stderr))
        return pages[-1]

    yield open_page
    assert not pages or pages[-1].errors() == []
