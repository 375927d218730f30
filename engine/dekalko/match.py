"""A game of Dekalko in progress, with its photos and the matcher that judges its answers."""

from collections.abc import Sequence
from typing import Protocol

from emptyseat.engine.dekalko.adjudication import Adjudicator
from emptyseat.engine.dekalko.answers.matcher import Matcher
from emptyseat.engine.dekalko.game import DEKALKO, photo_for
from emptyseat.engine.dekalko.setup import DekalkoCard, DekalkoOptions, DekalkoSetup
from emptyseat.engine.dekalko.view import DekalkoView
from emptyseat.engine.errors import IllegalMoveError
from emptyseat.engine.match import Match


class Deck(Protocol):
    """What the engine needs of `emptyseat.data.PhotoDeck`."""

    @property
    def rule_cards(self) -> tuple[DekalkoCard, ...]: ...

    @property
    def matcher(self) -> Matcher: ...

    def photo(self, card_id: str) -> bytes: ...


class DekalkoMatch(Match[DekalkoView]):
    def __init__(
        self, deck: Deck, players: int, options: DekalkoOptions, bots: Sequence[int], seed: int
    ) -> None:
        setup = DekalkoSetup(players, deck.rule_cards, options, tuple(bots))
        super().__init__(DEKALKO, setup, seed, Adjudicator(deck.matcher).judge)
        self.deck = deck

    def card_id(self, seat: int, round_number: int | None = None) -> str:
        """Of the card dealt to a seat, this round by default."""
        number = self.state.round if round_number is None else round_number
        card = photo_for(self.state, seat, number, seat)
        if card is None:
            raise IllegalMoveError("photo_not_dealt", f"Round {number} has dealt no photo to seat {seat}.")
        return card.id

    def photo(self, seat: int, round_number: int | None = None) -> bytes:
        """That card's picture, as WebP. Show it to that seat alone, until its drawing is revealed."""
        return self.deck.photo(self.card_id(seat, round_number))
