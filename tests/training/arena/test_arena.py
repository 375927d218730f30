from collections import Counter
from dataclasses import dataclass

import pytest
from engine_tables import PHOTOS, diego_cards, line

from emptyseat.data.dekalko.lexicon import matcher_for
from emptyseat.engine import log
from emptyseat.engine.dekalko.adjudication import Adjudicator
from emptyseat.engine.dekalko.game import DEKALKO
from emptyseat.engine.dekalko.moves import Draw, JudgedGuess
from emptyseat.engine.dekalko.setup import DekalkoSetup
from emptyseat.engine.diego.game import DIEGO
from emptyseat.engine.diego.moves import Diego, Passe
from emptyseat.engine.diego.setup import DiegoSetup
from emptyseat.engine.errors import IllegalMoveError
from emptyseat.engine.match import Match
from emptyseat.engine.protocol import Timeout
from emptyseat.models.autoplay import Fault, play_out
from emptyseat.models.bot import Decision
from emptyseat.models.dekalko.guesser import embedding_cache
from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.training.arena.dekalko import DekalkoArena
from emptyseat.training.arena.diego import DiegoArena
from emptyseat.training.arena.diego_baselines import ScriptedPlayer
from emptyseat.training.arena.standings import standings
from emptyseat.training.arena.tournament import Outcome, play_all, schedule


@dataclass
class Scripted:
    decide: object


@pytest.mark.parametrize(("bots", "players", "games"), [("ab", 2, 10), ("abc", 2, 12), ("abcd", 3, 12)])
def test_every_bot_has_every_seat_on_every_deal(bots, players, games):
    scheduled = schedule(bots, players, 9, seed=0)
    assert len(scheduled) == games
    seatings = Counter((game.seed, *taken) for game in scheduled for taken in enumerate(game.seats))
    assert len(seatings) == len({game.seed for game in scheduled}) * players * len(bots)
    assert len(set(seatings.values())) == 1


def test_the_last_bot_fills_spare_seats():
    assert {tuple(sorted(game.seats)) for game in schedule("ab", 4, 8, 0)} == {tuple("abbb")}


def test_a_draw_is_half_a_win():
    outcomes = [Outcome(("a", "b"), (4, 2)), Outcome(("b", "a"), (2, 2), (Fault(0, "boom"),))] * 50
    first, second = standings(outcomes)
    assert (first.bot, first.win_rate.value, first.ahead_of["b"].value, first.mean_score) == (
        "a",
        0.75,
        0.75,
        3,
    )
    assert (first.win_rate.low, first.win_rate.high) == pytest.approx((0.657, 0.825), abs=0.001)
    assert first.rating > second.rating
    assert (first.faults, second.faults, second.first_fault) == (0, 50, "boom")


def test_bots_level_on_wins_are_ranked_by_score():
    assert [row.bot for row in standings([Outcome(("a", "b", "c"), (1, 2, 3))])] == ["c", "b", "a"]


def test_a_bot_in_several_seats_is_counted_by_seat():
    first, second = standings([Outcome(("a", "b", "b"), (3, 5, 1))])
    assert (first.bot, first.seats_played, first.win_rate.value) == ("b", 2, 0.5)
    assert second.ahead_of["b"].value == 0.5


@pytest.mark.parametrize(
    ("decide", "cause"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: Decision(Diego("no", "card")), "IllegalMoveError"),
        (lambda view: Decision(Timeout()), "not a move that a seat can make"),
        (lambda view: Decision(Passe(), float("nan")), "thinking time"),
        (lambda view: Passe(), "AttributeError"),
    ],
)
def test_a_failing_bot_is_noted_and_a_legal_move_is_played(decide, cause):
    match = Match(DIEGO, DiegoSetup(2, diego_cards()), 1)
    faults = play_out(match, [Scripted(decide), ScriptedPlayer(0)])
    assert match.scores[0] == 0 < match.scores[1]
    assert {fault.seat for fault in faults} == {0}
    assert cause in faults[0].message
    assert not any(isinstance(entry.move, Timeout) for entry in match.log.entries)


