"""What the maker of a Dekalko table chooses."""

from typing import Literal

from pydantic import Field

from emptyseat.data.dekalko.deck import DEFAULT_DECK
from emptyseat.engine.dekalko.setup import DekalkoOptions
from emptyseat.models.dekalko.bot.difficulty import FIRST_SKILL, DekalkoLevel
from emptyseat.service.tables.choices import Choices, Key


class DekalkoChoices(Choices):
    game: Literal["dekalko"] = Field(description="Which game is played.")
    seats: int = Field(default=4, ge=3, le=6, description="People and bots together.")
    deck: Key = Field(
        default=DEFAULT_DECK, description="`everyday`, `photos`, `illustrations`, or an uploaded deck's id."
    )
    level: DekalkoLevel = Field(  # type: ignore[assignment]
        default="easy", description="How strong the bots are. `adaptive` follows the players' results."
    )
    skill: float = Field(
        default=FIRST_SKILL,
        ge=0,
        le=1,
        description="Where `adaptive` starts: 1/3 is `easy`, 2/3 `medium` and 1 `hard`. A rematch moves it.",
    )
    deck_memory: bool = Field(
        default=True, description="The bots have seen this deck's photos whose name is no everyday word."
    )
    options: DekalkoOptions = Field(default=DekalkoOptions(), description="Time limits and variants.")
