from engine_tables import Table, diego_cards

from emptyseat.engine import log
from emptyseat.engine.diego.game import DIEGO
from emptyseat.engine.diego.moves import Diego, LetGo, PasDiego, Passe
from emptyseat.engine.diego.setup import DiegoCard, DiegoOptions, DiegoSetup
from emptyseat.engine.diego.weak_points import WeakPoint
from emptyseat.engine.protocol import Takeover

PUPIL, RIVAL = 0, 1
HAND = {"2/5": "2/5", "0,4": "2/5", "3/4": "3/4", "0,75": "3/4", "6/8": "3/4", "1 + 1": "2"}
RIVALS_HAND = {"5": "5", "7,5 - 2,5": "5", "9": "9", "3 × 3": "9", "11": "11", "10 + 1": "11"}
TARGETS = {"2,5": "5/2", "3,4": "17/5", "1,2 < … < 1,3": "5/4", "1,5 + 1": "5/2", "13": "13", "14": "14"}
FILLERS = diego_cards(20)[-24:]


def table_of(*practice):
    cards = [DiegoCard(*card) for card in (HAND | RIVALS_HAND | TARGETS).items()]
    options = DiegoOptions(end_at_first_passes=True)
    return Table(DIEGO, DiegoSetup(2, (*cards, *FILLERS), options=options, practice=(practice,)))


def turn(table, move, counter=None):
    active = table.state.active
    table.play(active, move)
    table.play(1 - active, counter or LetGo())


def pair_up(table, *cards):
    turn(table, Diego(*cards, from_hand=True))
    turn(table, Passe())


def sheet_of(table):
    return table.until("over").view().control_sheet


def test_a_caught_diego_is_the_pupils_mistake():
    table = table_of()
    turn(table, Diego("2/5", "2,5"), PasDiego())
    own, rivals = sheet_of(table).reviews
    (mistake,) = own.mistakes
    assert (mistake.call, mistake.points, mistake.caught_by) == ("diego", 0, RIVAL)
    assert mistake.check.misconception == "bar_as_comma"
    assert mistake.explanation["en"].startswith(
        "You said that they are equal; one is 0.4 and the other is 2.5."
    )
    assert mistake.advice["en"].startswith("The fraction bar is not")
    assert own.to_practise == (WeakPoint("bar_as_comma"), WeakPoint("2/5"))
    assert rivals.mistakes == ()


def test_a_wrong_pas_diego_is_told_in_the_pupils_terms():
    table = table_of()
    turn(table, Passe())
    turn(table, Diego("5", "7,5 - 2,5", from_hand=True), PasDiego())
    own, rivals = sheet_of(table).reviews
    (mistake,) = own.mistakes
    assert (mistake.call, mistake.points) == ("pas_diego", -4)
    assert mistake.explanation == {
        "fr": "Tu as dit qu'elles sont différentes, mais les deux valent 5.",
        "en": "You said that they differ; both are 5.",
    }
    assert (own.to_practise, rivals.mistakes) == ((WeakPoint("5"),), ())


def test_a_wrong_pair_with_no_misconception_gives_both_values_to_practise():
    table = table_of()
    turn(table, Diego("1 + 1", "1,2 < … < 1,3"))
    own = sheet_of(table).reviews[PUPIL]
    assert own.mistakes[0].explanation["en"] == "You said that 2 is between 1.2 and 1.3; it is not."
    assert own.to_practise == (WeakPoint("2"), WeakPoint("5/4"))


def test_a_countered_pass_is_no_call_of_the_passer():
    table = table_of()
    turn(table, Passe(), Diego("2/5", "2,5"))
    assert [len(review.mistakes) for review in sheet_of(table).reviews] == [0, 1]


def test_a_pupil_who_only_passes_practises_the_pairs_passed_over():
    assert sheet_of(table_of()).reviews[PUPIL].to_practise == (WeakPoint("2/5"), WeakPoint("3/4"))


def test_a_stand_ins_moves_are_marked_and_are_not_practised():
    table = table_of()
    table.play(PUPIL, Takeover(bot=True))
    table.play(PUPIL, Diego("2/5", "2,5"))
    table.play(PUPIL, Takeover(bot=False))
    table.play(RIVAL, LetGo())
    turn(table, Passe())
    table.play(PUPIL, Diego("3/4", "13"))
    table.play(PUPIL, Takeover(bot=True))
    table.play(RIVAL, LetGo())
    turn(table, Diego("5", "14"))
    turn(table, Passe())
    turn(table, Passe())
    sheet = sheet_of(table)
    assert [pair.stand_in for pair in sheet.pairs] == [True, False, False]
    assert [mistake.stand_in for mistake in sheet.reviews[PUPIL].mistakes] == [True, False]
    assert sheet.reviews[PUPIL].to_practise == (WeakPoint("3/4"), WeakPoint("13"))
    assert [missed for missed in sheet.missed if missed.seat == PUPIL] == []


def test_a_counter_to_a_stand_ins_pair_says_so():
    table = table_of()
    table.play(PUPIL, Takeover(bot=True))
    turn(table, Diego("2/5", "2,5"), PasDiego())
    (pair,) = sheet_of(table).pairs
    assert (pair.seat, pair.stand_in, pair.against_stand_in) == (RIVAL, False, True)


def test_two_right_calls_on_traps_master_a_misconception():
    table = table_of(WeakPoint("bar_as_comma"), WeakPoint("3/4"), WeakPoint("added_across"))
    pair_up(table, "2/5", "0,4")
    pair_up(table, "3/4", "0,75")
    own = sheet_of(table).reviews[PUPIL]
    assert own.mastered == ("bar_as_comma",)
    assert own.to_practise == (WeakPoint("added_across"), WeakPoint("3/4", streak=1))
    assert DIEGO.view(log.replay(log.loads(log.dumps(table.log))), PUPIL) == table.view()


def test_a_streak_goes_on_from_the_last_game_but_only_a_trap_adds_to_it():
    table = table_of(WeakPoint("bar_as_comma", 1), WeakPoint("3/4", 1))
    pair_up(table, "0,75", "6/8")
    own = sheet_of(table).reviews[PUPIL]
    assert (own.mastered, own.to_practise) == (("3/4",), (WeakPoint("bar_as_comma", 1),))


def test_a_mistake_ends_the_streak():
    table = table_of(WeakPoint("bar_as_comma", 1))
    pair_up(table, "3/4", "0,75")
    turn(table, Diego("2/5", "2,5"))
    own = sheet_of(table).reviews[PUPIL]
    assert (own.mastered, own.to_practise[0]) == ((), WeakPoint("bar_as_comma", 0))
