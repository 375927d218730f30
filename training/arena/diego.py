"""Diego in the arena: its decks, its checker and its bots by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Literal

from emptyseat.engine.diego.deck import Deck
from emptyseat.engine.diego.game import DIEGO
from emptyseat.engine.diego.generator import generate_deck
from emptyseat.engine.diego.setup import DiegoCard, DiegoOptions, DiegoSetup, cards_of
from emptyseat.engine.diego.view import DiegoView
from emptyseat.engine.games import AnyGame
from emptyseat.engine.match import Match
from emptyseat.models.bot import LEVELS, Level
from emptyseat.models.diego.bot import DiegoBot
from emptyseat.models.diego.checker import Checker, load_checker
from emptyseat.models.diego.seating import Seating
from emptyseat.training.arena.diego_baselines import RandomBot, ScriptedPlayer
from emptyseat.training.arena.protocol import Entrant, Settings

DECKS = 24
"""Generated decks in use. Each is shuffled anew for every deal, and its cards are read once."""


def _level_bot(level: Level, seating: Seating) -> DiegoBot:
    return DiegoBot(seating.checker, level, seating.seed)


def _beginner(seating: Seating) -> ScriptedPlayer:
    return ScriptedPlayer(seating.seed, finds=0.5, errs=0.2, seconds=8)


def _greedy(seating: Seating) -> ScriptedPlayer:
    return ScriptedPlayer(seating.seed)


def _random(seating: Seating) -> RandomBot:
    return RandomBot(seating.seed)


ENTRANTS: dict[str, Entrant] = {
    **{level: Entrant(partial(_level_bot, level)) for level in LEVELS},
    "greedy": Entrant(_greedy),
    "beginner": Entrant(_beginner, as_person=True),
    "random": Entrant(_random),
}


@lru_cache(maxsize=4 * DECKS)
def _generated(number: int, level: int | None, locale: str) -> tuple[DiegoCard, ...]:
    return cards_of(generate_deck(number, level=level or 1 + number % 3, locale=locale))


@dataclass(frozen=True)
class DiegoArena:
    """With no `deck`, decks are generated at the school level `deck_level`, or at all three in turn."""

    deck: Deck | None = None
    deck_level: int | None = None
    locale: Literal["fr", "en"] = "fr"
    checker: str | Path | None = None
    equal_times: bool = False
    options: DiegoOptions = field(default_factory=DiegoOptions)
    entrants: Mapping[str, Entrant] = field(default_factory=lambda: ENTRANTS)

    @property
    def game(self) -> AnyGame:
        return DIEGO

    @property
    def settings(self) -> Settings:
        return {
            "deck": "generated" if self.deck is None else "given",
            "deck_level": self.deck_level,
            "checker": None if self.checker is None else str(self.checker),
            "locale": self.locale,
            "equal_times": self.equal_times,
        }

    def open_match(self, players: int, bots: Sequence[int], seed: int) -> Match[DiegoView]:
        cards = self._own_cards or _generated(seed % DECKS, self.deck_level, self.locale)
        setup = DiegoSetup(players, cards, self.locale, self.options, tuple(bots))
        return Match(DIEGO, setup, seed)

    def seating(self, match: Match[DiegoView], seat: int, seed: int) -> Seating:
        return Seating(seed, self._checker)

    @cached_property
    def _checker(self) -> Checker:
        return load_checker(self.checker)

    @cached_property
    def _own_cards(self) -> tuple[DiegoCard, ...]:
        return () if self.deck is None else cards_of(self.deck)
