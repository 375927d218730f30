"""The deal, and what each move of Dekalko does."""

import random
from collections import Counter
from dataclasses import replace

from emptyseat.engine.dekalko import moves, phases
from emptyseat.engine.dekalko.limits import checked_answer, checked_tracing
from emptyseat.engine.dekalko.setup import PLAYERS, DekalkoCard, DekalkoSetup, cards_needed
from emptyseat.engine.dekalko.state import DekalkoState, Sheet, Typist
from emptyseat.engine.dekalko.view import Answer, BotThoughts
from emptyseat.engine.errors import IllegalMoveError, InputError, LimitError
from emptyseat.engine.protocol import Takeover, Timeout, check_seat, check_table, check_timing, with_seat


def start(setup: DekalkoSetup, seed: int | None) -> DekalkoState:
    check_table("Dekalko", PLAYERS, setup.players, setup.bots, setup.options)
    needed = cards_needed(setup.players)
    if len(setup.cards) < needed:
        raise InputError(
            "deck_too_small",
            f"{setup.players} players need {needed} photos; this deck has {len(setup.cards)}.",
        )
    cards = setup.cards if seed is None else _shuffled(setup, random.Random(seed))
    dealt = replace(setup, cards=tuple(cards[:needed]), bots=tuple(sorted(set(setup.bots))), seen=())
    return phases.open_round(DekalkoState(dealt, dealt.bots), 1)


def _shuffled(setup: DekalkoSetup, rng: random.Random) -> tuple[DekalkoCard, ...]:
    """Unseen photos first; among those, one of each name before a second of any."""
    seen = set(setup.seen)
    met: Counter[tuple[str, ...]] = Counter()
    ranked = []
    for card in sorted(rng.sample(setup.cards, len(setup.cards)), key=lambda card: card.id in seen):
        name = tuple(sorted(card.labels.values()))
        ranked.append(((card.id in seen, met[name]), card))
        met[name] += 1
    return tuple(card for _, card in sorted(ranked, key=lambda pair: pair[0]))


def apply(state: DekalkoState, seat: int | None, move: moves.DekalkoLoggedMove, now: float) -> DekalkoState:
    now = max(now, state.now)
    check_timing(move, state.step, phases.deadline(state), now)
    state = replace(state, now=now)
    if isinstance(move, Timeout):
        return phases.end_phase(_with_verdicts(state, move))
    return phases.settle(_play(state, check_seat(seat, state.setup.players), move))


def _play(state: DekalkoState, seat: int, move: moves.DekalkoLoggedMove) -> DekalkoState:
    match move:
        case Takeover():
            return replace(state, bots=with_seat(state.bots, seat, move.bot))
        case moves.Ready():
            if state.phase not in phases.WAITING_PHASES:
                raise IllegalMoveError("nothing_to_be_ready_for", "The table is not waiting for anyone.")
            return replace(state, ready=with_seat(state.ready, seat))
        case moves.Draw():
            return _draw(state, seat, move)
        case moves.TakeCover():
            return _take_cover(state, seat, move.strokes, ())
        case moves.JudgedCover():
            return _take_cover(state, seat, move.strokes, move.added)
        case moves.Typing():
            return _keystroke(state, seat)
        case moves.JudgedGuess():
            return _answer(state, seat, move)
        case moves.GiveUp():
            check_may_answer(state, seat)
            return replace(state, guessing=replace(state.guessing, gave_up=(*state.guessing.gave_up, seat)))
        case moves.Think():
            return _think(state, seat, move)
        case moves.Accept():
            return _accept(state, seat, move.guesser)
        case moves.Guess():
            raise IllegalMoveError("verdict_needed", "A guess must be judged before it is played.")
    raise IllegalMoveError("unknown_move", "This is not a move of Dekalko.")


def check_may_trace(state: DekalkoState, seat: int) -> None:
    if state.phase != "tracing":
        raise IllegalMoveError("not_tracing", "Tracing runs from the count of three until all have a cover.")
    if seat in state.stopped:
        raise IllegalMoveError("cover_taken", "A player who has taken a cover can trace no more.")


def _with_sheet(state: DekalkoState, seat: int, sheet: Sheet) -> DekalkoState:
    by_bot = seat in state.bots and sheet.strokes != state.sheets[seat].strokes
    return replace(
        state,
        sheets=(*state.sheets[:seat], sheet, *state.sheets[seat + 1 :]),
        traced_by_bots=with_seat(state.traced_by_bots, seat) if by_bot else state.traced_by_bots,
    )


def _marked(sheet: Sheet, added: tuple[int, ...]) -> Sheet:
    return replace(sheet, added=tuple(index for index in range(len(sheet.strokes)) if index in added))


