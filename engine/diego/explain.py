"""The steps that a teacher would write, and a verdict in one line."""

import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import takewhile
from math import lcm

from emptyseat.engine.diego.expression import (
    MAX_DIGITS,
    MAX_LENGTH,
    Between,
    Expression,
    Interval,
    Mixed,
    Negative,
    Number,
    Operation,
    Percent,
    Root,
    Tree,
    Value,
    calculate,
    decimal,
    fraction,
    integer,
    is_long,
    same_family,
)
from emptyseat.engine.diego.notation import plainest, write, write_value

MAX_STEPS = 8
_LONG_NUMBER = re.compile(rf"[\d.,(]{{{MAX_DIGITS // 2}}}")
_REASONS = {
    "equal": ("Les deux cartes valent {a}.", "Both cards are worth {a}."),
    "unequal": ("Une carte vaut {a} et l'autre vaut {b}.", "One card is worth {a} and the other {b}."),
    "inside": ("{a} est bien entre {low} et {high}.", "{a} is between {low} and {high}."),
    "outside": ("{a} n'est pas entre {low} et {high}.", "{a} is not between {low} and {high}."),
    "same_ends": ("Les deux cartes vont de {low} à {high}.", "Both cards go from {low} to {high}."),
    "other_ends": ("Les deux cartes n'ont pas les mêmes bornes.", "The two cards do not have the same ends."),
}
_CALLS = {
    "equal": (
        "Tu as dit qu'elles sont différentes, mais les deux valent {a}.",
        "You said that they differ; both are {a}.",
    ),
    "unequal": (
        "Tu as dit qu'elles sont égales, mais l'une vaut {a} et l'autre vaut {b}.",
        "You said that they are equal; one is {a} and the other is {b}.",
    ),
    "inside": (
        "Tu as dit que {a} n'est pas entre {low} et {high}, mais il y est.",
        "You said that {a} is not between {low} and {high}; it is.",
    ),
    "outside": (
        "Tu as dit que {a} est entre {low} et {high}, mais il n'y est pas.",
        "You said that {a} is between {low} and {high}; it is not.",
    ),
    "same_ends": (
        "Tu as dit qu'elles sont différentes, mais les deux vont de {low} à {high}.",
        "You said that they differ; both go from {low} to {high}.",
    ),
    "other_ends": (
        "Tu as dit qu'elles sont égales, mais elles n'ont pas les mêmes bornes.",
        "You said that they are equal; they do not have the same ends.",
    ),
}


def steps_for(tree: Tree, locale: str | None) -> str:
    """Equal forms, down to the one that `reason_for` names: `28 × 1/16 = 28/16 = 7/4 = 1,75`."""
    if isinstance(tree, Between):
        return write(tree, locale)
    value = calculate(tree)
    result = plainest(value)
    trees = [tree]
    most = 1 if is_long(tree) else MAX_STEPS
    while len(trees) < most and (simpler := _step(trees[-1], _is_decimal(result))):
        trees.append(simpler)
    # Tenths and hundredths read as a decimal at once. Other fractions are reduced first.
    if _is_decimal(result) and (terms := _terms(trees[-1])) and str(terms[1]).rstrip("0") != "1":
        trees.append(_lowest_terms(value))
    forms = [write(step, locale) for step in trees]
    # A form past the referee's limits would not read back.
    forms = [form for form in forms if len(form) <= MAX_LENGTH and not _LONG_NUMBER.search(form)]
    last = write(result, locale)
    return " = ".join([*dict.fromkeys(takewhile(last.__ne__, forms)), last])


def reason_for(a: Value, b: Value, locale: str | None) -> str:
    return _sentence(_REASONS, a, b, locale)


def wrong_call_for(a: Value, b: Value, locale: str | None) -> str:
    """To the player who said the opposite."""
    return _sentence(_CALLS, a, b, locale)


