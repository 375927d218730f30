import re

import pytest
from browsers import Seat
from playwright.sync_api import expect

pytestmark = pytest.mark.live

MENU = "Pause, seats and sharing"


def joins(visitor, link, name):
    visitor.page.goto(link)
    visitor.page.get_by_label("Your name").fill(name)
    visitor.press("Take a seat")
    visitor.find(".lobby").wait_for()


def kinds(seat):
    return [seated["kind"] for seated in seat.get()["seats"]]


def test_a_seat_taken_by_mistake_is_freed_and_can_be_taken_again(visit):
    host, friend = visit(), visit("phone")
    friend.excuse("status of 403")
    link = host.invite("diego", 2, "Léa")
    joins(friend, link, "Sam")
    expect(friend.page.get_by_role("button", name=re.compile("Free|Close"))).to_have_count(0)
    host.press("Free the seat of Sam")
    expect(friend.find(".lead")).to_have_text("Your seat at this table was freed.")
    expect(host.find(".seat-list .name")).to_have_text(["You", "Empty seat"])
    joins(friend, link, "Sam")
    friend.page.goto("about:blank")
    host.press("Free the seat of Sam")
    expect(host.find(".seat-list .name")).to_have_text(["You", "Empty seat"])
    joins(friend, link, "Léa")
    expect(host.find(".seat-list .name")).to_have_text(["You", "Léa 2"])
    expect(host.find(".seat-list .avatar")).to_have_text(["L", "L2"])


def test_a_lost_answer_takes_no_second_seat(visit):
    host, friend = visit(), visit()
    friend.excuse("ERR_FAILED")
    link = host.invite("diego", 3)

    def lose_the_answer(route):
        route.fetch(url=route.request.url.replace(friend.home, f"{friend.server.url}/"))
        route.abort()

    friend.page.route("**/seats", lose_the_answer, times=1)
    joins(friend, link, "Sam")
    assert kinds(friend.seat) == ["person", "person", "empty"]


def test_the_host_pauses_gives_up_the_seat_and_the_next_host_closes_the_table(visit):
    host, friend = visit(), visit("phone")
    link = host.invite("diego", 3, "Léa")
    joins(friend, link, "Sam")
    third = Seat.invited(host.server, link, "Zoé")
    for visitor in (host, friend):
        visitor.excuse("status of 40[34]")
        visitor.page.on("dialog", lambda dialog: dialog.accept())
    host.press("Start the game")
    host.press(MENU)
    host.press(host.page.get_by_role("button", name="Pause", exact=True))
    expect(friend.find(".paused")).to_contain_text("Waiting for Léa to carry on")
    host.press("Carry on")
    friend.phase("turn")
    host.press(MENU)
    host.press("Give up my seat")
    host.find(".home").wait_for()
    assert (host.stored("seats"), kinds(third)) == ([], ["bot", "person", "person"])
    host.watch(third)
    friend.press(MENU)
    friend.press("Close the table")
    friend.find(".home").wait_for()
    expect(host.find(".lead")).to_contain_text("This table is gone")


def test_each_seat_gets_the_bot_chosen_for_it_and_a_program_shows_as_a_bot(visit):
    visitor = visit()
    visitor.page.route("**/v1/server", lambda route: route.fulfill(json={"bots": {"diego": ["mine"]}}))
    visitor.open("new/diego")
    visitor.press("4")
    visitor.press(visitor.find(".each-bot summary"))
    expect(visitor.page.get_by_label("Seat 2").locator("option").last).to_have_text("mine")
    visitor.page.get_by_label("Seat 4").select_option("hard")
    Seat.invited(visitor.server, visitor.invite("diego", 4), "Deep Pair", bot=True)
    program = visitor.find(".seat-list li").filter(has_text="Deep Pair")
    expect(program.locator(".detail")).to_have_text("a program")
    expect(program.locator(".avatar .head")).to_be_visible()
    visitor.press("Start the game")
    expect(visitor.find(".heading p")).to_have_text("Easy, Hard")
    assert [seat["bot"] for seat in visitor.seat.get()["seats"]] == [None, None, "easy", "hard"]
    visitor.press("Home")
    expect(visitor.page.get_by_role("button", name="Play Diego")).to_contain_text("3 bots · Easy, Hard")
