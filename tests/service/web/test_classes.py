import csv
import re

import pytest
from browsers import Seat, diego_deck
from own_cards import FAMILIES
from playwright.sync_api import expect
from pupils import believing, play_to_the_end

pytestmark = pytest.mark.live


def join(pupil, link, name):
    pupil.page.goto(link)
    pupil.page.get_by_label("Your first name").fill(name)
    pupil.press(pupil.find("form .primary"))
    return pupil.seat


def test_the_teacher_sees_pupils_finish_downloads_the_results_and_deletes_the_class(visit, server):
    teacher, tablet = visit(), visit("phone")
    teacher.open()
    teacher.press("Diego for a class")
    teacher.page.get_by_label("Name of the class").fill("CM2")
    link = teacher.make_class(practice=[{"topic": "added_across"}])

    lea = join(tablet, link, "Léa")
    expect(teacher.find(".pupils li")).to_have_text(["LéaPlaying"])
    tablet.page.goto(link)
    play_to_the_end(lea, believing("added_across"))
    Seat.in_class(server, link, "Léa")
    expect(teacher.find(".pupils strong")).to_have_text(["Léa", "Léa (2)"])
    expect(teacher.page.get_by_role("status")).to_have_text("Finished: 1 of 2")
    expect(teacher.find('.misconceptions [data-topic="added_across"]')).to_contain_text("1 pupil: Léa")
    tablet.press("Back to Léa’s game")
    tablet.find(".control-sheet").wait_for()

    with teacher.page.expect_download() as download:
        teacher.press("Download the results")
    rows = list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row[0] for row in rows[1:]] == ["Léa", "Léa (2)"]

    teacher.press("Show on the board")
    teacher.find("dialog .qr img").wait_for()
    assert "Léa" not in teacher.page.content()
    teacher.press("Close")

    first = teacher.page.url
    teacher.press("A link to practise these")
    expect(teacher.page.get_by_role("status")).to_have_text("Nobody has opened the link yet.")
    teacher.page.goto(first)
    expect(teacher.find(".pupils li")).to_have_count(2)
    for visitor in (teacher, tablet):
        visitor.excuse("status of 404")
    teacher.page.once("dialog", lambda dialog: dialog.accept())
    teacher.press("Delete the class")
    expect(teacher.find("nav .extra")).to_have_count(1)
    tablet.page.goto(link)
    expect(tablet.find(".centred .lead")).to_contain_text("This class is gone")


def test_a_pupil_plays_the_teachers_deck_and_gets_no_key(visit, server):
    teacher, tablet, laptop = visit(), visit(), visit()
    deck = diego_deck(server, FAMILIES)
    teacher.open("class")
    teacher.page.evaluate("deck => localStorage['emptyseat.1.decks'] = JSON.stringify([deck])", deck)
    teacher.page.reload()
    teacher.press("Nombres")
    link = teacher.make_class()
    view = join(tablet, link, "Tom").view
    assert set(view["targets"]) <= {card for family in FAMILIES for card in family}
    (own,) = teacher.stored("classes")
    known_to_pupil = link + tablet.page.evaluate("JSON.stringify(localStorage)") + str(tablet.seat.get())
    assert deck["token"] not in known_to_pupil and own["token"] not in known_to_pupil

    laptop.open(f"class/{own['id']}")
    expect(laptop.find(".centred .lead")).to_contain_text("Only the teacher’s own link")
    teacher.press(teacher.find(".own-link summary"))
    own_link = teacher.find(".own-link input")
    expect(own_link).to_have_value(re.compile(own["token"]))
    laptop.page.goto(own_link.input_value())
    expect(laptop.find(".pupils strong")).to_have_text(["Tom"])
    assert own["token"] not in laptop.page.url
