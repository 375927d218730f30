"""Dekalko behind the game protocol, and the one exit through which a seat learns anything."""

from emptyseat.engine.dekalko import moves, phases, rules
from emptyseat.engine.dekalko.setup import COVERS, PLAYERS, ROUNDS, DekalkoCard, DekalkoOptions, DekalkoSetup
from emptyseat.engine.dekalko.state import DekalkoState, Sheet
from emptyseat.engine.dekalko.view import DekalkoView, Showing
from emptyseat.engine.protocol import Game, check_seat, winners


def view(state: DekalkoState, seat: int | None) -> DekalkoView:
    players, guessing = state.setup.players, state.guessing
    sheet = Sheet() if seat is None else state.sheets[check_seat(seat, players)]
    answered = seat is not None and guessing.is_done(seat)
    typist = guessing.typist(seat)
    typing_until = None
    if typist is not None and state.phase == "guessing" and not answered:
        typing_until = state.since + typist.until
    round_is_over = state.phase in ("scores", "over")
    return DekalkoView(
        phase=state.phase,
        seat=seat,
        players=players,
        bots=state.bots,
        options=state.setup.options,
        round=state.round,
        rounds=ROUNDS[players],
        step=state.step,
        since=state.since,
        deadline=phases.time_limit(state),
        now=state.now,
        ready=tuple(sorted({*state.ready, *state.bots})) if state.phase in phases.WAITING_PHASES else (),
        covers_left=COVERS[players][len(state.stopped) :],
        covers=tuple(state.cover_of(other) if other in state.stopped else None for other in state.seats),
        labels={} if seat is None else dict(state.card_of(seat).labels),
        strokes=sheet.strokes,
        added=sheet.added,
        showing=_showing(state),
        answered=answered,
        answer=next((answer.text for answer in guessing.answers if answer.seat == seat), None),
        close_answer=guessing.close_answer(seat) if state.phase == "guessing" else None,
        typing_until=typing_until,
        has_thought=any(noted.seat == seat for noted in guessing.thoughts),
        reveals=tuple(drawing.reveal for drawing in state.drawings),
        tracings=tuple(_as_shown(state, own) for own in state.sheets) if round_is_over else (),
        score_sheets=state.score_sheets,
        scores=state.totals,
        winners=winners(state.totals) if state.phase == "over" else (),
    )


def _as_shown(state: DekalkoState, sheet: Sheet) -> moves.Tracing:
    return sheet.without_added if state.setup.options.added_strokes == "rub_out" else sheet.strokes


def _showing(state: DekalkoState) -> Showing | None:
    if state.phase not in ("redraw", "guessing", "accepting", "reveal"):
        return None
    sheet, guessing = state.sheets[state.drawer], state.guessing
    rub_out = state.setup.options.added_strokes == "rub_out"
    wrong = tuple(answer for answer in guessing.answers if not answer.right)
    # A seat with a right answer still shows as typing, or the answer would not be hidden.
    out = {*guessing.gave_up, *(answer.seat for answer in wrong)}
    typists = [typist.seat for typist in guessing.typists if typist.seat not in out]
    return Showing(
        strokes=_as_shown(state, sheet),
        drawer=state.drawer,
        cover=state.cover_of(state.drawer),
        added=() if rub_out else sheet.added,
        rubbed_out=len(sheet.added) if rub_out else 0,
        wrong_answers=wrong,
        gave_up=guessing.gave_up,
        typing=tuple(typists) if state.phase == "guessing" else (),
    )


def photo_for(state: DekalkoState, seat: int | None, round_number: int, drawer: int) -> DekalkoCard | None:
    """The card that `drawer` had in a round, if `seat` may look at it: its own, or one revealed."""
    if not (1 <= round_number <= state.round and drawer in state.seats):
        return None
    revealed = any((d.reveal.round, d.reveal.drawer) == (round_number, drawer) for d in state.drawings)
    return state.card_of(drawer, round_number) if revealed or seat == drawer else None


def tracing_for(
    state: DekalkoState, seat: int | None, round_number: int, drawer: int
) -> moves.Tracing | None:
    """What `drawer` drew in a round, if `seat` may look at it: as it was shown, or its own sheet so far."""
    for drawing in state.drawings:
        if (drawing.reveal.round, drawing.reveal.drawer) == (round_number, drawer):
            return _as_shown(state, drawing.sheet)
    if round_number != state.round:
        return None
    if (showing := _showing(state)) and showing.drawer == drawer:
        return showing.strokes
    return state.sheets[drawer].strokes if seat == drawer else None


def to_move(state: DekalkoState) -> list[int]:
    if state.phase in phases.WAITING_PHASES:
        return [seat for seat in state.people if seat not in state.ready]
    if state.phase == "tracing":
        return [seat for seat in state.seats if seat not in state.stopped]
    if state.phase in ("redraw", "guessing"):
        return [seat for seat in state.seats if seat != state.drawer and not state.guessing.is_done(seat)]
    return [state.drawer] if state.phase == "accepting" else []


def scores(state: DekalkoState) -> tuple[int, ...] | None:
    return state.totals if state.phase == "over" else None


def fallback(view: DekalkoView) -> moves.DekalkoLoggedMove | None:
    if view.seat is None:
        return None
    if view.phase in phases.WAITING_PHASES and view.seat not in view.ready:
        return moves.Ready()
    if view.may_trace:
        return moves.TakeCover()
    if view.phase == "guessing" and view.is_guesser:
        return moves.GiveUp()
    if view.phase == "accepting" and view.showing is not None and view.showing.drawer == view.seat:
        return moves.Accept(None)
    return None


DEKALKO: Game[DekalkoSetup, DekalkoState, moves.DekalkoLoggedMove, DekalkoView] = Game(
    name="dekalko",
    rules_version=2,
    players=PLAYERS,
    start=rules.start,
    apply=rules.apply,
    view=view,
    deadline=phases.deadline,
    to_move=to_move,
    scores=scores,
    fallback=fallback,
    options_type=DekalkoOptions,
    setup_type=DekalkoSetup,
    view_type=DekalkoView,
    seat_move_type=moves.DekalkoMove,
    bot_move_type=moves.DekalkoBotMove,
    logged_move_type=moves.DekalkoLoggedMove,
)
