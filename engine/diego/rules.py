"""The deal, and what each move of Diego does. Past the deal, nothing here looks at a card's family."""

import random
from collections import Counter
from dataclasses import replace

from emptyseat.engine.diego.moves import Diego, DiegoLoggedMove, LetGo, PasDiego, Passe
from emptyseat.engine.diego.setup import HAND, PLAYERS, TARGETS, DiegoSetup, cards_needed
from emptyseat.engine.diego.state import DiegoState, Pass
from emptyseat.engine.diego.view import Claim, Side, WonPair
from emptyseat.engine.errors import IllegalMoveError, InputError
from emptyseat.engine.protocol import Takeover, Timeout, check_seat, check_table, check_timing, with_seat


def start(setup: DiegoSetup, seed: int | None) -> DiegoState:
    """Hands are dealt from the top in seat order, then the targets."""
    check_table("Diego", PLAYERS, setup.players, setup.bots, setup.options)
    needed = cards_needed(setup.players)
    if len(setup.cards) < needed:
        raise InputError(
            "deck_too_small",
            f"{setup.players} players need {needed} cards; this deck has {len(setup.cards)}.",
        )
    family_of: dict[str, str] = {}
    for card in setup.cards:
        if family_of.setdefault(card.text, card.family) != card.family:
            raise InputError("card_in_two_families", f"The card {card.text!r} is in two families.")
    cards = setup.cards if seed is None else random.Random(seed).sample(setup.cards, len(setup.cards))
    dealt = replace(setup, cards=tuple(cards), bots=tuple(sorted(set(setup.bots))))
    texts = tuple(card.text for card in cards)
    return DiegoState(
        setup=dealt,
        family_sizes=tuple(sorted(Counter(card.family for card in cards).values())),
        bots=dealt.bots,
        hands=tuple(texts[seat * HAND : (seat + 1) * HAND] for seat in range(setup.players)),
        targets=texts[needed - TARGETS : needed],
        draw_pile=texts[needed:],
    )


def deadline(state: DiegoState) -> float | None:
    if state.phase == "over":
        return None
    options = state.setup.options
    return state.since + (options.turn_seconds if state.phase == "turn" else options.challenge_seconds)


def apply(state: DiegoState, seat: int | None, move: DiegoLoggedMove, now: float) -> DiegoState:
    now = max(now, state.now)
    check_timing(move, state.step, deadline(state), now)
    if isinstance(move, Timeout):
        return _open_challenge(state, None, now) if state.phase == "turn" else _let_stand(state, now)
    seat = check_seat(seat, state.setup.players)
    if isinstance(move, Takeover):
        return replace(state, bots=with_seat(state.bots, seat, move.bot), now=now)
    if not isinstance(move, Diego | Passe | PasDiego | LetGo):
        raise IllegalMoveError("unknown_move", "This is not a move of Diego.")
    if seat in state.bots and seat not in state.setup.bots:
        state = replace(state, stand_ins=state.stand_ins | {(state.step, seat)})
    return _play_turn(state, seat, move, now) if state.phase == "turn" else _counter(state, seat, move, now)


def _play_turn(state: DiegoState, seat: int, move: DiegoLoggedMove, now: float) -> DiegoState:
    if isinstance(move, PasDiego | LetGo):
        raise IllegalMoveError("nothing_to_counter", "No challenge delay is running.")
    if seat != state.active:
        raise IllegalMoveError("not_your_turn", "Only the active player makes a pair or passes.")
    if not isinstance(move, Diego):
        return _open_challenge(state, None, now)
    if move.from_hand and not state.setup.options.hand_pairs:
        raise IllegalMoveError("hand_pairs_off", "At this table a hand card is paired only with a target.")
    return _open_challenge(state, _checked_claim(state, move), now)


