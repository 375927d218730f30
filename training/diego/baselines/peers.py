"""`math-verify` and SymPy as judges of a pair, at their best: `peer_input.py` cleans what they get."""

import importlib.util
import math
import re
from collections.abc import Callable
from typing import Any

from emptyseat.engine.diego.expression import MAX_LENGTH
from emptyseat.engine.errors import InputError
from emptyseat.training.diego.baselines.peer_input import clean, interval_ends

_PACKAGES = ("math_verify", "sympy", "text_to_num")
_DIGITS_COMPARED = 60
_LATEX_FRACTION = re.compile(r"\\frac ?\{([^{}]*)\} ?\{([^{}]*)\}")
_LATEX_IN_PYTHON = {"\\sqrt": "sqrt", "{": "(", "}": ")", "^": "**"}
# SymPy's parser runs `eval`, so it gets nothing but arithmetic.
_ARITHMETIC = re.compile(r"(?:[0-9 .+\-*/()]|sqrt|(?<=\d)[eE](?=[-+]?\d{1,2}(?!\d)))+")
_EXPONENT = re.compile(r"\^ ?(?:[({](?=[-+]?[\d./]+[)}]))?[-+]?(\d++)(?![ }]*\^)")
_MOST_GROWTH = 10_000

_Read = Callable[[str], Any]
_Judge = Callable[[str, str, str], float | None]


def math_verify_judge() -> _Judge:
    _check_installed()
    from math_verify import parse, verify

    def read(text: str) -> Any:
        found = parse(f"${text}$", fallback_mode="no_fallback")
        return found[0] if found else None

    def equal(a: Any, b: Any) -> bool:
        return bool(verify(a, b, float_rounding=_DIGITS_COMPARED, numeric_precision=_DIGITS_COMPARED))

    return _judge(read, equal)


def sympy_judge() -> _Judge:
    _check_installed()
    from sympy.parsing import sympy_parser

    def read(text: str) -> Any:
        while _LATEX_FRACTION.search(text):
            text = _LATEX_FRACTION.sub(r"((\1)/(\2))", text)
        for latex, python in _LATEX_IN_PYTHON.items():
            text = text.replace(latex, python)
        if not _ARITHMETIC.fullmatch(text):
            return None
        return sympy_parser.parse_expr(text, transformations="all")

    return _judge(read, lambda a, b: bool(a == b))


def _check_installed() -> None:
    if not all(map(importlib.util.find_spec, _PACKAGES)):
        raise InputError("missing_extra", "This baseline needs an extra: pip install 'emptyseat[peers]'.")


def _may_never_end(text: str) -> bool:
    """Neither peer bounds a power such as `9^9^9`."""
    exponents = [max(int(digits), 1) for digits in _EXPONENT.findall(text)]
    return len(exponents) < text.count("^") or math.prod(exponents) > _MOST_GROWTH


def _judge(read: _Read, equal: Callable[[Any, Any], bool]) -> _Judge:
    from sympy import Float, Rational

    def values(card: str, locale: str) -> list[Any]:
        """One number, or the two ends of an interval. Decimals are made exact."""
        text = clean(card, locale) if len(card) <= MAX_LENGTH else ""
        if not text or _may_never_end(text):
            return [None]
        numbers = [read(part) for part in interval_ends(text) or [text]]
        return [
            number.replace(lambda part: isinstance(part, Float), lambda part: Rational(str(part)))
            if getattr(number, "is_number", False)
            else None
            for number in numbers
        ]

    def judge(a: str, b: str, locale: str) -> float | None:
        try:
            first, second = sorted((values(a, locale), values(b, locale)), key=len)
            if any(number is None for number in first + second):
                return None
            if len(first) < len(second):
                return float(bool(second[0] < first[0] < second[1]))
            return float(all(map(equal, first, second)))
        except Exception:  # a peer may raise anything on text that it cannot read
            return None

    return judge
