from dataclasses import replace
from types import SimpleNamespace

import pytest

from emptyseat.engine.diego import referee
from emptyseat.engine.diego.moves import Diego, LetGo, PasDiego, Passe
from emptyseat.engine.diego.setup import DiegoOptions
from emptyseat.engine.diego.view import Claim, DiegoView, WonPair
from emptyseat.models.bot import LEVELS
from emptyseat.models.diego.bot import DiegoBot


class FakeChecker:
    """Reads as the referee does, but for the cards in `misread`."""

    def __init__(self, probability=1.0, **misread):
        self.probability, self.misread = probability, misread

    def read(self, text, locale):
        reading = referee.read(self.misread.get(text, text), locale)
        return (SimpleNamespace(tree=reading.tree, value=reading.value, probability=self.probability),)


CHECKER = FakeChecker()


def moves_of(level, view, checker=CHECKER, seeds=200):
    return [DiegoBot(checker, level, seed).decide(view).move for seed in range(seeds)]


def challenge(a, b, **fields):
    return DiegoView(((a,), ("9",)), (b,), "challenge", seat=1, claim=Claim(a, b), **fields)


def test_a_bot_believes_its_checker_and_nothing_else():
    view = DiegoView((("banana", "3"), ()), ("1,75", "4"))
    assert set(moves_of("hard", view, FakeChecker(banana="7/4"))) == {Diego("banana", "1,75")}
    assert set(moves_of("hard", view)) == {Passe()}
    assert set(moves_of("hard", view, FakeChecker(0.4, banana="7/4"))) == {Passe()}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("pair", [("7/4", "1,75"), ("1</<2", "7/4"), ("1</<2", "1,5</<3"), ("banana", "2")])
def test_no_bot_counters_a_pair_that_may_be_right(level, pair):
    earlier = (WonPair(("7/4", "14/8"), seat=0),) * 3
    assert set(moves_of(level, challenge(*pair, pairs=earlier))) == {LetGo()}


@pytest.mark.parametrize("pair", [("2/5", "2,5"), ("1</<2", "2"), ("1</<2", "2</<3")])
def test_the_top_level_counters_every_wrong_pair(pair):
    assert set(moves_of("hard", challenge(*pair))) == {PasDiego()}


@pytest.mark.parametrize(
    "view", [challenge("7", "3"), DiegoView((("7/4",), ("9",)), ("1,75",), "challenge", seat=1)]
)
def test_an_easy_bot_misses_about_half_its_counters(view):
    assert 0.4 < moves_of("easy", view, seeds=500).count(LetGo()) / 500 < 0.6


@pytest.mark.parametrize("trap", [("2/5", "2,5"), ("1/2 + 1/3", "2/5"), ("0,5", "0,1</<0,25")])
def test_weak_bots_err_only_as_pupils_do(trap):
    view = DiegoView(((trap[0], "77"), ()), (trap[1], "13"))
    easy, medium, hard = (moves_of(level, view) for level in LEVELS)
    assert set(easy) == {Diego(*trap), Passe()}
    assert easy.count(Diego(*trap)) > medium.count(Diego(*trap)) > hard.count(Diego(*trap)) == 0


def test_the_top_level_completes_its_family():
    won = (WonPair(("1/2", "2/4"), seat=0),) * 3
    view = DiegoView((("0,5", "3", "9/3"), ("7",)), ("5/10", "6/2"), pairs=won, draw_pile=20)
    assert set(moves_of("hard", view, seeds=20)) == {Diego("0,5", "5/10")}


def test_the_top_level_looks_ahead_once_the_pile_is_empty():
    # Taking the last target ends the game before the rival can make a pair.
    view = DiegoView((("0,5", "3", "9/3"), ("4", "8/2", "2/4")), ("5/10",))
    assert set(moves_of("hard", view, seeds=20)) == {Diego("0,5", "5/10")}


def test_the_top_level_takes_the_target_that_its_rival_needs():
    view = DiegoView(
        (("0,5", "3"), ("9/3",)), ("5/10", "6/2"), draw_pile=20, pairs=(WonPair(("1/2", "2/4"), 1),)
    )
    assert set(moves_of("hard", view, seeds=20)) == {Diego("3", "6/2")}


def test_a_bot_keeps_to_the_tables_options():
    view = DiegoView((("7/4", "1,75"), ()), ("9",))
    assert set(moves_of("hard", view)) == {Diego("7/4", "1,75", from_hand=True)}
    assert set(moves_of("hard", replace(view, options=DiegoOptions(hand_pairs=False)))) == {Passe()}
    assert set(moves_of("hard", replace(view, phase="challenge", seat=1))) == {LetGo()}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("partner", ["7", "3"])
def test_a_bot_leaves_people_time_to_counter_first(level, partner):
    view = replace(challenge("7", partner), hands=(("7",), ("9",), ("8",)), bots=(0, 1))
    bot = DiegoBot(CHECKER, level, 3)
    assert 12 <= bot.decide(view).seconds < 15
    assert bot.decide(replace(view, let_go=(2,))).seconds < 5


def test_a_bot_asked_again_keeps_its_move_and_its_time():
    view = DiegoView((("7/4", "3"), ()), ("1,75", "6/2"), since=10, now=10)
    for seed in range(20):
        bot = DiegoBot(CHECKER, "easy", seed)
        first, again = bot.decide(view), bot.decide(replace(view, now=11, bots=(0, 1)))
        assert (again.move, again.seconds) == (first.move, pytest.approx(first.seconds - 1))


def test_a_bot_moves_within_a_short_limit_and_only_when_it_may():
    view = DiegoView((("7/4",), ()), ("1,75",), options=DiegoOptions(turn_seconds=1))
    bot = DiegoBot(CHECKER, "easy")
    assert bot.decide(view).seconds < 1
    assert bot.decide(replace(view, seat=1)) is None
