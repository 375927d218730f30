"""What judging and bots need of a photo deck, built once for all the tables that play with it."""

import logging
import threading
from collections import OrderedDict
from functools import lru_cache

from emptyseat.data.dekalko import vocabulary
from emptyseat.data.dekalko.deck import PhotoCard
from emptyseat.data.dekalko.lexicon import matcher_for
from emptyseat.data.images import open_image
from emptyseat.engine.dekalko.adjudication import Adjudicator
from emptyseat.engine.dekalko.moves import Tracing
from emptyseat.engine.dekalko.setup import DekalkoCard
from emptyseat.engine.yielding import giving_way
from emptyseat.models.dekalko.additions.judge import added_on_sheet
from emptyseat.models.dekalko.bot.deck_memory import DeckMemory, needs_memory
from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.models.dekalko.tracer.contours import Contours, card_contours
from emptyseat.service.dekalko.card_sets import read_card, read_cards
from emptyseat.service.storage.database import Database

logger = logging.getLogger(__name__)

_DECKS_KEPT = 32
_CONTOURS_KEPT = 200
_VERDICTS_KEPT = 16


class CachedDeck:
    """It covers the whole deck, not the cards dealt, so that it tells a bot nothing about the deal."""

    def __init__(self, database: Database, set_ids: tuple[str, ...]) -> None:
        self._database = database
        self._set_ids = set_ids
        with database.reading() as connection:
            self._cards = [card for set_id in set_ids for card in read_cards(connection, set_id)]
        self.labels = {
            locale: tuple(sorted({card.labels[locale] for card in self._cards}))
            for locale in vocabulary.LOCALES
        }
        self.contours = lru_cache(_CONTOURS_KEPT)(self._contours)
        self._verdicts = lru_cache(_VERDICTS_KEPT)(self._added_strokes)
        self._to_remember = [card for card in self._cards if needs_memory(card.labels.values())]
        self._memories: dict[str, DeckMemory] = {}
        matcher = matcher_for(tuple(label for labels in self.labels.values() for label in labels))
        self.for_people = Adjudicator(matcher, lambda card, strokes: self._verdicts(card.id, strokes))
        self.for_bots = Adjudicator(matcher)  # they trace only what is there

    def words(self, locale: str) -> list[str]:
        """The deck's labels, hidden among the whole vocabulary."""
        return sorted({*vocabulary.labels(locale), *self.labels[locale]}, key=str.casefold)

    def translations(self, source: str, target: str) -> dict[str, str]:
        """Of the deck's labels, hidden among the whole vocabulary."""
        words = {word.label(source): word.label(target) for word in vocabulary.vocabulary()}
        words |= {card.labels[source]: card.labels[target] for card in self._cards}
        return {label: words[label] for label in sorted(words) if words[label] != label}

    def photo(self, card: DekalkoCard) -> bytes:
        return self._card(card.id).photo

    def has_memory(self, locale: str) -> bool:
        return not self._to_remember or locale in self._memories

    def memory(self, guesser: Guesser, locale: str) -> DeckMemory:
        if locale not in self._memories:
            cards = [(card.labels[locale], self.contours(card.id)) for card in giving_way(self._to_remember)]
            self._memories[locale] = DeckMemory(guesser, cards)
        return self._memories[locale]

    def _card(self, card_id: str) -> PhotoCard:
        with self._database.reading() as connection:
            return read_card(connection, self._set_ids, card_id)

    def _contours(self, card_id: str) -> Contours:
        return card_contours(self._card(card_id))

    def _added_strokes(self, card_id: str, strokes: Tracing) -> tuple[int, ...]:
        photo = self._card(card_id).photo
        try:
            return added_on_sheet(open_image(photo), strokes)
        except Exception:  # a tracing that cannot be checked passes, or its table could never go on
            logger.exception("A tracing could not be checked")
            return ()


class DeckCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._decks: OrderedDict[tuple[str, ...], CachedDeck] = OrderedDict()
        self._lock = threading.Lock()

    def if_loaded(self, set_ids: tuple[str, ...]) -> CachedDeck | None:
        return self._decks.get(set_ids)

    def of(self, set_ids: tuple[str, ...]) -> CachedDeck:
        deck = self.if_loaded(set_ids) or CachedDeck(self._database, set_ids)
        with self._lock:
            deck = self._decks.setdefault(set_ids, deck)
            self._decks.move_to_end(set_ids)
            if len(self._decks) > _DECKS_KEPT:
                self._decks.popitem(last=False)
        return deck
