"""Dekalko's side of a table: its photo cards, its bots and its verdicts."""

from collections.abc import Callable
from functools import cache
from random import Random

from sqlalchemy import Connection

from emptyseat.data.dekalko.deck import BUILT_IN_DECKS, DEFAULT_DECK, built_in_deck
from emptyseat.engine.dekalko.game import DEKALKO, photo_for
from emptyseat.engine.dekalko.moves import TakeCover
from emptyseat.engine.dekalko.setup import DekalkoCard, DekalkoSetup, cards_needed
from emptyseat.engine.dekalko.state import DekalkoState
from emptyseat.engine.errors import InputError
from emptyseat.engine.protocol import Move
from emptyseat.models.dekalko.bot.bot import DekalkoBot
from emptyseat.models.dekalko.bot.difficulty import next_skill
from emptyseat.models.dekalko.seating import Seating
from emptyseat.service.dekalko.card_sets import (
    CardSet,
    deck_rows,
    freeze,
    keep_built_in,
    keep_uploaded,
    read_cards,
)
from emptyseat.service.dekalko.choices import DekalkoChoices
from emptyseat.service.dekalko.deck_cache import DeckCache
from emptyseat.service.dekalko.models import DekalkoModels
from emptyseat.service.storage.database import Database
from emptyseat.service.storage.decks import use_deck
from emptyseat.service.tables.entries import Cards, Json
from emptyseat.service.tables.side import BotPool, TableSide
from emptyseat.service.tables.table import Table
from emptyseat.service.workers.priority import MODELS_NICENESS

DekalkoTable = Table[DekalkoChoices, Cards, DekalkoState]


class DekalkoSide(TableSide[DekalkoChoices, Cards, DekalkoState]):
    """Its `Cards` are frozen sets of photos, the maker's own first."""

    choices_type = DekalkoChoices
    cards_type = Cards
    built_in_decks = BUILT_IN_DECKS

    def __init__(self, database: Database, models: DekalkoModels) -> None:
        self._database = database
        self._models = models
        self.decks = DeckCache(database)

    def choose_cards(self, choices: DekalkoChoices, seed: int, earlier: Cards | None) -> Cards:
        _built_in_set(choices.deck if choices.deck in BUILT_IN_DECKS else DEFAULT_DECK)  # reads its files
        return Cards()

    def store_cards(
        self, connection: Connection, choices: DekalkoChoices, cards: Cards, earlier: Cards | None
    ) -> Cards:
        """With `earlier`, its cards less those deleted since."""
        if choices.deck in BUILT_IN_DECKS:
            return Cards(sets=(keep_built_in(self._database, connection, _built_in_set(choices.deck)),))
        use_deck(connection, choices.deck, choices.game)
        own = deck_rows(connection, choices.deck, earlier.sets[0] if earlier else None)
        sets = [keep_uploaded(self._database, connection, own)] if own else []
        if len(own) < cards_needed(choices.seats):
            sets.append(keep_built_in(self._database, connection, _built_in_set(DEFAULT_DECK)))
        return Cards(sets=tuple(sets))

    def setup(self, connection: Connection, table: DekalkoTable) -> DekalkoSetup:
        choices = table.choices
        seen = {card_id for person in table.people.values() for card_id in person.seen}
        photos = list(read_cards(connection, table.cards.sets[0]))
        for top_up in table.cards.sets[1:]:
            names = {name for photo in photos for name in photo.labels.values()}
            spare = list(read_cards(connection, top_up))
            Random(table.opened.seed).shuffle(spare)
            spare.sort(key=lambda card: (not names.isdisjoint(card.labels.values()), card.id in seen))
            photos += spare[: cards_needed(choices.seats) - len(photos)]
        return DekalkoSetup(choices.seats, tuple(photos), choices.options, table.empty_seats, tuple(seen))

    def make_bot(self, table: DekalkoTable, seat: int) -> DekalkoBot:
        choices, guesser, deck = table.choices, self._models.guesser, self.decks.of(table.cards.sets)
        return DekalkoBot(
            guesser,
            deck.labels[choices.locale],
            own_photo=lambda round_number: deck.contours(table.started.card_of(seat, round_number).id),
            level=choices.level,
            seed=table.bot_seed,
            locale=choices.locale,
            memory=deck.memory(guesser, choices.locale) if choices.deck_memory else None,
            cards_on_disk=True,
            skill=choices.skill,
        )

    def seating(self, latest: Callable[[], DekalkoTable], seat: int) -> Seating:
        table = latest()
        choices, guesser, deck = table.choices, self._models.guesser, self.decks.of(table.cards.sets)

        def own_card(round_number: int) -> DekalkoCard:
            if (card := photo_for(latest().started, seat, round_number, seat)) is None:
                raise InputError("photo_hidden", f"The photo of round {round_number} is not dealt yet.")
            return card

        return Seating(
            seed=table.bot_seed + seat,
            locale=choices.locale,
            labels=deck.labels[choices.locale],
            photo=lambda round_number: deck.photo(own_card(round_number)),
            contours=lambda round_number: deck.contours(own_card(round_number).id),
            guesser=guesser,
            memory=deck.memory(guesser, choices.locale) if choices.deck_memory else None,
        )

    def bot_pool(self, table: DekalkoTable) -> BotPool:
        """No answer waits while a card is studied, or a deck learnt."""
        deck = self.decks.if_loaded(table.cards.sets)
        if table.choices.deck_memory and not (deck and deck.has_memory(table.choices.locale)):
            return BotPool("new-deck", 1, MODELS_NICENESS)
        name = "tracing" if table.started.phase == "tracing" else "guessing"
        return BotPool(name, max(1, self._models.settings.model_threads // 2), MODELS_NICENESS)

    def judge(self, table: DekalkoTable, seat: int | None, move: Move, by_bot: bool) -> Move:
        deck = self.decks.of(table.cards.sets)
        hands_in_saved = isinstance(move, TakeCover) and move.strokes is None  # a person may have drawn it
        adjudicator = deck.for_bots if by_bot and not hands_in_saved else deck.for_people
        judged: Move = adjudicator.judge(table.started, seat, move)
        return judged

    def is_slow_to_judge(self, move: Move) -> bool:
        return isinstance(move, TakeCover)

    def cards_shown(self, table: DekalkoTable) -> tuple[str, ...]:
        return tuple(card.id for card in table.started.setup.cards)

    def rematch_choices(self, table: DekalkoTable, changes: Json) -> DekalkoChoices:
        return super().rematch_choices(table, {**changes, "skill": skill_after(table)})

    def may_export(self, choices: DekalkoChoices) -> bool:
        return choices.deck in BUILT_IN_DECKS


def skill_after(table: DekalkoTable) -> float:
    if table.choices.level != "adaptive" or table.state is None:
        return table.choices.skill
    return next_skill(table.choices.skill, DEKALKO.view(table.state, None))


@cache
def _built_in_set(name: str) -> CardSet:
    return freeze(built_in_deck(name).cards)
