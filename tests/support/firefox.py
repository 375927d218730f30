"""A stock Firefox over Marionette, with as much of a visitor as the whole games need."""

import json
from contextlib import contextmanager, suppress
from functools import partial

from browsers import HOST, NEXT_STEP, PODIUM, PREFIX, TUNE_NEW_TABLES, Seat
from marionette_driver import By
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.marionette import Marionette
from pytest import MonkeyPatch
from servers import PATIENCE, wait_for

# Marionette's own profile turns off updates, telemetry and the other background requests.
_PREFERENCES = {
    "network.dns.localDomains": HOST,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "dom.security.https_first": False,
    "ui.prefersReducedMotion": 1,
    "intl.accept_languages": "en-GB",
}

_NOTE_FAULTS = """() => {
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
}"""


@contextmanager
def firefox_visitor(executable, server, folder):
    with MonkeyPatch.context() as patch:
        patch.setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1")  # or a release build still fetches its settings
        driver = Marionette(
            app="fxdesktop",
            bin=executable,
            port=0,
            headless=True,
            prefs=_PREFERENCES,
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
            startup_timeout=PATIENCE,
        )
    try:
        driver.start_session()
        driver.timeout.script = PATIENCE
        driver.set_window_rect(width=1280, height=900)
        yield FirefoxVisitor(driver, server)
    finally:
        driver.cleanup()


class FirefoxVisitor:
    def __init__(self, driver, server):
        self.driver = driver
        self.server = server

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", [argument], sandbox=None)

    @property
    def faults(self):
        return self.evaluate("() => faults")

    def open(self, **tuning):
        self.driver.navigate(f"http://{HOST}:{self.server.port}{PREFIX}/")
        self.evaluate(_NOTE_FAULTS)
        self.evaluate(f"() => {TUNE_NEW_TABLES}")
        self.evaluate("tuning => { localStorage.tuning = tuning }", json.dumps(tuning))

    def shows(self, selector):
        return bool(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def press_first(self, selector):
        self._wait_for(selector).click()

    def press_if_there(self, selector):
        with suppress(NoSuchElementException, StaleElementException):
            self.driver.find_element(By.CSS_SELECTOR, selector).click()

    def type(self, text):
        self.driver.actions.sequence("key", "keyboard").send_keys(text).perform()

    def steps(self):
        step = None
        while (shown := wait_for(partial(self.evaluate, NEXT_STEP, step), "the next step")) != "over":
            step = shown["step"]
            yield shown["phase"], f'[data-step="{step}"]'

    def draw(self, points):
        box = self._wait_for("tracing-sheet:not([data-locked])").rect
        first, *rest = [
            (int(box["x"] + x * box["width"]), int(box["y"] + y * box["height"])) for x, y in points
        ]
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*first).pointer_down()
        for point in rest:
            mouse.pointer_move(*point)
        mouse.pointer_up().perform()

    @property
    def seat(self):
        (held,) = json.loads(wait_for(lambda: self.evaluate("() => localStorage['emptyseat.1.seats']")))
        return Seat(self.server, held["id"], held["token"])

    def podium(self):
        self._wait_for(".podium")
        return self.evaluate(PODIUM)

    def _wait_for(self, selector):
        return wait_for(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]
