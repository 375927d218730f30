from fractions import Fraction

import pytest

from emptyseat.engine.errors import InputError, LimitError
from emptyseat.models.diego.checker import load_checker
from emptyseat.models.diego.judging import judge_pair, sort_cards


def test_the_referee_decides_wherever_it_reads_both_cards():
    judgement = judge_pair(load_checker(), "7/4", "1,75")
    assert (judgement.same_family, judgement.decided_by, judgement.ambiguous) == (True, "exact", ())
    assert judgement.learned.same_family


def test_the_checker_decides_and_explains_where_the_referee_cannot_read():
    judgement = judge_pair(load_checker(), "2/5", "deux virgule cinq")
    assert (judgement.same_family, judgement.decided_by, judgement.exact) == (False, "learned", None)
    assert judgement.explanation.misconception == "bar_as_comma"


@pytest.mark.parametrize(
    ("card", "locale", "values"),
    [("1,000", "fr", (1, 1000)), ("1,000", "en", (1000, 1)), ("1.000", "en", (1, 1000))],
)
def test_a_card_with_two_values_names_both(card, locale, values):
    (named,) = judge_pair(load_checker(), card, "3", locale).ambiguous
    assert (named.card, named.values) == (card, values)


def test_a_card_that_the_locale_does_not_settle_names_both_too():
    (named,) = judge_pair(load_checker(), "1.500", "3", "fr").ambiguous
    assert set(named.values) == {1500, Fraction(3, 2)}


@pytest.mark.parametrize(
    ("card", "error"), [("bonjour", InputError), ("1/0", InputError), ("8^8^8^8", LimitError)]
)
def test_a_card_that_neither_judge_reads_is_named(card, error):
    with pytest.raises(error) as refusal:
        judge_pair(load_checker(), "sept quarts", card)
    assert f"“{card}”" in refusal.value.message


def test_cards_are_sorted_and_a_refused_one_stops_nothing():
    cards = ["7/4", "2/5", "9" * 5000, "sept quarts", "1</<2", "0,4", "0</<9", "chat"]
    sorting = sort_cards(load_checker(), cards)
    assert [(str(family.value), family.cards) for family in sorting.families] == [
        ("7/4", (0, 3, 4)),
        ("2/5", (1, 5)),
        ("0 < … < 9", (6,)),
    ]
    assert list(sorting.refused) == [2, 7]
