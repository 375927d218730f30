"""What the maker of a table chooses."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from emptyseat.engine.locales import Locale
from emptyseat.models.bot import Level

MAX_SEEN = 2000

Key = Annotated[str, Field(min_length=1, max_length=100, pattern=r"^[^\x00-\x1f]+$")]


class Choices(BaseModel):
    """A game narrows `game`, `seats` and `deck`, and adds its own fields."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)

    level: Level = Field(default="easy", description="How strong the bots are.")
    locale: Locale = Field(default="fr", description="The language of Diego's cards and of bots' answers.")
    speed: float = Field(
        default=1, ge=0.25, le=1000, description="Table seconds in a real second: for tests and demos."
    )
    grace_seconds: float = Field(
        default=15, ge=0, le=3600, description="Real seconds from a drop-out until a bot takes the seat."
    )
    game: str
    seats: int
    deck: Key
