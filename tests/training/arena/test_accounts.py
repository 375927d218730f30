from dataclasses import replace

from engine_tables import PHOTOS, line

from emptyseat.data.dekalko.lexicon import matcher_for
from emptyseat.engine.dekalko.adjudication import Adjudicator
from emptyseat.engine.dekalko.game import DEKALKO
from emptyseat.engine.dekalko.moves import Guess, TakeCover
from emptyseat.engine.dekalko.setup import DekalkoSetup
from emptyseat.engine.diego.game import DIEGO
from emptyseat.engine.diego.moves import Diego, LetGo, PasDiego, Passe
from emptyseat.engine.diego.setup import DiegoCard, DiegoOptions, DiegoSetup
from emptyseat.engine.match import Match
from emptyseat.training.arena.accounts import account_of


def test_a_game_of_diego_is_told_with_its_control_sheet():
    cards = tuple(DiegoCard(f"{value * n}/{n}", str(value)) for n in range(1, 9) for value in (1, 2, 3))
    match = Match(DIEGO, DiegoSetup(2, cards, options=DiegoOptions(end_at_first_passes=True)), None)
    match.play(0, Diego("1/1", "10/5"), at=3)
    match.play(1, PasDiego(), at=5)
    match.play(1, Passe(), at=61)
    match.play(0, Diego("3/3", "5/5"), at=62.9)
    match.time_out()
    match.play(1, LetGo())
    match.play(1, Passe())
    match.time_out()
    assert list(account_of(replace(match.log, names=("Ana", "Bo")))) == [
        "Diego: Ana, Bo",
        "   0:03  Ana pairs “1/1” with “10/5”.",
        "   0:05  Bo counters: PAS DIEGO.",
        "   1:01  Bo passes.",
        "   1:02  Ana counters the pass, pairing “3/3” with “5/5”.",
        "   2:32  Ana runs out of time, and passes.",
        "   2:32  Bo passes.",
        "Control sheet",
        "     +4  Bo, PAS DIEGO: “1/1” ≠ “10/5”",
        "     +2  Ana, DIEGO: “3/3” = “5/5”",
        "Bo wins. Scores: 2 for Ana, 4 for Bo.",
    ]


def test_an_unfinished_game_of_dekalko_tells_apart_seats_with_one_name_or_none():
    match = Match(DEKALKO, DekalkoSetup(3, PHOTOS), None, Adjudicator(matcher_for()).judge)
    while match.view(0).phase != "tracing":
        match.time_out()
    match.play(1, TakeCover((line(1),)), at=40)
    while match.view(0).phase != "guessing":
        match.time_out()
    label = PHOTOS[1].labels["en"]
    match.play(0, Guess("a blot"))
    match.play(2, Guess(label))
    told = [each.split("  ")[-1] for each in account_of(replace(match.log, names=("hard", "hard", "")))]
    assert told[:3] == [
        "Dekalko: hard (seat 0), hard (seat 1), Seat 2",
        "Round 1",
        "hard (seat 1) takes cover 3.",
    ]
    assert "runs out of time, and gets cover" in told[3]
    assert told[5:] == [
        f"hard (seat 1) traced “{label}”. hard (seat 0) says “a blot”. Seat 2 says “{label}”. "
        "Seat 2 wins the photo.",
        "The log stops before the end of the game.",
    ]
