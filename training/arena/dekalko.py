"""Dekalko in the arena: its deck, its models and its bots by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from emptyseat.data.dekalko.deck import BUILT_IN_DECKS, PhotoCard, PhotoDeck, built_in_deck, load_deck
from emptyseat.data.dekalko.lexicon import matcher_for
from emptyseat.engine.dekalko.adjudication import Adjudicator
from emptyseat.engine.dekalko.game import DEKALKO, photo_for
from emptyseat.engine.dekalko.setup import DekalkoCard, DekalkoOptions, DekalkoSetup
from emptyseat.engine.dekalko.view import DekalkoView
from emptyseat.engine.errors import IllegalMoveError
from emptyseat.engine.games import AnyGame
from emptyseat.engine.match import Match
from emptyseat.models.bot import LEVELS
from emptyseat.models.dekalko.bot.bot import DekalkoBot
from emptyseat.models.dekalko.bot.deck_memory import DeckMemory, needs_memory
from emptyseat.models.dekalko.bot.difficulty import DekalkoLevel
from emptyseat.models.dekalko.guesser.guesser import Guesser, load_guesser
from emptyseat.models.dekalko.seating import Seating
from emptyseat.models.dekalko.tracer.contours import Contours, card_contours
from emptyseat.training.arena.dekalko_baselines import Beginner, RandomBot
from emptyseat.training.arena.protocol import Entrant, Settings


def level_bot(level: DekalkoLevel, seating: Seating) -> DekalkoBot:
    return DekalkoBot(
        seating.guesser,
        seating.labels,
        seating.contours,
        level,
        seating.seed,
        seating.locale,
        seating.memory,
        cards_on_disk=True,
        tracings_on_disk=True,
    )


def _beginner(seating: Seating, match: Match[DekalkoView]) -> Beginner:
    def label_on_show() -> str:
        return str(match.state.card_of(match.state.drawer).labels[seating.locale])

    return Beginner(seating.contours, label_on_show, seating.seed)


def _random(seating: Seating) -> RandomBot:
    return RandomBot(seating.labels, seating.seed)


ENTRANTS: dict[str, Entrant] = {
    **{level: Entrant(partial(level_bot, level)) for level in (*LEVELS, "adaptive")},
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

    def open_match(self, players: int, bots: Sequence[int], seed: int) -> Match[DekalkoView]:
        cards = tuple(DekalkoCard(card.id, card.labels, card.accepted) for card in self._deck.cards)
        return Match(
            DEKALKO, DekalkoSetup(players, cards, self.options, tuple(bots)), seed, self._adjudicator.judge
        )

    def seating(self, match: Match[DekalkoView], seat: int, seed: int) -> Seating:
        def own(round_number: int) -> PhotoCard:
            card = photo_for(match.state, seat, round_number, seat)
            if card is None:
                raise IllegalMoveError("photo_not_dealt", f"Round {round_number} has not been dealt.")
            return self._cards[card.id]

        return Seating(
            seed=seed,
            locale=self.locale,
            labels=tuple(self._deck.labels(self.locale)),
            photo=lambda round_number: own(round_number).photo,
            contours=lambda round_number: self._contours[own(round_number).id],
            guesser=self._guesser,
            memory=self._memory,
        )

    @cached_property
    def _deck(self) -> PhotoDeck:
        return built_in_deck(self.deck) if self.deck in BUILT_IN_DECKS else load_deck(Path(self.deck))

    @cached_property
    def _cards(self) -> dict[str, PhotoCard]:
        return {card.id: card for card in self._deck.cards}

    @cached_property
    def _contours(self) -> dict[str, Contours]:
        return {card.id: card_contours(card) for card in self._deck.cards}

    @cached_property
    def _guesser(self) -> Guesser:
        return load_guesser(self.model)

    @cached_property
    def _memory(self) -> DeckMemory | None:
        if not self.memory:
            return None
        cards = [card for card in self._deck.cards if needs_memory(card.labels.values())]
        known = [(card.labels[self.locale], self._contours[card.id]) for card in cards]
        return DeckMemory(self._guesser, known)

    @cached_property
    def _adjudicator(self) -> Adjudicator:
        return Adjudicator(matcher_for((*self._deck.labels("en"), *self._deck.labels("fr"))))
