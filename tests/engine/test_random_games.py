"""Whole games of random moves, legal or not, with the laws that hold after each."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from engine_tables import PHOTOS, Table, diego_cards, line
from pydantic import TypeAdapter

from emptyseat.engine import log
from emptyseat.engine.dekalko import moves
from emptyseat.engine.dekalko.game import DEKALKO, photo_for
from emptyseat.engine.dekalko.setup import COVERS, DekalkoOptions, DekalkoSetup
from emptyseat.engine.diego.game import DIEGO
from emptyseat.engine.diego.moves import Diego, LetGo, PasDiego, Passe
from emptyseat.engine.diego.setup import DiegoOptions, DiegoSetup
from emptyseat.engine.errors import EmptySeatError
from emptyseat.engine.protocol import Takeover

DEKALKO_VIEW = TypeAdapter(DEKALKO.view_type)
MOST_TRIES = 20_000


def random_game(table, random_move, rng):
    """Yields each new state."""
    game, players = table.game, table.state.setup.players
    for _ in range(MOST_TRIES):
        deadline = game.deadline(table.state)
        if deadline is None:
            break
        now, seat = table.state.now + rng.expovariate(1.5), rng.randrange(players)
        awaited = game.fallback(table.view(seat))
        if now > deadline:
            table.time_out()
        elif awaited is not None and rng.random() < 0.1:
            assert seat in game.to_move(table.state)
            table.play_at(seat, awaited, now)
        else:
            move = (
                Takeover(rng.random() < 0.4) if rng.random() < 0.03 else random_move(table.state, seat, rng)
            )
            try:
                table.play_at(seat, move, now)
            except EmptySeatError as error:
                assert error.code and error.message
                if rng.random() < 0.1:
                    table.time_out()
                else:
                    continue
        yield table.state
    assert game.scores(table.state) is not None, "the game did not end"
    assert log.replay(log.loads(log.dumps(table.log))) == table.state
    view, adapter = table.view(), TypeAdapter(game.view_type)
    assert adapter.validate_json(adapter.dump_json(view, round_trip=True)) == view


def accepted(game, state, seat, tried):
    """The moves that the rules take."""
    taken = set()
    for move in tried:
        with suppress(EmptySeatError):
            game.apply(state, seat, move, state.now)
            taken.add(move)
    return taken


def mark(state, seat):
    return 700 + 10 * state.round + seat + 0.125


def dekalko_move(state, seat, rng):
    strokes = (line(mark(state, seat)),)
    return rng.choice(
        [
            moves.Ready(),
            moves.Draw(strokes, keep=rng.randrange(2)),
            moves.TakeCover(),
            moves.JudgedCover(strokes, (rng.randrange(3),)),
            moves.Typing(),
            moves.JudgedGuess(f"right-{state.step}-{seat}-", True),
            moves.JudgedGuess("wrong", False),
            moves.GiveUp(),
            moves.Think((moves.Thought(f"thought-{state.step}-", 0.5),)),
            moves.Accept(rng.choice([None, *state.seats])),
        ]
    )


def check_dekalko_secrets(state, seat):
    sent = DEKALKO_VIEW.dump_json(DEKALKO.view(state, seat)).decode()
    revealed = {drawing.card.id for drawing in state.drawings}
    for card in PHOTOS:
        if card.id not in revealed:
            own = seat is not None and card == state.card_of(seat)
            assert card.id not in sent
            assert own or not any(name in sent for name in (*card.labels.values(), *card.accepted))
    on_show = state.drawer if state.phase in ("redraw", "guessing", "accepting", "reveal") else None
    for other in set(state.seats) - {seat}:
        shown = other == on_show or state.phase in ("scores", "over")
        assert shown or f"[{mark(state, other)}," not in sent
        assert f"right-{state.step}-{other}-" not in sent
        assert (photo_for(state, seat, state.round, other) is None) == (
            state.card_of(other).id not in revealed
        )
    assert f"thought-{state.step}-" not in sent


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("players", DEKALKO.players)
def test_dekalko(players, seed):
    rng = Random(f"{players} {seed}")
    options = DekalkoOptions(
        redraw_seconds=rng.choice([0, 3]),
        guess_seconds=rng.choice([2, 25]),
        typing_seconds=rng.choice([0, 6]),
        same_moment_seconds=rng.choice([0, 0.3, 2]),
        added_strokes=rng.choice(["warn", "rub_out"]),
    )
    table = Table(DEKALKO, DekalkoSetup(players, PHOTOS, options, bots=(seed % players,)), seed)
    for state in random_game(table, dekalko_move, rng):
        view = table.view()
        assert sorted([*view.covers_left, *filter(None, view.covers)]) == sorted(COVERS[players])
        check_dekalko_secrets(state, rng.choice([None, *state.seats]))
        few = [moves.Ready(), *map(moves.Accept, [None, *state.seats])]
        for seat in DEKALKO.to_move(state):
            listed = DEKALKO.view(state, seat).legal_moves
            assert (listed is None) == (state.phase in ("tracing", "guessing"))
            assert set(listed or ()) == accepted(DEKALKO, state, seat, few)
    reveals = table.view().reveals
    assert sorted(reveal.card for reveal in reveals) == sorted({card.id for card in table.state.setup.cards})
    assert all(reveal.winner != reveal.drawer for reveal in reveals)
    assert sum(table.view().scores) == sum(
        2 + reveal.cover for reveal in reveals if reveal.winner is not None
    )


def diego_move(state, seat, rng):
    hand = state.hands[state.active]
    pair = Diego(rng.choice(hand), rng.choice(state.targets))
    return rng.choice(
        [pair, pair, Diego(*rng.choices(hand, k=2), from_hand=True), Passe(), PasDiego(), LetGo()]
    )


def with_other_secrets(state, rng):
    """The same table, with its draw pile in another order and its cards in other families."""
    families = rng.sample([card.family for card in state.setup.cards], len(state.setup.cards))
    cards = tuple(
        replace(card, family=family) for card, family in zip(state.setup.cards, families, strict=True)
    )
    return replace(state, setup=replace(state.setup, cards=cards[::-1]), draw_pile=state.draw_pile[::-1])


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("players", DIEGO.players)
def test_diego(players, seed):
    rng = Random(f"{players} {seed}")
    cards = diego_cards(rng.choice([4, 8]), rng.choice([8, 10]))
    cards += cards[:2]  # a teacher may write a card twice
    options = DiegoOptions(hand_pairs=seed % 3 > 0, end_at_first_passes=seed % 4 == 0)
    table = Table(DIEGO, DiegoSetup(players, cards, options=options), seed)
    for state in random_game(table, diego_move, rng):
        rows = (*state.hands, state.targets, state.draw_pile, *(pair.cards for pair in state.pairs))
        assert Counter(text for row in rows for text in row) == Counter(card.text for card in cards)
        if state.draw_pile:
            assert {len(hand) for hand in state.hands} == {6}
            assert len(state.targets) >= 6
        if state.phase != "over":
            assert DIEGO.view(with_other_secrets(state, rng), 0) == table.view()
    sheet = table.view().control_sheet
    assert sum(sheet.scores) == sum(row.points for row in (*sheet.pairs, *sheet.bonuses))


@pytest.mark.parametrize(("players", "hand_pairs"), [(2, True), (3, False)])
def test_a_diego_view_lists_the_moves_that_the_rules_take(players, hand_pairs):
    def in_either_order(some):
        return {frozenset((m.card, m.partner)) if getattr(m, "from_hand", False) else m for m in some}

    table = Table(
        DIEGO, DiegoSetup(players, diego_cards(4, 8), options=DiegoOptions(hand_pairs=hand_pairs)), 0
    )
    for state in random_game(table, diego_move, Random(0)):
        cards = [*state.hands[state.active], *state.targets]
        pairs = [Diego(a, b, from_hand) for a in cards for b in cards for from_hand in (False, True)]
        for seat in range(players):
            listed = DIEGO.view(state, seat).legal_moves
            taken = accepted(DIEGO, state, seat, [Passe(), PasDiego(), LetGo(), *pairs])
            assert in_either_order(listed) == in_either_order(taken)
            assert len(listed) == len(in_either_order(listed))


@pytest.mark.parametrize(
    ("game", "setup"), [(DEKALKO, DekalkoSetup(3, PHOTOS)), (DIEGO, DiegoSetup(2, diego_cards()))]
)
def test_the_seed_alone_decides_the_deal(game, setup):
    assert game.start(setup, 1) == game.start(setup, 1) != game.start(setup, 2)
