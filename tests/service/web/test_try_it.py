import pytest
from playwright.sync_api import expect
from screen_tours import CIRCLE, MARKUP
from servers import wait_for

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
    visitor.page.get_by_label("Second card").fill("le triple à 4")
    expect(visitor.find(".try-judges .warning")).to_contain_text("“le triple à 4” was taken as 3 × 4")
    expect(visitor.find(".judge[data-judge=learned]")).to_contain_text("has a doubt")
    visitor.page.get_by_label("Second card").fill(MARKUP)
    expect(visitor.find(".try-judges .warning")).to_contain_text("not a number")


def test_a_slow_guesser_gets_one_request_at_a_time_and_then_the_latest_drawing(visit):
    visitor = visit()
    visitor.excuse("status of 503")
    page, asked = visitor.page, []
    page.route("**/dekalko/guess", lambda route: asked.append(route))
    visitor.open("try")
    sheet = visitor.find("tracing-sheet")

    def move_to(share):
        sheet.hover(position={"x": share * sheet.bounding_box()["width"], "y": 100})

    def pen_in_request(number):
        wait_for(lambda: page.evaluate("true") and len(asked) >= number, "a request")  # lets routes come in
        assert len(asked) == number
        return asked[-1].request.post_data_json["strokes"][-1][0][-1] / 1000

    def answer(label):
        asked[-1].fulfill(json={"guesses": [{"label": label, "probability": 1}], "nothing_fits": False})

    move_to(0.1)
    page.mouse.down()
    move_to(0.2)
    pen_in_request(1)
    for share in (0.3, 0.4, 0.5):
        move_to(share)
    assert len(asked) == 1
    answer("first")
    expect(page.get_by_text("Best guess: first")).to_be_visible()
    assert pen_in_request(2) == pytest.approx(0.5, abs=0.02)

    move_to(0.8)
    asked[-1].fulfill(status=503, json={"code": "busy"})
    assert pen_in_request(3) == pytest.approx(0.8, abs=0.02)

    page.mouse.up()
    visitor.press("Clear")
    expect(visitor.find(".top-five b")).to_have_count(0)
    answer("too late")
    visitor.draw([(0.2, 0.2), (0.6, 0.6)])
    pen_in_request(4)
    expect(visitor.find(".top-five b, .notice")).to_have_count(0)
    answer("last")
    page.unroute_all()


def test_a_reload_keeps_the_drawing_and_the_cards(visit):
    visitor = visit()
    visitor.open("try")
    visitor.draw(CIRCLE)
    visitor.page.get_by_label("Second card").fill("7.4")
    visitor.page.reload()
    expect(visitor.find(".top-five b")).to_have_count(5)
    expect(visitor.find(".judge .verdict")).to_have_text(["Different"] * 2)
