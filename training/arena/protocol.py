"""What the arena needs to know of a game, and how a bot is found by name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from emptyseat.engine.errors import InputError
from emptyseat.engine.games import AnyGame
from emptyseat.engine.match import Match
from emptyseat.models.bot import AnyBot
from emptyseat.models.plugins import is_plugin, load_bot_factory

MakeBot = Callable[..., AnyBot]
"""From the game's `Seating` to a bot, once a game."""
Settings = Mapping[str, str | int | None]


@dataclass(frozen=True)
class Entrant:
    """A bot's maker. One that plays `as_person` holds a person's seat: it can be timed from a keystroke."""

    make: MakeBot
    as_person: bool = False
    knows_answers: bool = False  # only for a simulated person, whose maker is also handed the `Match`


class Arena(Protocol):
    """A game with its deck and models. It is sent to each worker, so it loads them on first use."""

    @property
    def game(self) -> AnyGame: ...

    @property
    def entrants(self) -> Mapping[str, Entrant]: ...

    @property
    def equal_times(self) -> bool:
        """As for `play_out`."""
        ...

    @property
    def settings(self) -> Settings:
        """The choices that the results depend on, for the record."""
        ...

    def open_match(self, players: int, bots: Sequence[int], seed: int) -> Match[Any]: ...

    def seating(self, match: Any, seat: int, seed: int) -> Any:
        """For a match that `open_match` gave."""
        ...


def find_entrant(arena: Arena, name: str) -> Entrant:
    if name in arena.entrants:
        return arena.entrants[name]
    if not is_plugin(name):
        raise InputError(
            "unknown_bot",
            f"No {arena.game.name} bot is called {name!r}. Choose from {', '.join(arena.entrants)}, "
            "or give your own as module:function or file.py:function.",
        )
    return Entrant(load_bot_factory(name))
