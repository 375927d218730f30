import re
from itertools import combinations

import pytest

from emptyseat.engine.diego import referee
from emptyseat.engine.diego.deck import MAX_FAMILIES, make_deck
from emptyseat.engine.diego.expression import same_family
from emptyseat.engine.diego.generator import KINDS, generate_deck, sheet_deck
from emptyseat.engine.diego.levels import SCHOOL_LEVELS
from emptyseat.engine.diego.misconceptions import mistakes
from emptyseat.engine.errors import InputError


def cards_of(deck):
    return [card for family in deck.families for card in family.cards]


def multiples(top, bottom):
    return [f"{top * factor}/{bottom * factor}" for factor in range(1, 9)]


@pytest.mark.parametrize("locale", ["fr", "en"])
@pytest.mark.parametrize("level", SCHOOL_LEVELS)
@pytest.mark.parametrize(("families", "size"), [(2, 8), (8, 8), (8, 10), (MAX_FAMILIES, 10)])
def test_each_card_is_of_its_own_family_and_of_no_other(level, locale, families, size):
    for seed in range(3):
        deck = generate_deck(seed, level=level, locale=locale, families=families, family_size=size)
        assert [len(family.cards) for family in deck.families] == [size] * families
        assert len({card.text for card in cards_of(deck)}) == families * size
        for family in deck.families:
            for card in family.cards:
                value = referee.read(card.text, locale).value
                assert [other for other in deck.families if same_family(value, other.value)] == [family]


def test_the_seed_decides_the_deck():
    assert generate_deck(1) == generate_deck(1) != generate_deck(2)


@pytest.mark.parametrize("level", SCHOOL_LEVELS)
def test_a_level_has_its_own_kinds_of_card(level):
    kinds = {card.kind for seed in range(10) for card in cards_of(generate_deck(seed, level=level))}
    assert kinds == set(SCHOOL_LEVELS[level].kinds)


def shown(pattern, deck):
    return {int(found) for card in cards_of(deck) for found in re.findall(pattern, card.text)}


@pytest.mark.parametrize("options", [{}, {"families": 20}, {"kinds": ["fraction"]}, {"focus": KINDS[:6]}])
def test_the_first_level_keeps_to_halves_and_quarters_with_small_numbers(options):
    for seed in range(10):
        deck = generate_deck(seed, level=1, **options)
        assert {family.value.denominator for family in deck.families} <= {1, 2, 4}
        assert shown(r"/(\d+)", deck) <= {2, 4, 8, 10, 100}
        assert max(shown(r"(\d+)/[248]\b", deck)) <= 20
        assert max(shown(r"\d+", deck)) <= 100


@pytest.mark.parametrize("families", [4, 8])
def test_the_second_level_has_tenths_and_products(families):
    for seed in range(10):
        deck = generate_deck(seed, level=2, families=families)
        assert all(100 % family.value.denominator == 0 for family in deck.families)
        assert {10, 100} & shown(r"/(\d+)", deck)
        assert shown(r"/(\d+)", deck) <= {2, 4, 5, 8, 10, 20, 100}
        assert "product" in {card.kind for card in cards_of(deck)}


@pytest.mark.parametrize("families", [4, 8])
def test_the_third_level_has_percentages_and_intervals(families):
    for seed in range(10):
        deck = generate_deck(seed, level=3, families=families)
        assert {"percentage", "interval"} <= {card.kind for card in cards_of(deck)}
        assert max(shown(r"/(\d+)", deck)) <= 100


def test_chosen_kinds_replace_those_of_the_level():
    assert {card.kind for card in cards_of(generate_deck(0, kinds=["fraction", "product"]))} == {
        "fraction",
        "product",
    }


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in SCHOOL_LEVELS[2].kinds])
def test_a_kind_in_focus_is_added(kind):
    assert kind in {card.kind for card in cards_of(generate_deck(0, level=2, focus=[kind]))}


def test_most_decks_set_a_trap_across_families():
    def has_trap(deck):
        wrong = [
            {slip.value for card in family.cards for slip in mistakes(referee.read(card.text).tree)}
            | {family.value}
            for family in deck.families
        ]
        values = [family.value for family in deck.families]
        return any(
            values[i] in wrong[j] or values[j] in wrong[i] for i, j in combinations(range(len(values)), 2)
        )

    assert sum(has_trap(generate_deck(seed)) for seed in range(20)) >= 18


@pytest.mark.parametrize(("locale", "mark"), [("fr", ","), ("en", ".")])
def test_the_sheet_deck_has_the_cards_of_the_rule_sheet(locale, mark):
    shown = {"7/4", f"1{mark}75", "28×1/16", "6×1/15", "6/15", "2/5", f"2{mark}5", "1</<2"}
    assert shown <= {card.text for card in cards_of(sheet_deck(locale))}


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"level": 4}, "unknown_level"),
        ({"families": 1}, "family_count"),
        ({"families": 10**9}, "family_count"),
        ({"family_size": 9}, "family_size"),
        ({"kinds": ["roman"]}, "unknown_kind"),
        ({"kinds": ["decimal"]}, "too_few_kinds"),
        ({"kinds": ["interval"]}, "too_few_kinds"),
        ({"locale": "de"}, "unknown_locale"),
    ],
)
def test_bad_options_are_refused(options, code):
    with pytest.raises(InputError) as refusal:
        generate_deck(0, **options)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("second", "code"),
    [
        (multiples(1, 4)[:7], "family_size"),
        (multiples(2, 4), "same_value"),
        ([*multiples(1, 4)[:7], "1,4"], "wrong_card"),
        ([*multiples(1, 4)[:7], "1</<2"], "wrong_card"),
        ([*multiples(1, 4)[:7], "0</<1"], "shared_interval"),
        ([*multiples(1, 4)[:7], "8^8^8^8"], "exponent_too_large"),
        (["0</<0,3"] * 8, "no_value"),
    ],
)
def test_a_faulty_family_is_named(second, code):
    with pytest.raises(InputError, match="“quarts”") as refusal:
        make_deck([multiples(1, 2), second], names=["demis", "quarts"])
    assert refusal.value.code == code
