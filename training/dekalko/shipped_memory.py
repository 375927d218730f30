"""Rewrites the built-in decks' memory. Run it as a module after a change to the weights or to a deck."""

import numpy as np
from safetensors.numpy import save

from emptyseat.data.dekalko.deck import BUILT_IN_DECKS, built_in_deck
from emptyseat.data.files import write_file
from emptyseat.models.dekalko.contours import Contours
from emptyseat.models.dekalko.guesser import load_guesser
from emptyseat.models.dekalko.memory import SHIPPED_MEMORY, key_of, rehearsals


def traced_cards(deck: str) -> list[tuple[str, Contours]]:
    """Each card's English label and contours."""
    cards = built_in_deck(deck).cards
    return [(card.labels["en"], Contours.from_bytes(card.contours)) for card in cards if card.contours]


if __name__ == "__main__":
    guesser = load_guesser()
    memories = {
        key_of(guesser, contours): guesser.embed(rehearsals(contours)).astype(np.float16)
        for deck in BUILT_IN_DECKS
        for _, contours in traced_cards(deck)
    }
    write_file(SHIPPED_MEMORY, save(memories))
