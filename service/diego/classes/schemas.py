"""Requests and answers of the class routes."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from emptyseat.engine.diego.view import Side
from emptyseat.service.diego.choices import DiegoChoices
from emptyseat.service.http.table_schemas import Name
from emptyseat.service.tables.choices import Key


def _not_blank(name: str) -> str:
    if not name:
        raise ValueError("the teacher needs a name to go by")
    return name


class NewClass(DiegoChoices):
    """A solo table's choices. Bots take every seat but the pupil's."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"game": "diego", "name": "CM2"}]})

    name: Name = Field(default="", description="Of the class. Pupils see it.")
    deck_token: Key | None = Field(
        default=None, description="The token of an uploaded deck. The class keeps a copy of the cards only."
    )


class NewPupil(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"name": "Léa"}]})

    name: Annotated[Name, AfterValidator(_not_blank)] = Field(description="The pupil's first name.")


class ClassInvitation(BaseModel):
    name: str = Field(description="Of the class.")


class PupilMistake(BaseModel):
    call: Side
    cards: tuple[str, str]
    misconception: str | None


class GameResult(BaseModel):
    score: int
    right_calls: int
    mistakes: list[PupilMistake]
    mastered: list[str] = Field(description="The weak points that this practice game settled.")
    missed: int = Field(description="Pairs and counters that the pupil could have made.")


class PupilGame(BaseModel):
    status: Literal["playing", "away", "finished"] = Field(description="`away`: paused, or left unfinished.")
    practice: bool = Field(description="The cards were made for weak points.")
    started_at: datetime
    result: GameResult | None = Field(description="Once the game is finished.")


class Pupil(BaseModel):
    name: str = Field(description="Unique in the class: a second Léa is `Léa (2)`.")
    games: list[PupilGame] = Field(description="The first game first.")
    misconceptions: list[str] = Field(description="Those shown in a game, and not mastered since.")


class ClassMisconception(BaseModel):
    name: str
    pupils: list[str] = Field(description="Who has shown it, and not mastered it since.")
    mastered_by: list[str] = Field(description="Who has shown it, and then mastered it.")
    example: tuple[str, str] = Field(description="Two cards that a pupil paired because of it.")


class ClassReport(BaseModel):
    """The class as its teacher sees it."""

    id: str
    name: str
    invite: str = Field(description="The pupils' secret. It opens games, and shows no result.")
    choices: DiegoChoices
    expires_at: datetime = Field(description="Each move of a pupil puts it off.")
    pupils: list[Pupil] = Field(description="In the order in which they came.")
    misconceptions: list[ClassMisconception] = Field(description="The most widespread first.")


class CreatedClass(ClassReport):
    token: str = Field(description="The teacher's. It is stored hashed, and cannot be sent again.")
