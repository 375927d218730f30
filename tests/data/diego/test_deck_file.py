import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from own_cards import FAMILIES, as_csv, as_workbook

from emptyseat.data.deck_faults import DeckError
from emptyseat.data.diego.deck_file import (
    card_texts,
    deck_from_json,
    deck_from_rows,
    deck_from_sheet,
    deck_to_json,
)
from emptyseat.engine.diego.deck import Card
from emptyseat.engine.diego.generator import generate_deck
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.models.diego.checker import load_checker

NAMED = [[name, *cards] for name, cards in zip(["demi", "quart", "autre"], FAMILIES, strict=True)]
LISTED = [[name, card] for name, *cards in NAMED for card in cards]
LAYOUTS = {
    "a family a row": FAMILIES,
    "titles and notes": [["Mon jeu"], [], ["Famille", *range(1, 9)], *NAMED, [], ["Fait en mai"]],
    "numbered": [[number, *cards] for number, cards in enumerate(FAMILIES, start=1)],
    "names and remarks": [["", *row, "vu"] for row in NAMED],
    "a family a column": zip(*FAMILIES, strict=True),
    "named columns": zip(*NAMED, strict=True),
    "a card a row": LISTED,
    "headed list": [["Carte", "Famille"], *(row[::-1] for row in LISTED)],
    "merged names": [
        ["family", "card"],
        *([name * (n % 8 == 0), card] for n, (name, card) in enumerate(LISTED)),
    ],
    "guarded from dates": [[f'="{cards[0]}"', *(f"'{card}" for card in cards[1:])] for cards in FAMILIES],
}
SHEETS = {name: as_csv(rows, ";", "cp1252") for name, rows in LAYOUTS.items()}


def changed(row, column, card):
    families = [list(cards) for cards in FAMILIES]
    families[row - 1][column - 1] = card
    return families


def faults(families):
    with pytest.raises(DeckError) as caught:
        deck_from_rows(families, "fr")
    return [(f.code, f.row, f.column, f.value, f.expected) for f in caught.value.faults]


@pytest.mark.parametrize("layout", SHEETS)
def test_each_layout_gives_the_same_deck(layout):
    assert card_texts(deck_from_sheet(SHEETS[layout], "fr")) == FAMILIES


def test_a_square_sheet_is_read_along_its_families():
    families = card_texts(generate_deck(1, families=8, locale="en"))
    for rows in (families, zip(*families, strict=True)):
        assert card_texts(deck_from_sheet(as_csv(rows), "en")) == families


def test_a_workbooks_numbers_are_written_as_the_locale_does():
    assert card_texts(deck_from_sheet(as_workbook(changed(3, 2, 1.75)), "fr")) == FAMILIES


def test_a_wrong_card_is_pointed_out_by_its_row_in_the_file_and_its_value():
    with pytest.raises(DeckError) as caught:
        deck_from_sheet(as_csv([["Mon jeu"], [], *changed(3, 1, "1,74")]), "fr")
    assert str(caught.value) == "Row 5, column 1: “1,74” is worth 1,74, not its family's 1,75."


@pytest.mark.parametrize(
    ("families", "fault"),
    [
        (changed(2, 3, "2/5"), ("wrong_card", 2, 3, "0,4", "0,25")),
        (changed(3, 8, "2</<3"), ("wrong_card", 3, 8, "2 < … < 3", "1,75")),
        (changed(1, 8, "0</<1"), ("shared_interval", 1, 8, "0,25", None)),
        (changed(3, 1, "07-avr"), ("card_is_date", 3, 1, None, None)),
        (changed(2, 8, " "), ("family_size", 2, None, "7", None)),
        ([*FAMILIES, [], FAMILIES[0]], ("same_value", 5, None, "0,5", None)),
        ([*FAMILIES, ["5</<6"] * 8], ("no_value", 4, None, None, None)),
    ],
)
def test_each_kind_of_fault(families, fault):
    assert faults(families) == [fault]


