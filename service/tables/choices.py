"""What the maker of a table chooses."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from emptyseat.engine.dekalko.setup import DekalkoOptions
from emptyseat.engine.diego.setup import DiegoOptions
from emptyseat.engine.locales import Locale as Locale
from emptyseat.models.bot import Level

MAX_SEEN = 2000

Key = Annotated[str, Field(min_length=1, max_length=100, pattern=r"^[^\x00-\x1f]+$")]
Kinds = Annotated[tuple[Key, ...], Field(max_length=50)]


class _Choices(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)

    level: Level = Field(default="easy", description="How strong the bots are.")
    locale: Locale = Field(default="fr", description="The language of Diego's cards and of bots' answers.")
    speed: float = Field(
        default=1, ge=0.25, le=1000, description="Table seconds in a real second: for tests and demos."
    )
    grace_seconds: float = Field(
        default=15, ge=0, le=3600, description="Real seconds from a drop-out until a bot takes the seat."
    )


class DekalkoChoices(_Choices):
    game: Literal["dekalko"]
    seats: int = Field(default=4, ge=3, le=6)
    deck: Key = Field(default="photos", description="`photos`, `illustrations`, or an uploaded deck's id.")
    deck_memory: bool = Field(
        default=True, description="The bots have seen this deck's photos whose name is no everyday word."
    )
    options: DekalkoOptions = DekalkoOptions()


class DiegoChoices(_Choices):
    game: Literal["diego"]
    seats: int = Field(default=2, ge=2, le=4)
    deck: Key = Field(default="generated", description="`generated`, `sheet`, or an uploaded deck's id.")
    school_level: Literal[1, 2, 3] = Field(default=1, description="How hard a generated deck's cards are.")
    families: int = Field(default=8, ge=3, le=20, description="In a generated deck.")
    kinds: Kinds | None = Field(default=None, description="The only kinds of card in a generated deck.")
    focus: Kinds = Field(default=(), description="Kinds to deal more of: a sheet's `kinds_to_practise`.")
    options: DiegoOptions = DiegoOptions()


Choices = Annotated[DekalkoChoices | DiegoChoices, Field(discriminator="game")]
