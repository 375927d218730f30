"""What the deck routes and the deck command share: cards ready for the bots, and any deck as a PDF."""

from dataclasses import replace
from typing import Literal

from emptyseat.data.dekalko.deck import PhotoCard, PhotoDeck
from emptyseat.data.images import open_image
from emptyseat.engine.diego.deck import Deck
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.tracer.contours import find_contours


def with_contours(card: PhotoCard) -> PhotoCard:
    contours = find_contours(open_image(card.photo))
    if not contours.plain():
        raise InputError("blank_photo", "No subject to trace was found on this photo.")
    return replace(card, contours=contours.to_bytes())


def deck_pdf(deck: PhotoDeck | Deck, name: str, locale: str, paper: Literal["a4", "letter"]) -> bytes:
    """`locale` is the language of the photos' names. A Diego deck has its own."""
    # A server that never prints need not load the PDF library.
    from emptyseat.service.printing.dekalko import photo_cards_pdf
    from emptyseat.service.printing.diego import diego_cards_pdf

    if isinstance(deck, PhotoDeck):
        if not deck.cards:
            raise InputError("empty_deck", "This deck has no photos to print yet.")
        return photo_cards_pdf(replace(deck, name=name), locale, paper)
    return diego_cards_pdf(deck, name, paper)
