"""A bot's move for a front end that keeps its own game: a view goes in, and nothing is stored."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from emptyseat.data.images import from_base64, open_image
from emptyseat.engine.dekalko.moves import SHEET, DekalkoMove
from emptyseat.engine.dekalko.view import DekalkoView
from emptyseat.engine.diego.moves import DiegoMove
from emptyseat.engine.diego.view import DiegoView
from emptyseat.engine.errors import InputError
from emptyseat.models.bot import Level
from emptyseat.models.dekalko.bot.bot import DekalkoBot
from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.models.dekalko.tracer.contours import Contours, find_contours
from emptyseat.models.diego.bot import DiegoBot
from emptyseat.service.api.dekalko import embed_labels, labels_or_vocabulary
from emptyseat.service.api.dependencies import Models
from emptyseat.service.api.samples import FISH_PNG, HOUSE, examples
from emptyseat.service.api.schemas import Labels, Locale, Picture, RequestBody, Seed, exactly_typed
from emptyseat.service.api.written_views import check_dekalko_view, check_diego_view, with_languages

router = APIRouter(prefix="/v1")

Wait = Annotated[float, Field(description="How long after the view's `now` the bot would play it.")]


class _BotRequest(RequestBody):
    model_config = ConfigDict(strict=False)  # a view's dataclasses and tuples come as objects and lists

    level: Level = "medium"
    seed: Seed = 0


class DekalkoMoveRequest(_BotRequest):
    view: Annotated[DekalkoView, exactly_typed(DekalkoView), BeforeValidator(with_languages)]
    photo: Picture | None = None
    labels: Labels | None = Field(default=None, description="The bot's answers. By default, the vocabulary.")
    locale: Locale = Field(default="en", description="The language of the bot's answers.")


class DiegoMoveRequest(_BotRequest):
    view: Annotated[DiegoView, exactly_typed(DiegoView), BeforeValidator(with_languages)]


class DekalkoDecision(BaseModel):
    move: DekalkoMove | None = Field(description="Null: nothing to do until the view changes.")
    seconds: Wait


class DiegoDecision(BaseModel):
    move: DiegoMove | None = Field(description="Null: nothing to do until the view changes.")
    seconds: Wait


@router.post("/dekalko/move", tags=["dekalko"])
async def choose_dekalko_move(
    body: Annotated[
        DekalkoMoveRequest,
        examples(
            trace={"view": {"phase": "tracing", "labels": {"en": "fish"}}, "photo": FISH_PNG},
            guess={"view": {"phase": "guessing", "showing": {"strokes": HOUSE}}, "locale": "fr"},
        ),
    ],
    models: Models,
) -> DekalkoDecision:
    """Trace `photo` and take a cover, or answer the drawing on show.

    Strokes are in sheet units: the photo's pixels, scaled so that its longer side is 1000.
    """
    return await models.workers.run(_decide_dekalko, models.guesser, body)


@router.post("/diego/move", tags=["diego"])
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
    models: Models,
) -> DiegoDecision:
    """Pair or pass on the seat's turn; counter or let go on another's."""
    check_diego_view(body.view)
    decision = await models.workers.run(DiegoBot(models.checker, body.level, body.seed).decide, body.view)
    if decision is None:
        return DiegoDecision(move=None, seconds=0)
    return DiegoDecision(move=decision.move, seconds=decision.seconds)


def _decide_dekalko(guesser: Guesser, body: DekalkoMoveRequest) -> DekalkoDecision:
    def own_photo(_round: int) -> Contours:
        if body.photo is None:
            raise InputError("photo_needed", "A seat that has yet to take a cover needs its `photo`.")
        return find_contours(open_image(from_base64(body.photo), fit=SHEET))

    check_dekalko_view(body.view)
    labels = labels_or_vocabulary(body.labels, body.locale)
    embed_labels(guesser, body.labels or ())
    bot = DekalkoBot(guesser, labels, own_photo, body.level, body.seed, body.locale)
    # Thinking aloud for the reveal is a move only at our own tables.
    decision = bot.decide(replace(body.view, has_thought=True))
    if decision is None:
        return DekalkoDecision(move=None, seconds=0)
    return DekalkoDecision.model_validate({"move": decision.move, "seconds": decision.seconds})
