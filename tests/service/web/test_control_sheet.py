from io import BytesIO

import pytest
from playwright.sync_api import expect
from pupils import always_wrong, believing, careful, play_to_the_end
from pypdf import PdfReader
from screen_tours import finish_diego

pytestmark = pytest.mark.live


def topics(visitor, kind):
    return [topic.get_attribute("data-topic") for topic in visitor.find(f".{kind} .topic").all()]


def play_unwatched(visitor, pupil, rival=None):
    """Drawing every move would take most of a test's time."""
    seat, address = visitor.seat, visitor.page.url
    visitor.page.goto(f"{visitor.home}#/")
    sheet = play_to_the_end(seat, pupil, rival)
    visitor.page.goto(address)
    visitor.find(".control-sheet").wait_for()
    return sheet


def test_the_sheet_opens_with_the_pupils_mistakes_and_explains_every_pair(visit):
    visitor = visit()
    (friend,) = visitor.host("diego", "Sam", name="Léa", school_level=3, families=4)
    finish_diego([visitor.seat, friend])
    sheet = friend.view["control_sheet"]
    mistakes = [mistake["explanation"]["en"] for mistake in sheet["reviews"][0]["mistakes"]]
    missed = [pair["check"]["reason"]["en"] for pair in sheet["missed"] if pair["seat"] == 0]
    assert mistakes and missed
    expect(visitor.find(".sheet-part h3").first).to_have_text("Your mistakes")
    expect(visitor.find(".mistakes .reason")).to_have_text(mistakes)
    expect(visitor.find(".missed .reason")).to_have_text(missed)
    # Right and wrong differ by a sign, and not only by their colours.
    signs = {visitor.find(f".verdict.{look} path").first.get_attribute("d") for look in ("right", "wrong")}
    assert len(signs) == 2


@pytest.mark.parametrize(("families", "least"), [(3, 7), (10, 33)])
def test_one_printed_page_holds_the_name_the_score_and_the_mistakes(visit, families, least):
    visitor = visit()
    (friend,) = visitor.host("diego", "Sam", name="Léa", school_level=3, families=families)
    sheet = play_unwatched(visitor, always_wrong, friend)
    expect(visitor.find(".mistakes .check").first).to_contain_text("Sam caught it")
    count = len(sheet["reviews"][0]["mistakes"])
    assert count >= least
    for paper in ("A4", "Letter"):
        (page,) = PdfReader(BytesIO(visitor.page.pdf(format=paper))).pages
        text = " ".join(page.extract_text().split())
        assert "Name: Léa" in text and "0 pt" in text
        assert text.count("You said that") == min(count, 32)
        assert (f"And {count - 32} more" in text) == (count > 32)


def test_practice_is_built_on_recent_games_and_shows_what_is_mastered(visit):
    visitor = visit()
    (friend,) = visitor.host("diego", "Sam", name="Léa", families=4, practice=[{"topic": "added_across"}])
    play_unwatched(visitor, believing("added_across"), friend)
    expect(visitor.find(".to-practise .topic").first).to_have_text("Denominators added or subtracted")
    weak = topics(visitor, "to-practise")

    # Another pupil at this tablet has weak points of their own.
    for name, remembered in (("Tom", False), ("lea", True)):
        (friend,) = visitor.host("diego", "Sam", name=name, families=3)
        play_unwatched(visitor, careful, friend)
        assert ("added_across" in topics(visitor, "to-practise")) == remembered

    visitor.page.evaluate("localStorage.tuning = JSON.stringify({ speed: 50 })")
    visitor.press("Practise these")
    visitor.find(".felt").wait_for()
    assert [point["topic"] for point in visitor.seat.get()["choices"]["practice"]] == weak
    sheet = play_unwatched(visitor, careful)
    assert topics(visitor, "mastered") == sheet["reviews"][0]["mastered"]
    assert "added_across" in set(topics(visitor, "mastered")) - set(topics(visitor, "to-practise"))
