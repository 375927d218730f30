import math

import pytest
from engine_tables import PHOTOS, Table, dekalko_table, guessing_table, line

from emptyseat.engine.dekalko import moves
from emptyseat.engine.dekalko.game import DEKALKO, photo_for
from emptyseat.engine.dekalko.moves import (
    Accept,
    Draw,
    GiveUp,
    JudgedCover,
    JudgedGuess,
    Ready,
    TakeCover,
    Typing,
)
from emptyseat.engine.dekalko.setup import DekalkoCard, DekalkoOptions, DekalkoSetup
from emptyseat.engine.errors import InputError
from emptyseat.engine.protocol import Takeover, Timeout

RIGHT = JudgedGuess("gorilla", right=True)
CLOSE = JudgedGuess("ape", right=False, close=True)
WRONG = JudgedGuess("teapot", right=False)


def winner(table):
    return table.until("reveal").view().reveals[-1].winner


def test_worked_example():
    julian, chantal, david, antoine = range(4)
    table = guessing_table(order=[julian, chantal, david, antoine])
    for guesser in (chantal, None, antoine, julian):
        table.until("guessing")
        if guesser is not None:
            table.play(guesser, RIGHT, after=2)
        table.until("reveal")
    view = table.until("scores").view()
    assert view.scores == (6, 2, 2, 3)
    assert [(row.cover, row.guessed, row.photos) for row in view.score_sheets[0]] == [
        (4, True, 1),
        (3, False, 1),
        (2, True, 0),
        (1, True, 1),
    ]


@pytest.mark.parametrize(
    ("players", "covers", "rounds"),
    [(3, (3, 2, 1), 5), (4, (4, 3, 2, 1), 5), (5, (4, 3, 2, 2, 1), 4), (6, (4, 3, 3, 2, 2, 1), 4)],
)
def test_absent_players_cannot_stall_a_table_and_share_the_win(players, covers, rounds):
    table = dekalko_table(players)
    assert table.view().covers_left == covers
    view = table.until("over").view()
    assert len(view.score_sheets) == rounds
    assert view.winners == tuple(range(players))
    assert len({reveal.card for reveal in view.reveals}) == players * rounds
    assert len({reveal.drawer for reveal in view.reveals if reveal.cover == covers[0]}) > 1
    assert table.refusal(0, Ready()) == "game_over"


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        (DekalkoSetup(2, PHOTOS), "player_count"),
        (DekalkoSetup(7, PHOTOS), "player_count"),
        (DekalkoSetup(3, PHOTOS[:14]), "deck_too_small"),
        (DekalkoSetup(3, PHOTOS, bots=(3,)), "no_such_seat"),
        (DekalkoSetup(3, PHOTOS, DekalkoOptions(trace_seconds=0)), "bad_option"),
        (DekalkoSetup(3, PHOTOS, DekalkoOptions(guess_seconds=math.nan)), "bad_option"),
    ],
)
def test_a_bad_setup_is_refused(setup, code):
    with pytest.raises(InputError) as caught:
        DEKALKO.start(setup, 0)
    assert caught.value.code == code


def test_unseen_photos_are_dealt_first():
    seen = tuple(card.id for card in PHOTOS[:20])
    dealt = DEKALKO.start(DekalkoSetup(3, PHOTOS, seen=seen), 1).setup.cards
    assert [card.id in seen for card in dealt] == [False] * 10 + [True] * 5


def test_a_name_comes_twice_only_in_a_deck_short_of_names():
    twins = tuple(DekalkoCard(f"twin-{card.id}", card.labels) for card in PHOTOS[:15])
    dealt = DEKALKO.start(DekalkoSetup(3, PHOTOS[:15] + twins), 1).setup.cards
    assert len({card.labels["en"] for card in dealt}) == 15


def test_the_count_of_three_starts_once_every_person_is_ready():
    table = dekalko_table(3, bots=(2,))
    table.play(0, Ready(), after=1)
    assert (table.view().phase, table.view().ready) == ("ready", (0, 2))
    table.play(1, Ready(), after=1)
    assert (table.view().phase, table.view().deadline) == ("countdown", 5)
    assert table.refusal(0, Draw((line(1),))) == "not_tracing"


