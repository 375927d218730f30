"""What is still there after a reload, another game, a rematch or a restore."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from browsers import HOST, PREFIX, Seat, diego_deck
from own_cards import FAMILIES
from playwright.sync_api import expect
from screen_tours import HOUSE, finish_diego, skip_dekalko_until
from servers import running_server

pytestmark = pytest.mark.live

# A notice goes away by itself, so each is noted as it comes.
NOTE_NOTICES = """
window.notices = "";
new MutationObserver(() => (notices += document.querySelector(".notice")?.textContent ?? ""))
  .observe(document, { childList: true, subtree: true });
"""


def store(visitor, **values):
    for key, value in values.items():
        script = "([key, value]) => localStorage.setItem('emptyseat.1.' + key, value)"
        visitor.page.evaluate(script, [key, json.dumps(value)])


def follow_rematch(server, seat):
    return Seat(server, seat.post("/rematch")["table"]["id"], seat.token)


def test_a_reload_keeps_the_half_typed_answer_and_the_score_sheets_tracings(visit):
    visitor = visit()
    sam, zoe = visitor.host("dekalko", "Sam", "Zoé")
    seats = [visitor.seat, sam, zoe]
    skip_dekalko_until("tracing", seats)
    for seat in (sam, zoe, seats[0]):
        seat.play("take_cover", strokes=HOUSE)
    answer = visitor.page.get_by_label("Your answer")
    answer.fill("mais")
    visitor.page.reload()
    expect(answer).to_have_value("mais")

    skip_dekalko_until("reveal", seats)
    skip_dekalko_until("guessing", seats)
    expect(visitor.find(".prompt")).to_contain_text("What did Zoé draw?")
    expect(answer).to_have_value("")

    skip_dekalko_until("scores", seats)
    visitor.page.reload()
    tracings = visitor.find(".album .ink path:not(.added)")
    expect(tracings).to_have_count(3)
    house = "M200,850L200,450L500,150L800,450L800,850L200,850h0"
    assert tracings.evaluate_all("paths => paths.map((path) => path.getAttribute('d'))") == [house] * 3


def test_a_reload_keeps_the_chosen_cards_until_the_next_move(visit):
    visitor = visit()
    (friend,) = visitor.host("diego", "Sam")
    chosen = visitor.find('.felt [aria-pressed="true"]')
    visitor.press(visitor.find(".hand.active .card").first)
    visitor.press(visitor.find(".targets .card").first)
    visitor.page.reload()
    expect(chosen).to_have_count(2)
    visitor.seat.play("passe")
    friend.play("let_go")
    friend.play("passe")
    expect(visitor.find(".prompt")).to_contain_text("Sam passes")
    expect(chosen).to_have_count(0)


def test_the_first_screen_leads_back_to_every_game(visit, axe):
    visitor = visit("phone")
    (friend,) = visitor.host("diego", "Sam", families=4)
    finish_diego([visitor.seat, friend])
    visitor.find(".control-sheet").wait_for()
    addresses = {"Diego · Control sheet": visitor.page.url}
    visitor.host("dekalko", "Sam", "Zoé")
    addresses["Back to your game of Dekalko"] = visitor.page.url
    for link in ("Diego · Not finished", "Back to your game of Diego"):
        visitor.host("diego", "Max")
        addresses[link] = visitor.page.url

    for link, address in addresses.items():
        visitor.press("Home")
        visitor.press(link)
        expect(visitor.page).to_have_url(address)
        visitor.find(".control-sheet, [data-phase]").wait_for()
    visitor.press("Home")
    expect(visitor.find(".earlier-games small")).to_contain_text(["with Max", "with Sam"])
    assert visitor.accessibility_faults() == []
    assert not visitor.overflows_sideways()


def test_the_invite_link_and_play_again_lead_to_the_latest_rematch(visit, server):
    visitor = visit()
    link = visitor.invite("diego", 2, families=4)
    friend = Seat.invited(server, link, "Sam")
    visitor.press("Start the game")
    visitor.phase("turn")
    first = visitor.page.url
    finish_diego([visitor.seat, friend])
    visitor.press("Home")

    friend = follow_rematch(server, friend)
    for _ in range(2):  # before this browser has followed, and after
        visitor.page.goto(link)
        expect(visitor.page).to_have_url(f"{visitor.home}#/table/{friend.get()['id']}")
        visitor.phase("turn")

    finish_diego([visitor.seat, friend])
    visitor.page.goto(first)
    visitor.press("Play again")
    visitor.find(".lobby").wait_for()
    assert visitor.seat.url == follow_rematch(server, friend).url


def test_a_rematch_brings_the_key_of_the_deck(visit, server):
    deck = diego_deck(server, FAMILIES)
    visitor = visit()
    visitor.open()
    store(visitor, decks=[deck], wishes={"diego": {"deck": deck["id"]}})
    (friend,) = visitor.host("diego", "Sam")
    finish_diego([visitor.seat, friend])
    with visitor.page.expect_request("**/rematch") as rematch:
        visitor.press("Play again")
    assert rematch.value.post_data_json["deck_token"] == deck["token"]
    visitor.find(".lobby").wait_for()


GONE = {"id": "gone", "token": "key", "name": "Old"}


@pytest.mark.parametrize(
    ("game", "saved", "reason"),
    [
        ("dekalko", {"deck": "gone"}, "This deck is gone"),
        ("diego", {"deck": "gone"}, "This deck is gone"),
        ("diego", {"kinds": ["percentage"]}, "cannot make a whole deck"),
        ("diego", {"families": 99, "kinds": "sum", "seats": 9}, ""),
    ],
)
def test_saved_choices_that_the_server_refuses_give_way_to_the_usual_ones(visit, game, saved, reason):
    visitor = visit()
    visitor.excuse("status of 4.. .*/tables$")
    visitor.context.add_init_script(NOTE_NOTICES)
    visitor.open()
    store(visitor, wishes={game: {"level": "hard", **saved}}, decks=[{**GONE, "game": game}])
    visitor.press(f"Play {game.title()}")
    choices = visitor.seat.get()["choices"]
    assert choices["level"] == "hard"
    notices = visitor.page.wait_for_function("notices").json_value()
    assert reason in notices
    assert "usual cards" in notices
    kept = visitor.stored("wishes")[game]
    assert (kept["deck"], kept.get("kinds", []), kept.get("families", 8)) == (choices["deck"], [], 8)


def test_an_open_page_follows_a_server_that_was_restored_from_a_backup(visit, tmp_path):
    settings = {"root_path": PREFIX, "allowed_hosts": HOST}
    with running_server(tmp_path / "before", **settings) as server:
        visitor = visit(at=server)
        visitor.excuse("net::ERR_|status of 503")
        (friend,) = visitor.host("diego", "Sam", families=4)
        with (
            closing(sqlite3.connect(tmp_path / "before" / "tables.db")) as live,
            closing(sqlite3.connect(tmp_path / "backup.db")) as backup,
        ):
            live.backup(backup)
        finish_diego([visitor.seat, friend])
        visitor.find(".control-sheet").wait_for()

    (tmp_path / "after").mkdir()
    shutil.copy(tmp_path / "backup.db", tmp_path / "after" / "tables.db")
    with running_server(tmp_path / "after", port=server.port, **settings):
        visitor.press("PASSE")
        expect(visitor.find(".prompt")).to_contain_text("You passed")
        assert visitor.stored("seats")[0]["over"] is False
        visitor.page.close()
