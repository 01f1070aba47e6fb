"""With ETHO_UPDATE=1 these tests also renew the pictures in docs/."""

import os
import subprocess

from support.pages import blocks, with_etho
from support.toolchain import ROOT
from selenium.webdriver import Keys

from .browsing import Page
from .drawing import Drawing

UPDATES = os.environ.get("ETHO_UPDATE") == "1"


def contents(path):
    """Not the places, which depend on the version of Graphviz."""
    return [(group.id, group.phrases, group.doc) for group in Drawing(path.read_bytes()).groups]


def test_the_commands_in_the_page_make_the_pictures_in_it(etho, browser):
    (etho.folder / "definitions").symlink_to(ROOT / "definitions")
    text = (ROOT / "docs/pictures.md").read_text(encoding="utf-8")
    commands = "".join(blocks(text, "sh"))
    printed = subprocess.check_output(["sh", "-ec", commands], cwd=etho.folder, env=with_etho())
    assert printed.startswith(b"flowchart")
    assert len(Drawing((etho.folder / "change.svg").read_bytes()).changes()) == 1

    page = Page(browser, etho.folder / "enemy.html")
    page.choose("closes in, circles and strikes")
    for _ in range(5):
        if "walk" not in page.titles(".active"):
            page.press(Keys.RIGHT, holding=Keys.SHIFT)
    assert "distance = 7" in page.text("#events .fire")

    if UPDATES and browser.name != "firefox":
        (ROOT / "docs/enemy.svg").write_bytes((etho.folder / "enemy.svg").read_bytes())
        browser.set_window_size(1500, 1340)
        page.press("0")
        browser.save_screenshot(str(ROOT / "docs/replay.png"))
    assert contents(ROOT / "docs/enemy.svg") == contents(etho.folder / "enemy.svg"), __doc__
