"""Diego's cards, twenty to a page, and then its control sheet."""

from random import Random

from emptyseat.engine.diego.deck import Deck
from emptyseat.engine.diego.typeset import typeset
from emptyseat.service.printing.maths import draw_maths
from emptyseat.service.printing.pages import MM, Box, Pages, Paper

CARD_SIZE = (47 * MM, 50 * MM)
_FAMILY_HEIGHT = 27 * MM
_FAMILIES_A_PAGE = 8
_HEADINGS = {
    "fr": ("Feuille de contrôle", "À laisser face cachée jusqu’à la fin. Un cadre par famille."),
    "en": ("Control sheet", "Keep it face down until the end. Each frame is a family."),
}


def diego_cards_pdf(deck: Deck, name: str, paper: Paper = "a4") -> bytes:
    pages = Pages(name, paper, f"Diego · {name}")
    cards = [card.text for family in deck.families for card in family.cards]
    Random(0).shuffle(cards)  # whoever cuts them out must not learn the families
    for text, box in pages.grid(cards, 4, 5, CARD_SIZE):
        draw_maths(pages.canvas, typeset(text, deck.locale), box.inset(4 * MM), largest=26)
        pages.canvas.setFillGray(0.5)  # the word shows which way is up, which tells 6/9 from 9/6
        pages.write("DIEGO", box.centre[0], box.y + 4 * MM, 6, box.width)
        pages.canvas.setFillGray(0)
    _control_sheet(pages, deck)
    return pages.finish()


def _control_sheet(pages: Pages, deck: Deck) -> None:
    title, advice = _HEADINGS[deck.locale]
    families = sorted(deck.families, key=lambda family: family.value)
    left, width, value_width = 12 * MM, pages.width - 24 * MM, 24 * MM
    for start in range(0, len(families), _FAMILIES_A_PAGE):
        pages.write(title, pages.width / 2, pages.height - 18 * MM, 18, width)
        pages.write(advice, pages.width / 2, pages.height - 25 * MM, 9, width)
        for index, family in enumerate(families[start : start + _FAMILIES_A_PAGE], start=1):
            bottom = pages.height - 29 * MM - index * (_FAMILY_HEIGHT + 2 * MM)
            pages.canvas.setFillGray(0.92)
            pages.canvas.rect(left, bottom, value_width, _FAMILY_HEIGHT, stroke=0, fill=1)
            pages.canvas.setFillGray(0)
            pages.outline(Box(left, bottom, width, _FAMILY_HEIGHT))
            value_box = Box(left, bottom, value_width, _FAMILY_HEIGHT).inset(2 * MM)
            draw_maths(pages.canvas, typeset(str(family.value), deck.locale), value_box, largest=16)
            columns = len(family.cards) // 2
            step, height = (width - value_width) / columns, _FAMILY_HEIGHT / 2
            for place, card in enumerate(family.cards):
                row, column = divmod(place, columns)
                box = Box(left + value_width + column * step, bottom + (1 - row) * height, step, height)
                draw_maths(pages.canvas, typeset(card.text, deck.locale), box.inset(2 * MM), largest=11)
        pages.turn()
