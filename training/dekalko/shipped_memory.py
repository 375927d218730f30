"""The built-in decks' cards, as contours."""

from emptyseat.data.dekalko.deck import built_in_deck
from emptyseat.models.dekalko.contours import Contours, card_contours


def traced_cards(deck: str) -> list[tuple[str, Contours]]:
    """Each card's English label and contours."""
    return [(card.labels["en"], card_contours(card)) for card in built_in_deck(deck).cards]
