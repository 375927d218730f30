import json
import re
from importlib.resources import files
from pathlib import Path

import pytest
from playwright.sync_api import expect
from screen_tours import TOURS

from emptyseat.engine.games import GAMES

pytestmark = pytest.mark.live

# From a script, since an open dialog covers the switch.
SWITCH_LANGUAGE = "document.querySelector('.language').click()"


@pytest.mark.parametrize("device", ["desktop", "phone"])
@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_is_accessible_fits_in_both_languages_and_keeps_markup_as_text(visit, axe, tour, device):
    visitor = visit(device)
    faults = []
    for screen in tour(visitor):
        faults += [f"{screen}: {fault}" for fault in visitor.accessibility_faults()]
        if visitor.find('img[src="x"]').count():
            faults.append(f"{screen}: someone's text became an element")
        for language in ("English", "French"):
            if visitor.overflows_sideways():
                faults.append(f"{screen}: wider than the screen in {language}")
            visitor.page.evaluate(SWITCH_LANGUAGE)
    assert faults == []


def test_the_page_runs_no_inline_script(visit):
    visitor = visit()
    visitor.excuse("Content Security Policy")
    visitor.open()
    script = """() => {
      document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
      return "ran" in window;
    }"""
    assert visitor.page.evaluate(script) is False


REGISTER_A_THIRD_GAME = """async () => {
  const { register } = await import("./js/core/games.js");
  const { toggle } = await import("./js/widgets/fields.js");
  register({
    id: "nim",
    text: () => ({ name: "Nim", levels: {}, decks: { sticks: "Sticks" }, howTo: { steps: [], scoring: [] } }),
    options: {
      seats: [2],
      defaults: { seats: 2, lastLoses: false },
      fields: (own, change) => ({
        main: toggle("Last loses", own.lastLoses, (lastLoses) => change({ lastLoses })),
      }),
      request: ({ lastLoses }) => ({ last_loses: lastLoses }),
    },
    board: (table) => ({ subtitle: () => null, draw: () => `${table.view.sticks} sticks left` }),
  });
}"""


def test_a_third_game_needs_only_to_register(visit):
    visitor = visit()
    page = visitor.page
    table = {"id": "t", "version": 1, "status": "playing", "seat": 0, "seats": [], "now": 0}
    table |= {"choices": {"game": "nim", "speed": 1}, "view": {"sticks": 7}}
    page.route("**/pictures/nim*", lambda route: route.fulfill(body=""))
    page.route("**/v1/tables", lambda route: route.fulfill(json={"token": "key", "table": table}))
    page.route("**/v1/tables/t/**", lambda route: route.fulfill(body=f"data: {json.dumps(table)}\n\n"))
    visitor.open()
    page.evaluate(REGISTER_A_THIRD_GAME)
    visitor.open("new/nim")
    visitor.press(page.get_by_label("Last loses"))
    visitor.press("Home")
    with page.expect_request("**/v1/tables") as opening:
        visitor.press("Play Nim")
    sent = opening.value.post_data_json
    assert (sent["game"], sent["deck"], sent["last_loses"]) == ("nim", "sticks", True)
    expect(visitor.find("main")).to_contain_text("7 sticks left")


def test_only_the_entry_point_imports_a_game():
    scripts = Path(str(files("emptyseat.service"))) / "web" / "js"
    for game in GAMES:
        others = [path for path in scripts.rglob("*.js") if not path.is_relative_to(scripts / game)]
        naming = [path.name for path in others if re.search(rf"[\"/.]{game}\b", path.read_text())]
        assert naming == ["main.js"]
