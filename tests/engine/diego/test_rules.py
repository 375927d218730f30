import pytest
from engine_tables import Table, diego_cards

from emptyseat.engine.diego.game import DIEGO
from emptyseat.engine.diego.moves import Diego, LetGo, PasDiego, Passe
from emptyseat.engine.diego.setup import DiegoCard, DiegoOptions, DiegoSetup
from emptyseat.engine.errors import InputError
from emptyseat.engine.protocol import Takeover, Timeout

CARDS = diego_cards()
# One card of each family in turn: seat 0 holds 2/2 to 12/2, and the first targets of a table for two are
# 15/3, 18/3, 21/3, 24/3, 4/4 and 8/4.
MIXED = tuple(card for copy in range(8) for card in CARDS[copy::8])
RIGHT, WRONG = Diego("2/2", "4/4"), Diego("2/2", "8/4")


def table_of(cards=MIXED, players=2, **options):
    return Table(DIEGO, DiegoSetup(players, cards, options=DiegoOptions(**options)))


def stand(table, move):
    table.play(table.state.active, move)
    table.time_out()


def sheet_of(table):
    return table.until("over").view().control_sheet


def test_worked_example():
    jane, serge = 0, 1
    fillers = iter(diego_cards()[16:])

    def row(*cards):
        return [DiegoCard(*card) for card in cards] + [next(fillers) for _ in range(6 - len(cards))]

    janes = row(("7/4", "7/4"), ("1,75", "7/4"), ("1/2", "1/2"), ("0,5", "1/2"))
    serges = row(("6×1/15", "2/5"), ("2/5", "2/5"))
    targets = row(("1</<2", "7/4"), ("6/15", "2/5"), ("28×1/16", "7/4"), ("2,5", "5/2"))
    pile = [*fillers, DiegoCard("2/4", "1/2"), DiegoCard("0,4", "2/5")]
    table = table_of((*janes, *serges, *targets, *pile))

    stand(table, Diego("7/4", "1</<2"))
    stand(table, Diego("6×1/15", "6/15"))
    table.play(jane, Passe())
    table.play(serge, Diego("1,75", "28×1/16"))
    assert table.view().draw_pile == len(pile) - 6
    table.play(serge, Diego("2/5", "2,5"))
    table.play(jane, PasDiego())
    assert table.view().draw_pile == len(pile) - 8
    stand(table, Diego("1/2", "0,5", from_hand=True))
    view = table.view()
    assert (view.draw_pile, *map(len, view.hands), len(view.targets)) == (len(pile) - 10, 6, 6, 6)

    sheet = sheet_of(table)
    assert [(pair.seat, pair.points) for pair in sheet.pairs] == [(0, 2), (1, 2), (1, 2), (0, 4), (0, 2)]
    assert (sheet.scores, sheet.winners) == ((8, 4), (jane,))
    assert sheet.pairs[0].check.intervals == (None, ("1", "2"))
    trap = sheet.pairs[3].check
    assert (trap.same_family, trap.families) == (False, ("2/5", "5/2"))
    assert "barre" in trap.reason["fr"]
    assert "bar " in trap.reason["en"]
    assert trap.steps["fr"][1].startswith("2,5")
    assert trap.steps["en"][1].startswith("2.5")


@pytest.mark.parametrize(
    ("pair", "answer", "scores"),
    [
        (RIGHT, LetGo(), (2, 0)),
        (WRONG, LetGo(), (-2, 0)),
        (RIGHT, PasDiego(), (0, -4)),
        (WRONG, PasDiego(), (0, 4)),
    ],
)
def test_points(pair, answer, scores):
    table = table_of()
    table.play(0, pair)
    table.play(1, answer)
    assert DIEGO.scores(table.state) is None
    assert table.view().control_sheet is None
    assert sheet_of(table).scores == scores


@pytest.mark.parametrize(("size", "countered", "score"), [(8, False, 16), (10, False, 20), (8, True, 6)])
def test_the_bonus_needs_the_whole_family_on_the_diego_side(size, countered, score):
    cards = diego_cards(4, size)
    family, others = cards[:size], cards[size:]
    table = table_of((*family[:6], *others[:6], *family[6:], *others[6:]))
    texts = [card.text for card in family]
    pairs = [Diego(texts[n], texts[6 + n]) for n in range(size - 6)]
    pairs += [Diego(texts[n], texts[n + 1], from_hand=True) for n in range(size - 6, 6, 2)]
    for pair in pairs:
        table.play(0, pair)
        table.play(1, PasDiego() if countered and pair is pairs[0] else LetGo())
        stand(table, Passe())
    assert sheet_of(table).scores[0] == score


def test_a_draw_refills_the_hand_first_and_keeps_the_other_cards_in_place():
    table = table_of(MIXED[:19])
    before = table.view()
    stand(table, Diego("4/2", "8/4"))
    assert table.view().hands[0] == (before.hands[0][0], MIXED[18].text, *before.hands[0][2:])
    assert table.view().targets == before.targets[:5]


def test_the_first_counter_stands_and_the_delay_ends_when_all_let_go():
    table = table_of(players=4)
    hand, targets = table.view().hands[0], table.view().targets
    table.play(0, Diego(hand[0], targets[0]))
    step = table.view().step
    table.play(1, LetGo())
    assert table.refusal(1, PasDiego()) == "already_let_go"
    table.play(3, PasDiego())
    assert table.refusal(2, PasDiego()) == "nothing_to_counter"
    assert table.view().pairs[-1].seat == 3

    table.play(1, Passe())
    assert table.refusal(2, LetGo(step=step)) == "too_late"
    for seat in (0, 2, 3):
        assert table.view().phase == "challenge"
        table.play(seat, LetGo())
    assert (table.view().phase, table.view().active) == ("turn", 2)


