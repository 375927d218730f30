import pytest
from diego_trees import expressions
from hypothesis import given, settings
from hypothesis import strategies as st

from emptyseat.engine.diego import referee
from emptyseat.engine.diego.explain import steps_for
from emptyseat.engine.diego.expression import calculate
from emptyseat.engine.diego.misconceptions import MISCONCEPTIONS, mistakes
from emptyseat.engine.diego.notation import LOCALES
from emptyseat.engine.diego.typeset import Part, typeset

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
        ("28×1/16", "28 × 1/16 = 28/16 = 7/4"),
        ("1,75", "1,75 = 175/100 = 7/4"),
        ("175%", "175 % = 175/100 = 7/4"),
        ("1¾", "1 3/4 = 4/4 + 3/4 = 7/4"),
        ("1/2+1/3", "1/2 + 1/3 = 3/6 + 2/6 = 5/6"),
        ("3/(1/4)", "3/(1/4) = 3 × 4 = 12"),
        ("2+3×4", "2 + 3 × 4 = 2 + 12 = 14"),
        ("3²", "3^2 = 3 × 3 = 9"),
        ("7/4", "7/4"),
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


def test_a_card_is_typeset_with_the_brackets_that_it_needs():
    assert typeset("28×1/16") == (Part("text", "28"), Part("text", " × "), Part("fraction", "1", "16"))
    assert typeset("(1/2)^3") == (Part("power", "(1/2)", "3"),)
    assert "".join(part.text for part in typeset("5-(2-1)")) == "5 - (2 - 1)"
    assert typeset("<b>sept</b>") == (Part("text", "<b>sept</b>"),)
