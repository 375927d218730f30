"""Rewrites the built-in decks' memory. Run it as a module after a change to the weights or to a deck."""

import numpy as np
from safetensors.numpy import save

from emptyseat.data.dekalko.deck import BUILT_IN_DECKS, built_in_deck
from emptyseat.data.files import write_file
from emptyseat.models.dekalko.contours import Contours, card_contours
from emptyseat.models.dekalko.guesser import load_guesser
from emptyseat.models.dekalko.memory import SHIPPED_MEMORY, key_of, rehearsals


def traced_cards(deck: str) -> list[tuple[str, Contours]]:
    """Each card's English label and contours."""
    return [(card.labels["en"], card_contours(card)) for card in built_in_deck(deck).cards]


if __name__ == "__main__":
    guesser = load_guesser()
    memories = {
        key_of(guesser, contours): guesser.embed(rehearsals(contours)).astype(np.float16)
        for deck in BUILT_IN_DECKS
        for _, contours in traced_cards(deck)
    }
    write_file(SHIPPED_MEMORY, save(memories))
