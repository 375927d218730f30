"""What a table needs of a game, beyond the rules in the engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from typing import Generic, NamedTuple, Never, TypeGuard, cast

from sqlalchemy import Connection

from emptyseat.engine.protocol import Move
from emptyseat.models.bot import Bot
from emptyseat.service.tables.entries import Json
from emptyseat.service.tables.table import CardsT, ChoicesT, StateT, Table


class BotPool(NamedTuple):
    """Threads on which bots think. Slow thinking gets a pool of its own, so that quick moves never wait."""

    name: str
    threads: int = 1
    niceness: int = 0  # for plain Python, more threads or a lower priority would only keep the GIL longer


class TableSide(ABC, Generic[ChoicesT, CardsT, StateT]):
    """One for each game and server. Its methods may block."""

    choices_type: type[ChoicesT]
    cards_type: type[CardsT]
    built_in_decks: Collection[str]

    @abstractmethod
    def choose_cards(self, choices: ChoicesT, seed: int, earlier: CardsT | None) -> CardsT:
        """A new table's cards, outside any transaction.

        `earlier` is the last game's, for a rematch that has no right to an uploaded deck as it is now.
        """

    def store_cards(
        self, connection: Connection, choices: ChoicesT, cards: CardsT, earlier: CardsT | None
    ) -> CardsT:
        """The same cards, or others, within the transaction that stores the table."""
        return cards

    @abstractmethod
    def setup(self, connection: Connection, table: Table[ChoicesT, CardsT, StateT]) -> object:
        """The engine's setup, to be shuffled and dealt."""

    @abstractmethod
    def make_bot(self, table: Table[ChoicesT, CardsT, StateT], seat: int) -> Bot[Never, Move]:
        """It may be given what that seat may know, and nothing more."""

    def seating(self, latest: Callable[[], Table[ChoicesT, CardsT, StateT]], seat: int) -> object:
        """What a bot of the server's owner is made from, once a game, as in the arena. By default, a seed."""
        return latest().bot_seed + seat

    def bot_pool(self, table: Table[ChoicesT, CardsT, StateT]) -> BotPool:
        """It must not block."""
        return BotPool(table.choices.game)

    def judge(
        self, table: Table[ChoicesT, CardsT, StateT], seat: int | None, move: Move, by_bot: bool
    ) -> Move:
        """The move to apply and log, with any verdict that is made outside the engine."""
        return move

    def is_slow_to_judge(self, move: Move) -> bool:
        """Such a move is also judged before its table is locked, so `judge` should remember the verdict."""
        return False

    def cards_shown(self, table: Table[ChoicesT, CardsT, StateT]) -> tuple[str, ...]:
        """Ids of a finished game's cards, for a rematch to deal last."""
        return ()

    def rematch_choices(self, table: Table[ChoicesT, CardsT, StateT], changes: Json) -> ChoicesT:
        """`changes` holds what was sent for the games' `rematch_fields`."""
        own = {name: value for name, value in changes.items() if name in self.choices_type.model_fields}
        return table.choices.model_copy(update=own)

    def rematch_stored(self, connection: Connection, table: Table, rematch: Table) -> None:
        """Within the transaction that stores the rematch."""
        return

    def check_may_close(self, connection: Connection, table: Table) -> None:
        """Raise to keep the host from deleting a table."""
        return

    def may_export(self, choices: ChoicesT) -> bool:
        """Whether `--keep-tracings` covers this table."""
        return False

    def plays(self, table: Table) -> TypeGuard[Table[ChoicesT, CardsT, StateT]]:
        return isinstance(table.choices, self.choices_type)

    def erased(self) -> "TableSide":
        """For the code that all games share, which hands each side only its own tables."""
        return cast(TableSide, self)


Sides = Mapping[str, TableSide]
"""By the game's name."""
