"""Starts a game of either kind."""

import random
from collections.abc import Sequence
from typing import Any, Literal, overload

from emptyseat.engine.dekalko import match as dekalko
from emptyseat.engine.dekalko.setup import DekalkoOptions
from emptyseat.engine.diego.deck import Deck
from emptyseat.engine.diego.game import DIEGO
from emptyseat.engine.diego.generator import generate_deck
from emptyseat.engine.diego.setup import DiegoOptions, DiegoSetup, cards_of
from emptyseat.engine.diego.view import DiegoView
from emptyseat.engine.errors import InputError
from emptyseat.engine.locales import language_of
from emptyseat.engine.match import Match


@overload
def new_game(
    game: Literal["diego"],
    *,
    players: int = 2,
    seed: int | None = None,
    deck: Deck | None = None,
    options: DiegoOptions | None = None,
    bots: Sequence[int] = (),
    locale: str = "fr",
) -> Match[DiegoView]: ...
@overload
def new_game(
    game: Literal["dekalko"],
    *,
    players: int = 3,
    seed: int | None = None,
    deck: dekalko.Deck,
    options: DekalkoOptions | None = None,
    bots: Sequence[int] = (),
) -> dekalko.DekalkoMatch: ...
def new_game(
    game: str,
    *,
    players: int | None = None,
    seed: int | None = None,
    deck: Any = None,
    options: Any = None,
    bots: Sequence[int] = (),
    locale: str = "fr",
) -> Match[Any]:
    """Shuffle and deal. The same `seed` gives the same game; with none, each is new.

    `bots` lists the seats that bots hold. With no deck, Diego generates one, written as in `locale`.
    """
    seed = random.getrandbits(48) if seed is None else seed
    if game == "diego":
        deck = generate_deck(seed, locale=language_of(locale)) if deck is None else deck
        if not isinstance(deck, Deck):
            raise InputError("bad_deck", "Diego's deck comes from generate_deck or make_deck.")
        written: Literal["fr", "en"] = "fr" if deck.locale == "fr" else "en"
        players, options = 2 if players is None else players, _options(options, DiegoOptions)
        return Match(DIEGO, DiegoSetup(players, cards_of(deck), written, options, tuple(bots)), seed)
    if game == "dekalko":
        if not hasattr(deck, "rule_cards"):
            raise InputError("bad_deck", "Dekalko needs photos: give deck=emptyseat.data.load_photo_deck().")
        players, options = 3 if players is None else players, _options(options, DekalkoOptions)
        return dekalko.DekalkoMatch(deck, players, options, bots, seed)
    raise InputError("unknown_game", f"The games are dekalko and diego, not {game!r}.")


def _options(given: object, kind: type) -> Any:
    if given is not None and not isinstance(given, kind):
        raise InputError("bad_option", f"The options must be {kind.__module__}.{kind.__name__}.")
    return given or kind()
