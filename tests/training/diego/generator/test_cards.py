from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from emptyseat.engine.diego import referee
from emptyseat.engine.diego.expression import Interval, evaluate, same_family
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.reader.compose import compose
from emptyseat.models.diego.reader.tags import TAGS
from emptyseat.training.diego.generator.card_forms import write_card
from emptyseat.training.diego.generator.cards import (
    MOST_DIGITS,
    generated_pairs,
    longest_number,
    split_of,
    tagged,
    text_of,
    training_cards,
)
from emptyseat.training.diego.generator.no_numbers import no_number
from emptyseat.training.diego.generator.pen import Pen
from emptyseat.training.diego.generator.slips import with_slips

VALUES = [
    *map(Fraction, ("0", "1/2", "7/4", "-2/3", "1/6", "64", "97", "2.05", "1234.5", "1500000", "1/1000")),
    Interval(Fraction(1), Fraction(2)),
    Interval(Fraction(-1, 2), Fraction(1, 4), holds_low=True),
]


def written(value, locale, count=60):
    rng = Random(0)
    pens = [Pen(rng, locale) for _ in range(count)]
    return [(pen, write_card(pen, value)) for pen in pens]


def value_of(card):
    return evaluate(compose(card.pieces, card.tags))


def by_referee(pairs):
    for pair in pairs:
        try:
            yield pair, referee.read(pair.a, pair.locale).value, referee.read(pair.b, pair.locale).value
        except InputError:
            continue


@pytest.mark.parametrize("locale", ["fr", "en"])
@pytest.mark.parametrize("value", VALUES, ids=str)
def test_the_tags_of_a_card_compose_to_its_value(value, locale):
    assert [
        text_of(marks) for _, marks in written(value, locale) if value_of(tagged(marks, locale)) != value
    ] == []


def test_a_slip_never_changes_a_value():
    changed = 0
    for pen, marks in written(Fraction(1075, 100), "fr", 400):
        card = tagged(slipped := with_slips(marks, pen, 1.0), "fr")
        changed += slipped != marks
        assert "unknown" in card.tags or value_of(card) == Fraction(1075, 100)
    assert changed > 100


def test_a_slip_that_fits_two_numbers_is_taught_as_neither():
    def slips(doubtful):
        pen = Pen(Random(0), "en", doubtful)
        pen.language = "en"
        return {mark for _ in range(1500) for mark in with_slips([("sixty", "n60")], pen, 1.0)}

    taught, tested = slips(doubtful=True), slips(doubtful=False)
    assert {tag for word, tag in taught if word == "sixy"} == {"unknown"}
    assert "sixy" not in dict(tested)


def test_text_that_is_no_number_has_an_unknown_piece():
    for pen, marks in written(Fraction(7, 4), "fr", 400):
        assert "unknown" in tagged(no_number(pen, marks, marks), "fr").tags


def test_training_cards_keep_to_their_own_families_and_to_short_numbers():
    cards = list(islice(training_cards(Random(0)), 3000))
    assert {tag for card in cards for tag in card.tags} <= set(TAGS)
    assert max(longest_number(card.pieces, card.tags) for card in cards) <= MOST_DIGITS
    values = []
    for card in cards:
        try:
            values.append(value_of(card))
        except InputError:
            continue
    splits = [split_of(value) for value in values if isinstance(value, Fraction)]
    assert len(splits) > 1500
    # A slip such as a lost plural may, rarely, make a card read as another number.
    assert splits.count("train") > 0.995 * len(splits)


def test_generated_pairs_are_seeded_balanced_and_labelled_as_the_referee_would():
    pairs = generated_pairs(0, 1500)
    assert pairs[:20] == generated_pairs(0, 20) != generated_pairs(1, 20)
    assert sum(pair.same for pair in pairs) == 750
    judged = list(by_referee(pairs))
    assert len(judged) > 100
    for pair, a, b in judged:
        assert same_family(a, b) == pair.same
        assert "test" in {split_of(value) for value in (a, b) if isinstance(value, Fraction)}


def test_long_pairs_have_numbers_twice_as_long_as_any_in_training():
    judged = list(by_referee(generated_pairs(0, 100, long=True)))
    assert len(judged) > 10
    for pair, _, _ in judged:
        assert max(sum(map(str.isdigit, card)) for card in (pair.a, pair.b)) >= 2 * MOST_DIGITS - 1