def test_a_saved_tracing_comes_back_and_can_be_erased():
    table = dekalko_table().until("tracing")
    others = table.view(1)
    table.play(0, Draw((line(1), line(2))), after=1)
    table.play(0, Draw((line(3),), keep=1))
    assert table.view(0).strokes == (line(1), line(3))
    assert table.view(1) == others
    assert table.refusal(0, Draw((), keep=3)) == "strokes_not_saved"
    table.play(0, Draw(()))
    assert table.view(0).strokes == ()


def test_a_cover_ends_tracing():
    table = dekalko_table().until("tracing")
    table.play(2, Draw((line(1),)))
    table.play(2, TakeCover())
    assert (table.view().covers, table.view().covers_left) == ((None, None, 4, None), (3, 2, 1))
    assert table.refusal(2, Draw(())) == table.refusal(2, TakeCover()) == "cover_taken"
    assert table.until("redraw").view().showing.strokes == (line(1),)


@pytest.mark.parametrize(
    ("strokes", "code"),
    [
        ((line(1),) * (moves.MAX_STROKES + 1), "too_many_strokes"),
        ((((0,) * (moves.MAX_POINTS + 1),) * 2,), "too_many_points"),
        ((((1, 2), (1,)),), "bad_stroke"),
        ((((), ()),), "bad_stroke"),
        ((line(math.nan),), "off_the_sheet"),
        ((line(1e9),), "off_the_sheet"),
    ],
)
def test_bad_strokes_are_refused(strokes, code):
    table = dekalko_table().until("tracing")
    assert table.refusal(0, Draw(strokes)) == table.refusal(0, TakeCover(strokes)) == code


def test_past_the_limit_of_saves_a_cover_still_takes_the_whole_tracing():
    table = dekalko_table().until("tracing")
    for _ in range(moves.MAX_SAVES):
        table.play(0, Draw(()))
    assert table.refusal(0, Draw(())) == "too_many_saves"
    table.play(0, TakeCover((line(1),)))
    assert table.view(0).strokes == (line(1),)


def test_drawings_are_shown_by_cover_and_equal_covers_as_taken():
    order = [5, 3, 1, 4, 0, 2]
    reveals = guessing_table(6, order).until("scores").view().reveals
    assert [(reveal.drawer, reveal.cover) for reveal in reveals] == list(
        zip(order, (4, 3, 3, 2, 2, 1), strict=True)
    )


def test_guessing_opens_when_the_redraw_ends():
    table = dekalko_table().until("redraw")
    assert table.refusal(1, RIGHT) == table.refusal(1, Typing()) == "not_guessing"


def test_each_other_player_has_one_answer_and_all_hear_the_wrong_ones():
    table = guessing_table()
    table.play(1, WRONG)
    table.play(2, GiveUp())
    showing = table.view(3).showing
    assert ([answer.text for answer in showing.wrong_answers], showing.gave_up) == (["teapot"], (2,))
    assert table.refusal(1, RIGHT) == table.refusal(2, RIGHT) == "one_answer"
    assert table.refusal(0, RIGHT) == "own_drawing"
    assert table.refusal(3, moves.Guess("cat")) == "verdict_needed"
    assert table.refusal(4, RIGHT) == table.refusal(None, RIGHT) == "no_such_seat"


def test_answers_are_cleaned_and_limited():
    table = guessing_table()
    assert table.refusal(1, JudgedGuess(" \x00 ", False)) == "empty_answer"
    assert table.refusal(1, JudgedGuess("a" * 81, False)) == "answer_too_long"
    table.play(1, JudgedGuess(" <b>tea\n\x00pot\u202e\ud800", False))
    assert table.view(1).answer == "<b>tea pot"


def test_the_first_right_answer_wins():
    table = guessing_table()
    table.play(1, RIGHT, after=1)
    assert table.refusal(3, RIGHT, after=0.31) == "too_late"
    assert winner(table) == 1


def test_three_answers_within_a_millisecond_all_count_and_the_lower_cover_wins():
    table = guessing_table()
    for seat in (1, 3, 2):
        table.play(seat, RIGHT, after=0.0003)
    assert winner(table) == 3
    assert len(table.view().reveals[-1].answers) == 3
    assert table.view().reveals[-1].tied == (2, 1)


