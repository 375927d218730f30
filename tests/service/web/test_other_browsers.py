import pytest
from old_safari import imitate_safari_15
from playwright.sync_api import expect
from screen_tours import skip_dekalko_until
from whole_games import play_dekalko, play_diego

pytestmark = pytest.mark.live

SIZES = """(parts) => parts.flatMap((part) => {
  const { width, height } = part.getBoundingClientRect();
  return [width, height];
})"""
PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture(params=["Firefox", "Safari 15"])
def visitor(request, visit):
    if request.param == "Firefox":
        return request.getfixturevalue("in_firefox")
    return imitate_safari_15(visit("phone"))


def test_a_whole_game_of_diego(visitor):
    play_diego(visitor)
    sheet = visitor.seat.view["control_sheet"]
    assert visitor.podium() == sheet["scores"]
    assert {pair["points"] for pair in sheet["pairs"] if pair["seat"] == 0} == {2}


def test_the_rules_open_over_the_table_without_the_dialog_element(visit):
    visitor = imitate_safari_15(visit("phone"))
    visitor.host("diego", "Sam")
    visitor.press("How to play")
    expect(visitor.find("dialog")).to_be_in_viewport()
    visitor.press("Close")
    expect(visitor.find("dialog")).to_have_count(0)


@pytest.mark.timeout(900)
def test_a_whole_game_of_dekalko(visitor):
    play_dekalko(visitor, seats=3)
    seat = visitor.seat
    assert visitor.podium() == seat.view["scores"]
    moves = [entry["move"] for entry in seat.get("/log")["entries"] if entry["seat"] == 0]
    assert [len(move["strokes"]) for move in moves if move["type"] == "judged_cover"] == [1] * 5


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_the_sheet_and_the_cards_keep_their_size_without_container_queries(visit, device):
    def sizes(visitor):
        visitor.host("diego", "Sam", school_level=3)
        visitor.page.evaluate(PAINTED)
        cards = visitor.find(".felt .card, .felt .face").evaluate_all(SIZES)
        friends = visitor.host("dekalko", "Sam", "Zoé")
        skip_dekalko_until("tracing", [visitor.seat, *friends])
        visitor.phase("tracing")
        visitor.find("tracing-sheet").wait_for()
        visitor.page.evaluate(PAINTED)
        return cards + visitor.find(".paper").evaluate_all(SIZES)

    old = imitate_safari_15(visit(device))
    assert sizes(old) == pytest.approx(sizes(visit(device)), abs=1)
    assert old.find(".stage").evaluate("stage => getComputedStyle(stage).containerType") == "normal"
