"""The routes that show, and mend, what the bots will draw for an uploaded deck's photos."""

import base64
from typing import Literal, cast

import numpy as np
from pydantic import BaseModel, Field

from emptyseat.data.dekalko.deck import PhotoCard
from emptyseat.data.dekalko.photo_names import is_named
from emptyseat.engine.dekalko.limits import checked_tracing
from emptyseat.engine.dekalko.moves import SHEET, Tracing
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.bot.tracing_plan import as_strokes, as_tracing, in_sheet_units
from emptyseat.models.dekalko.drawing import Layout
from emptyseat.models.dekalko.tracer.by_name import UNLIKELY
from emptyseat.models.dekalko.tracer.contours import Contours, card_contours
from emptyseat.service.dekalko.deck_routes import CardId, PhotoStoreDep
from emptyseat.service.dekalko.deck_tracer import DeckTracer, choice_of, is_waiting
from emptyseat.service.dekalko.models import ModelsDep
from emptyseat.service.http.deck_routes import OwnDeck
from emptyseat.service.http.router import new_router
from emptyseat.service.http.schemas import RequestBody

router = new_router(prefix="/v1/decks/{deck_id}", tags=["decks"])


class TracingStatus(BaseModel):
    card_id: str
    revision: str = Field(description="It changes when the tracing does.")
    state: Literal["unnamed", "waiting", "traced"] = Field(
        description="A `waiting` photo can be played, with lines chosen without its name."
    )
    source: Literal["bots", "tap", "hand"] = Field(description="What the tracing comes from.")
    unlikely: bool = Field(description="The bots' guesser gives its name under one chance in five.")


class DeckTracings(BaseModel):
    waiting: int = Field(description="How many photos are still to trace.")
    tracings: list[TracingStatus]


class CardTracing(TracingStatus):
    strokes: Tracing = Field(description="In sheet units: the photo's longer side is 1000.")
    contours: str = Field(
        description="The stored lines, as base64. A card added with them keeps this tracing."
    )


class TracingHelp(RequestBody):
    """With neither field, the bots trace the photo afresh."""

    tap: list[float] | None = Field(
        default=None,
        min_length=2,
        max_length=2,
        description="The subject's x and y, in sheet units. Sent again, it tries another.",
    )
    strokes: Layout | None = Field(default=None, description="Your own tracing, for the bots to copy.")


@router.get("/tracings")
async def list_tracings(key: OwnDeck, store: PhotoStoreDep, models: ModelsDep) -> DeckTracings:
    """How far the bots are with a deck's photos. This also takes up any that a restart left waiting."""

    def read() -> list[TracingStatus]:
        return [_status(revision, card) for revision, card in store.with_contours(key).items()]

    tracings = await store.database.run(read)
    if waiting := sum(tracing.state == "waiting" for tracing in tracings):
        models.deck_tracer.wake(store, key)
    return DeckTracings(waiting=waiting, tracings=tracings)


@router.get("/cards/{card_id}/tracing")
async def read_card_tracing(key: OwnDeck, card_id: CardId, store: PhotoStoreDep) -> CardTracing:
    """The lines that the bots draw for a photo."""
    return await store.database.run(lambda: _tracing(*store.whole_card(key, card_id)))


@router.put("/cards/{card_id}/tracing")
async def change_card_tracing(
    key: OwnDeck, card_id: CardId, body: TracingHelp, store: PhotoStoreDep, models: ModelsDep
) -> CardTracing:
    """Point at the subject, or trace it yourself. The answer takes a few seconds."""
    _, card = await store.database.run(store.whole_card, key, card_id)
    if body.tap and body.strokes is not None:
        raise InputError("tap_or_strokes", "Send `tap` or `strokes`, not both.")
    if not is_named(card.labels):
        raise InputError("unnamed_photo", "Name this photo first: its name chooses its lines.")
    await models.load_segmenter()
    contours = await models.workers.run(_with_help, models.deck_tracer, card, body)
    await store.database.run(store.set_contours, key, card_id, contours.to_bytes())
    return await read_card_tracing(key, card_id, store)


def _with_help(decks: DeckTracer, card: PhotoCard, body: TracingHelp) -> Contours:
    earlier = card_contours(card)
    scale = np.float32(max(earlier.size) / SHEET)
    if body.strokes is not None:
        strokes = [stroke * scale for stroke in as_strokes(checked_tracing(cast(Tracing, body.strokes)))]
        return decks.tracer_of(card).learn(strokes)
    if body.tap is None:
        return decks.tracer_of(card).trace()
    x, y = (
        value * max(earlier.size) / SHEET / side for value, side in zip(body.tap, earlier.size, strict=True)
    )
    if not (0 <= x <= 1 and 0 <= y <= 1):
        raise InputError("off_the_photo", "This point is not on the photo.")
    return decks.tracer_of(card).trace((x, y), unlike=earlier)


def _status(revision: str, card: PhotoCard) -> TracingStatus:
    choice, named = choice_of(card), is_named(card.labels)
    chance = choice.chance if choice and named and not is_waiting(card) else None
    return TracingStatus(
        card_id=card.id,
        revision=revision,
        state="unnamed" if not named else "waiting" if is_waiting(card) else "traced",
        source="hand" if choice and choice.by_hand else "tap" if choice and choice.tap else "bots",
        unlikely=chance is not None and chance < UNLIKELY,
    )


def _tracing(revision: str, card: PhotoCard) -> CardTracing:
    contours = card_contours(card)
    strokes = [*contours.outline, *contours.inner] if contours.choice else contours.plain()
    return CardTracing(
        **dict(_status(revision, card)),
        contours=base64.b64encode(contours.to_bytes()).decode(),
        strokes=as_tracing(in_sheet_units(strokes, contours.size)),
    )
