"""One interface to a tab in each browser engine.

Playwright drives only its own builds of Firefox and WebKit, so these use Marionette and Selenium.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from marionette_driver import errors as marionette_errors
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import exceptions as selenium_errors
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.fixtures import PHONE_VIEWPORT

TIMEOUT_SECONDS = 300
POLL_INTERVAL_SECONDS = 0.1
# These are added to Marionette's defaults, which disable updates and telemetry.
FIREFOX_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0}
# The element was replaced or covered before the driver dispatched the click.
UNDISPATCHED_CLICK_ERRORS = (
    marionette_errors.ElementClickInterceptedException,
    marionette_errors.NoSuchElementException,
    marionette_errors.StaleElementException,
    selenium_errors.ElementClickInterceptedException,
    selenium_errors.NoSuchElementException,
    selenium_errors.StaleElementReferenceException,
)
# A driver can miss an element that an animation is moving.
IS_STATIONARY_SCRIPT = """(xpath) => {
    const element = document.evaluate(xpath, document).iterateNext();
    return !!element && !document.getAnimations().some(
        ({ effect, playState }) => playState === "running" && effect.target.contains(element)
    );
}"""


class Tab:
    """Subclasses implement `open_url`, `reload`, `evaluate`, `type_text` and `_find_element`."""

    def wait_until(self, predicate, description):
        wait = WebDriverWait(self, TIMEOUT_SECONDS, POLL_INTERVAL_SECONDS, UNDISPATCHED_CLICK_ERRORS)
        try:
            wait.until(lambda _: predicate())
        except selenium_errors.TimeoutException:
            page_text = self.evaluate("() => document.body.innerText")
            pytest.fail(f"Timed out waiting for {description}. The page shows:\n{page_text}")

    def wait_for_element(self, xpath):
        self.wait_until(lambda: self.evaluate(IS_STATIONARY_SCRIPT, xpath), xpath)

    def click(self, xpath):
        def try_click():
            if is_stationary := self.evaluate(IS_STATIONARY_SCRIPT, xpath):
                self._find_element(xpath).click()
            return is_stationary

        self.wait_until(try_click, xpath)


class WebDriverTab(Tab):
    """A tab of a Selenium driver, or of Marionette, which has nearly the same API."""

    def __init__(self, driver):
        self.driver = driver

    def open_url(self, url):
        self.driver.get(url)

    def reload(self):
        self.driver.refresh()

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def type_text(self, xpath, text):
        self.wait_for_element(xpath)
        self._find_element(xpath).send_keys(text)

    def _find_element(self, xpath):
        return self.driver.find_element("xpath", xpath)


class MarionetteTab(WebDriverTab):
    def open_url(self, url):
        self.driver.navigate(url)

    def reload(self):
        """Marionette's own `refresh` is a forced reload, which bypasses the service worker."""
        url = self.driver.get_url()
        self.open_url("about:blank")
        self.open_url(url)

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", [argument], sandbox=None)


class PlaywrightTab(Tab):
    def __init__(self, page):
        self.page = page
        self.open_url, self.reload, self.evaluate = page.goto, page.reload, page.evaluate

    def type_text(self, xpath, text):
        self._find_element(xpath).press_sequentially(text)

    def _find_element(self, xpath):
        return self.page.locator(f"xpath={xpath}").first


def find_executable(name, debian_package):
    return shutil.which(name) or pytest.skip(f"no {name} on PATH (Debian package {debian_package})")


@contextmanager
def open_chromium_tab(browser):
    with browser.new_context(viewport=PHONE_VIEWPORT) as context:
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        yield PlaywrightTab(context.new_page())


@contextmanager
def open_firefox_tab(working_directory):
    driver = Marionette(
        app="fxdesktop",
        bin=find_executable("firefox-esr", "firefox-esr"),
        port=0,
        headless=True,
        prefs=FIREFOX_PREFERENCES,
        workspace=str(working_directory),
        gecko_log=str(working_directory / "firefox.log"),
        startup_timeout=TIMEOUT_SECONDS,
    )
    try:
        driver.start_session()
        driver.timeout.script = TIMEOUT_SECONDS
        driver.set_window_rect(width=500, height=900)
        yield MarionetteTab(driver)
    finally:
        driver.cleanup()


@contextmanager
def run_x_server():
    """Yield the name of a new virtual display."""
    command = [find_executable("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield f":{int(process.stdout.readline())}"
        finally:
            process.terminate()


@contextmanager
def open_webkit_tab(working_directory):
    """WebKitGTK has no headless mode and no background networking."""
    executable = find_executable("WebKitWebDriver", "webkit2gtk-driver")
    with run_x_server() as display:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(working_directory),
            "DISPLAY": display,
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(
            executable, env=environment, log_output=str(working_directory / "webkit.log")
        )
        with webdriver.WebKitGTK(service=service) as driver:
            driver.command_executor.client_config.timeout = TIMEOUT_SECONDS
            driver.set_script_timeout(TIMEOUT_SECONDS)
            yield WebDriverTab(driver)
