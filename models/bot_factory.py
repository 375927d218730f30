"""Makes one of our bots, for either game."""

from functools import cache
from typing import TYPE_CHECKING, Any, Literal, overload

from emptyseat.data.dekalko.deck import PhotoDeck
from emptyseat.engine.dekalko.match import DekalkoMatch
from emptyseat.engine.dekalko.moves import DekalkoBotMove
from emptyseat.engine.dekalko.view import DekalkoView
from emptyseat.engine.diego.game import DIEGO
from emptyseat.engine.diego.moves import DiegoMove
from emptyseat.engine.diego.view import DiegoView
from emptyseat.engine.errors import InputError
from emptyseat.engine.locales import language_of
from emptyseat.engine.match import Match
from emptyseat.engine.protocol import check_seat
from emptyseat.models.bot import AnyBot, Bot, Level, check_level
from emptyseat.models.diego.bot import DiegoBot
from emptyseat.models.diego.checker import Checker, load_checker

if TYPE_CHECKING:  # Dekalko's models are imported where they are used: Diego needs none of their libraries
    from emptyseat.models.dekalko.bot.difficulty import DekalkoLevel
    from emptyseat.models.dekalko.guesser.guesser import Guesser


@overload
def make_bot(
    game: Literal["diego"] | Match[DiegoView],
    level: Level = ...,
    *,
    seed: int = 0,
    checker: Checker | None = None,
) -> Bot[DiegoView, DiegoMove]: ...
@overload
def make_bot(
    game: DekalkoMatch,
    level: "DekalkoLevel" = ...,
    *,
    seat: int,
    seed: int = 0,
    guesser: "Guesser | None" = None,
    locale: str = "en",
) -> Bot[DekalkoView, DekalkoBotMove]: ...
def make_bot(
    game: str | Match[Any],
    level: str = "medium",
    *,
    seat: int | None = None,
    seed: int = 0,
    checker: Checker | None = None,
    guesser: "Guesser | None" = None,
    locale: str = "en",
) -> AnyBot:
    """A Diego bot plays any seat of any game. A Dekalko bot traces the photos of one `seat` of one game."""
    if game == "diego" or (isinstance(game, Match) and game.game is DIEGO):
        return DiegoBot(checker or load_checker(), check_level(level), seed)
    if not (isinstance(game, DekalkoMatch) and isinstance(game.deck, PhotoDeck) and seat is not None):
        ways = (
            'make_bot("diego", level) or, for a game of Dekalko from new_game, make_bot(game, level, seat=0)'
        )
        raise InputError("bad_bot", f"Call {ways}.")
    from emptyseat.models.dekalko.seating import DeckModels, level_bot

    chosen: DekalkoLevel = "adaptive" if level == "adaptive" else check_level(level)
    check_seat(seat, game.state.setup.players)
    models = DeckModels(game.deck, guesser or _default_guesser(), language_of(locale))
    return level_bot(chosen, models.seating(game, seat, seed))


@cache
def _default_guesser() -> "Guesser":
    from emptyseat.models.dekalko.guesser.guesser import load_guesser

    return load_guesser()
