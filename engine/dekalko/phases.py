"""How a round of Dekalko moves from phase to phase, and when."""

from dataclasses import replace
from typing import Any

from emptyseat.engine.dekalko.setup import ROUNDS
from emptyseat.engine.dekalko.state import DekalkoState, Drawing, Guessing, Sheet
from emptyseat.engine.dekalko.view import Answer, DekalkoPhase, Reveal

WAITING_PHASES = ("ready", "reveal", "scores")

_LIMITS = {
    "ready": "ready_seconds",
    "countdown": "countdown_seconds",
    "tracing": "trace_seconds",
    "redraw": "redraw_seconds",
    "guessing": "guess_seconds",
    "accepting": "accept_seconds",
    "reveal": "reveal_seconds",
    "scores": "score_seconds",
}


def time_limit(state: DekalkoState) -> float | None:
    """The end of the phase as every seat knows it."""
    if state.phase == "over":
        return None
    seconds: float = getattr(state.setup.options, _LIMITS[state.phase])
    return state.since + seconds


def deadline(state: DekalkoState) -> float | None:
    return _guessing_closes(state) if state.phase == "guessing" else time_limit(state)


def last_start(state: DekalkoState) -> float:
    """The latest time, from the opening of guessing, at which an answer can begin and still win."""
    options = state.setup.options
    right = [answer.seconds for answer in state.guessing.answers if answer.right]
    return min(right) + options.same_moment_seconds if right else options.guess_seconds


def _guessing_closes(state: DekalkoState) -> float:
    """Guessing stays open for whoever began to type early enough to win."""
    last = last_start(state)
    finishes = [
        typist.until
        for typist in state.guessing.typists
        if typist.began <= last and not state.guessing.is_done(typist.seat)
    ]
    return max(state.since + max([last, *finishes]), state.now)


def _enter(state: DekalkoState, phase: DekalkoPhase, **changes: Any) -> DekalkoState:
    return replace(state, phase=phase, since=state.now, step=state.step + 1, ready=(), **changes)


def open_round(state: DekalkoState, number: int) -> DekalkoState:
    return _enter(
        state,
        "ready" if state.people else "countdown",
        round=number,
        sheets=(Sheet(),) * state.setup.players,
        traced_by_bots=(),
        stopped=(),
        shown=0,
        guessing=Guessing(),
    )


def settle(state: DekalkoState) -> DekalkoState:
    """End the phase early if it waits for nobody any more."""
    if state.phase in WAITING_PHASES:
        # With no person at the table, reveals and score sheets run their time, for onlookers.
        done = all(seat in state.ready for seat in state.people) and (
            state.phase == "ready" or bool(state.people)
        )
    elif state.phase == "tracing":
        done = len(state.stopped) == state.setup.players
    elif state.phase == "guessing":
        done = all(state.guessing.is_done(seat) for seat in state.seats if seat != state.drawer)
    else:
        done = state.phase == "accepting" and state.drawer in state.bots
    return end_phase(state) if done else state


def end_phase(state: DekalkoState) -> DekalkoState:
    match state.phase:
        case "ready":
            return _enter(state, "countdown")
        case "countdown":
            return _enter(state, "tracing")
        case "tracing":
            # Those still tracing take the covers left, starting one seat further each round.
            order = sorted(state.seats, key=lambda seat: (seat - state.round + 1) % state.setup.players)
            late = [seat for seat in order if seat not in state.stopped]
            return _enter(state, "redraw", stopped=(*state.stopped, *late))
        case "redraw":
            return _enter(state, "guessing")
        case "guessing":
            return _close_guessing(state)
        case "accepting":
            return reveal(state, None)
        case "reveal":
            return _after_reveal(state)
        case _:
            return open_round(state, state.round + 1)


def _close_guessing(state: DekalkoState) -> DekalkoState:
    # A close answer that was not bettered stands as a wrong one, which the drawer may accept.
    answered = {answer.seat for answer in state.guessing.answers}
    standing = [answer for answer in state.guessing.close_answers if answer.seat not in answered]
    answers = (*state.guessing.answers, *standing)
    state = replace(state, guessing=replace(state.guessing, answers=answers))
    in_time = [answer for answer in answers if answer.right and answer.seconds <= last_start(state)]
    if in_time:
        winner, *tied = (answer.seat for answer in sorted(in_time, key=lambda one: _precedence(state, one)))
        return reveal(state, winner, tied=tuple(tied))
    if state.drawer not in state.bots and any(not answer.by_bot for answer in answers):
        return _enter(state, "accepting")
    return reveal(state, None)


def _precedence(state: DekalkoState, answer: Answer) -> tuple[int, int]:
    """At the same moment the lower cover wins, then the seat nearest the drawer clockwise."""
    return state.cover_of(answer.seat), (answer.seat - state.drawer) % state.setup.players


def reveal(
    state: DekalkoState, winner: int | None, *, accepted: bool = False, tied: tuple[int, ...] = ()
) -> DekalkoState:
    drawer = state.drawer
    card = state.card_of(drawer)
    outcome = Reveal(
        round=state.round,
        drawer=drawer,
        cover=state.cover_of(drawer),
        card=card.id,
        labels=dict(card.labels),
        winner=winner,
        accepted=accepted,
        answers=tuple(
            replace(answer, right=True) if answer.seat == winner else answer
            for answer in state.guessing.answers
        ),
        thoughts=state.guessing.thoughts,
        tied=tied,
    )
    drawing = Drawing(card, state.sheets[drawer], drawer in state.traced_by_bots, outcome)
    return _enter(state, "reveal", drawings=(*state.drawings, drawing))


def _after_reveal(state: DekalkoState) -> DekalkoState:
    if state.shown + 1 < state.setup.players:
        return _enter(state, "redraw", shown=state.shown + 1, guessing=Guessing())
    last = state.round == ROUNDS[state.setup.players]
    return _enter(
        state, "over" if last else "scores", score_sheets=(*state.score_sheets, state.score_round())
    )
