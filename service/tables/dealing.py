"""From a table's choice of deck to its cards, and from its cards to the deal."""

import time
from functools import cache
from random import Random
from typing import Any

from sqlalchemy import Connection, select, update

from emptyseat.data.dekalko.deck import BUILT_IN_DECKS, built_in_deck
from emptyseat.data.diego.deck_file import deck_from_json
from emptyseat.engine.dekalko.setup import DekalkoSetup, cards_needed
from emptyseat.engine.diego.deck import Deck
from emptyseat.engine.diego.generator import generate_deck, sheet_deck
from emptyseat.engine.diego.setup import DiegoSetup, cards_of
from emptyseat.engine.games import GAMES
from emptyseat.service.api.problems import HttpError
from emptyseat.service.storage.card_sets import (
    CardSet,
    deck_rows,
    freeze,
    keep_built_in,
    keep_uploaded,
    read_cards,
)
from emptyseat.service.storage.database import Database
from emptyseat.service.storage.schema import decks
from emptyseat.service.storage.tokens import matches
from emptyseat.service.tables.choices import Choices, DekalkoChoices, DiegoChoices
from emptyseat.service.tables.entries import Cards
from emptyseat.service.tables.table import Table

_BUILT_IN = {"dekalko": BUILT_IN_DECKS, "diego": ("generated", "sheet")}


def is_built_in(choices: Choices) -> bool:
    return choices.deck in _BUILT_IN[choices.game]


def read_built_in_photos(choices: DekalkoChoices) -> None:
    """Ahead of the transaction, which must not wait for files."""
    _built_in_set(choices.deck if is_built_in(choices) else "photos")


def check_deck_token(database: Database, choices: Choices, token: str | None) -> None:
    if is_built_in(choices):
        return
    with database.reading() as connection:
        stored = connection.scalar(select(decks.c.token_hash).where(decks.c.id == choices.deck))
    if stored is None:
        raise _unknown_deck(choices)
    if not matches(token or "", stored):
        raise HttpError(403, "wrong_deck_token", "An uploaded deck needs its own `deck_token`.")


def diego_cards(database: Database, choices: DiegoChoices, seed: int, earlier: Cards | None) -> Cards:
    """`earlier` is the last game's cards, for someone who has no right to the uploaded deck as it is now."""
    if is_built_in(choices):
        deck = _built_in_deck(choices, seed)
    else:
        with database.writing(synced=False) as connection:
            families = _use_deck(connection, choices)
        if earlier:
            return earlier
        deck = deck_from_json(families)
    cards = Cards(diego=cards_of(deck), locale="fr" if deck.locale == "fr" else "en")
    # A deck too small for the seats is refused now, not when friends have sat down.
    GAMES["diego"].start(DiegoSetup(choices.seats, cards.diego, cards.locale, choices.options), None)
    return cards


def keep_photo_cards(
    database: Database, connection: Connection, choices: DekalkoChoices, earlier: Cards | None
) -> Cards:
    """In the transaction that stores the table. With `earlier`, its cards less those deleted since."""
    if is_built_in(choices):
        return Cards(sets=(keep_built_in(database, connection, _built_in_set(choices.deck)),))
    _use_deck(connection, choices)
    own = deck_rows(connection, choices.deck, earlier.sets[0] if earlier else None)
    sets = [keep_uploaded(database, connection, own)] if own else []
    if len(own) < cards_needed(choices.seats):
        sets.append(keep_built_in(database, connection, _built_in_set("photos")))
    return Cards(sets=tuple(sets))


def deal(connection: Connection, table: Table) -> Any:
    """The game's setup, with its cards as dealt."""
    choices, cards, seed = table.choices, table.opened.cards, table.opened.seed
    bots = tuple(range(len(table.people), choices.seats))
    if isinstance(choices, DiegoChoices):
        return table.game.start(
            DiegoSetup(choices.seats, cards.diego, cards.locale, choices.options, bots), seed
        ).setup
    seen = {card_id for person in table.people for card_id in person.seen}
    photos = list(read_cards(connection, cards.sets[0]))
    for top_up in cards.sets[1:]:
        names = {name for photo in photos for name in photo.labels.values()}
        spare = list(read_cards(connection, top_up))
        Random(seed).shuffle(spare)
        spare.sort(key=lambda card: (not names.isdisjoint(card.labels.values()), card.id in seen))
        photos += spare[: cards_needed(choices.seats) - len(photos)]
    setup = DekalkoSetup(choices.seats, tuple(photos), choices.options, bots, tuple(seen))
    return table.game.start(setup, seed).setup


@cache
def _built_in_set(name: str) -> CardSet:
    return freeze(built_in_deck(name).cards)


def _built_in_deck(choices: DiegoChoices, seed: int) -> Deck:
    if choices.deck == "sheet":
        return sheet_deck(choices.locale)
    return generate_deck(
        seed,
        families=choices.families,
        level=choices.school_level,
        kinds=choices.kinds,
        locale=choices.locale,
        focus=choices.focus,
    )


def _use_deck(connection: Connection, choices: Choices) -> str:
    """Lock an uploaded deck, put off its expiry, and give its families if it has any."""
    chosen = update(decks).where(decks.c.id == choices.deck, decks.c.game == choices.game)
    row = connection.execute(chosen.values(used_at=time.time()).returning(decks.c.families)).first()
    if row is None:
        raise _unknown_deck(choices)
    return row.families or ""


def _unknown_deck(choices: Choices) -> HttpError:
    names = " or ".join(f"`{name}`" for name in _BUILT_IN[choices.game])
    message = f"{choices.game.title()} has no such deck. Choose {names}, or upload one."
    return HttpError(404, "unknown_deck", message)