def _sentence(sentences: Mapping[str, tuple[str, str]], a: Value, b: Value, locale: str | None) -> str:
    same = same_family(a, b)
    if isinstance(a, Interval):
        a, b = b, a
    shown = {"a": a, "b": b}
    if isinstance(b, Interval):
        shown |= {"low": b.low, "high": b.high}
        cases = ("same_ends", "other_ends") if isinstance(a, Interval) else ("inside", "outside")
    else:
        cases = ("equal", "unequal")
    french, english = sentences[cases[not same]]
    written = {name: write_value(value, locale or "en") for name, value in shown.items()}
    return (french if locale == "fr" else english).format(**written)


def _lowest_terms(value: Fraction) -> Expression:
    return fraction(value.numerator, value.denominator)


def _terms(expression: Expression) -> tuple[int, int] | None:
    """The numerator and denominator of a whole number or a plain fraction, as written."""
    match expression:
        case Number(whole, "", ""):
            return int(whole), 1
        case Negative(Number() | Operation("/", Number(), Number()) as operand) if terms := _terms(operand):
            return -terms[0], terms[1]
        case Operation("/", Number(_, "", "") | Negative(Number(_, "", "")) as top, Number(bottom, "", "")):
            return int(calculate(top)), int(bottom)
    return None


def _is_decimal(expression: Expression) -> bool:
    number = expression.operand if isinstance(expression, Negative) else expression
    return isinstance(number, Number) and not number.period


def _step(expression: Expression, in_decimals: bool) -> Expression | None:
    """One step of working, innermost first. None for a plain fraction or decimal."""
    if _terms(expression) or _is_decimal(expression):
        return None
    match expression:
        case Mixed(whole, top, bottom):
            return Operation("+", integer(whole), fraction(top, bottom))
        case Percent(operand) if _is_decimal(operand):
            return Operation("/", operand, integer(100))
        case Percent(operand):
            return Operation("÷", operand, integer(100))
        case Negative(operand) | Root(operand) if inner := _step(operand, in_decimals):
            return type(expression)(inner)
        case Operation(sign, left, right):
            new_left, new_right = _step(left, in_decimals), _step(right, in_decimals)
            if new_left or new_right:
                return Operation(sign, new_left or left, new_right or right)
            return (in_decimals and _in_decimals(expression)) or _work_out(expression)
    value = calculate(expression)
    return plainest(value) if in_decimals else _lowest_terms(value)


def _in_decimals(operation: Operation) -> Expression | None:
    """A step that stays among decimals, where the working is to end on one."""
    sign, left, right = operation.sign, operation.left, operation.right
    result = plainest(calculate(operation))
    if sign == "^" or not _is_decimal(result):
        return None
    if _is_decimal(left) and _is_decimal(right):
        return result
    has_fractions_only = _terms(left) and _terms(right)
    if has_fractions_only and (sign not in "+-" or not (_is_decimal(left) or _is_decimal(right))):
        return None
    first, second = (part if _is_decimal(part) else plainest(calculate(part)) for part in (left, right))
    return Operation(sign, first, second) if _is_decimal(first) and _is_decimal(second) else None


def _work_out(operation: Operation) -> Expression:
    sign, left, right = operation.sign, operation.left, operation.right
    value = calculate(operation)
    if sign == "^" and calculate(right) in (2, 3):
        square = Operation("×", left, left)
        return square if calculate(right) == 2 else Operation("×", square, left)
    first, second = _terms(left), _terms(right)
    if sign == "^" or (not (first and second) and _is_decimal(left) and _is_decimal(right)):
        return (decimal(value) if _is_decimal(left) else None) or _lowest_terms(value)
    if not (first and second):
        return Operation(
            sign, *(part if _terms(part) else _lowest_terms(calculate(part)) for part in (left, right))
        )
    (a, b), (c, d) = first, second
    if sign == "×":
        return fraction(a * c, b * d)
    if sign in "÷/":
        return fraction(a, c) if b == d == 1 else Operation("×", left, fraction(d, c))
    if b == d:
        return fraction(a + c if sign == "+" else a - c, b)
    common = lcm(b, d)
    return Operation(sign, fraction(a * common // b, common), fraction(c * common // d, common))
