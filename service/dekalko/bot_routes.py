"""A Dekalko bot's move for a front end that keeps its own game: a view goes in, and nothing is stored."""

from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from emptyseat.data.images import from_base64, open_image
from emptyseat.engine.dekalko.limits import checked_tracing
from emptyseat.engine.dekalko.moves import SHEET, DekalkoMove
from emptyseat.engine.dekalko.setup import PLAYERS
from emptyseat.engine.dekalko.view import DekalkoView
from emptyseat.engine.errors import InputError
from emptyseat.engine.locales import Locale
from emptyseat.models.dekalko.bot.bot import DekalkoBot
from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.models.dekalko.tracer.contours import Contours, find_contours
from emptyseat.service.dekalko.examples import FISH_PNG, HOUSE
from emptyseat.service.dekalko.model_routes import labels_or_vocabulary
from emptyseat.service.dekalko.models import ModelsDep
from emptyseat.service.dekalko.schemas import MAX_LABEL_LENGTH, Labels, Picture
from emptyseat.service.http.bot_requests import (
    LATEST_TIME,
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

router = new_router(prefix="/v1/dekalko", tags=["dekalko"])


class DekalkoMoveRequest(BotRequest):
    view: Annotated[DekalkoView, exactly_typed(DekalkoView), BeforeValidator(with_languages)]
    photo: Picture | None = None
    labels: Labels | None = Field(default=None, description="The bot's answers. By default, the vocabulary.")
    locale: Locale = Field(default="en", description="The language of the bot's answers.")


class DekalkoDecision(BaseModel):
    move: DekalkoMove | None = Field(description="Null: nothing to do until the view changes.")
    seconds: Wait


@router.post("/move")
async def choose_dekalko_move(
    body: Annotated[
        DekalkoMoveRequest,
        examples(
            trace={"view": {"phase": "tracing", "labels": {"en": "fish"}}, "photo": FISH_PNG},
            guess={"view": {"phase": "guessing", "showing": {"strokes": HOUSE}}, "locale": "fr"},
        ),
    ],
    models: ModelsDep,
) -> DekalkoDecision:
    """Trace `photo` and take a cover, or answer the drawing on show.

    Strokes are in sheet units: the photo's pixels, scaled so that its longer side is 1000.
    """
    return await models.workers.run(_decide, models.guesser, body)


def _decide(guesser: Guesser, body: DekalkoMoveRequest) -> DekalkoDecision:
    def own_photo(_round: int) -> Contours:
        if body.photo is None:
            raise InputError("photo_needed", "A seat that has yet to take a cover needs its `photo`.")
        return find_contours(open_image(from_base64(body.photo), fit=SHEET))

    _check_view(body.view)
    labels = labels_or_vocabulary(body.labels, body.locale)
    bot = DekalkoBot(guesser, labels, own_photo, body.level, body.seed, body.locale)
    # Thinking aloud for the reveal is a move only at our own tables.
    decision = bot.decide(replace(body.view, has_thought=True))
    if decision is None:
        return DekalkoDecision(move=None, seconds=0)
    return DekalkoDecision.model_validate({"move": decision.move, "seconds": decision.seconds})


def _check_view(view: DekalkoView) -> None:
    require(view.players in PLAYERS, "players", "must be from 3 to 6")
    check_seats(view.players, seat=[view.seat])
    check_counts(round=[view.round], step=[view.step])
    check_times(since=view.since, now=view.now, deadline=view.deadline)
    covers_fit = len(view.covers_left) <= view.players + 3 and all(0 <= n <= 100 for n in view.covers_left)
    require(covers_fit, "covers_left", "must be the few covers still on the pile")
    check_texts(view.labels.values(), MAX_LABEL_LENGTH, "labels")
    checked_tracing(view.strokes)
    if view.showing is None:
        require(view.phase not in ("redraw", "guessing"), "showing", "is needed in this phase")
        return
    checked_tracing(view.showing.strokes)
    check_seats(view.players, **{"showing.drawer": [view.showing.drawer]})
    if close := view.close_answer:
        require(0 <= close.seconds <= LATEST_TIME, "close_answer", "must be timed from 0")
        check_texts([close.text], MAX_LABEL_LENGTH, "close_answer")
    answers = view.showing.wrong_answers
    fit = len(answers) <= view.players and all(0 <= answer.seconds <= LATEST_TIME for answer in answers)
    require(fit, "showing.wrong_answers", "must hold one answer a seat at most, each timed from 0")
    check_texts((answer.text for answer in answers), MAX_LABEL_LENGTH, "showing.wrong_answers")
