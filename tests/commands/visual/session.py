"""The page of `etho edit`, as a designer works it."""

import contextlib
import json

from selenium.common.exceptions import TimeoutException
from selenium.webdriver import Keys

from commands.pictures.browsing import Page


class Editor(Page):
    def __init__(self, browser, server):
        self.server = server
        super().__init__(browser, server.address)
        self.wait_for(lambda: self.script("return document.body.dataset.version"))

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def await_element(self, selector):
        self.wait_for(lambda: self.all(selector))
        return self.find(selector)

    def read(self, selector):
        """In one step, since the page may be drawn anew at any moment."""
        return self.script("return [...document.querySelectorAll(arguments[0])]"
                           ".map((each) => each.textContent).join(' ')", selector)

    def await_text(self, selector, text):
        seen = set()
        with contextlib.suppress(TimeoutException):
            return self.wait_for(lambda: seen.add(now := self.read(selector)) or text in now)
        raise AssertionError(f"{selector} has had: {seen}")

    def settle(self):
        """Until the page shows what is on disk, and nothing moves."""
        self.server.ask("look")
        self.wait_for(lambda: self.script(
            "return document.getAnimations().length ? 0 : Number(document.body.dataset.version)")
            >= self.server.version)

    def holds(self, expected):
        with contextlib.suppress(TimeoutException):
            self.wait_for(lambda: self.server.text() == expected, 30)
        assert self.server.text() == expected, (
            f"{self.read('#toast')}\n{self.server.text()}")
        self.settle()

    def at(self, *path):
        return json.dumps(json.dumps([0, *path], separators=(",", ":"), ensure_ascii=False),
                          ensure_ascii=False)

    def figure(self, *path):
        """The title of a box, or the label of an arrow."""
        return self.find(f"#sheet [data-path={self.at(*path)}] text")

    def row(self, *path):
        return self.find(f"#outline [data-path={self.at(*path)}]")

    def pick(self, *path):
        self.click(self.row(*path))

    def field(self, *path):
        return self.await_element(f"#inspector [data-field={self.at(*path)}]:not([data-role])")

    def button(self, label):
        self.browser.find_element(
            "xpath", f"//button[@aria-label='{label}' or normalize-space()='{label}']").click()

    def type(self, text):
        """Into the field that has, or is about to get, the focus."""
        self.await_element("textarea:focus")
        self.press("a", holding=Keys.CONTROL)
        self.press(text or Keys.DELETE, Keys.ENTER)

    def fill(self, path, text):
        self.field(*path).click()
        self.type(text)

    def menu(self, label):
        self.await_element("#menu[open]")
        self.press(label, Keys.ENTER)

    def drag(self, source, target, down=0, holding=None, right=0):
        chain = self.act().key_down(holding) if holding else self.act()
        chain.click_and_hold(source).move_by_offset(6, 6)
        chain.move_to_element_with_offset(target, right, down).release()
        (chain.key_up(holding) if holding else chain).perform()
