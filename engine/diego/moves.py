"""Diego's moves. A card is named by its text."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from emptyseat.engine.protocol import Move, Takeover, Timeout


@dataclass(frozen=True)
class Diego(Move):
    """Pair a hand card with a target, or (`from_hand`) with another hand card.

    As the counter to a pass, `card` is one of the passer's.
    """

    card: str
    partner: str
    from_hand: bool = False
    type: Literal["diego"] = "diego"


@dataclass(frozen=True)
class Passe(Move):
    """Make no pair this turn."""

    type: Literal["passe"] = "passe"


@dataclass(frozen=True)
class PasDiego(Move):
    """Counter the pair just made: its cards are not of one family."""

    type: Literal["pas_diego"] = "pas_diego"


@dataclass(frozen=True)
class LetGo(Move):
    """Do not counter. The delay ends once every opponent has let the move go."""

    type: Literal["let_go"] = "let_go"


_BY_TYPE = Field(discriminator="type")

DiegoMove = Annotated[Diego | Passe | PasDiego | LetGo, _BY_TYPE]
DiegoLoggedMove = Annotated[Diego | Passe | PasDiego | LetGo | Timeout | Takeover, _BY_TYPE]
