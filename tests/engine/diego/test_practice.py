import re
from fractions import Fraction
from itertools import combinations

import pytest

from emptyseat.engine.diego import referee
from emptyseat.engine.diego.misconceptions import MISCONCEPTIONS, named_between
from emptyseat.engine.diego.practice import practice_deck
from emptyseat.engine.errors import InputError


def traps_in(deck):
    """By misconception, the families of each pair that it would make."""
    cards = [(family.value, referee.read(card.text)) for family in deck.families for card in family.cards]
    found = {}
    for (value, a), (other_value, b) in combinations(cards, 2):
        if value != other_value and (name := named_between((a.text, a.tree), (b.text, b.tree))):
            found.setdefault(name, []).append({value, other_value})
    return found


@pytest.mark.parametrize("misconception", MISCONCEPTIONS)
@pytest.mark.parametrize(("level", "families"), [(1, 8), (2, 3), (3, 20)])
def test_at_least_half_of_the_families_set_the_pupils_own_trap(misconception, level, families):
    deck = practice_deck(level, [misconception], level=level, families=families)
    assert [len(family.cards) for family in deck.families] == [8] * families
    assert len(set().union(*traps_in(deck)[misconception])) >= families / 2


@pytest.mark.parametrize("misconception", ["bar_as_comma", "added_across", "multiplied_both"])
def test_nearly_every_trap_is_the_pupils_own(misconception):
    for seed in range(4):
        traps = traps_in(practice_deck(seed, [misconception]))
        assert len(traps[misconception]) >= 0.9 * sum(map(len, traps.values()))


def test_misconceptions_and_values_share_the_deck():
    for seed in range(4):
        deck = practice_deck(seed, ["upside_down", "added_across", "7/4", "9/2"], level=1)
        assert {"upside_down", "added_across"} <= set(traps_in(deck))
        assert {Fraction(7, 4), Fraction(9, 2)} <= {family.value for family in deck.families}


def test_a_lone_value_comes_with_its_look_alikes():
    values = [family.value for family in practice_deck(0, ["1/2"], level=1).families]
    assert set(values[:4]) == {Fraction(1, 2), Fraction(2), Fraction(1, 4), Fraction(3, 4)}


def test_practice_keeps_to_the_pupils_level():
    for seed in range(4):
        deck = practice_deck(seed, ["added_across", "upside_down", "5/4"], level=1, locale="en")
        texts = " ".join(card.text for family in deck.families for card in family.cards)
        assert set(re.findall(r"/(\d+)", texts)) <= {"2", "4", "8", "10", "100"}
        assert "," not in texts


@pytest.mark.parametrize("value", ["5/7", "-3/4", "-2", "1250", "1/9999", "9999/7", "1/1000"])
def test_a_value_from_a_teachers_deck_gets_a_family(value):
    family = practice_deck(0, [value], level=1).families[0]
    assert (str(family.value), len({card.text for card in family.cards})) == (value, 8)


def test_the_seed_decides_the_deck():
    assert practice_deck(1, ["rounded"]) == practice_deck(1, ["rounded"]) != practice_deck(2, ["rounded"])


@pytest.mark.parametrize("topics", [[], ["fraction"], ["2/4"], ["1/0"], ["0"], ["9" * 5000], ["0,5"], ["٣"]])
def test_what_cannot_be_practised_is_refused(topics):
    with pytest.raises(InputError) as refusal:
        practice_deck(0, topics)
    assert refusal.value.code == "unknown_topic"
