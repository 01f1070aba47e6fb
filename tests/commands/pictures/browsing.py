"""The replay page, as a user works it."""

import re

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait


class Page:
    def __init__(self, browser, path, messages=""):
        self.browser = browser
        self.messages = messages
        browser.get(path if isinstance(path, str) else path.as_uri())
        self.script("""window.errors = [];
            addEventListener("error", ({message}) => window.errors.push(message))""")

    def errors(self):
        """Firefox keeps no log for its driver, but a page that fails to load fails its test."""
        log = self.browser.get_log("browser") if self.browser.name.startswith("chrom") else []
        return log + self.script("return window.errors ?? []")

    def script(self, code, *arguments):
        return self.browser.execute_script(code, *arguments)

    def place(self, element):
        return self.script("return arguments[0].getBoundingClientRect().toJSON()", element)

    def choose(self, label):
        Select(self.find("#agent")).select_by_visible_text(label)
        self.script("document.activeElement.blur()")

    def why(self, path):
        self.press("/", path, Keys.ENTER)
        return self.text("#why")

    def go_to(self, tick):
        self.press(Keys.HOME)
        while self.tick() < tick:
            self.press(*[Keys.RIGHT] * (tick - self.tick()))

    def tab_to(self, selector):
        for _ in range(80):
            self.press(Keys.TAB)
            if self.script("return document.activeElement.matches(arguments[0])", selector):
                return
        raise AssertionError(f"Tab does not reach {selector}")

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def text(self, selector):
        return " ".join(self.find(selector).text.split())

    def titles(self, selector):
        """Of the boxes in the diagram with a class."""
        return self.browser.execute_script("""
            return [...document.querySelectorAll(`.box${arguments[0]}`)].map((box) =>
              [...box.querySelectorAll("text")].find((text) => isNaN(text.textContent)).textContent)
            """, selector)

    def box(self, title):
        return self.browser.find_element("xpath", f"//*[@class][*[text()='{title}']][*[@rx]]")

    def act(self):
        return ActionChains(self.browser, duration=0)

    def click(self, element):
        """With the pointer, as Firefox's driver will not click a group of an SVG."""
        self.act().click(element).perform()

    def press(self, *keys, holding=None):
        chain = self.act().key_down(holding) if holding else self.act()
        chain.send_keys(*keys)
        (chain.key_up(holding) if holding else chain).perform()

    def tick(self):
        return int(re.search(r"tick (\d+)", self.text("#position"))[1])

    def wait_for(self, condition, seconds=60):
        WebDriverWait(self.browser, seconds, 0.02).until(lambda _: condition())
