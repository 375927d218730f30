import re
from contextlib import suppress
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from itertools import combinations

import pytest
from diego_trees import expressions
from hypothesis import given, settings
from hypothesis import strategies as st

from emptyseat.engine.diego import referee
from emptyseat.engine.diego.explain import reason_for, steps_for
from emptyseat.engine.diego.expression import calculate
from emptyseat.engine.diego.generator import generate_deck
from emptyseat.engine.diego.levels import SCHOOL_LEVELS
from emptyseat.engine.diego.misconceptions import MISCONCEPTIONS, confusions, mistakes
from emptyseat.engine.diego.notation import LOCALES
from emptyseat.engine.diego.typeset import Part, typeset
from emptyseat.engine.errors import InputError

TRAPS = {
    "bar_as_comma": ("2/5", "2,5"),
    "added_across": ("1/2 + 1/3", "2/5"),
    "multiplied_both": ("3 × 1/4", "3/12"),
    "percent_ignored": ("25 %", "25"),
    "mixed_as_product": ("2 3/4", "6/4"),
    "decimals_apart": ("0,7 + 0,5", "0,12"),
    "power_as_product": ("3²", "6"),
    "power_of_sum": ("(3 + 4)²", "25"),
    "left_to_right": ("2 + 3 × 4", "20"),
    "divided_as_product": ("6 ÷ 1/2", "3"),
    "upside_down": ("3/4", "4/3"),
    "place_value": ("0,05", "0,5"),
    "longer_is_larger": ("0,25", "0,5 < … < 1"),
    "end_included": ("2", "1</<2"),
    "rounded": ("0,333", "1/3"),
    "sign_ignored": ("-3", "3"),
}


@pytest.mark.parametrize(
    ("card", "steps"),
    [
        ("28×1/16", "28 × 1/16 = 28/16 = 7/4 = 1,75"),
        ("4,5", "4,5"),
        ("45/10", "45/10 = 4,5"),
        ("0,00003", "0,00003"),
        ("175%", "175 % = 175/100 = 1,75"),
        ("1¾", "1 3/4 = 1 + 3/4 = 1 + 0,75 = 1,75"),
        ("4,2-0,8", "4,2 - 0,8 = 3,4"),
        ("0,5+1/4", "0,5 + 1/4 = 0,5 + 0,25 = 0,75"),
        ("0,5+1/3", "0,5 + 1/3 = 1/2 + 1/3 = 3/6 + 2/6 = 5/6"),
        ("1/2+1/3", "1/2 + 1/3 = 3/6 + 2/6 = 5/6"),
        ("3/(1/4)", "3/(1/4) = 3 × 4 = 12"),
        ("2+3×4", "2 + 3 × 4 = 2 + 12 = 14"),
        ("3²", "3^2 = 3 × 3 = 9"),
        ("7/3", "7/3"),
    ],
)
def test_steps_are_those_of_a_teacher(card, steps):
    assert referee.judge(card, "1").steps[0] == steps


@settings(max_examples=200)
@given(expressions, st.sampled_from(LOCALES))
def test_every_printed_step_reads_back_to_the_same_value(tree, locale):
    assert {referee.read(step, locale).value for step in steps_for(tree, locale).split(" = ")} == {
        calculate(tree)
    }


@settings(max_examples=200)
@given(expressions, st.sampled_from(LOCALES))
def test_the_working_stops_at_the_value_that_the_reason_names(tree, locale):
    *working, last = steps_for(tree, locale).split(" = ")
    assert reason_for(calculate(tree), calculate(tree), locale).endswith(f" {last}.")
    assert last not in working


@pytest.mark.parametrize(
    ("a", "b", "locale", "reason"),
    [
        ("7/4", "1,75", "fr", "Les deux cartes valent 1,75."),
        ("7/4", "1.75", "en", "Both cards are worth 1.75."),
        ("1/3", "0.3", "en", "One card is worth 1/3 and the other 0.3."),
        ("1</<2", "5/2", "fr", "2,5 n'est pas entre 1 et 2."),
        ("]1;2[", "1</<2", "en", "Both cards go from 1 to 2."),
        ("1", "[1;2]", "en", "1 is between 1 and 2."),
    ],
)
def test_the_reason_is_in_the_language_of_the_cards(a, b, locale, reason):
    assert referee.judge(a, b, locale).reason == reason


