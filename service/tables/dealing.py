"""From a table's choice of deck to its cards, and from its cards to the deal."""

import time
from dataclasses import dataclass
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
from emptyseat.service.storage.card_sets import CardSet, freeze, photo_card, read_cards
from emptyseat.service.storage.database import Database
from emptyseat.service.storage.schema import deck_cards, decks
from emptyseat.service.storage.tokens import matches
from emptyseat.service.tables.choices import Choices, DekalkoChoices, DiegoChoices
from emptyseat.service.tables.entries import Cards
from emptyseat.service.tables.table import Table

_BUILT_IN = {"dekalko": BUILT_IN_DECKS, "diego": ("generated", "sheet")}


@dataclass(frozen=True)
class Box:
    """A new table's cards, with the photos that must be stored beside it."""

    cards: Cards
    photo_sets: tuple[CardSet, ...] = ()


def is_built_in(choices: Choices) -> bool:
    return choices.deck in _BUILT_IN[choices.game]


def check_deck_token(database: Database, choices: Choices, token: str | None) -> None:
    if is_built_in(choices):
        return
    with database.reading() as connection:
        stored = connection.scalar(select(decks.c.token_hash).where(decks.c.id == choices.deck))
    if stored is None:
        raise _unknown_deck(choices)
    if not matches(token or "", stored):
        raise HttpError(403, "wrong_deck_token", "An uploaded deck needs its own `deck_token`.")


def fill_box(database: Database, choices: Choices, seed: int) -> Box:
    if isinstance(choices, DekalkoChoices):
        photo_sets = _photo_sets(database, choices)
        return Box(Cards(sets=tuple(photos.id for photos in photo_sets)), photo_sets)
    deck = _diego_deck(database, choices, seed)
    cards = Cards(diego=cards_of(deck), locale="fr" if deck.locale == "fr" else "en")
    # A deck too small for the seats is refused now, not when friends have sat down.
    GAMES["diego"].start(DiegoSetup(choices.seats, cards.diego, cards.locale, choices.options), None)
    return Box(cards)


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


def _photo_sets(database: Database, choices: DekalkoChoices) -> tuple[CardSet, ...]:
    if is_built_in(choices):
        return (_built_in_set(choices.deck),)
    _use_deck(database, choices)
    with database.reading() as connection:
        query = select(deck_cards).where(deck_cards.c.deck_id == choices.deck)
        rows = connection.execute(query.order_by(deck_cards.c.position, deck_cards.c.id))
        own = [photo_card(row) for row in rows]
    if len(own) >= cards_needed(choices.seats):
        return (freeze(own),)
    return (freeze(own), _built_in_set("photos")) if own else (_built_in_set("photos"),)


def _diego_deck(database: Database, choices: DiegoChoices, seed: int) -> Deck:
    if choices.deck == "sheet":
        return sheet_deck(choices.locale)
    if choices.deck == "generated":
        return generate_deck(
            seed,
            families=choices.families,
            level=choices.school_level,
            kinds=choices.kinds,
            locale=choices.locale,
            focus=choices.focus,
        )
    return deck_from_json(_use_deck(database, choices))


def _use_deck(database: Database, choices: Choices) -> str:
    """Put off an uploaded deck's expiry, and give its families if it has any."""
    chosen = update(decks).where(decks.c.id == choices.deck, decks.c.game == choices.game)
    with database.writing() as connection:
        row = connection.execute(chosen.values(used_at=time.time()).returning(decks.c.families)).first()
    if row is None:
        raise _unknown_deck(choices)
    return row.families or ""


def _unknown_deck(choices: Choices) -> HttpError:
    names = " or ".join(f"`{name}`" for name in _BUILT_IN[choices.game])
    message = f"{choices.game.title()} has no such deck. Choose {names}, or upload one."
    return HttpError(404, "unknown_deck", message)
