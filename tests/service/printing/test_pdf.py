import io

import pytest
from own_cards import FAMILIES
from pypdf import PdfReader

from emptyseat.data.dekalko.deck import PhotoDeck, built_in_deck
from emptyseat.data.diego.deck_file import deck_from_rows
from emptyseat.engine.diego.generator import generate_deck
from emptyseat.engine.diego.typeset import typeset
from emptyseat.service.decks import deck_pdf
from emptyseat.service.printing.maths import draw_maths
from emptyseat.service.printing.pages import Box, Pages


def pages_of(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def test_photos_go_six_to_a_page_with_their_names_and_credit():
    deck = PhotoDeck("photos", built_in_deck().cards[:7])
    pages = pages_of(deck_pdf(deck, "<b>Mine", "fr", "letter"))
    assert [len(page.images) for page in pages] == [6, 1]
    assert all(text in pages[0].extract_text() for text in ("avion", "<b>Mine", "Tux Paint"))
    assert list(pages[0].mediabox) == [0, 0, 612, 792]


def test_the_control_sheet_follows_the_cards_on_its_own_page():
    *cards, control = (
        page.extract_text() for page in pages_of(deck_pdf(deck_from_rows(FAMILIES, "fr"), "A", "fr", "a4"))
    )
    assert [page.count("DIEGO") for page in cards] == [20, 4]
    for text in ("0,25", "175 %", "1,75"):
        assert "".join(cards).replace("\u202f", " ").replace("\xa0", " ").count(text) == 1
    assert "Feuille de contrôle" in control and "0,25" in control


def test_a_long_control_sheet_takes_more_pages():
    pages = pages_of(deck_pdf(generate_deck(0, families=9, locale="en"), "A", "en", "a4"))
    assert sum("Control sheet" in page.extract_text() for page in pages) == 2


@pytest.mark.parametrize(("card", "upper", "lower"), [("17/4", "17", "4"), ("1 + 3^5", "5", "3")])
def test_fractions_are_stacked_and_powers_raised(card, upper, lower):
    pages, heights = Pages("", "a4", ""), {}
    draw_maths(pages.canvas, typeset(card), Box(0, 0, 200, 200), largest=20)
    pages.turn()

    def note(operator, operands, matrix, text_matrix):
        if operator == b"Tj":
            text = operands[0]
            heights[text.decode() if isinstance(text, bytes) else text] = text_matrix[5]

    pages_of(pages.finish())[0].extract_text(visitor_operand_before=note)
    assert heights[upper] > heights[lower] + 0.4