@pytest.mark.parametrize("misconception", MISCONCEPTIONS)
def test_a_wrong_pair_names_its_misconception_in_both_languages(misconception):
    a, b = TRAPS[misconception]
    french, english = referee.judge(a, b, "fr"), referee.judge(b, a, "en")
    assert french.misconception == english.misconception == misconception
    assert (french.advice, english.advice) == MISCONCEPTIONS[misconception]


@pytest.mark.parametrize(("a", "b"), [("2/5", "0,4"), ("2/5", "17")])
def test_no_misconception_is_named_where_none_fits(a, b):
    assert referee.judge(a, b).misconception is None


@given(expressions)
def test_a_mistake_never_has_the_right_value(tree):
    assert calculate(tree) not in [mistake.value for mistake in mistakes(tree)]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("4,2 − 0,8", "2,3 − 1,1"),
        ("0,2", "12,5 %"),
        ("3/4 + 2/4", "7/4 + 1"),
        ("2,5", "0,4"),
        ("1/2", "6/5"),
        ("0,5 + 1", "2,05 - 1"),
        ("0,3", "0,39"),
        ("1 + 2 × 3 × 4", "28"),
        ("2/4", "1 + 1"),
        ("1,5", "0,8 + 0,25"),
        ("1,3", "3/4 + 2/4"),
        ("25 %", "2 < … < 3"),
        ("3/4", "1 < … < 2"),
        ("5 ‰", "5,1"),
        ("3e2", "60"),
    ],
)
def test_a_chance_likeness_gets_no_advice(a, b):
    assert referee.judge(a, b).misconception is None


@pytest.mark.parametrize(
    ("a", "b", "misconception"),
    [
        ("2/5", "5/2", "upside_down"),
        ("1 + 2/5", "1 + 2,5", "bar_as_comma"),
        ("1 + 2 × 3 × 4", "36", "left_to_right"),
        ("0,67", "2/3", "rounded"),
        ("2/5", "2 < … < 3", "bar_as_comma"),
        (r"\frac{2}{5}", "2,5", "bar_as_comma"),
    ],
)
def test_advice_follows_the_form_of_the_cards(a, b, misconception):
    assert referee.judge(a, b).misconception == misconception


def test_a_card_in_words_has_no_bar_to_misread():
    three_quarters = replace(referee.read("3/4"), text="trois quarts")
    assert referee.compare(three_quarters, referee.read("3,4")).misconception is None


def rewritten(pattern, replacement):
    def make(card, other):
        found = re.fullmatch(pattern, card)
        return bool(found) and worth(found.expand(replacement)) == worth(other)

    return make


def worth(card):
    with suppress(InputError):
        return referee.read(card).value
    return None


def rounds_to(card, other):
    value = worth(other)
    if not re.fullmatch(r"\d+,\d+", card):
        return False
    shown = Decimal(card.replace(",", "."))
    return (Decimal(value.numerator) / value.denominator).quantize(shown, ROUND_HALF_UP) == shown


def adds_decimals_apart(card, other):
    if found := re.fullmatch(r"(\d+),(\d+) \+ (\d+),(\d+)", card):
        a, b, c, d = map(int, found.groups())
        return worth(f"{a + c},{b + d}") == worth(other)
    if found := re.fullmatch(r"(\d+) × (\d+),(\d+)", card):
        times, whole, decimals = map(int, found.groups())
        return worth(f"{times * whole},{times * decimals}") == worth(other)
    return False


