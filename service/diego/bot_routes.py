"""A Diego bot's move for a front end that keeps its own game: a view goes in, and nothing is stored."""

from itertools import chain
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from emptyseat.engine.diego.expression import MAX_LENGTH
from emptyseat.engine.diego.moves import DiegoMove
from emptyseat.engine.diego.setup import PLAYERS
from emptyseat.engine.diego.view import DiegoView
from emptyseat.models.diego.bot import DiegoBot
from emptyseat.service.diego.models import ModelsDep
from emptyseat.service.http.bot_requests import (
    BotRequest,
    Wait,
    check_counts,
    check_seats,
    check_texts,
    check_times,
    require,
    with_languages,
)
from emptyseat.service.http.router import new_router
from emptyseat.service.http.schemas import exactly_typed, examples

MAX_CARDS = 500
MAX_HAND = 20

router = new_router(prefix="/v1/diego", tags=["diego"])


def _without_derived(view: object) -> object:
    """A table's view can be sent on as it is: the bot works these fields out for itself."""
    derived = ("may_play", "may_counter")
    return {k: v for k, v in view.items() if k not in derived} if isinstance(view, dict) else view


class DiegoMoveRequest(BotRequest):
    view: Annotated[
        DiegoView,
        exactly_typed(DiegoView),
        BeforeValidator(with_languages),
        BeforeValidator(_without_derived),
    ]


class DiegoDecision(BaseModel):
    move: DiegoMove | None = Field(description="Null: nothing to do until the view changes.")
    seconds: Wait


@router.post("/move")
async def choose_diego_move(
    body: Annotated[
        DiegoMoveRequest,
        examples(
            turn={"view": {"hands": [["7/4", "2/5"], ["2,5"]], "targets": ["1,75", "3"]}, "level": "hard"},
            counter={
                "view": {
                    "phase": "challenge",
                    "active": 1,
                    "claim": {"card": "2,5", "partner": "2/5"},
                    "hands": [["7/4"], ["2,5"]],
                    "targets": ["2/5"],
                },
                "level": "hard",
            },
        ),
    ],
    models: ModelsDep,
) -> DiegoDecision:
    """Pair or pass on the seat's turn; counter or let go on another's."""
    _check_view(body.view)
    decision = await models.workers.run(DiegoBot(models.checker, body.level, body.seed).decide, body.view)
    if decision is None:
        return DiegoDecision(move=None, seconds=0)
    return DiegoDecision(move=decision.move, seconds=decision.seconds)


def _check_view(view: DiegoView) -> None:
    require(len(view.hands) in PLAYERS, "hands", "must hold one hand for each of 2 to 4 seats")
    require(all(len(hand) <= MAX_HAND for hand in view.hands), "hands", f"hold {MAX_HAND} cards at most")
    check_seats(len(view.hands), seat=[view.seat], active=[view.active], pairs=(p.seat for p in view.pairs))
    check_counts(step=[view.step], draw_pile=[view.draw_pile], family_sizes=view.family_sizes)
    check_times(since=view.since, now=view.now, deadline=view.deadline)
    claimed = (view.claim.card, view.claim.partner) if view.claim else ()
    cards = [*chain(*view.hands), *view.targets, *chain(*(pair.cards for pair in view.pairs))]
    require(len(cards) <= MAX_CARDS, "targets", f"and the other cards must be {MAX_CARDS} at most")
    check_texts([*cards, *claimed], MAX_LENGTH, "hands, targets, pairs or claim")
