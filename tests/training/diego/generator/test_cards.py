from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from emptyseat.engine.diego import referee
from emptyseat.engine.diego.expression import Interval, same_family
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.reader.tags import TAGS
from emptyseat.training.diego.examples import for_tagger, longest_number, parsed, tagged, training_examples
from emptyseat.training.diego.generator.calculations import constructed
from emptyseat.training.diego.generator.card_forms import write_card
from emptyseat.training.diego.generator.cards import MOST_DIGITS, generated_pairs, split_of, text_of
from emptyseat.training.diego.generator.constructions import CONSTRUCTIONS
from emptyseat.training.diego.generator.marks import without_joins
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


def by_referee(pairs):
    for pair in pairs:
        try:
            yield pair, referee.read(pair.a, pair.locale).value, referee.read(pair.b, pair.locale).value
        except InputError:
            continue


@pytest.mark.parametrize("locale", ["fr", "en"])
@pytest.mark.parametrize("value", VALUES, ids=str)
def test_the_joins_of_a_card_give_its_value(value, locale):
    assert [text_of(marks) for _, marks in written(value, locale) if parsed(marks).value != value] == []


@pytest.mark.parametrize("name", [name for name, one in CONSTRUCTIONS.items() if one.weight])
def test_each_construction_writes_cards_that_have_their_value(name):
    rng, values = Random(0), [*map(Fraction, ("1/40", "1/2", "3/4", 3, 8, 9, 20))]
    cards = [
        (constructed(Pen(rng, locale), CONSTRUCTIONS[name], value), value)
        for locale in ("fr", "en")
        for value in values * 2
    ]
    made = [(marks, value) for marks, value in cards if marks]
    is_right = []
    for marks, value in made:
        with suppress(InputError):  # training passes over the few cards that an operation refuses
            is_right.append(parsed(marks).value == value)
    assert is_right and all(is_right) and len(is_right) >= len(made) - 1


def test_a_slip_never_changes_a_digit():
    def digits(marks):
        return "".join(text for text, tag in marks if "digits" in tag or "letter" in tag).translate(
            str.maketrans("oOlI", "0011")
        )

    cards = [(without_joins(marks), pen) for pen, marks in written(Fraction(1075, 100), "fr", 400)]
    slipped = [(marks, with_slips(marks, pen, 1.0)) for marks, pen in cards]
    assert sum(before != after for before, after in slipped) > 100
    assert all(digits(before) == digits(after) for before, after in slipped)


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
        assert "unknown" in tagged(no_number(pen, *[without_joins(marks)] * 2), "fr").tags


def test_training_cards_keep_to_their_own_families_and_to_short_numbers():
    examples = list(islice(training_examples(Random(0)), 1500))
    assert {split_of(card.value) for card, _, _ in examples if isinstance(card.value, Fraction)} == {"train"}
    cards = for_tagger([(marks, pen) for _, marks, pen in examples])
    assert {tag for card in cards for tag in card.tags} <= set(TAGS)
    assert max(longest_number(card.pieces, card.tags) for card in cards) <= MOST_DIGITS


def test_a_construction_that_is_left_out_is_in_no_training_card():
    def operations(left_out):
        cards = islice(training_examples(Random(0), left_out), 1500)
        return {operation for card, _, _ in cards for operation, _ in card.phrases}

    assert "distance" in operations([]) - operations(["difference between"])


def test_generated_pairs_are_seeded_balanced_and_labelled_as_the_referee_would():
    pairs = generated_pairs(0, 1500)
    assert pairs[:20] == generated_pairs(0, 20) != generated_pairs(1, 20)
    assert sum(pair.same for pair in pairs) == 750
    judged = list(by_referee(pairs))
    assert len(judged) > 80
    for pair, a, b in judged:
        assert same_family(a, b) == pair.same
        assert "test" in {split_of(value) for value in (a, b) if isinstance(value, Fraction)}


def test_long_pairs_have_numbers_twice_as_long_as_any_in_training():
    judged = list(by_referee(generated_pairs(0, 100, long=True)))
    assert len(judged) > 10
    for pair, _, _ in judged:
        assert max(sum(map(str.isdigit, card)) for card in (pair.a, pair.b)) >= 2 * MOST_DIGITS - 1
