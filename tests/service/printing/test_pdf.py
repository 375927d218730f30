import io

import pytest
from own_cards import FAMILIES
from pypdf import PdfReader

from emptyseat.data.dekalko.deck import PhotoDeck, built_in_deck
from emptyseat.data.diego.deck_file import deck_from_rows
from emptyseat.engine.diego.generator import generate_deck
from emptyseat.service.dekalko.decks import PhotoCardDeck
from emptyseat.service.diego.decks import FamilyDeck
from emptyseat.service.diego.printing.card_text import words_of
from emptyseat.service.diego.printing.maths import draw_maths
from emptyseat.service.printing import outlines
from emptyseat.service.printing.lettering import BLANK, lettering, register_font
from emptyseat.service.printing.pages import Box, Pages


def pages_of(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def test_photos_go_six_to_a_page_with_their_names_and_credit():
    deck = PhotoDeck("photos", built_in_deck("photos").cards[:7])
    pages = pages_of(PhotoCardDeck("<b>Mine", deck.cards).to_pdf("fr", "letter"))
    assert [len(page.images) for page in pages] == [6, 1]
    assert all(text in pages[0].extract_text() for text in ("avion", "<b>Mine", "Tux Paint"))
    assert list(pages[0].mediabox) == [0, 0, 612, 792]


def test_the_control_sheet_follows_the_cards_on_its_own_page():
    *cards, control = (
        page.extract_text()
        for page in pages_of(FamilyDeck("A", deck_from_rows(FAMILIES, "fr")).to_pdf("fr", "a4"))
    )
    assert [page.count("DIEGO") for page in cards] == [20, 4]
    for text in ("0,25", "175 %", "1,75"):
        assert "".join(cards).replace("\u202f", " ").replace("\xa0", " ").count(text) == 1
    assert "Fiche de contrôle" in control and "0,25" in control


def test_a_long_control_sheet_takes_more_pages():
    pages = pages_of(FamilyDeck("A", generate_deck(0, families=9, locale="en")).to_pdf("en", "a4"))
    assert sum("Control sheet" in page.extract_text() for page in pages) == 2


@pytest.mark.parametrize(("card", "upper", "lower"), [("17/4", "17", "4"), ("1 + 3^5", "5", "3")])
def test_fractions_are_stacked_and_powers_raised(card, upper, lower):
    pages, heights = Pages("", "a4", []), {}
    draw_maths(pages.canvas, words_of(card, "fr"), Box(0, 0, 200, 200), largest=20)
    pages.turn()

    def note(operator, operands, matrix, text_matrix):
        if operator == b"Tj":
            text = operands[0]
            heights[text.decode() if isinstance(text, bytes) else text] = text_matrix[5]

    pages_of(pages.finish())[0].extract_text(visitor_operand_before=note)
    assert heights[upper] > heights[lower] + 0.4


def printed(card):
    """Each piece of text on the card, with its height on the page and its size."""
    pages, pieces = Pages("", "a4", []), []
    draw_maths(pages.canvas, words_of(card, "fr"), Box(100, 100, 110, 100), largest=26)
    pages.turn()

    def note(text, matrix, text_matrix, font, size):
        if text.strip():
            pieces.append((text.strip(), matrix[5] + matrix[3] * text_matrix[5], size * matrix[0]))

    pages_of(pages.finish())[0].extract_text(visitor_text=note)
    return pieces[:-1]  # the last is the page's number


@pytest.mark.parametrize(
    "card",
    [
        "]2;3[",
        "[1,5 ; 2]",
        "0,333…",
        "1 000",
        "(2 × 3) + 1",
        "((7))",
        "(1+2)/4",
        "1</<2",
        "6 : 4",
        "0,1(6)",
        "dix-huit",
    ],
)
def test_a_card_is_printed_as_typed(card):
    assert " ".join(text for text, _, _ in printed(card)).split() == card.split()


@pytest.mark.parametrize(
    ("card", "stacked"),
    [
        ("(1/2) + 1 3/4", ["1/2", "3/4"]),
        ("1 000/4 - 0,5/2", ["1 000/4", "0,5/2"]),
        ("1/2/3", []),
        ("2^3/4", []),
        ("1/2^3", []),
        ("√9/4", []),
        ("1/0,(3)", []),
        ("1/0,33…", []),
        ("1e3/4", []),
        ("1 250/1000", []),
    ],
)
def test_a_fraction_is_stacked_only_where_that_keeps_its_meaning(card, stacked):
    parts = [part for word in words_of(card, "fr") for part in word]
    assert [f"{part.text}/{part.other}" for part in parts if part.kind == "fraction"] == stacked


@pytest.mark.parametrize(
    "card", ["la moitié du tiers de trois cent vingt-quatre millièmes", "10+" * 20 + "1"]
)
def test_a_long_card_is_wrapped_inside_its_box_and_stays_legible(card):
    texts, heights, sizes = zip(*printed(card), strict=True)
    assert "".join(texts).replace(" ", "") == card.replace(" ", "")
    assert len(set(heights)) > 2 and 100 < min(heights) < max(heights) < 200 and min(sizes) > 9


@pytest.fixture
def no_other_fonts(monkeypatch):
    own = register_font().face.charToGlyph
    monkeypatch.setattr(outlines, "font_with", lambda char: "DejaVu Sans" if ord(char) in own else None)
    lettering.cache_clear()
    yield
    lettering.cache_clear()


def test_hebrew_runs_from_right_to_left_and_arabic_is_joined(no_other_fonts):
    def height_of_left_end(text):
        points = [point for _, points in lettering(text).outline.steps for point in points]
        return max(y for x, y in points if x < 0.5)

    assert height_of_left_end("אאל") == height_of_left_end("ל") > height_of_left_end("א")
    assert lettering("ببب").width < 0.7 * 3 * lettering("ب").width


def test_what_no_font_has_is_never_printed_as_a_box(no_other_fonts):
    assert lettering("Flamant 🦩").text.strip() == "Flamant"
    assert [lettering(name).font for name in ("猫と犬", "动物", "고양이")] == [
        "HeiseiKakuGo-W5",
        "STSong-Light",
        "HYGothic-Medium",
    ]
    assert lettering("बिल्ली").text == BLANK
