"""What the maker of a Diego table chooses."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from emptyseat.engine.diego.setup import DiegoOptions
from emptyseat.engine.diego.weak_points import MAX_WEAK_POINTS, WeakPoint
from emptyseat.service.tables.choices import Choices, Key

Kinds = Annotated[tuple[Key, ...], Field(max_length=50)]
Practice = Annotated[
    tuple[WeakPoint, ...],
    Field(
        max_length=MAX_WEAK_POINTS,
        description="The host's weak points: a review's `to_practise`. Cards made for them replace the deck.",
    ),
]


class DiegoChoices(Choices):
    game: Literal["diego"] = Field(description="Which game is played.")
    seats: int = Field(default=2, ge=2, le=4, description="People and bots together.")
    deck: Key = Field(default="generated", description="`generated`, `sheet`, or an uploaded deck's id.")
    school_level: Literal[1, 2, 3] = Field(default=1, description="How hard a generated deck's cards are.")
    families: int = Field(default=8, ge=3, le=20, description="In a generated deck.")
    kinds: Kinds | None = Field(default=None, description="The only kinds of card in a generated deck.")
    focus: Kinds = Field(default=(), description="Kinds to deal more of: a sheet's `kinds_to_practise`.")
    practice: Practice = ()
    options: DiegoOptions = Field(default=DiegoOptions(), description="Time limits and variants.")


class DiegoRematch(BaseModel):
    """The choices that a rematch may change. `practice` lasts one game."""

    focus: Kinds | None = None
    practice: Practice = ()
