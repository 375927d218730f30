"""Chromium at a real server: a visitor with a mouse or a finger, and friends who play over HTTP."""

import json
import re
from contextlib import contextmanager
from pathlib import Path

import httpx
from playwright.sync_api import Error, expect, sync_playwright
from servers import PATIENCE

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# Unlike 127.0.0.1, a plain name is no secure context: this is what a tablet on the class network gets.
HOST = "table.test"
PREFIX = "/games"

_HTTP = httpx.Client(timeout=PATIENCE, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))

DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {
        "viewport": {"width": 375, "height": 720},
        "device_scale_factor": 2,
        "has_touch": True,
        "is_mobile": True,
    },
}

# The longest limits that a table takes, so that no clock ends a person's move.
UNHURRIED = {
    "dekalko": {
        "trace_seconds": 3600,
        "guess_seconds": 3600,
        "countdown_seconds": 0,
        "redraw_seconds": 0,
        **dict.fromkeys(
            [f"{phase}_seconds" for phase in ("ready", "typing", "accept", "reveal", "score")], 600
        ),
    },
    "diego": {"challenge_seconds": 600, "turn_seconds": 3600},
}

# Adds to the client's own request for a table what no screen offers: the pace and the seed.
TUNE_NEW_TABLES = """(() => {
  const send = fetch;
  window.fetch = (address, request) => {
    if (address !== "v1/tables") return send(address, request);
    const body = JSON.parse(request.body);
    const tuning = JSON.parse(localStorage.tuning ?? "{}");
    const options = { ...body.options, ...UNHURRIED[body.game], ...tuning.options };
    const tuned = { ...body, seed: 7, grace_seconds: 3600, ...tuning, options };
    return send(address, { ...request, body: JSON.stringify(tuned) });
  };
})()""".replace("UNHURRIED", json.dumps(UNHURRIED))

NEXT_STEP = """(last) => {
  if (document.querySelector(".final")) return "over";
  const shown = document.querySelector("[data-step]")?.dataset;
  return shown && shown.step !== last && { ...shown };
}"""

PODIUM = """() => [...document.querySelectorAll(".podium li")]
  .sort((a, b) => a.dataset.seat - b.dataset.seat)
  .map((line) => parseInt(line.querySelector(".points").textContent.replace("−", "-")))"""


@contextmanager
def chromium(executable):
    flags = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--no-first-run",
        "--disable-gpu",
        "--no-proxy-server",
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    ]
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=flags)
        try:
            yield browser
        finally:
            browser.close()


def diego_deck(server, families):
    """A French deck made over HTTP, as the browser would remember it."""
    body = {"game": "diego", "name": "Nombres", "locale": "fr", "families": families}
    made = _HTTP.post(f"{server.url}/v1/decks", json=body)
    assert made.is_success, made.text
    return {key: made.json()[key] for key in ("id", "token", "game", "name")}


class Seat:
    """A seat at a table, played over HTTP."""

    def __init__(self, server, table, token):
        self.url = f"{server.url}/v1/tables/{table}"
        self.token = token

    @classmethod
    def invited(cls, server, link, name, **more):
        table, invite = link.split("/")[-2:]
        return cls(server, table, cls(server, table, invite).post("/seats", name=name, **more)["token"])

    @classmethod
    def in_class(cls, server, link, name):
        group, invite = link.split("/")[-2:]
        headers = {"Authorization": f"Bearer {invite}"}
        seated = _HTTP.post(f"{server.url}/v1/classes/{group}/pupils", json={"name": name}, headers=headers)
        return cls(server, seated.json()["table"]["id"], seated.json()["token"])

    def get(self, path=""):
        return self._request("GET", path)

    def post(self, path, **body):
        return self._request("POST", path, json=body)

    def play(self, kind, **move):
        return self.post("/moves", type=kind, **move)

    @property
    def view(self):
        return self.get()["view"]

    def _request(self, method, path, **request):
        headers = {"Authorization": f"Bearer {self.token}"}
        response = _HTTP.request(method, self.url + path, headers=headers, **request)
        assert response.is_success, response.text
        return response.json()


