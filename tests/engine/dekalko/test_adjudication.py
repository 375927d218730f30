import pytest
from engine_tables import PHOTOS, dekalko_table, guessing_table, line

from emptyseat.data.dekalko.lexicon import matcher_for
from emptyseat.engine.dekalko.adjudication import Adjudicator
from emptyseat.engine.dekalko.moves import Draw, Guess, TakeCover
from emptyseat.engine.errors import IllegalMoveError
from emptyseat.engine.protocol import Timeout


def strokes_from_the_margin(card, strokes):
    return [index for index, (xs, _) in enumerate(strokes) if xs[0] < 0 and card == PHOTOS[1]]


JUDGE = Adjudicator(matcher_for(), strokes_from_the_margin).judge


@pytest.mark.parametrize(
    ("text", "right"), [("A THING 00", True), ("chose-00", True), ("alias 00", True), ("thing-01", False)]
)
def test_an_answer_is_judged_against_the_drawers_card_in_any_language(text, right):
    assert JUDGE(guessing_table().state, 1, Guess(text)).right is right


def test_a_verdict_is_not_carried_to_the_next_drawing():
    table = guessing_table()
    judged = JUDGE(table.state, 2, Guess("thing-00"))
    assert table.until("reveal").until("guessing").refusal(2, judged) == "too_late"


def test_a_guess_out_of_turn_gets_no_verdict():
    with pytest.raises(IllegalMoveError, match="Guessing is open"):
        JUDGE(dekalko_table().state, 1, Guess("thing-00"))


@pytest.mark.parametrize("takes_cover", [True, False])
def test_added_strokes_are_found_however_tracing_ends(takes_cover):
    table = dekalko_table().until("tracing")
    table.play(1, Draw((line(5), line(-5))))
    if takes_cover:
        table.play(1, JUDGE(table.state, 1, TakeCover()))
    else:
        table.play(None, JUDGE(table.state, None, Timeout()), after=90)
    assert table.view(1).added == (1,)
