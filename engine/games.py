"""Both games, by name."""

from typing import Any

from emptyseat.engine.dekalko.game import DEKALKO
from emptyseat.engine.diego.game import DIEGO
from emptyseat.engine.protocol import Game

AnyGame = Game[Any, Any, Any, Any]

GAMES: dict[str, AnyGame] = {"dekalko": DEKALKO, "diego": DIEGO}