class Visitor:
    """One browser profile. Whatever goes wrong in its pages is kept in `faults`."""

    def __init__(self, browser, server, device="desktop", locale="en-GB", **options):
        self.server = server
        self.home = f"http://{HOST}:{server.port}{PREFIX}/"
        self.touch = device == "phone"
        self.faults = []
        # The browser logs every refusal. A move that loses a race to a bot is no fault.
        self._excuses = [r"status of 409 .*/moves$"]
        options = {**DEVICES[device], "locale": locale, "reduced_motion": "reduce", **options}
        self.context = browser.new_context(**options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(TUNE_NEW_TABLES)
        self.context.on("console", self._note_message)
        self.context.on("weberror", lambda error: self.faults.append(str(error.error.stack)))
        self.context.on("request", self._note_request)
        self.new_page()

    def new_page(self):
        self.page = self.context.new_page()
        self._devtools = self.context.new_cdp_session(self.page)

    def excuse(self, pattern):
        self._excuses.append(pattern)

    def _note_message(self, message):
        line = f"{message.text} {message.location['url']}"
        if message.type == "error" and not any(re.search(excuse, line) for excuse in self._excuses):
            self.faults.append(line)

    def _note_request(self, request):
        if not request.url.startswith((self.home, "blob:")):
            self.faults.append(f"A request left the server's prefix: {request.url}")

    def open(self, fragment="", **tuning):
        """Go to a screen. `tuning` is added to the tables that this visitor opens from now on."""
        self.page.goto(f"{self.home}#/{fragment}")
        self.page.evaluate("tuning => { localStorage.tuning = tuning }", json.dumps(tuning))

    def find(self, selector):
        return self.page.locator(selector)

    def press(self, target):
        """Click or tap a locator, or the button, link or choice of that name."""
        if isinstance(target, str):
            roles = [self.page.get_by_role(role, name=target) for role in ("button", "link", "radio")]
            target = roles[0].or_(roles[1]).or_(roles[2])
        (target.tap if self.touch else target.click)()

    def shows(self, selector):
        return self.find(selector).count() > 0

    def type(self, text):
        self.page.keyboard.insert_text(text)

    def press_first(self, selector):
        self.press(self.find(selector).first)

    def press_if_there(self, selector):
        """For a control that a bot's move may take away at any moment."""
        try:
            if control := self.page.query_selector(selector):
                self.press(control)
        except Error as error:
            if "not attached" not in error.message:
                raise

    def steps(self):
        """The phase and a selector of each step that the screen shows, until the final scores."""
        step = None
        while True:
            shown = self.page.wait_for_function(NEXT_STEP, arg=step).json_value()
            if shown == "over":
                return
            step = shown["step"]
            yield shown["phase"], f'[data-step="{step}"]'

    def draw(self, points, resting=None):
        """One line on the sheet, through points in shares of its side. Another finger may rest there."""
        sheet = self.find("tracing-sheet:not([data-locked])")
        sheet.scroll_into_view_if_needed()
        box = sheet.bounding_box()
        first, *rest = [
            {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in points
        ]
        if self.touch:
            touches = [("touchStart", [first]), *(("touchMove", [point]) for point in rest), ("touchEnd", [])]
            if resting:
                still = {
                    "id": 9,
                    "x": box["x"] + resting[0] * box["width"],
                    "y": box["y"] + resting[1] * box["height"],
                }
                touches = [("touchStart", []), *touches]
                touches = [
                    (kind, fingers if kind == "touchEnd" else [still, *({"id": 1, **one} for one in fingers)])
                    for kind, fingers in touches
                ]
            for kind, fingers in touches:
                self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
            return
        self.page.mouse.move(**first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(**point)
        self.page.mouse.up()

    def stored(self, key):
        return json.loads(self.page.evaluate("key => localStorage.getItem('emptyseat.1.' + key)", key))

    @property
    def seat(self):
        """The same seat over HTTP, to hold the screen against the server."""
        self.page.wait_for_url("**/table/*")
        table = self.page.url.split("/")[-1]
        return Seat(
            self.server, table, next(seat["token"] for seat in self.stored("seats") if seat["id"] == table)
        )

    def invite(self, game, seats, name="", **tuning):
        """Open a table for friends, in English, and give its link."""
        self.open(f"new/{game}", **tuning)
        self.page.get_by_label("Your name").fill(name)
        self.press(self.page.get_by_role("group", name="Seats").get_by_role("radio", name=str(seats)))
        self.press("Invite friends")
        link = self.find(".invite-link input")
        expect(link).to_have_value(re.compile("#/join/"))
        return link.input_value()

    def make_class(self, **tuning):
        """Send the form for a new class, with short games against quick bots, and give the pupils' link."""

        def hurried(route):
            route.continue_(post_data=route.request.post_data_json | {"speed": 100, "families": 4} | tuning)

        self.page.route("**/v1/classes", hurried, times=1)
        self.press("Make the link")
        link = self.page.get_by_role("textbox", name="The pupils’ link")
        expect(link).to_have_value(re.compile("#/pupil/"))
        return link.input_value()

    def host(self, game, *friends, name="", **tuning):
        """Start a game with no bot in it, and give the friends' seats."""
        link = self.invite(game, 1 + len(friends), name, **tuning)
        seats = [Seat.invited(self.server, link, friend) for friend in friends]
        expect(self.find(".invitation")).to_have_count(0)
        self.press("Start the game")
        self.find("[data-phase]").wait_for()
        return seats

    def watch(self, seat):
        """Show that seat's table as a shared screen does."""
        table = seat.get()
        self.page.goto(f"{self.home}#/watch/{table['id']}/{table['invite']}")
        self.find(".watched").wait_for()

    def phase(self, name):
        self.find(f'[data-phase="{name}"]').wait_for()

    def podium(self):
        """The final scores as the screen gives them, by seat."""
        self.find(".podium").wait_for()
        return self.page.evaluate(PODIUM)

    def accessibility_faults(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate(
            "axe.run({ resultTypes: ['violations'], preload: false }).then((run) => run.violations)"
        )
        return [f"{fault['id']}: {fault['nodes'][0]['html']}" for fault in found]

    def overflows_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth") > self.page.viewport_size["width"]