def test_all_faults_come_at_once_and_a_huge_card_stops_nothing():
    families = changed(3, 2, "9")
    families[0][1:4] = "8^8^8^8", "1" * 5000, "1/0"
    assert [fault[1:3] for fault in faults(families)] == [(1, 2), (1, 3), (1, 4), (3, 2)]


def test_unquoted_decimal_commas_get_a_hint():
    with pytest.raises(DeckError, match='in quotes: "1,75"') as caught:
        deck_from_sheet("\n".join(map(",".join, FAMILIES)).encode(), "fr")
    assert [(fault.code, fault.column) for fault in caught.value.faults] == [("split_decimal", 2)] * 3


def test_a_huge_sheet_is_refused():
    with pytest.raises(LimitError, match="cells"):
        deck_from_sheet(as_csv(FAMILIES * 100), "fr")


def test_a_stored_deck_comes_back_unless_it_is_newer():
    deck = deck_from_rows(FAMILIES, "fr")
    assert deck_from_json(deck_to_json(deck)) == deck
    with pytest.raises(InputError, match="newer"):
        deck_from_json('{"version": 3}')
    with pytest.raises(InputError, match="locale: Field required"):
        deck_from_json('{"families": []}')


@settings(max_examples=60)
@given(
    st.lists(
        st.lists(st.sampled_from(["", "famille", "carte", "1", "2/2", "3", "0</<2", "4-Jul"]), max_size=11)
    )
)
def test_any_grid_is_a_deck_or_is_refused(rows):
    try:
        assert len(deck_from_sheet(as_csv(rows), "fr").families) >= 2
    except InputError as error:
        assert error.code and error.message


WORDS = [["5 dixièmes", "un demi"], ["25 centièmes", "la moitié d'un demi"], ["sept quarts", "entre 1 et 2"]]
WITH_WORDS = [cards + words for cards, words in zip(FAMILIES, WORDS, strict=True)]
THIRDS = ["un tiers", "deux sixièmes", "trois neuvièmes", "le tiers de un"]
THIRDS += ["quatre douzièmes", "five fifteenths", "one third", "dix trentièmes"]
NAMES = ["Un demi", "Un quart", "Sept quarts", "Tiers"]
WORDY_DECKS = {
    "last columns": WITH_WORDS,
    "first columns": [cards[::-1] for cards in WITH_WORDS],
    "one column of eight": [[words[0], *cards[1:]] for cards, words in zip(FAMILIES, WORDS, strict=True)],
    "last row": [*FAMILIES, THIRDS],
    "first row": [THIRDS, *FAMILIES],
}
ARRANGEMENTS = {
    "rows": lambda families: families,
    "columns": lambda families: zip(*families, strict=True),
    "named rows": lambda families: [["Tiers"], *([n, *f] for n, f in zip(NAMES, families, strict=False))],
    "named columns": lambda families: zip(
        *([n, *f] for n, f in zip(NAMES, families, strict=False)), strict=True
    ),
    "merged names": lambda families: [
        [f"F{n}" * (place == 0), card] for n, cards in enumerate(families) for place, card in enumerate(cards)
    ],
}


def with_checker(rows, locale="fr"):
    others = []
    deck = deck_from_sheet(as_csv(rows, ";"), locale, None, load_checker().read, others.append)
    return deck, [cell.text for cell in others]


@pytest.mark.parametrize("arrangement", ARRANGEMENTS)
@pytest.mark.parametrize("place", WORDY_DECKS)
def test_cards_in_words_are_kept_wherever_they_stand(place, arrangement):
    deck, _ = with_checker(ARRANGEMENTS[arrangement](WORDY_DECKS[place]))
    assert card_texts(deck) == WORDY_DECKS[place]


