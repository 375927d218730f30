"""Dekalko in the arena: its deck, its models and its bots by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from emptyseat.data.dekalko.deck import PhotoDeck, load_photo_deck
from emptyseat.engine.dekalko.game import DEKALKO
from emptyseat.engine.dekalko.match import DekalkoMatch
from emptyseat.engine.dekalko.setup import DekalkoOptions
from emptyseat.engine.games import AnyGame
from emptyseat.models.bot import LEVELS
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.models.dekalko.seating import DeckModels, Seating, level_bot
from emptyseat.training.arena.dekalko_baselines import Beginner, RandomBot
from emptyseat.training.arena.protocol import Entrant, Settings


def _beginner(seating: Seating, match: DekalkoMatch) -> Beginner:
    def label_on_show() -> str:
        return str(match.state.card_of(match.state.drawer).labels[seating.locale])

    return Beginner(seating.contours, label_on_show, seating.seed)


def _random(seating: Seating) -> RandomBot:
    return RandomBot(seating.labels, seating.seed)


ENTRANTS: dict[str, Entrant] = {
    **{level: Entrant(partial(level_bot, level)) for level in LEVELS},
    "adaptive": Entrant(partial(level_bot, "adaptive")),
    "beginner": Entrant(_beginner, as_person=True, knows_answers=True),
    "random": Entrant(_random),
}


@dataclass(frozen=True)
class DekalkoArena:
    """`deck` is a built-in deck's name or a folder. `entrants` maps each bot's name to its maker."""

    deck: str = "photos"
    model: str | None = None
    locale: str = "en"
    memory: bool = True
    equal_times: bool = False
    options: DekalkoOptions = field(default_factory=DekalkoOptions)
    entrants: Mapping[str, Entrant] = field(default_factory=lambda: ENTRANTS)

    @property
    def game(self) -> AnyGame:
        return DEKALKO

    @property
    def settings(self) -> Settings:
        return {"deck": self.deck, "model": self.model, "locale": self.locale, "memory": self.memory}

    def open_match(self, players: int, bots: Sequence[int], seed: int) -> DekalkoMatch:
        return DekalkoMatch(self._deck, players, self.options, bots, seed)

    def seating(self, match: DekalkoMatch, seat: int, seed: int) -> Seating:
        return self._models.seating(match, seat, seed)

    @cached_property
    def _deck(self) -> PhotoDeck:
        return load_photo_deck(self.deck)

    @cached_property
    def _models(self) -> DeckModels:
        return DeckModels(self._deck, load_guesser(self.model), self.locale, self.memory)
