"""A phrase is read right, refused, or given each of its values. It never gets a wrong one in silence."""

from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from emptyseat.engine.diego import referee
from emptyseat.engine.diego.notation import write
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.checker import load_checker
from emptyseat.models.diego.judging import judge_pair

# Model-written: locale, card, and its values with the usual one first.
PHRASES = [
    line.split("\t") for line in Path(__file__).with_name("phrases.tsv").read_text("utf-8").splitlines()[1:]
]
FILLERS = {
    "fr": "à au de en par que compris strictement exclu nombre élevé",
    "en": "to by than from away in number strictly exclusive raised power",
}


def readings(card, locale):
    try:
        return [candidate for candidate in load_checker().read(card, locale) if candidate.probability > 0.02]
    except InputError:
        return []


def test_phrases_have_their_values():
    """A faint further reading, as for `la moyenne de 2, 4 et 9`, is allowed."""
    for locale, card, values in PHRASES:
        wanted, found = values.split(" or "), readings(card, locale)
        assert ([str(one.value) for one in found[: len(wanted)]] or ["refused"]) == wanted, card
        assert sum(one.probability for one in found[len(wanted) :]) < 0.25, card


def test_each_reading_can_be_written_in_digits():
    for locale, card, _ in PHRASES:
        for reading in readings(card, locale):
            assert referee.read(write(reading.tree, locale), locale).value == reading.value, card


@pytest.mark.parametrize("locale", FILLERS)
def test_a_word_that_is_skipped_in_a_phrase_is_not_skipped_elsewhere(locale):
    numbers = ["3", "2,5", "3/4", *(("trois", "moins 2") if locale == "fr" else ("three", "minus 2"))]
    cards = [
        card
        for word, number in product(FILLERS[locale].split(), numbers)
        for card in (f"{word} {number}", f"{number} {word}", f"{number} {word} × 2")
    ]
    cards += ["2,5 de + 1", "3 to ^ 2"]
    assert [card for card in cards if readings(card, locale)] == []


@pytest.mark.parametrize(
    ("card", "locale", "values"),
    [
        ("50 + 10 %", "fr", (Fraction("50.1"), 55)),
        ("80 moins 25 pour cent", "fr", (Fraction("79.75"), 60)),
        ("1-1/2", "en", (Fraction(1, 2), Fraction(3, 2))),
        ("le double de 3 plus 4", "fr", (10, 14)),
    ],
)
def test_the_answer_names_both_values(card, locale, values):
    (named,) = judge_pair(load_checker(), card, "3", locale).ambiguous
    assert named.values == values
