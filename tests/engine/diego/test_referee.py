from fractions import Fraction

import pytest
from diego_trees import expressions
from hypothesis import given, settings
from hypothesis import strategies as st

from emptyseat.engine.diego import referee
from emptyseat.engine.diego.expression import MAX_DIGITS, MAX_LENGTH, calculate
from emptyseat.engine.diego.notation import LOCALES, write
from emptyseat.engine.errors import InputError, LimitError

FRENCH = {
    "7/4": [
        "7/4",
        "1,75",
        "1.75",
        "28×1/16",
        "1 3/4",
        "1¾",
        "⁷⁄₄",
        "175 %",
        "7 : 4",
        "7÷4",
        " 1,750 ",
        "１，７５",
    ],
    "17/5": ["3 2/5", "3\u00a02/5", "3 ⅖", r"3\frac{2}{5}", "3 + 2/5"],
    "-3/2": ["-1 1/2", "-1,5", "−3/2", "3/-2", "-(3/2)", "– 1,5"],
    "-3/5": ["-(3/5)"],
    "36": ["6²", "6^2", "6**2", "6^{2}", "(-6)²", "4 x 9", "4·9", "4*9", "4(4+5)", "3,6e1", "3,6×10^1"],
    "-36": ["-6²"],
    "9/4": [r"\dfrac{9}{4}", r"\frac94", r"$2{,}25$", r"\left(\frac{3}{2}\right)^2", r"225\,\%"],
    "33/10": ["1.1 × 3", "1,1 + 2,2"],
    "2001/2": [
        "1 000,5",
        "1\u00a0000,5",
        "1\u202f000,5",
        "1\u2009000,5",
        "1'000,5",
        "1.000,5",
        r"1\,000{,}5",
    ],
    "1/2": [",5", ".5", "0·5", "2^-1", "2⁻¹", "500 ‰", "√(1/4)", "(1/8)^(1/3)", "\ufeff1/2\u200b"],
    "1/6": ["0,1(6)", "0,1666…", "0,1666...", "0,16\u0305", r"0,1\overline{6}", r"0,1\underline{6}"],
    "1": ["0,(9)", "100 %", "1,000", "5^0"],
    "1/7": ["0,1\u030742857\u0307"],
    "14": ["2+3×4", "20-4-2", "56÷2÷2", "[3+4]×2"],
    "12": ["3/(1/4)", "3 ÷ 1/4", "3 / 1/4"],
    "512": ["2^3^2"],
    "1 < … < 2": ["1</<2", "1 < … < 2", "1<x<2", "]1;2[", "] 1 ; 2 [", "2 > ? > 1"],
    "1 ≤ … < 5/2": ["[1;2,5[", "1 <= … < 2,5"],
}
ENGLISH = {
    "1000": ["1,000", "1 000", "1{,}000", "1e3"],
    "1": ["1.000"],
    "2001/2": ["1,000.5"],
    "1234567": ["1,234,567"],
    "3/2": ["1,5", "1.5"],
    "1/2 < … < 1": ["(0.5, 1)"],
}


def code_of(card, locale="fr"):
    with pytest.raises(InputError) as refusal:
        referee.read(card, locale)
    return refusal.value.code


@pytest.mark.parametrize(
    ("locale", "card", "value"),
    [
        (locale, card, value)
        for locale, table in (("fr", FRENCH), ("en", ENGLISH))
        for value, cards in table.items()
        for card in cards
    ],
)
def test_a_card_has_its_exact_value(locale, card, value):
    assert str(referee.read(card, locale).value) == value


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("1/10000000", "1/10000001"),
        ("1/3", "0,333333"),
        ("0.00000003", "0.00000004"),
        ("100 %", "100"),
        ("(3 + 4)²", "3² + 4²"),
        ("9007199254740993", "9007199254740992"),
        ("0,1 + 0,2", "0,30000000000000004"),
    ],
)
def test_there_is_no_tolerance(a, b):
    assert not referee.judge(a, b).same_family


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("7/4", "1</<2", True),
        ("2", "1</<2", False),
        ("1", "1</<2", False),
        ("1", "[1;2[", True),
        ("]1;2[", "1 < … < 4/2", True),
        ("]1;2[", "]1;3[", False),
        ("]1;2[", "[1;2]", False),
    ],
)
def test_an_interval_is_open_and_holds_its_values(a, b, same):
    assert referee.judge(a, b).same_family == referee.judge(b, a).same_family == same


@pytest.mark.parametrize(
    ("code", "cards"),
    {
        "unreadable_card": [
            *(
                "",
                " ",
                "sept quarts",
                "2+",
                "(1+2",
                "1+2)",
                "()",
                "1 2",
                "1,2,3",
                "1..2",
                "2x - 1",
                "NaN",
                "inf",
            ),
            *("0x1F", "2024-03-12", "3,14159…", "1<2", r"\frac{1}", "__import__('os')", "\x00", "\ud800"),
        ],
        "division_by_zero": ["1/0", "1÷(2-2)", "0^-1", "1 1/0"],
        "undefined": ["0^0"],
        "not_rational": ["√2", "√(-4)", "2^0,5", "(-4)^(1/2)"],
        "empty_interval": ["]2;1[", "1</<1"],
        "ambiguous_card": ["1/2/3", "12/03/2024", "6÷2(1+2)", "1 250/1000", "1.250", "3.10^2"],
    }.items(),
)
def test_a_refusal_names_its_cause(code, cards):
    assert {card: code_of(card) for card in cards} == dict.fromkeys(cards, code)