def test_a_deck_keeps_its_words_values_and_opens_with_no_checker():
    deck = deck_from_rows([*WITH_WORDS, THIRDS], "fr", load_checker().read)
    assert [str(family.value) for family in deck.families] == ["1/2", "1/4", "7/4", "1/3"]
    assert deck.families[2].cards[8] == Card("sept quarts", "fraction", "7/4")
    assert deck_from_json(deck_to_json(deck)) == deck


def test_words_of_another_value_are_refused():
    with pytest.raises(DeckError, match=r"Row 2, column 8: “trois quarts” is read as 0,75, not .* 0,25"):
        with_checker(changed(2, 8, "trois quarts"))


def test_the_checker_does_not_settle_what_the_referee_finds_ambiguous():
    with pytest.raises(DeckError) as caught:
        with_checker(changed(3, 2, "1.750"))
    assert caught.value.code == "ambiguous_card"


@pytest.mark.parametrize("arrangement", ["rows", "columns"])
@pytest.mark.parametrize(
    "families",
    [[[*cards, "die Hälfte", "bla"] for cards in FAMILIES], [*FAMILIES, ["die Hälfte", *["bla"] * 7]]],
)
def test_unreadable_cards_at_the_edge_are_faults(families, arrangement):
    with pytest.raises(DeckError, match="die Hälfte"):
        with_checker(ARRANGEMENTS[arrangement](families))


def test_whatever_is_not_taken_is_named():
    header = ["Famille", "Fraction", "Décimal", "Moitié", "Tiers", "a", "b", "c", "d", "Avis"]
    deck, others = with_checker([["Mon jeu"], header, *([*row, "vu"] for row in NAMED), ["Fait en mai"]])
    assert card_texts(deck) == FAMILIES
    assert others == ["Mon jeu", *header, "demi", "vu", "quart", "autre", "Fait en mai"]


def five_quarters(card):
    return ["5/4", card, "125 %", "10/8", "1 1/4", "1 + 1/4", "2 - 3/4", "5 × 1/4"]


def thousands(card):
    return ["1250", card, "2500/2", "125 × 10", "1000 + 250", "1300 - 50", "5000/4", "625 × 2"]


def test_a_family_settles_whether_a_comma_is_french_or_english():
    french = [*FAMILIES[:2], five_quarters("1,250")]
    assert (
        deck_from_rows(french, "en") == deck_from_sheet(as_csv(french), "en") == deck_from_rows(french, "fr")
    )
    assert deck_from_rows([thousands("1,250"), five_quarters("1.25")], "fr").locale == "en"
    assert deck_from_rows([thousands("1,250"), five_quarters("1.25")], "en").locale == "en"


def test_among_french_decimals_an_english_thousand_is_a_mistake():
    assert faults([*FAMILIES, thousands("1,250")]) == [("wrong_card", 4, 2, "1,25", "1250")]


def test_a_french_deck_sent_as_english_is_told_its_real_faults_only():
    with pytest.raises(DeckError) as caught:
        deck_from_rows([*changed(1, 1, "1/3")[:2], five_quarters("1,250")], "en")
    assert [fault.card for fault in caught.value.faults] == ["1/3"]


@pytest.mark.parametrize("header", [[], [f"Carte {n}" for n in range(1, 10)]])
def test_a_ninth_card_is_a_fault_and_pushes_no_other_out(header):
    with pytest.raises(DeckError, match="number 9"):
        with_checker([header, *([*cards[:8], cards[1] if header else cards[8]] for cards in WITH_WORDS)])


def test_a_card_with_two_readings_takes_its_familys_and_only_one():
    fifty_five = ["50 + 10 %", "55", "110/2", "5 × 11", "60 - 5", "50 + 5", "55,0", "165/3"]
    deck = deck_from_rows([FAMILIES[0], fifty_five], "fr")
    assert deck.families[1].value == 55 and deck_from_json(deck_to_json(deck)) == deck
    rival = ["50 + 10 %", *(f"{501 * n}/{10 * n}" for n in range(1, 8))]
    assert [fault[:3] for fault in faults([fifty_five, rival])] == [("wrong_card", 2, 1)]
