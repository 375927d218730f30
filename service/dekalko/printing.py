"""Photo cards, six to a page."""

import io

from reportlab.lib.utils import ImageReader

from emptyseat.data.dekalko.deck import PhotoDeck
from emptyseat.data.images import on_white, open_image
from emptyseat.service.decks import Paper
from emptyseat.service.printing.pages import MM, Pages

CARD_SIZE = (90 * MM, 85 * MM)
_CAPTION = 6 * MM
# A built-in card's id starts with its deck's name.
_CREDITS = {
    "everyday-": "EmojiOne, © Ranks.com, CC BY-SA 4.0",
    "photos-": "Tux Paint stamps, © Bill Kendrick and contributors, GPL-2.0-or-later",
    "illustrations-": "Open Clip Art Library, public domain",
}


def photo_cards_pdf(deck: PhotoDeck, locale: str, paper: Paper = "a4") -> bytes:
    credits = [text for start, text in _CREDITS.items() if any(c.id.startswith(start) for c in deck.cards)]
    pages = Pages(deck.name, paper, ["Dekalko", deck.name, *credits])
    for card, box in pages.grid(deck.cards, 2, 3, CARD_SIZE):
        inner = box.inset(4 * MM)
        pages.canvas.drawImage(
            _as_jpeg(card.photo),
            inner.x,
            inner.y + _CAPTION,
            inner.width,
            inner.height - _CAPTION,
            preserveAspectRatio=True,
        )
        pages.write(card.labels[locale], box.centre[0], inner.y + MM, 10, inner.width)
    return pages.finish()


def _as_jpeg(photo: bytes) -> ImageReader:
    """A PDF holds JPEG as it is; anything else would be ten times larger."""
    jpeg = io.BytesIO()
    on_white(open_image(photo)).save(jpeg, "JPEG", quality=88)
    jpeg.seek(0)
    return ImageReader(jpeg)