def _draw(state: DekalkoState, seat: int, move: moves.Draw) -> DekalkoState:
    check_may_trace(state, seat)
    sheet = state.sheets[seat]
    if sheet.saves >= moves.MAX_SAVES:
        raise LimitError("too_many_saves", f"A tracing can be saved {moves.MAX_SAVES} times. Take a cover.")
    if not 0 <= move.keep <= len(sheet.strokes):
        raise IllegalMoveError("strokes_not_saved", f"Only {len(sheet.strokes)} strokes are saved to keep.")
    strokes = checked_tracing((*sheet.strokes[: move.keep], *move.strokes))
    return _with_sheet(state, seat, Sheet(strokes, saves=sheet.saves + 1))


def _take_cover(
    state: DekalkoState, seat: int, strokes: moves.Tracing | None, added: tuple[int, ...]
) -> DekalkoState:
    check_may_trace(state, seat)
    sheet = state.sheets[seat] if strokes is None else Sheet(checked_tracing(strokes))
    return replace(_with_sheet(state, seat, _marked(sheet, added)), stopped=(*state.stopped, seat))


def _with_verdicts(state: DekalkoState, move: Timeout) -> DekalkoState:
    if isinstance(move, moves.JudgedTimeout) and state.phase == "tracing":
        for seat, added in zip(state.seats, move.added, strict=False):
            if seat not in state.stopped:
                state = _with_sheet(state, seat, _marked(state.sheets[seat], added))
    return state


def check_may_answer(state: DekalkoState, seat: int) -> None:
    if state.phase != "guessing":
        raise IllegalMoveError("not_guessing", "Guessing is open from the end of a redraw until the reveal.")
    if seat == state.drawer:
        raise IllegalMoveError("own_drawing", "A player does not guess their own drawing.")
    if state.guessing.is_done(seat):
        raise IllegalMoveError("one_answer", "Each player has one answer for a drawing.")


def _still_typing(state: DekalkoState, seat: int) -> Typist | None:
    typist = state.guessing.typist(seat)
    return None if typist is None or state.now > state.since + typist.until else typist


def _holding_place(state: DekalkoState, seat: int, began: float) -> DekalkoState:
    """For `typing_seconds` from now, and no more than that past the time limit."""
    options = state.setup.options
    until = min(state.now - state.since, options.guess_seconds) + options.typing_seconds
    typists = {typist.seat: typist for typist in state.guessing.typists} | {seat: Typist(seat, began, until)}
    return replace(state, guessing=replace(state.guessing, typists=tuple(typists.values())))


def _keystroke(state: DekalkoState, seat: int) -> DekalkoState:
    check_may_answer(state, seat)
    options, seconds = state.setup.options, state.now - state.since
    typist = _still_typing(state, seat)
    if seconds > options.guess_seconds:
        raise IllegalMoveError("too_late", "The time to begin an answer has run out.")
    if typist is not None and seconds + options.typing_seconds < typist.until + moves.KEYSTROKE_SECONDS:
        raise IllegalMoveError("already_typing", "This answer is already timed from its first keystroke.")
    return _holding_place(state, seat, seconds if typist is None else typist.began)


def _answer(state: DekalkoState, seat: int, move: moves.JudgedGuess) -> DekalkoState:
    check_may_answer(state, seat)
    guessing, by_bot = state.guessing, seat in state.bots
    typist = None if by_bot else _still_typing(state, seat)
    seconds = state.now - state.since if typist is None else typist.began
    answer = Answer(seat, checked_answer(move.text), move.right, seconds, by_bot)
    if move.close and not move.right and state.setup.options.second_try and not guessing.close_answer(seat):
        state = replace(state, guessing=replace(guessing, close_answers=(*guessing.close_answers, answer)))
        return state if by_bot else _holding_place(state, seat, seconds)
    return replace(state, guessing=replace(guessing, answers=(*guessing.answers, answer)))


def _think(state: DekalkoState, seat: int, move: moves.Think) -> DekalkoState:
    if state.phase not in ("redraw", "guessing") or seat == state.drawer or seat not in state.bots:
        raise IllegalMoveError(
            "no_thought", "Only a bot that is looking at another's drawing notes thoughts."
        )
    if any(noted.seat == seat for noted in state.guessing.thoughts):
        raise IllegalMoveError("one_thought", "A bot notes its thoughts once for a drawing.")
    thoughts = tuple(
        moves.Thought(thought.label, float(thought.probability))
        for thought in move.thoughts[: moves.MAX_THOUGHTS]
    )
    noted = (*state.guessing.thoughts, BotThoughts(seat, thoughts))
    return replace(state, guessing=replace(state.guessing, thoughts=noted))


def _accept(state: DekalkoState, seat: int, guesser: int | None) -> DekalkoState:
    if state.phase != "accepting":
        raise IllegalMoveError(
            "not_accepting", "An answer can be accepted only when every answer has failed."
        )
    if seat != state.drawer:
        raise IllegalMoveError("not_the_drawer", "Only the drawer can accept an answer.")
    if guesser is None:
        return phases.reveal(state, None)
    if not any(answer.seat == guesser and not answer.by_bot for answer in state.guessing.answers):
        raise IllegalMoveError("not_a_persons_answer", "Only an answer that a person gave can be accepted.")
    return phases.reveal(state, guesser, accepted=True)