@pytest.mark.parametrize(
    ("card", "code"),
    [
        ("9^9^9", "exponent_too_large"),
        ("8^8^8^8", "exponent_too_large"),
        ("1e999999999", "exponent_too_large"),
        ("2^(1/10^90)", "exponent_too_large"),
        ("((9^99)^99)^99", "too_many_digits"),
        ("9" * (MAX_DIGITS + 1), "too_many_digits"),
        ("9" * 5000, "card_too_long"),
        ("(" * 100 + "1" + ")" * 100, "nested_too_deep"),
        ("1^" * 100 + "1", "nested_too_deep"),
    ],
    ids=lambda value: value[:20],
)
def test_a_card_past_a_limit_is_refused(card, code):
    with pytest.raises(LimitError) as refusal:
        referee.read(card)
    assert refusal.value.code == code
    assert len(refusal.value.message) < 200


def test_a_card_at_each_limit_is_read():
    assert referee.read("9" * MAX_DIGITS).value == 10**MAX_DIGITS - 1
    assert referee.judge("+".join("1" * (MAX_LENGTH // 2)), "150").same_family


@pytest.mark.parametrize(
    ("card", "locale", "values"),
    [
        ("3·5", "en", ["7/2", "15"]),
        ("3·5", "fr", ["15", "7/2"]),
        ("3⋅5", "en", ["15", "7/2"]),
        ("2·5 + 1·5", "en", ["4", "15"]),
        ("10·05", "en", ["201/20"]),
        ("1·250", "en", ["5/4", "250"]),
        ("2·3·4", "en", ["24"]),
        ("2·10³", "en", ["2000"]),
        ("3 · 5", "en", ["15"]),
        ("1/2·3/4", "en", ["3/8"]),
        ("50 + 10 %", "fr", ["501/10", "55"]),
        ("(80 - 25 %) × 2", "fr", ["319/2", "120"]),
        ("50 % + 10 %", "fr", ["3/5"]),
        ("1 - 25 %", "fr", ["3/4"]),
        ("1-1/2", "en", ["1/2", "3/2"]),
        ("2-¾", "en", ["5/4", "11/4"]),
        ("1 - 1/2", "en", ["1/2"]),
        ("3-5/2", "en", ["1/2"]),
    ],
)
def test_signs_with_two_meanings_give_both_readings(card, locale, values):
    assert [str(reading.value) for reading in referee.readings(card, locale)] == values


def test_with_no_locale_a_raised_point_is_not_settled():
    assert code_of("3·5", None) == "ambiguous_card"


@given(st.integers(0, 10**50), st.integers(2, 5))
def test_roots_are_exact(root, degree):
    root %= 10 ** (100 // degree)
    assert referee.read(f"{root**degree}^(1/{degree})").value == root
    assert code_of(f"{(root + 1) ** degree + 1}^(1/{degree})") == "not_rational"


@pytest.mark.parametrize(
    ("card", "value"), [("0,3…", "1/3"), ("0,1212…", "4/33"), ("0,12121…", "4/33"), ("0,58333…", "7/12")]
)
def test_dots_carry_on_the_earliest_period(card, value):
    assert str(referee.read(card).value) == value


def test_a_refusal_names_the_card_without_its_control_codes():
    with pytest.raises(InputError, match=r"“�\[2Jchat”"):
        referee.judge("1", "\x1b[2Jchat")


def test_a_stray_accent_is_shown():
    with pytest.raises(InputError, match="“◌\u0301” is out of place"):
        referee.read("1\u0301")


def test_a_card_with_two_values_names_both():
    assert referee.possible_values("1,000") == (1, 1000)
    assert referee.possible_values("0,125") == (Fraction(1, 8),)
    with pytest.raises(InputError, match="1 or 1000"):
        referee.read("1,000", None)


def test_an_unknown_locale_is_refused():
    assert code_of("1", "de") == "unknown_locale"


@settings(max_examples=200)
@given(expressions, st.sampled_from(LOCALES))
def test_a_written_tree_reads_back_to_its_value(tree, locale):
    assert referee.read(write(tree, locale), locale).value == calculate(tree)


PARTS = [*"0123456789 ,./()[]{}+-×÷^%<;…²¾√e\\$'", "000", "\\frac", "\u0305", "⁻", "₄", "٣"]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(PARTS), max_size=9).map("".join) | st.text(max_size=9), st.sampled_from(LOCALES)
)
def test_any_text_is_refused_or_is_of_its_own_family(card, locale):
    try:
        verdict = referee.judge(card, card, locale)
    except InputError:
        return
    assert verdict.same_family
