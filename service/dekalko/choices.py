"""What the maker of a Dekalko table chooses."""

from typing import Literal

from pydantic import Field

from emptyseat.engine.dekalko.setup import DekalkoOptions
from emptyseat.service.tables.choices import Choices, Key


class DekalkoChoices(Choices):
    game: Literal["dekalko"]
    seats: int = Field(default=4, ge=3, le=6)
    deck: Key = Field(default="photos", description="`photos`, `illustrations`, or an uploaded deck's id.")
    deck_memory: bool = Field(
        default=True, description="The bots have seen this deck's photos whose name is no everyday word."
    )
    options: DekalkoOptions = DekalkoOptions()
