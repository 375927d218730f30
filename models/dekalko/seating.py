"""What a Dekalko bot is made from, at a table as in the arena."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from emptyseat.data.dekalko.deck import PhotoDeck
from emptyseat.data.dekalko.vocabulary import LOCALES
from emptyseat.engine.dekalko.match import DekalkoMatch
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.bot.bot import DekalkoBot
from emptyseat.models.dekalko.bot.deck_memory import DeckMemory, needs_memory
from emptyseat.models.dekalko.bot.difficulty import DekalkoLevel
from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.models.dekalko.tracer.contours import Contours, card_contours


@dataclass(frozen=True)
class Seating:
    """`photo` and `contours` take a round, and give this seat's own."""

    seed: int
    locale: str
    labels: Sequence[str]
    photo: Callable[[int], bytes]
    contours: Callable[[int], Contours]
    guesser: Guesser
    memory: DeckMemory | None


@dataclass(frozen=True)
class DeckModels:
    """What the bots that play with one deck share. With `remembers`, they have seen its photos."""

    deck: PhotoDeck
    guesser: Guesser
    locale: str
    remembers: bool = True
    _found: dict[str, Contours] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        if self.locale not in LOCALES:
            raise InputError("unknown_locale", f"Bots answer in {' or '.join(LOCALES)}, not {self.locale!r}.")

    def seating(self, match: DekalkoMatch, seat: int, seed: int) -> Seating:
        return Seating(
            seed=seed,
            locale=self.locale,
            labels=tuple(self.deck.labels(self.locale)),
            photo=lambda round_number: match.photo(seat, round_number),
            contours=lambda round_number: self._contours(match.card_id(seat, round_number)),
            guesser=self.guesser,
            memory=self._memory if self.remembers else None,
        )

    def _contours(self, card_id: str) -> Contours:
        if card_id not in self._found:
            self._found[card_id] = card_contours(next(card for card in self.deck.cards if card.id == card_id))
        return self._found[card_id]

    @cached_property
    def _memory(self) -> DeckMemory:
        cards = [card for card in self.deck.cards if needs_memory(card.labels.values())]
        return DeckMemory(
            self.guesser, [(card.labels[self.locale], self._contours(card.id)) for card in cards]
        )


def level_bot(level: DekalkoLevel, seating: Seating) -> DekalkoBot:
    return DekalkoBot(
        seating.guesser,
        seating.labels,
        seating.contours,
        level,
        seating.seed,
        seating.locale,
        seating.memory,
        cards_on_disk=True,
        tracings_on_disk=True,
    )
