"""Traces uploaded photos by their names, in the background.

There is no queue to lose: a card waits for as long as its contours were not chosen for its name.
"""

import asyncio
import logging
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from emptyseat.data.dekalko.deck import PhotoCard
from emptyseat.data.dekalko.photo_names import is_named
from emptyseat.data.images import open_image
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.tracer.by_name import NamedPhotoTracer
from emptyseat.models.dekalko.tracer.contours import Choice, Contours, card_contours
from emptyseat.service.dekalko.photo_store import PhotoStore
from emptyseat.service.errors import ServiceError
from emptyseat.service.storage.database import StorageError
from emptyseat.service.storage.decks import DeckKey
from emptyseat.service.workers.pool import Caller, current_caller

if TYPE_CHECKING:
    from emptyseat.service.dekalko.models import DekalkoModels

logger = logging.getLogger(__name__)


def choice_of(card: PhotoCard) -> Choice | None:
    return _stored_choice(card.contours) if card.contours else None


@lru_cache(maxsize=2048)
def _stored_choice(contours: bytes) -> Choice | None:
    return Contours.from_bytes(contours).choice


def is_waiting(card: PhotoCard) -> bool:
    choice = choice_of(card)
    return is_named(card.labels) and (choice is None or choice.name != card.labels["en"])


class DeckTracer:
    """Call its methods from the event loop, but for `tracer_of`."""

    def __init__(self, models: "DekalkoModels") -> None:
        self._models = models
        self._one_photo = asyncio.Lock()  # decks take turns, and leave the other threads to requests
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._woken: set[str] = set()

    def wake(self, store: PhotoStore, key: DeckKey) -> None:
        """Trace the deck's waiting photos."""
        self._woken.add(key.id)
        if key.id not in self._tasks:
            self._tasks[key.id] = asyncio.create_task(self._trace_deck(store, key))

    def tracer_of(self, card: PhotoCard) -> NamedPhotoTracer:
        photo, models = open_image(card.photo), self._models
        return NamedPhotoTracer(models.guesser, models.segmenter, photo, card.labels, card.accepted)

    async def _trace_deck(self, store: PhotoStore, key: DeckKey) -> None:
        current_caller.set(Caller(current_caller.get().address))  # who no longer needs to stay
        try:
            await self._models.load_segmenter()
            while key.id in self._woken:
                async with self._one_photo:
                    self._woken.discard(key.id)
                    if await self._trace_next(store, key):
                        self._woken.add(key.id)
        except (ServiceError, StorageError, InputError) as error:  # a deleted deck, or a stopping server
            logger.info("A deck's photos are left waiting: %s", error)
        finally:
            self._woken.discard(key.id)
            del self._tasks[key.id]

    async def _trace_next(self, store: PhotoStore, key: DeckKey) -> bool:
        cards = await store.database.run(store.with_contours, key)
        waiting = [(revision, card) for revision, card in cards.items() if is_waiting(card)]
        if not waiting:
            return False
        revision, card = waiting[0]
        if photo := await store.database.run(store.photo_to_trace, key, revision):
            contours = await self._models.workers.run_unrefused(self._traced, replace(card, photo=photo))
            await store.database.run(store.set_contours, key, card.id, contours.to_bytes(), revision)
        return True

    def _traced(self, card: PhotoCard) -> Contours:
        """What the owner did by hand outlives a new name."""
        earlier = card_contours(card)
        choice = earlier.choice or Choice(name="")
        try:
            tracer = self.tracer_of(card)
            return tracer.learn(earlier.outline) if choice.by_hand else tracer.trace(choice.tap)
        except Exception:  # it keeps the lines that it has, or the rest of its deck would wait for ever
            logger.exception("A photo could not be traced by its name")
            return replace(earlier, choice=choice.model_copy(update={"name": card.labels["en"], "chance": 0}))
