"""Requests for a bot's move. A view that a client wrote must be one that a game could reach."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import ConfigDict, Field

from emptyseat.engine.errors import InputError
from emptyseat.engine.locales import language_of
from emptyseat.models.bot import Level
from emptyseat.service.http.schemas import RequestBody, Seed

_LARGEST_COUNT = 1_000_000
LATEST_TIME = 1e13  # room for a client that counts from 1970


Wait = Annotated[float, Field(description="How long after the view's `now` the bot would play it.")]


class BotRequest(RequestBody):
    model_config = ConfigDict(strict=False)  # a view's dataclasses and tuples come as objects and lists

    level: Level = "medium"
    seed: Seed = 0


def with_languages(view: object) -> object:
    """The view as sent, with `fr` for a regional tag such as `fr-BE`."""
    if isinstance(view, dict) and isinstance(locale := view.get("locale"), str):
        view = {**view, "locale": language_of(locale)}
    if isinstance(view, dict) and isinstance(labels := view.get("labels"), dict):
        view = {**view, "labels": {language_of(tag): label for tag, label in labels.items()}}
    return view


def check_seats(players: int, **fields: Iterable[int | None]) -> None:
    for name, seats in fields.items():
        require(all(seat in range(players) for seat in seats), name, f"needs a seat from 0 to {players - 1}")


def check_counts(**fields: Iterable[int]) -> None:
    for name, counts in fields.items():
        require(all(0 <= n <= _LARGEST_COUNT for n in counts), name, f"must be from 0 to {_LARGEST_COUNT:,}")


def check_times(**times: float | None) -> None:
    for name, seconds in times.items():
        require(0 <= (seconds or 0) <= LATEST_TIME, name, "must be a time in seconds, from 0")


def check_texts(texts: Iterable[str], longest: int, field: str) -> None:
    require(all(len(text) <= longest for text in texts), field, f"has a text past {longest} characters")


def require(condition: bool, field: str, rule: str) -> None:
    if not condition:
        raise InputError("bad_view", f"The view's `{field}` {rule}.")
