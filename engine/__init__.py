"""The rules of both games. Pure: no torch, no I/O, no clock. Start with `new_game`."""

from typing import TYPE_CHECKING

from emptyseat.engine.public_names import on_first_use

if TYPE_CHECKING:
    from emptyseat.engine.errors import (
        AmbiguousCardError,
        EmptySeatError,
        IllegalMoveError,
        InputError,
        LimitError,
        UnreadableCardError,
    )
    from emptyseat.engine.match import Match
    from emptyseat.engine.new_match import new_game
else:
    __getattr__, __dir__ = on_first_use(
        __name__,
        {
            ".errors": [
                "AmbiguousCardError",
                "EmptySeatError",
                "IllegalMoveError",
                "InputError",
                "LimitError",
                "UnreadableCardError",
            ],
            ".match": ["Match"],
            ".new_match": ["new_game"],
        },
    )

__all__ = [
    "AmbiguousCardError",
    "EmptySeatError",
    "IllegalMoveError",
    "InputError",
    "LimitError",
    "Match",
    "UnreadableCardError",
    "new_game",
]
