"""Diego's cards, twenty to a page, and then its control sheet."""

from random import Random

from emptyseat.engine.diego.deck import Deck, Family
from emptyseat.engine.yielding import giving_way
from emptyseat.service.decks import Paper
from emptyseat.service.diego.printing.card_text import words_of
from emptyseat.service.diego.printing.maths import draw_maths, height_needed
from emptyseat.service.printing.pages import MM, Box, Pages

CARD_SIZE = (47 * MM, 50 * MM)
_ROW_HEIGHT = 13.5 * MM  # a family has two rows
_VALUE_WIDTH = 24 * MM
_MARGIN = 12 * MM
_PADDING = 2 * MM
_SMALLEST_TYPE = 7
_HEADINGS = {
    "fr": ("Fiche de contrôle", "À laisser face cachée jusqu’à la fin. Un cadre par famille."),
    "en": ("Control sheet", "Keep it face down until the end. Each frame is a family."),
}


def diego_cards_pdf(deck: Deck, name: str, paper: Paper = "a4") -> bytes:
    pages = Pages(name, paper, ["Diego", name])
    cards = [card.text for family in deck.families for card in family.cards]
    Random(0).shuffle(cards)  # whoever cuts them out must not learn the families
    for text, box in pages.grid(cards, 4, 5, CARD_SIZE):
        face = Box(box.x + 4 * MM, box.y + 7 * MM, box.width - 8 * MM, box.height - 14 * MM)
        draw_maths(pages.canvas, words_of(text, deck.locale), face, largest=26)
        pages.canvas.setFillGray(0.5)  # the word shows which way is up, which tells 6/9 from 9/6
        pages.write("DIEGO", box.centre[0], box.y + 4 * MM, 6, box.width)
        pages.canvas.setFillGray(0)
    _control_sheet(pages, deck)
    return pages.finish()


def _control_sheet(pages: Pages, deck: Deck) -> None:
    title, advice = _HEADINGS[deck.locale]
    width, first_top = pages.width - 2 * _MARGIN, pages.height - 31 * MM
    top = first_top
    for family in giving_way(sorted(deck.families, key=lambda family: family.value)):
        height = min(_family_height(family, deck.locale, width), first_top - _MARGIN)
        if top < first_top and top - height < _MARGIN:
            pages.turn()
            top = first_top
        if top == first_top:
            pages.write(title, pages.width / 2, pages.height - 18 * MM, 18, width)
            pages.write(advice, pages.width / 2, pages.height - 25 * MM, 9, width)
        _draw_family(pages, family, deck.locale, Box(_MARGIN, top - height, width, height))
        top -= height + 2 * MM
    pages.turn()


def _family_height(family: Family, locale: str, width: float) -> float:
    """A frame grows until its longest card can be read."""
    room = (width - _VALUE_WIDTH) / (len(family.cards) // 2) - 2 * _PADDING
    needed = max(height_needed(words_of(card.text, locale), room, _SMALLEST_TYPE) for card in family.cards)
    return 2 * max(_ROW_HEIGHT, needed + 2 * _PADDING)


def _draw_family(pages: Pages, family: Family, locale: str, frame: Box) -> None:
    pages.canvas.setFillGray(0.92)
    pages.canvas.rect(frame.x, frame.y, _VALUE_WIDTH, frame.height, stroke=0, fill=1)
    pages.canvas.setFillGray(0)
    pages.outline(frame)
    value_box = Box(frame.x, frame.y, _VALUE_WIDTH, frame.height).inset(_PADDING)
    draw_maths(pages.canvas, words_of(str(family.value), locale), value_box, largest=16)
    columns = len(family.cards) // 2
    step, height = (frame.width - _VALUE_WIDTH) / columns, frame.height / 2
    for place, card in enumerate(family.cards):
        row, column = divmod(place, columns)
        box = Box(frame.x + _VALUE_WIDTH + column * step, frame.y + (1 - row) * height, step, height)
        draw_maths(pages.canvas, words_of(card.text, locale), box.inset(_PADDING), largest=11)
