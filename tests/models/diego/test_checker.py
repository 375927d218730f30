import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emptyseat.engine.diego import referee
from emptyseat.engine.diego.generator import generate_deck, sheet_deck
from emptyseat.engine.diego.levels import SCHOOL_LEVELS
from emptyseat.engine.diego.notation import LOCALES
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.models.diego.checker import load_checker

# Model-written cards: kind, locale, card, value.
CARDS = [
    line.split("\t") for line in Path(__file__).with_name("cards.tsv").read_text("utf-8").splitlines()[1:]
]
PARTS = [
    *[
        "0",
        "1",
        "25",
        "000",
        ",",
        ".",
        "/",
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        "+",
        "-",
        "×",
        "^",
        "%",
        "<",
        ";",
        "…",
        "²",
        "⁻",
        "¾",
        "₄",
        "√",
        "e",
        "O",
        "$",
        "\\frac",
        "\\overline",
    ],
    *[
        "un",
        "vingt",
        "cent",
        "million",
        "demi",
        "tiers",
        "dixièmes",
        "dizaines",
        "et",
        "de",
        "entre",
        "virgule",
        "a",
        "half",
        "and",
        "of",
        "point",
    ],
    *" " * 8,
]
texts = st.lists(st.sampled_from(PARTS), min_size=1, max_size=10).map("".join)


def value_of(card, locale="fr"):
    try:
        return str(load_checker().read(card, locale)[0].value)
    except InputError:
        return "refused"


@pytest.mark.parametrize("kind", dict.fromkeys(kind for kind, *_ in CARDS))
def test_cards_are_read_as_people_write_them(kind):
    wanted = {(card, locale): value for of_kind, locale, card, value in CARDS if of_kind == kind}
    assert {card: value_of(*card) for card in wanted} == wanted


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("3 2/5", "17/5", True),
        ("-1 1/2", "-1,5", True),
        ("zéro virgule huit", "4/5", True),
        ("6²", "36", True),
        ("-(3/5)", "-0,6", True),
        (r"\dfrac{9}{4}", "9/4", True),
        ("1.1 × 3", "33/10", True),
        ("sept quarts", "1</<2", True),
        ("7/4", "1,74", False),
        ("1/10000000", "1/10000001", False),
        ("1/3", "0,333333", False),
        ("0.00000003", "0.00000004", False),
        ("100 %", "100", False),
        ("(3 + 4)²", "3² + 4²", False),
    ],
)
def test_near_misses_are_told_from_equals_with_confidence(a, b, same):
    verdict = load_checker().check(a, b)
    assert verdict.same_family == same
    assert verdict.probability == pytest.approx(float(same), abs=0.05)


@pytest.mark.parametrize("space", ["  ", "\u00a0", "\u202f", "\u2009", "\t", r"\,"])
def test_any_kind_of_space_serves(space):
    assert value_of(f"\ufeff1{space}000,5 ") == "2001/2"
    assert value_of(f"ze\u0301ro{space}virgule{space}cinq\n") == "1/2"


@given(st.integers(0, 10**60), st.integers(0, 10**40))
def test_digits_are_copied_however_many(whole, decimals):
    assert value_of(f"{whole},{decimals}") == str(Fraction(f"{whole}.{decimals}"))


@pytest.mark.parametrize("locale", LOCALES)
def test_every_card_of_a_deck_is_read(locale):
    decks = [generate_deck(seed, level=level, locale=locale) for seed in range(2) for level in SCHOOL_LEVELS]
    decks += [sheet_deck(locale), generate_deck(0, focus=["power"], locale=locale)]
    cards = {card.text for deck in decks for family in deck.families for card in family.cards}
    assert [card for card in cards if value_of(card, locale) != str(referee.read(card, locale).value)] == []


@pytest.mark.parametrize(
    "card",
    ["8^8^8^8", "9" * 5000, "neuf puissance neuf puissance neuf", "(" * 99 + "1" + ")" * 99],
    ids=len,
)
def test_a_card_past_a_limit_is_refused(card):
    with pytest.raises(LimitError):
        load_checker().read(card)


def test_with_no_locale_both_values_are_candidates():
    assert {candidate.value for candidate in load_checker().read("1,000", None)} == {1, 1000}


def test_the_checker_needs_neither_the_referee_nor_torch():
    program = (
        "import sys; from emptyseat.models.diego.checker import load_checker;"
        "assert load_checker().check('7/4', '1,75').same_family;"
        "assert not {'torch', 'emptyseat.engine.diego.parser'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@settings(max_examples=300)
@given(texts | st.text(max_size=12), st.sampled_from(LOCALES))
def test_any_text_is_refused_or_has_probabilities(card, locale):
    with suppress(InputError):
        assert 0 < sum(candidate.probability for candidate in load_checker().read(card, locale)) < 1.001
