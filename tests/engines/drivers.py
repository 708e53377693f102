"""WebKitGTK and Firefox, through WebDriver. Each has a screen of its own under Xvfb."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.needs import need
from tests.support.servers import HALL

# Neither browser lets its window get quite as narrow.
WIDTH, HEIGHT = 360, 740
# Browsers trust neither name as they trust HTTPS, and both lead to the loopback.
PLAIN_HOSTS = {"webkit": "[::ffff:7f00:1]", "firefox": HALL}
SHOWN = """return [...document.querySelectorAll(arguments[0])].filter((node) => node.offsetWidth
  && (!arguments[1] || [node, ...node.children].some((n) => n.textContent.trim() === arguments[1]))
)[0]"""


def _program(name, package):
    return need(shutil.which(name), f"needs {name}, from {package}")


@contextmanager
def _screen():
    command = [_program("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


def _webkit(env):
    program = _program("WebKitWebDriver", "webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program, env=env))


def _firefox(env):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox-esr")
    options.set_preference("network.dns.localDomains", HALL)
    options.set_preference("network.proxy.type", 0)
    program = _program("geckodriver", "Mozilla or conda-forge")
    return webdriver.Firefox(options, webdriver.FirefoxService(program, env=env))


@contextmanager
def started(engine):
    with _screen() as display:
        env = {name: v for name, v in os.environ.items() if not name.lower().endswith("_proxy")}
        with {"webkit": _webkit, "firefox": _firefox}[engine](env | {"DISPLAY": display}) as driver:
            driver.set_window_size(WIDTH, HEIGHT + 100)
            driver.set_page_load_timeout(30)
            yield driver


class Browser:
    """Taps by what the page says."""

    def __init__(self, engine, driver, pictures):
        self.engine, self.driver, self.pictures = engine, driver, pictures
        self.run = driver.execute_script

    def until(self, check, what, seconds=25):
        wait = WebDriverWait(self.driver, seconds, 0.2, [WebDriverException])
        return wait.until(lambda _: check(), what)

    def find(self, selector, text=""):
        return self.until(lambda: self.run(SHOWN, selector, text), f"no {selector} {text}")

    def tap(self, *texts, within="a, button, summary, label"):
        for text in texts:
            time.sleep(0.5)  # a control that has just appeared takes no tap
            self.until(lambda text=text: self.find(within, text).click() or True, text)

    def says(self, text, seconds=25):
        self.until(lambda: text in self.run("return document.body.innerText"), text, seconds)

    def picture(self, name):
        self.driver.save_screenshot(self.pictures / f"{self.engine}-{name}.png")
        page = "document.documentElement"
        assert self.run(f"return {page}.scrollWidth <= {page}.clientWidth"), f"{name} is too wide"