@pytest.mark.parametrize("decide", [lambda view: None, lambda view: Decision(Passe(), 1e9)])
def test_a_silent_or_slow_bot_runs_out_of_time(decide):
    match = Match(DIEGO, DiegoSetup(2, diego_cards()), 1)
    assert not play_out(match, [Scripted(decide), ScriptedPlayer(0)])
    assert match.scores[0] == 0


def test_a_bot_cannot_judge_its_own_answer_or_stall_a_game():
    def decide(view):
        if view.may_trace and (view.round, view.seat) == (1, 0):
            return Decision(Draw((line(1),)))
        return Decision(JudgedGuess("anything", right=True)) if view.phase == "guessing" else None

    match = Match(DEKALKO, DekalkoSetup(3, PHOTOS, bots=(0, 1, 2)), 1, Adjudicator(matcher_for()).judge)
    play_out(match, [Scripted(decide)] * 3)
    assert match.scores == (0, 0, 0)


def test_with_equal_times_a_lot_decides_who_counters():
    def counters(equal_times):
        match = Match(DIEGO, DiegoSetup(3, diego_cards()), 1)
        bots = [ScriptedPlayer(0, errs=1), ScriptedPlayer(0, seconds=1), ScriptedPlayer(0, seconds=2)]
        play_out(match, bots, equal_times=equal_times, seed=1)
        return {pair.seat for pair in match.state.pairs if pair.active == 0}

    assert (counters(False), counters(True)) == ({1}, {1, 2})


@pytest.mark.parametrize("players", DIEGO.players)
def test_diego_bots_play_whole_games_that_replay(players):
    scheduled = schedule(["easy", "medium", "hard", "beginner"], players, 1, 0)
    for outcome in play_all(DiegoArena(), scheduled, keep_logs=True):
        assert not outcome.faults
        assert DIEGO.scores(log.replay(log.loads(outcome.log))) == outcome.scores


@pytest.mark.live
def test_results_do_not_depend_on_the_number_of_processes():
    scheduled = schedule(["beginner", "random"], 2, 6, 0)
    alone, shared = (list(play_all(DiegoArena(), scheduled, jobs=jobs, keep_logs=True)) for jobs in (1, 2))
    assert alone == shared


def test_dekalko_bots_play_a_whole_game_that_replays():
    scheduled = schedule(["easy", "beginner", "random"], 3, 1, 0)[:1]
    (outcome,) = play_all(DekalkoArena(memory=False), scheduled, keep_logs=True)
    assert not outcome.faults
    state = log.replay(log.loads(outcome.log))
    assert DEKALKO.scores(state) == outcome.scores
    assert all(drawing.sheet.strokes for drawing in state.drawings)


def test_a_dekalko_game_embeds_each_card_and_tracing_once_and_a_second_run_none(tmp_path, monkeypatch):
    monkeypatch.setattr(embedding_cache, "cache_folder", lambda name: tmp_path)
    counts, embed = [], Guesser.embed
    monkeypatch.setattr(Guesser, "embed", lambda self, some: counts.append(len(some)) or embed(self, some))
    scheduled = schedule(["easy", "medium", "hard"], 3, 1, 0)[:1]
    first = list(play_all(DekalkoArena(), scheduled, keep_logs=True))
    assert sum(counts) == 15 * (4 + 1)
    counts.clear()
    assert list(play_all(DekalkoArena(), scheduled, keep_logs=True)) == first
    assert not counts


def test_a_dekalko_bot_gets_only_its_own_photo_once_dealt():
    arena = DekalkoArena(memory=False)
    match = arena.open_match(3, (0, 1, 2), seed=0)
    seatings = [arena.seating(match, seat, 0) for seat in range(3)]
    assert len({seating.photo(1) for seating in seatings}) == 3
    with pytest.raises(IllegalMoveError, match="Round 2"):
        seatings[0].photo(2)
