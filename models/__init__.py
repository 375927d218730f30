"""The guesser, the tracer, the checker, and the bots that turn them into moves."""

from typing import TYPE_CHECKING

from emptyseat.engine.public_names import on_first_use

if TYPE_CHECKING:
    from emptyseat.models.autoplay import play_out
    from emptyseat.models.bot import Bot, Decision
    from emptyseat.models.bot_factory import make_bot
    from emptyseat.models.dekalko.drawing import read_strokes
    from emptyseat.models.dekalko.guesser.guesser import Guesser, load_guesser
    from emptyseat.models.diego.checker import Checker, load_checker
else:
    __getattr__, __dir__ = on_first_use(
        __name__,
        {
            ".autoplay": ["play_out"],
            ".bot": ["Bot", "Decision"],
            ".bot_factory": ["make_bot"],
            ".dekalko.drawing": ["read_strokes"],
            ".dekalko.guesser.guesser": ["Guesser", "load_guesser"],
            ".diego.checker": ["Checker", "load_checker"],
        },
    )

__all__ = [
    "Bot",
    "Checker",
    "Decision",
    "Guesser",
    "load_checker",
    "load_guesser",
    "make_bot",
    "play_out",
    "read_strokes",
]
