import pytest
from playwright.sync_api import expect
from screen_tours import HOUSE, finish_diego, skip_dekalko_until

pytestmark = pytest.mark.live


def test_a_shared_screen_shows_a_photo_only_once_it_is_revealed(visit):
    host, screen = visit(), visit()
    friends = host.host("dekalko", "Sam", "Zoé", name="Léa")
    seats = [host.seat, *friends]
    host.press("Pause, seats and sharing")
    host.press(host.find(".shared-screen summary"))
    link = host.page.get_by_label("Link for the shared screen")
    expect(link).not_to_have_value("")
    screen.page.goto(link.input_value())
    skip_dekalko_until("tracing", seats)
    screen.phase("tracing")
    for seat in seats:
        seat.play("take_cover", strokes=HOUSE)
    screen.phase("guessing")
    expect(screen.find("main img, main input, main button")).to_have_count(0)
    label = seats[0].view["labels"]["en"]
    friends[0].play("guess", text=label)
    expect(screen.find("img.revealed")).to_have_attribute("alt", label)
    expect(screen.find(".prompt")).to_contain_text("Sam")


def test_a_shared_screen_beside_a_seat_follows_the_rematch_even_after_a_reload(visit):
    visitor = visit()
    (friend,) = visitor.host("diego", "Sam", name="Léa", families=3)
    seat, held = visitor.seat, visitor.stored("seats")
    visitor.watch(friend)
    finish_diego([seat, friend])
    assert visitor.podium() == friend.view["control_sheet"]["scores"]
    expect(visitor.page.get_by_role("button", name="Play again")).to_have_count(0)
    for player in (seat, friend):
        player.post("/rematch")
    visitor.phase("turn")
    visitor.page.reload()
    visitor.phase("turn")
    assert visitor.stored("seats") == held


def test_a_finished_game_is_stepped_through_both_ways(visit):
    visitor = visit("phone")
    (friend,) = visitor.host("diego", "Sam", name="Léa", families=3)
    visitor.press("PASSE")
    visitor.phase("challenge")
    finish_diego([visitor.seat, friend])
    scores = visitor.podium()
    visitor.press("Step through the game")
    prompt = visitor.find(".prompt h2")
    expect(prompt).to_have_text("Léa’s turn")
    visitor.press("Step forward")
    expect(prompt).to_contain_text("Léa passes")
    visitor.press("Step back")
    expect(prompt).to_have_text("Léa’s turn")
    expect(visitor.find(".past button")).to_have_count(0)
    visitor.page.get_by_role("slider").press("End")
    assert visitor.podium() == scores
    visitor.press("Back to the result")
    expect(visitor.page.get_by_role("button", name="Play again")).to_be_visible()