def _counter(state: DiegoState, seat: int, move: DiegoLoggedMove, now: float) -> DiegoState:
    if seat == state.active:
        raise IllegalMoveError("own_move", "Only opponents play during the challenge delay.")
    if seat in state.let_go:
        raise IllegalMoveError("already_let_go", "A player who has let a move go cannot counter it.")
    if isinstance(move, LetGo):
        if len(state.let_go) + 2 == state.setup.players:
            return _let_stand(state, now)
        return replace(state, let_go=with_seat(state.let_go, seat), now=now)
    if state.claim is not None:
        if not isinstance(move, PasDiego):
            raise IllegalMoveError("counter_with_pas_diego", "A pair is countered with PAS DIEGO, or let go.")
        return _win_pair(state, state.claim, seat, "pas_diego", now)
    if not isinstance(move, Diego) or move.from_hand:
        raise IllegalMoveError(
            "counter_with_diego", "A pass is countered by pairing one of the passer's cards with a target."
        )
    return _win_pair(_note_pass(state, countered=True), _checked_claim(state, move), seat, "diego", now)


def _checked_claim(state: DiegoState, move: Diego) -> Claim:
    hand = state.hands[state.active]
    if move.card not in hand:
        raise IllegalMoveError("not_in_hand", "The first card of a pair comes from the active player's hand.")
    if move.from_hand and move.partner not in _without(hand, move.card):
        raise IllegalMoveError("not_in_hand", "The second card is not another card of the same hand.")
    if not move.from_hand and move.partner not in state.targets:
        raise IllegalMoveError("not_a_target", "The second card is not a target.")
    return Claim(move.card, move.partner, move.from_hand)


def _without(cards: tuple[str, ...], card: str) -> tuple[str, ...]:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


def _open_challenge(state: DiegoState, claim: Claim | None, now: float) -> DiegoState:
    return replace(state, phase="challenge", claim=claim, step=state.step + 1, since=now, now=now)


def _note_pass(state: DiegoState, *, countered: bool) -> DiegoState:
    noted = Pass(state.active, state.hands[state.active], state.targets, countered, state.step)
    return replace(state, past_passes=(*state.past_passes, noted))


def _let_stand(state: DiegoState, now: float) -> DiegoState:
    if state.claim is not None:
        return _win_pair(state, state.claim, state.active, "diego", now)
    return _next_turn(_count_pass(_note_pass(state, countered=False)), now)


def _count_pass(state: DiegoState) -> DiegoState:
    if state.passes + 1 < state.setup.players:
        return replace(state, passes=state.passes + 1)
    if not state.draw_pile or state.setup.options.end_at_first_passes:
        return replace(state, passes=state.passes + 1, phase="over")
    return replace(
        state, passes=0, targets=state.targets + state.draw_pile[:1], draw_pile=state.draw_pile[1:]
    )


def _refilled(
    cards: tuple[str, ...], leaving: list[str], size: int, pile: tuple[str, ...]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The row and the pile after a draw. New cards fill the gaps, so the others keep their places."""
    row: list[str | None] = list(cards)
    for card in leaving:
        row[row.index(card)] = None
    drawn = pile[: max(0, size - len(cards) + len(leaving))]
    for card in drawn:
        row[row.index(None)] = card
    return tuple([card for card in row if card is not None]), pile[len(drawn) :]


def _win_pair(state: DiegoState, claim: Claim, seat: int, side: Side, now: float) -> DiegoState:
    active, cards = state.active, [claim.card, claim.partner]
    from_hand = 2 if claim.from_hand else 1
    hand, pile = _refilled(state.hands[active], cards[:from_hand], HAND, state.draw_pile)
    targets, pile = _refilled(state.targets, cards[from_hand:], TARGETS, pile)
    state = replace(
        state,
        hands=(*state.hands[:active], hand, *state.hands[active + 1 :]),
        targets=targets,
        draw_pile=pile,
        pairs=(*state.pairs, WonPair((claim.card, claim.partner), seat, side, active, state.step)),
        passes=0,
        phase=state.phase if targets else "over",
    )
    return _next_turn(state, now)


def _next_turn(state: DiegoState, now: float) -> DiegoState:
    active = (state.active + 1) % state.setup.players
    # A player with no card left can only pass, and nobody can counter that: no need to wait.
    while state.phase != "over" and not state.hands[active]:
        state = _count_pass(state)
        active = (active + 1) % state.setup.players
    phase = state.phase if state.phase == "over" else "turn"
    return replace(
        state, phase=phase, active=active, claim=None, let_go=(), step=state.step + 1, since=now, now=now
    )
