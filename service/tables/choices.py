"""What the maker of a table chooses."""

from itertools import chain
from typing import Annotated, get_args

from pydantic import BaseModel, ConfigDict, Field

from emptyseat.engine.locales import Locale
from emptyseat.engine.protocol import WEEK
from emptyseat.models.bot import Level

MAX_SEEN = 2000
MAX_SEATS = 20

Key = Annotated[str, Field(min_length=1, max_length=100, pattern=r"^[^\x00-\x1f]+$")]


class Choices(BaseModel):
    """A game narrows `game`, `seats` and `deck`, and adds its own fields."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)

    level: Level = Field(default="easy", description="How strong the bots are.")
    bots: tuple[Key | None, ...] = Field(
        default=(),
        max_length=MAX_SEATS,
        description="By seat, the bot that plays where no person does: a level, or a name from "
        "`GET /v1/server`. Null or left out: `level`.",
    )
    locale: Locale = Field(default="fr", description="The language of Diego's cards and of bots' answers.")
    speed: float = Field(
        default=1, ge=0.25, le=1000, description="Table seconds in a real second: for tests and demos."
    )
    grace_seconds: float = Field(
        default=15, ge=0, le=WEEK, description="Real seconds from a drop-out until a bot takes the seat."
    )
    game: str
    seats: int
    deck: Key

    @classmethod
    def levels(cls) -> tuple[str, ...]:
        return _literals(cls.model_fields["level"].annotation)

    def bot_of(self, seat: int) -> str:
        return (self.bots[seat] if seat < len(self.bots) else None) or self.level


def _literals(kind: object) -> tuple[str, ...]:
    """The values of a `Literal`, or of a union of them."""
    return (kind,) if isinstance(kind, str) else tuple(chain(*map(_literals, get_args(kind))))
