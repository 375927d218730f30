"""What the arena needs to know of a game, and how a bot is found by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from emptyseat.engine.errors import InputError
from emptyseat.engine.games import AnyGame
from emptyseat.training.arena.match import AnyBot, Match
from emptyseat.training.evaluation.callables import is_import_path, load_callable

MakeBot = Callable[..., AnyBot]
"""From the game's `Seating` to a bot, once a game."""
Settings = Mapping[str, str | int | None]


@dataclass(frozen=True)
class Entrant:
    """A bot's maker. One that plays `as_person` holds a person's seat: it can be timed from a keystroke."""

    make: MakeBot
    as_person: bool = False
    knows_answers: bool = False  # only for a simulated person, whose maker is also handed the `Match`


class Venue(Protocol):
    """A game with its deck and models. It is sent to each worker, so it loads them on first use."""

    @property
    def game(self) -> AnyGame: ...

    @property
    def entrants(self) -> Mapping[str, Entrant]: ...

    @property
    def settings(self) -> Settings:
        """The choices that the results depend on, for the record."""
        ...

    def open_match(self, players: int, bots: Sequence[int], seed: int) -> Match: ...

    def seating(self, match: Match, seat: int, seed: int) -> Any: ...


def find_entrant(venue: Venue, name: str) -> Entrant:
    if name in venue.entrants:
        return venue.entrants[name]
    if not is_import_path(name):
        raise InputError(
            "unknown_bot",
            f"No {venue.game.name} bot is called {name!r}. Choose from {', '.join(venue.entrants)}, "
            "or give your own as module:function or file.py:function.",
        )
    own = load_callable(name)

    def make(seating: Any) -> AnyBot:
        bot: AnyBot = own(seating)
        if not callable(getattr(bot, "decide", None)):
            raise InputError("bad_bot", f"{name} must return a bot: an object with a method decide(view).")
        return bot

    return Entrant(make)