@pytest.mark.parametrize("answering", [(1, 4), (4, 1)])
def test_with_equal_covers_the_nearest_clockwise_wins(answering):
    table = guessing_table(5, order=[3, 0, 1, 4, 2])
    for seat in answering:
        table.play(seat, RIGHT, after=0.1)
    assert winner(table) == 4


@pytest.mark.parametrize("types_first", [False, True])
def test_a_right_answer_changes_no_other_view_until_the_window_closes(types_first):
    table = guessing_table()
    if types_first:
        table.play(1, Typing())
    before = [table.view(seat) for seat in (0, 2, 3, None)]
    table.play(1, RIGHT, after=1)
    assert [table.view(seat) for seat in (0, 2, 3, None)] == before


def test_a_bot_does_not_beat_a_person_who_began_to_type_first():
    table = guessing_table(bots=(3,))
    table.play(1, Typing(), after=1)
    table.play(3, RIGHT, after=1)
    assert table.refusal(None, Timeout(), after=3) == "time_not_up"
    table.play(1, RIGHT, after=4)
    assert winner(table) == 1


@pytest.mark.parametrize("finishes", [True, False])
def test_a_typist_who_is_wrong_or_never_finishes_leaves_the_win(finishes):
    table = guessing_table(bots=(3,))
    table.play(1, Typing(), after=1)
    table.play(3, RIGHT, after=1)
    if finishes:
        table.play(1, WRONG, after=2)
    assert winner(table) == 3
    assert table.state.now == pytest.approx(table.entries[-3 - finishes].now + (3 if finishes else 6))


def test_a_keystroke_holds_only_a_few_seconds():
    table = guessing_table()
    table.play(1, Typing())
    assert table.refusal(1, Typing(), after=0.2) == "already_typing"
    table.play(1, RIGHT, after=10)
    table.play(3, RIGHT, after=0.1)
    assert winner(table) == 3


def test_a_slow_typist_keeps_their_place_while_they_keep_typing():
    table = guessing_table(bots=(3,))
    table.play(1, Typing(), after=1)
    table.play(3, RIGHT, after=1)
    for _ in range(4):
        table.play(1, Typing(), after=4)
    table.play(1, RIGHT, after=5)
    assert winner(table) == 1


def test_typing_for_ever_cannot_stall_a_table():
    table = guessing_table()
    for _ in range(6):
        table.play(1, Typing(), after=4)
    assert table.refusal(1, Typing(), after=4) == "too_late"
    assert DEKALKO.deadline(table.state) <= table.state.since + 25 + 6


def test_a_close_answer_gets_one_more_try_and_keeps_its_place():
    table = guessing_table(bots=(3,))
    table.play(1, Typing(), after=1)
    table.play(3, RIGHT, after=1)
    before = [table.view(seat) for seat in (0, 2, 3, None)]
    table.play(1, CLOSE, after=4)
    assert [table.view(seat) for seat in (0, 2, 3, None)] == before
    assert (table.view(1).close_answer.text, table.view(1).answered) == ("ape", False)
    table.play(1, RIGHT, after=5)
    assert winner(table) == 1
    assert [answer.text for answer in table.view().reveals[-1].answers] == ["gorilla", "gorilla"]


@pytest.mark.parametrize(("second_try", "tries"), [(True, 2), (False, 1)])
def test_a_close_answer_with_no_try_left_is_wrong(second_try, tries):
    table = dekalko_table(second_try=second_try).until("guessing")
    seat = (table.state.drawer + 1) % table.state.setup.players
    for _ in range(tries):
        table.play(seat, CLOSE)
    assert [answer.text for answer in table.view(None).showing.wrong_answers] == ["ape"]
    assert table.refusal(seat, RIGHT) == "one_answer"


@pytest.mark.parametrize("gives_up", [False, True])
def test_the_drawer_can_accept_a_close_answer_that_was_not_bettered(gives_up):
    table = guessing_table()
    table.play(1, CLOSE)
    if gives_up:
        table.play(1, GiveUp())
    table.until("accepting").play(0, Accept(1))
    assert table.view().reveals[-1].winner == 1


def test_an_answer_begun_in_time_can_end_after_the_limit():
    table = guessing_table()
    table.play(1, Typing(), after=24)
    assert table.refusal(2, Typing(), after=2) == "too_late"
    table.play(1, RIGHT, after=4)
    assert winner(table) == 1


