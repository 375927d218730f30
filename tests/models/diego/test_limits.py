"""Both judges, at the edge of each limit and on long cards."""

import sys
from contextlib import suppress

import pytest

from emptyseat.data.diego.checker_folder import BUILT_IN, read_checker
from emptyseat.engine.diego import referee
from emptyseat.engine.diego.expression import MAX_DIGITS, MAX_EXPONENT, MAX_LENGTH, MAX_NESTING
from emptyseat.engine.errors import InputError, LimitError
from emptyseat.models.diego.checker import Checker, load_checker
from emptyseat.models.diego.judging import judge_pair

EDGES = {
    "brackets": (MAX_NESTING, lambda n: "(" * n + "1" + ")" * n),
    "brackets round a power": (MAX_NESTING, lambda n: "(" * n + "-2² + 2^2" + ")" * n),
    "brackets of sums": (MAX_NESTING, lambda n: "2×(1+" * n + "1" + ")" * n),
    "brackets in exponents": (MAX_NESTING, lambda n: "1^(" * n + "1" + ")" * n),
    "braces": (MAX_NESTING, lambda n: "\\frac{1}{" * n + "2" + "}" * n),
    "exponents": (MAX_NESTING, lambda n: "1^" * n + "1"),
    "digits": (MAX_DIGITS, lambda n: "9" * n),
    "decimal digits": (MAX_DIGITS, lambda n: "0," + "7" * (n - 1)),
    "denominator": (MAX_DIGITS, lambda n: "1/" + "9" * n),
    "exponent": (MAX_EXPONENT, lambda n: f"10^{n}"),
    "negative exponent": (MAX_EXPONENT, lambda n: f"2^-{n}"),
    "scientific": (MAX_EXPONENT, lambda n: f"1e{n}"),
    "length": (MAX_LENGTH, lambda n: ("10+" * 99).ljust(n, "1")),
}


@pytest.mark.parametrize("edge", EDGES)
def test_a_card_at_a_limit_is_read_and_the_next_is_not(edge):
    limit, card_of = EDGES[edge]
    assert load_checker().read(card_of(limit))[0].value == referee.read(card_of(limit)).value
    for read in (referee.read, load_checker().read):
        with pytest.raises(LimitError):
            read(card_of(limit + 1))


def calls_to_judge(card):
    """Work counted in function calls, which no other program on the machine can change."""
    checker, calls = Checker(read_checker(BUILT_IN)), []
    judge_pair(checker, "le tiers de 3", "1")
    sys.setprofile(lambda frame, event, argument: calls.append(event))
    try:
        with suppress(InputError):
            judge_pair(checker, card, "2")
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.parametrize(
    ("start", "repeated", "end"),
    [
        ("", "1/7+", "1"),
        ("1", "+1%", ""),
        ("", "1·5+1-1/2+", "1"),
        ("", "√4×", "1"),
        ("0,", "1", "2…"),
        ("", "un plus ", "un"),
        ("", "1+", "troisquarts"),
        ("zéro virgule ", "un ", "un"),
        ("entre ", "un et ", "un"),
        ("", "la somme de 1 et ", "1"),
        ("", "cent ", "tiers"),
    ],
)
def test_four_times_the_length_is_no_more_than_five_times_the_work(start, repeated, end):
    times = (MAX_LENGTH - len(start + end)) // len(repeated) // 4
    short, long = (calls_to_judge(start + repeated * count + end) for count in (times, 4 * times))
    assert long < 5 * short
