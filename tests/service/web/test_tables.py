import pytest
from browsers import HOST, PREFIX
from playwright.sync_api import expect
from screen_tours import MARKUP
from servers import running_server, wait_for

pytestmark = pytest.mark.live


def test_a_friend_joins_drops_out_is_stood_in_for_and_returns(visit):
    host, friend = visit(), visit("phone", "fr")
    link = host.invite("diego", 3, "Léa", grace_seconds=0)
    expect(host.page.get_by_alt_text("QR code")).to_be_visible()
    friend.page.goto(link)
    expect(friend.find(".lead")).to_have_text("Léa t’attend pour jouer à Diego.")
    friend.page.get_by_label("Ton prénom").fill(MARKUP[:20])
    friend.press("Prendre une place")
    expect(host.find(".seat-list .name")).to_have_text(["You", MARKUP[:20], "Empty seat"])
    host.press("Start the game")
    friend.find(".felt").wait_for()
    seat = host.seat
    assert [seated["kind"] for seated in seat.get()["seats"]] == ["person", "person", "bot"]

    friend.page.close()
    friends_hand = host.page.get_by_role("group", name=f"{MARKUP[:20]}’s hand")
    expect(friends_hand).to_contain_text("a bot stands in")
    wait_for(lambda: 1 in seat.view["bots"], "the bot to take the seat")

    friend.new_page()
    friend.open()
    friend.press("Reprendre ta partie de Diego")
    expect(friends_hand.locator(".absence")).to_have_count(0)
    wait_for(lambda: 1 not in seat.view["bots"], "the seat to be given back")
    cards = friend.page.get_by_role("group", name="Ta main").locator(".card")
    shown = "cards => cards.map((card) => card.dataset.card.replaceAll(',', '.'))"
    wait_for(lambda: cards.evaluate_all(shown) == seat.view["hands"][1], "the friend's own hand")


def test_a_late_friend_is_told_so(visit):
    host, friend = visit(), visit()
    link = host.invite("diego", 2)
    host.press("Start the game")
    host.phase("turn")
    friend.page.goto(link)
    expect(friend.find(".lead")).to_contain_text("Too late")


def test_the_choices_on_the_form_reach_the_table_and_are_remembered(visit):
    visitor = visit()
    visitor.open("new/dekalko")
    for choice in ("6", "Hard", "Illustrations", "Play against the bots"):
        visitor.press(choice)
    choices = visitor.seat.get()["choices"]
    assert (choices["seats"], choices["level"], choices["deck"]) == (6, "hard", "illustrations")
    expect(visitor.find(".players li")).to_have_count(6)
    visitor.press("Home")
    expect(visitor.page.get_by_role("button", name="Play Dekalko")).to_contain_text("5 bots · Hard")


def test_a_paused_game_stands_still_through_a_reload(visit):
    visitor = visit("phone")
    visitor.open()
    visitor.press("Play Diego")
    visitor.press("Pause")
    visitor.find(".paused").wait_for()
    paused = visitor.seat.get()
    visitor.page.reload()
    visitor.find(".paused").wait_for()
    assert visitor.seat.get()["now"] == paused["now"]
    visitor.press("Carry on")
    expect(visitor.page.get_by_role("group", name="Your hand").locator(".card")).to_have_count(6)
    assert visitor.seat.view["hands"] == paused["view"]["hands"]


def test_a_move_made_with_no_network_is_played_once_it_is_back(visit):
    visitor = visit("phone")
    (friend,) = visitor.host("diego", "Sam")
    visitor.excuse("ERR_INTERNET_DISCONNECTED")
    visitor.context.set_offline(True)
    visitor.press("PASSE")
    expect(visitor.find(".offline")).to_contain_text("Connection lost")
    assert friend.view["phase"] == "turn"
    visitor.context.set_offline(False)
    expect(visitor.find(".prompt")).to_contain_text("You passed")
    friend.play("let_go")
    expect(visitor.find(".prompt")).to_contain_text("Sam’s turn")
    expect(visitor.find(".offline")).to_be_empty()


def test_the_language_follows_the_browser_until_it_is_switched(visit):
    visitor = visit("desktop", "fr-CA")
    visitor.open()
    expect(visitor.find("html")).to_have_attribute("lang", "fr")
    visitor.press("English")
    visitor.page.reload()
    expect(visitor.page.get_by_role("button", name="Play Diego")).to_be_visible()
    expect(visitor.find("html")).to_have_attribute("lang", "en")


def test_a_private_server_asks_for_its_key(visit, axe, tmp_path):
    with running_server(tmp_path, root_path=PREFIX, allowed_hosts=HOST, api_key="sesame") as server:
        visitor = visit(at=server)
        visitor.excuse("status of 401")
        visitor.open()
        visitor.press("Play Diego")
        visitor.page.get_by_label("Key", exact=True).fill(" sesame ")
        assert visitor.accessibility_faults() == []
        visitor.press("Next")
        visitor.press("Play Diego")
        visitor.phase("turn")
        visitor.page.close()