def test_a_counter_to_a_pass_is_final_and_play_goes_on_after_the_passer():
    table = table_of(players=3)
    hand, targets = table.view().hands[0], table.view().targets
    table.play(0, Passe())
    table.play(2, Diego(hand[0], targets[0]))
    assert table.refusal(0, PasDiego()) == "nothing_to_counter"
    view = table.view()
    assert (view.active, view.passes, view.pairs[0].seat, view.pairs[0].side) == (1, 0, 2, "diego")


def test_the_delay_and_the_turn_have_time_limits():
    table = table_of(challenge_seconds=15, turn_seconds=40)
    assert table.refusal(None, Timeout(), after=39) == "time_not_up"
    table.time_out()
    view = table.view()
    assert (view.phase, view.claim, view.deadline) == ("challenge", None, 55)
    assert table.refusal(1, RIGHT, after=16) == "too_late"


def test_a_round_of_passes_turns_up_a_target_and_later_draws_refill_only_to_six():
    table = table_of()
    stand(table, Passe())
    assert len(table.view().targets) == 6
    stand(table, Passe())
    assert len(table.view().targets) == 7
    stand(table, RIGHT)
    assert len(table.view().targets) == 6


@pytest.mark.parametrize(("cards", "at_first", "passes"), [(18, False, 2), (20, False, 6), (64, True, 2)])
def test_passes_end_the_game_although_pairs_are_left(cards, at_first, passes):
    table = table_of(MIXED[:cards], end_at_first_passes=at_first)
    for _ in range(passes):
        stand(table, Passe())
    assert table.view().control_sheet.winners == (0, 1)
    assert table.refusal(0, Passe()) == "game_over"


def test_the_game_ends_with_the_last_target():
    table = table_of(MIXED[:18])
    for _ in range(6):
        view = table.view()
        stand(table, Diego(view.hands[view.active][0], view.targets[0]))
    assert table.view().phase == "over"


def test_a_player_with_no_card_is_skipped():
    table = table_of(MIXED[:18])
    for _ in range(3):
        stand(table, Diego(*table.view().hands[0][:2], from_hand=True))
        stand(table, Diego(table.view().hands[1][0], table.view().targets[0]))
    assert (table.view().phase, table.view().active, table.view().passes) == ("turn", 1, 1)


@pytest.mark.parametrize(
    ("first", "seat", "move", "code"),
    [
        (None, 1, Passe(), "not_your_turn"),
        (None, 2, Passe(), "no_such_seat"),
        (None, 0, PasDiego(), "nothing_to_counter"),
        (None, 0, Diego("4/4", "8/4"), "not_in_hand"),
        (None, 0, Diego("2/2", "4/2"), "not_a_target"),
        (None, 0, Diego("2/2", "2/2", from_hand=True), "not_in_hand"),
        (RIGHT, 0, PasDiego(), "own_move"),
        (RIGHT, 1, WRONG, "counter_with_pas_diego"),
        (Passe(), 1, PasDiego(), "counter_with_diego"),
        (Passe(), 1, Diego("2/2", "4/2", from_hand=True), "counter_with_diego"),
        (Passe(), 1, Diego("14/2", "21/3"), "not_in_hand"),
    ],
)
def test_an_illegal_move_names_its_rule(first, seat, move, code):
    table = table_of()
    if first:
        table.play(0, first)
    assert table.refusal(seat, move) == code


def test_hand_pairs_can_be_switched_off():
    assert table_of(hand_pairs=False).refusal(0, Diego("2/2", "4/2", from_hand=True)) == "hand_pairs_off"


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        (DiegoSetup(1, CARDS), "player_count"),
        (DiegoSetup(5, CARDS), "player_count"),
        (DiegoSetup(4, CARDS[:29]), "deck_too_small"),
        (DiegoSetup(2, (*CARDS, DiegoCard("2/2", "5"))), "card_in_two_families"),
        (DiegoSetup(2, CARDS, options=DiegoOptions(challenge_seconds=-1)), "bad_option"),
    ],
)
def test_a_bad_setup_is_refused(setup, code):
    with pytest.raises(InputError) as caught:
        DIEGO.start(setup, 0)
    assert caught.value.code == code


def test_a_takeover_leaves_the_clock_running():
    table = table_of()
    deadline = table.view().deadline
    table.play(1, Takeover(bot=True), after=5)
    assert (table.view().bots, table.view().deadline) == ((1,), deadline)


def test_the_control_sheet_lists_each_missed_chance_once():
    table = table_of(end_at_first_passes=True)
    stand(table, WRONG)
    sheet = sheet_of(table)
    assert (1, "pas_diego", ("2/2", "8/4")) in [(m.seat, m.chance, m.check.cards) for m in sheet.missed]
    pairs = [missed for missed in sheet.missed if missed.chance != "pas_diego"]
    assert {(missed.seat, missed.chance) for missed in pairs} == {
        (seat, chance) for seat in (0, 1) for chance in ("turn", "counter")
    }
    assert all(missed.check.same_family for missed in pairs)
    assert len({(missed.seat, missed.check.families) for missed in pairs}) == len(pairs)
    assert sheet.kinds_to_practise == (("fraction",), ("fraction",))


@pytest.mark.parametrize(("texts", "explained"), [(("1</<2", "1,5</<2"), True), (("spade", "club"), False)])
def test_the_dealt_families_decide_whatever_the_referee_reads(texts, explained):
    table = table_of((*(DiegoCard(text, "7/4") for text in texts), *MIXED))
    stand(table, Diego(*texts, from_hand=True))
    (pair,) = sheet_of(table).pairs
    assert (pair.points, bool(pair.check.reason)) == (2, explained)
