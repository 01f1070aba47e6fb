import pytest

from support.toolchain import IS_LONG


@pytest.fixture(scope="session", params=["chromium"] + ["firefox"] * IS_LONG)
def browser(request):
    from support.browsers import start_chromium, start_firefox  # The quick run has no Selenium.

    with {"chromium": start_chromium, "firefox": start_firefox}[request.param]() as driver:
        yield driver
