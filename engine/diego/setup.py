"""What a game of Diego starts from: the rule sheet's facts, the table's options and the cards."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from emptyseat.engine.diego.weak_points import WeakPoint
from emptyseat.engine.protocol import WEEK, Strict

if TYPE_CHECKING:
    from emptyseat.engine.diego.deck import Deck

PLAYERS = range(2, 5)
HAND = 6
TARGETS = 6


@dataclass(frozen=True)
class DiegoOptions(Strict):
    """A table's options. Every seat sees them."""

    challenge_seconds: Annotated[float, Field(ge=1, le=WEEK)] = 15
    """The delay in which opponents may counter."""
    turn_seconds: Annotated[float, Field(ge=1, le=WEEK)] = 90
    """A turn that runs out is a pass."""
    hand_pairs: bool = True
    """Two hand cards may make a pair."""
    end_at_first_passes: bool = False
    """The first round of passes ends the game."""


@dataclass(frozen=True)
class DiegoCard(Strict):
    """A card with its secret: `family` is the value that it stands for, such as `7/4`.

    A card in words has `in_digits`, which the control sheet works from.
    """

    text: str
    family: str
    kind: str = ""
    in_digits: str = ""


@dataclass(frozen=True)
class DiegoSetup(Strict):
    """`locale` is how the cards are written. `bots` lists the seats that bots hold at the start.

    `practice` gives, by seat, the weak points that the cards were made for.
    """

    players: int
    cards: tuple[DiegoCard, ...]
    locale: Literal["fr", "en"] = "fr"
    options: DiegoOptions = field(default_factory=DiegoOptions)
    bots: tuple[int, ...] = ()
    practice: tuple[tuple[WeakPoint, ...], ...] = ()


def cards_of(deck: "Deck") -> tuple[DiegoCard, ...]:
    return tuple(
        DiegoCard(card.text, str(family.value), card.kind, card.in_digits)
        for family in deck.families
        for card in family.cards
    )


def cards_needed(players: int) -> int:
    return players * HAND + TARGETS
