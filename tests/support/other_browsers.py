"""Firefox and WebKit, through WebDriver. `./test --full` installs them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.support.browser import FAST, ROUND_OVER
from tests.support.server import wait_for
from tests.support.static_site import KEEP_PLAYING


def installed(program):
    return shutil.which(program) or pytest.fail(f"{program} is not installed: ./test --full installs it")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = str(Path(installed("geckodriver")).parent / "FirefoxApp/firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # the tests use addresses, and Firefox calls home
    with webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a screen that nobody sees."""
    with subprocess.Popen(
        [installed("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"],
        stdout=subprocess.PIPE,
        text=True,
    ) as screen:
        try:
            environment = os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "LC_ALL": "C.UTF-8",
            }
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(installed("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(params=[firefox, webkit])
def other_browser(request):
    with request.param() as driver:
        driver.set_window_size(500, 800)
        yield driver


def found(driver, selector):
    return driver.find_elements(By.CSS_SELECTOR, selector)


def open_game(driver, url):
    """With quick animations, and noting each uncaught error in `window.faults`."""
    driver.get(url)
    driver.execute_script(FAST)
    driver.get("about:blank")  # the driver's own reload goes past a service worker in Firefox
    driver.get(url)
    driver.execute_script(
        "window.faults = [];"
        "addEventListener('error', (event) => faults.push(event.message));"
        "addEventListener('unhandledrejection', (event) => faults.push(String(event.reason)));"
    )


def play_a_round(driver, button="//button[starts-with(normalize-space(), 'Play')]"):
    """Press a button that starts a game, and then click any move until the round's result shows."""
    wait_for(lambda: driver.find_elements(By.XPATH, button))[0].click()
    driver.execute_script(f"({KEEP_PLAYING})()")
    wait_for(lambda: found(driver, ROUND_OVER), seconds=400)
    assert driver.execute_script("return faults") == []