def test_a_move_for_an_earlier_drawing_is_refused():
    table = guessing_table()
    step = table.view().step
    table.until("reveal").until("guessing")
    assert table.refusal(2, JudgedGuess("cat", True, step=step)) == "too_late"


def test_the_drawer_can_accept_a_persons_answer_but_never_a_bots():
    table = guessing_table(bots=(3,))
    assert table.refusal(0, Accept(1)) == "not_accepting"
    for seat, move in ((1, WRONG), (2, GiveUp()), (3, WRONG)):
        table.play(seat, move)
    table.play(3, Takeover(bot=False))
    assert table.refusal(0, Accept(3)) == table.refusal(0, Accept(2)) == "not_a_persons_answer"
    assert table.refusal(1, Accept(1)) == "not_the_drawer"
    table.play(0, Accept(1))
    reveal = table.view().reveals[-1]
    assert (reveal.winner, reveal.accepted) == (1, True)
    assert table.until("scores").view().scores == (4, 2, 0, 0)


@pytest.mark.parametrize("bots", [(0,), (1, 2)])
def test_nothing_is_offered_to_a_bot_drawer_or_for_bots_answers(bots):
    table = guessing_table(3, bots=bots)
    table.play(1, WRONG)
    table.play(2, WRONG)
    assert (table.view().phase, table.view().reveals[-1].winner) == ("reveal", None)


@pytest.mark.parametrize("move", [Accept(None), Takeover(bot=True)])
def test_a_drawer_who_declines_or_leaves_accepts_nothing(move):
    table = guessing_table(3)
    table.play(1, WRONG)
    table.until("accepting").play(0, move)
    assert (table.view().phase, table.view().reveals[-1].winner) == ("reveal", None)


@pytest.mark.parametrize(
    ("option", "shown"), [("warn", ((line(1), line(2)), (1,), 0)), ("rub_out", ((line(1),), (), 1))]
)
def test_added_strokes_are_flagged_or_rubbed_out(option, shown):
    table = dekalko_table(added_strokes=option).until("tracing")
    table.play(0, JudgedCover((line(1), line(2)), added=(1, 7)))
    assert table.view(0).added == (1,)
    showing = table.until("redraw").view(1).showing
    assert (showing.strokes, showing.added, showing.rubbed_out) == shown
    assert table.view(1).tracings == ()
    assert table.until("scores").view(1).tracings[0] == showing.strokes
    assert table.until("ready").view(1).tracings == ()


def test_the_photo_and_the_bots_thoughts_show_at_the_reveal():
    table = guessing_table(bots=(3,))
    think = moves.Think((moves.Thought("ape", 0.7),))
    assert table.refusal(1, think) == "no_thought"
    before = table.view(1)
    table.play(3, think)
    assert table.view(3).has_thought
    assert table.refusal(3, think) == "one_thought"
    assert table.view(1) == before
    assert photo_for(table.state, 0, 1, 0) == PHOTOS[0]
    assert photo_for(table.state, 1, 1, 0) is photo_for(table.state, 0, 2, 0) is None
    reveal = table.until("reveal").view(1).reveals[-1]
    assert (reveal.labels, reveal.thoughts[0].thoughts) == (PHOTOS[0].labels, think.thoughts)
    assert photo_for(table.state, 1, 1, 0) == PHOTOS[0]


def test_a_score_sheet_ends_when_no_person_is_still_reading_it():
    table = dekalko_table(3, bots=(2,)).until("scores")
    table.play(0, Ready())
    assert table.view().phase == "scores"
    table.play(1, Takeover(bot=True))
    assert (table.view().phase, table.view().round) == ("ready", 2)


def test_a_tracing_that_a_bot_touched_is_not_a_persons():
    table = Table(DEKALKO, DekalkoSetup(3, PHOTOS)).until("tracing")
    for seat, strokes in ((0, None), (1, (line(9),))):
        table.play(seat, Draw((line(seat),)))
        table.play(seat, Takeover(bot=True))
        table.play(seat, TakeCover(strokes))
    assert [drawing.by_bot for drawing in table.until("scores").state.drawings] == [False, True, False]
