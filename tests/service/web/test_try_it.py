import pytest
from playwright.sync_api import expect
from screen_tours import MARKUP

pytestmark = pytest.mark.live


def test_the_top_five_come_while_the_pen_is_still_down(visit):
    visitor = visit()
    visitor.open("try")
    sheet, shares = visitor.find("tracing-sheet"), visitor.find(".top-five b")
    sheet.hover(position={"x": 50, "y": 50})
    visitor.page.mouse.down()
    sheet.hover(position={"x": 250, "y": 200})
    expect(shares).to_have_count(5)
    visitor.page.mouse.up()
    visitor.press("Clear")
    expect(shares).to_have_count(0)


def test_two_cards_get_both_verdicts_or_a_reason(visit):
    visitor = visit()
    visitor.excuse("status of 422")
    visitor.open("try")
    verdicts = visitor.find(".judge .verdict")
    expect(verdicts).to_have_text(["Same family"] * 2)
    visitor.page.get_by_label("Second card").fill("7.4")
    expect(verdicts).to_have_text(["Different"] * 2)
    visitor.page.get_by_label("Second card").fill(MARKUP)
    expect(visitor.find(".try-judges .warning")).to_contain_text("not a number")