# Each mistake as a pupil would make it on paper, with no use of the engine's trees.
ON_PAPER = {
    "bar_as_comma": [rewritten(r"(\d+)/(\d+)", r"\1,\2")],
    "upside_down": [rewritten(r"(\d+)/(\d+)", r"\2/\1")],
    "added_across": [rewritten(r"(\d+)/(\d+) ([+-]) (\d+)/(\d+)", r"(\1 \3 \4)/(\2 \3 \5)")],
    "multiplied_both": [rewritten(r"\d+ × (\d+/\d+)", r"\1")],
    "percent_ignored": [rewritten(r"(.+) %", r"\1")],
    "mixed_as_product": [rewritten(r"(\d+) (\d+/\d+)", r"\1 × \2")],
    "place_value": [
        rewritten(r"((?:\d+ × )?\d+),0(\d+)", r"\1,\2"),
        rewritten(r"(\d+),([1-9]\d*)", r"\1,0\2"),
        rewritten(r"(.+) %", r"\1/10"),
        rewritten(r"((?:\d+ × )?\d+/100?)0", r"\1"),
    ],
    "rounded": [rounds_to],
    "decimals_apart": [adds_decimals_apart],
}


def is_made_on_paper(name, a, b):
    return any(make(a, b) or make(b, a) for make in ON_PAPER[name])


@pytest.mark.parametrize("level", SCHOOL_LEVELS)
def test_making_the_named_mistake_gives_the_other_card(level):
    deck = generate_deck(0, level=level, families=14, kinds=set(SCHOOL_LEVELS[level].kinds) - {"interval"})
    cards = [referee.read(card.text) for family in deck.families for card in family.cards]
    named = [(name, a.text, b.text) for a, b in combinations(cards, 2) for name in confusions(a.tree, b.tree)]
    assert len(named) > 20
    assert [case for case in named if not is_made_on_paper(*case)] == []


digits = st.integers(1, 6)
fractions = st.builds("{}/{}".format, digits, st.sampled_from((2, 3, 4, 5, 100)))
decimals = st.builds("{},{}".format, st.integers(0, 4), st.sampled_from(("2", "4", "5", "8", "05", "25")))
school_cards = st.one_of(
    fractions,
    decimals,
    st.builds("{} %".format, digits | decimals),
    st.builds("{} {}/4".format, digits, st.integers(1, 3)),
    st.builds("{} × {}".format, digits, fractions | decimals),
    *(st.builds("{} {} {}".format, term, st.sampled_from("+-"), term) for term in (fractions, decimals)),
)


@settings(max_examples=60)
@given(st.lists(school_cards, min_size=20, max_size=20))
def test_no_pair_of_school_cards_gets_advice_that_cannot_apply(cards):
    for a, b in combinations(map(referee.read, cards), 2):
        assert all(is_made_on_paper(name, a.text, b.text) for name in confusions(a.tree, b.tree))


def test_a_long_card_goes_straight_to_its_value():
    assert referee.judge(" + ".join(["1/7"] * 35), "1").steps[0].split(" = ")[1:] == ["5"]


def test_fractions_and_powers_are_typeset_as_parts():
    assert typeset("28×1/16") == (Part("text", "28×"), Part("fraction", "1", "16"))
    assert typeset("(1/2)^3") == (Part("power", "(1/2)", "3"),)
    assert typeset("3 / 1/4") == (Part("text", "3 / "), Part("fraction", "1", "4"))
    assert typeset(r"$\dfrac{1+2}{3}$") == (Part("fraction", "1+2", "3"),)
    assert typeset(r"\left(\frac{3}{2}\right)^{2}") == (Part("power", "(3/2)", "2"),)


@pytest.mark.parametrize(
    "card",
    [
        "(2 × 3) + 4",
        "(1+2)/3",
        "]2;3[",
        "]1/2;3[",
        "0,333…",
        "1 000/3",
        "7 : 4",
        "1¾",
        "2^3^2",
        "<b>sept</b>",
    ],
)
def test_typesetting_keeps_what_was_typed(card):
    signs = {"text": "", "fraction": "/", "power": "^"}
    assert "".join(part.text + signs[part.kind] + part.other for part in typeset(card)) == card


@pytest.mark.parametrize("card", ["√9/4", "0,(3)/2", "2^1/2^1/2"])
def test_nothing_is_stacked_that_would_change_the_value(card):
    assert typeset(card) == (Part("text", card),)
