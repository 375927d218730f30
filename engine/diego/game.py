"""Diego behind the game protocol, and the one exit through which a seat learns anything."""

from emptyseat.engine.diego import rules, scoring
from emptyseat.engine.diego.control_sheet import control_sheet
from emptyseat.engine.diego.moves import DiegoLoggedMove, DiegoMove, LetGo, Passe
from emptyseat.engine.diego.setup import PLAYERS, DiegoOptions, DiegoSetup
from emptyseat.engine.diego.state import DiegoState
from emptyseat.engine.diego.view import DiegoView
from emptyseat.engine.protocol import Game, check_seat


def view(state: DiegoState, seat: int | None) -> DiegoView:
    return DiegoView(
        hands=state.hands,
        targets=state.targets,
        phase=state.phase,
        seat=None if seat is None else check_seat(seat, state.setup.players),
        active=state.active,
        claim=state.claim,
        let_go=state.let_go,
        pairs=state.pairs,
        draw_pile=len(state.draw_pile),
        passes=state.passes,
        family_sizes=state.family_sizes,
        locale=state.setup.locale,
        options=state.setup.options,
        bots=state.bots,
        step=state.step,
        since=state.since,
        deadline=rules.deadline(state),
        now=state.now,
        control_sheet=control_sheet(state) if state.phase == "over" else None,
    )


def to_move(state: DiegoState) -> list[int]:
    if state.phase == "challenge":
        return [
            seat for seat in range(state.setup.players) if seat != state.active and seat not in state.let_go
        ]
    return [state.active] if state.phase == "turn" else []


def fallback(view: DiegoView) -> DiegoLoggedMove | None:
    if view.may_play:
        return Passe()
    return LetGo() if view.may_counter else None


DIEGO: Game[DiegoSetup, DiegoState, DiegoLoggedMove, DiegoView] = Game(
    name="diego",
    rules_version=1,
    players=PLAYERS,
    start=rules.start,
    apply=rules.apply,
    view=view,
    deadline=rules.deadline,
    to_move=to_move,
    scores=scoring.scores,
    fallback=fallback,
    options_type=DiegoOptions,
    setup_type=DiegoSetup,
    view_type=DiegoView,
    seat_move_type=DiegoMove,
    bot_move_type=DiegoMove,
    logged_move_type=DiegoLoggedMove,
)
