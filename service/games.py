"""The registry: the one place where the service names its games.

Each part is imported when it is asked for, so that `emptyseat --help` loads no web framework or model.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from emptyseat.service.cli.options import CommandGroups
    from emptyseat.service.decks import NamedDeck
    from emptyseat.service.http.game import GameFactory


def commands() -> list[Callable[["CommandGroups"], None]]:
    from emptyseat.service.dekalko.commands import add_dekalko_commands
    from emptyseat.service.diego.commands import add_diego_commands

    return [add_dekalko_commands, add_diego_commands]


def served_games() -> list["GameFactory"]:
    from emptyseat.service.dekalko.game import serve_dekalko
    from emptyseat.service.diego.game import serve_diego

    return [serve_dekalko, serve_diego]


def deck_kinds() -> list[type["NamedDeck"]]:
    from emptyseat.service.dekalko.decks import PhotoCardDeck
    from emptyseat.service.diego.decks import FamilyDeck

    return [PhotoCardDeck, FamilyDeck]
