"""What a Dekalko bot is made from, at a table as in the arena."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from emptyseat.models.dekalko.bot.deck_memory import DeckMemory
from emptyseat.models.dekalko.guesser.guesser import Guesser
from emptyseat.models.dekalko.tracer.contours import Contours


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
