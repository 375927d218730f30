"""Diego's side of a table: its cards and its bots."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import Connection

from emptyseat.data.diego.deck_file import deck_from_json
from emptyseat.engine.diego.game import DIEGO
from emptyseat.engine.diego.generator import generate_deck, sheet_deck
from emptyseat.engine.diego.moves import Diego
from emptyseat.engine.diego.practice import practice_deck
from emptyseat.engine.diego.setup import DiegoCard, DiegoSetup, cards_of
from emptyseat.engine.diego.state import DiegoState
from emptyseat.engine.locales import Locale
from emptyseat.engine.protocol import Move
from emptyseat.models.diego.bot import DiegoBot
from emptyseat.models.diego.seating import Seating
from emptyseat.service.diego.choices import DiegoChoices, DiegoRematch
from emptyseat.service.diego.classes.games import follow_rematch, keep_result
from emptyseat.service.diego.decks import FamilyDeck
from emptyseat.service.diego.models import DiegoModels
from emptyseat.service.diego.typed_cards import card_typed_as
from emptyseat.service.storage.database import Database
from emptyseat.service.storage.decks import use_deck
from emptyseat.service.tables.entries import Cards, Json
from emptyseat.service.tables.side import TableSide
from emptyseat.service.tables.table import Table


class TableCards(Cards, frozen=True):
    diego: tuple[DiegoCard, ...]
    locale: Locale
    practice: tuple[DiegoCard, ...] = ()  # dealt in place of the deck, which is kept for a rematch

    @property
    def dealt(self) -> tuple[DiegoCard, ...]:
        return self.practice or self.diego


DiegoTable = Table[DiegoChoices, TableCards, DiegoState]


class DiegoSide(TableSide[DiegoChoices, TableCards, DiegoState]):
    choices_type = DiegoChoices
    cards_type = TableCards
    built_in_decks = tuple(FamilyDeck.built_in)

    def __init__(self, database: Database, models: DiegoModels) -> None:
        self._database = database
        self._models = models

    def choose_cards(self, choices: DiegoChoices, seed: int, earlier: TableCards | None) -> TableCards:
        cards = self._deck_cards(choices, seed, earlier)
        if topics := [point.topic for point in choices.practice]:
            level, families = choices.school_level, choices.families
            deck = practice_deck(seed, topics, families=families, level=level, locale=cards.locale)
            cards = cards.model_copy(update={"practice": cards_of(deck)})
        # A deck too small for the seats is refused now, not when friends have sat down.
        DIEGO.start(DiegoSetup(choices.seats, cards.dealt, cards.locale, choices.options), None)
        return cards

    def _deck_cards(self, choices: DiegoChoices, seed: int, earlier: TableCards | None) -> TableCards:
        if choices.deck == "generated":
            kinds, focus, locale = choices.kinds, choices.focus, choices.locale
            level, families = choices.school_level, choices.families
            deck = generate_deck(
                seed, families=families, level=level, kinds=kinds, locale=locale, focus=focus
            )
        elif choices.deck == "sheet":
            deck = sheet_deck(choices.locale)
        else:
            with self._database.writing(synced=False) as connection:
                families_json = use_deck(connection, choices.deck, choices.game)
            if earlier:
                return TableCards(diego=earlier.diego, locale=earlier.locale)
            deck = deck_from_json(families_json)
        return TableCards(diego=cards_of(deck), locale="fr" if deck.locale == "fr" else "en")

    def setup(self, connection: Connection, table: DiegoTable) -> DiegoSetup:
        choices, cards = table.choices, table.cards
        practice = tuple(
            choices.practice if seat == table.opened.host else () for seat in range(choices.seats)
        )
        return DiegoSetup(
            choices.seats, cards.dealt, cards.locale, choices.options, table.empty_seats, practice
        )

    def rematch_choices(self, table: DiegoTable, changes: Json) -> DiegoChoices:
        asked = DiegoRematch.model_validate(changes)
        focus = table.choices.focus if asked.focus is None else asked.focus
        return table.choices.model_copy(update={"focus": focus, "practice": asked.practice})

    def rematch_stored(self, connection: Connection, table: Table, rematch: Table) -> None:
        follow_rematch(connection, table, rematch)

    def check_may_close(self, connection: Connection, table: Table) -> None:
        keep_result(connection, table)

    def make_bot(self, table: DiegoTable, seat: int) -> DiegoBot:
        return DiegoBot(self._models.checker, table.choices.level, table.bot_seed + seat)

    def seating(self, latest: Callable[[], DiegoTable], seat: int) -> Seating:
        return Seating(latest().bot_seed + seat, self._models.checker)

    def judge(self, table: DiegoTable, seat: int | None, move: Move, by_bot: bool) -> Move:
        if not isinstance(move, Diego):
            return move
        state = table.started
        hand = state.hands[state.active]
        partners = hand if move.from_hand else state.targets
        return replace(
            move, card=card_typed_as(move.card, hand), partner=card_typed_as(move.partner, partners)
        )
