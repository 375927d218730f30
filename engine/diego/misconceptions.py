"""The values that a pupil would wrongly give a card. They explain wrong pairs and make weak bots err."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import TypeGuard

from emptyseat.engine.diego.expression import (
    Between,
    Expression,
    Mixed,
    Negative,
    Number,
    Operation,
    Percent,
    Root,
    Sign,
    Tree,
    Value,
    calculate,
    evaluate,
    fraction,
    integer,
    is_long,
    same_family,
)
from emptyseat.engine.diego.spelling import tidy
from emptyseat.engine.errors import InputError

# French, then English; the likeliest first.
MISCONCEPTIONS: dict[str, tuple[str, str]] = {
    "bar_as_comma": (
        "La barre de fraction n'est pas une virgule : elle veut dire « divisé par ».",
        "The fraction bar is not a decimal comma or point: it means “divided by”.",
    ),
    "added_across": (
        "On n'ajoute pas et on ne soustrait pas les dénominateurs : on cherche un dénominateur commun.",
        "Denominators are not added or subtracted: find a common denominator first.",
    ),
    "multiplied_both": (
        "Pour multiplier une fraction par un entier, on ne multiplie que le numérateur.",
        "To multiply a fraction by a whole number, multiply only the numerator.",
    ),
    "percent_ignored": (
        "« Pour cent » veut dire « divisé par 100 ».",
        "“Per cent” means “divided by 100”.",
    ),
    "mixed_as_product": (
        "Un entier suivi d'une fraction, c'est une somme, pas un produit.",
        "A whole number next to a fraction is a sum, not a product.",
    ),
    "decimals_apart": (
        "Un nombre décimal n'est pas deux entiers : on calcule dixièmes avec dixièmes, avec les retenues.",
        "A decimal is not two whole numbers: line up the tenths, and carry.",
    ),
    "power_as_product": (
        "Une puissance répète une multiplication : 3² est 3 × 3, pas 3 × 2.",
        "A power repeats a multiplication: 3² is 3 × 3, not 3 × 2.",
    ),
    "power_of_sum": (
        "La puissance d'une somme n'est pas la somme des puissances.",
        "The power of a sum is not the sum of the powers.",
    ),
    "left_to_right": (
        "Les multiplications et les divisions passent avant les additions et les soustractions.",
        "Multiply and divide before you add and subtract.",
    ),
    "divided_as_product": (
        "Diviser par une fraction, c'est multiplier par son inverse.",
        "To divide by a fraction, multiply by its reciprocal.",
    ),
    "upside_down": (
        "On ne peut pas échanger le numérateur et le dénominateur.",
        "The numerator and the denominator cannot swap places.",
    ),
    "place_value": (
        "La place d'un chiffre compte : dixièmes, centièmes et millièmes ne sont pas pareils.",
        "A digit's place matters: tenths, hundredths and thousandths are not the same.",
    ),
    "longer_is_larger": (
        "Plus de chiffres après la virgule ne font pas un plus grand nombre : 0,25 est plus petit que 0,5.",
        "More decimal digits do not make a larger number: 0.25 is less than 0.5.",
    ),
    "end_included": (
        "Un nombre entre deux bornes n'est égal à aucune des deux.",
        "A number between two ends is equal to neither of them.",
    ),
    "rounded": (
        "Une valeur arrondie est proche, mais elle n'est pas égale.",
        "A rounded value is close, but it is not equal.",
    ),
    "sign_ignored": (
        "Le signe moins compte : un nombre et son opposé sont différents.",
        "The minus sign matters: a number and its opposite are different.",
    ),
}
_DEEPEST_SLIP = 3
# These mistake one number for another. In a calculation, they mostly hit the other card's value by chance.
_OF_ONE_NUMBER = ("upside_down", "place_value")
# A card with letters or ‰ does not show the bars and signs that its tree has.
_IN_OTHER_TERMS = re.compile(r"[^\W\d_nN]|‰")


@dataclass(frozen=True, slots=True)
class Mistake:
    misconception: str
    value: Value


def advice(misconception: str, locale: str | None) -> str:
    french, english = MISCONCEPTIONS[misconception]
    return french if locale == "fr" else english


def mistakes(tree: Tree) -> tuple[Mistake, ...]:
    """Each wrong value that one misconception gives this card."""
    if isinstance(tree, Between):
        right = evaluate(tree)
        closed = evaluate(replace(tree, holds_low=True, holds_high=True))
        return (Mistake("end_included", closed),) if closed != right else ()
    return tuple(dict.fromkeys(Mistake(name, value) for name, _, value in _slips(tree)))


def shows_its_form(text: str, tree: Tree) -> bool:
    """Whether a pupil sees what the tree holds: `trois quarts` has no bar to take for a comma."""
    return isinstance(tree, Between) or not _IN_OTHER_TERMS.search(tidy(text))


def named_between(a: tuple[str, Tree], b: tuple[str, Tree]) -> str | None:
    """The likeliest misconception behind pairing two cards, each given as its text and its tree."""
    found = {
        name
        for (text, card), (_, other_card) in ((a, b), (b, a))
        if shows_its_form(text, card)
        for name in misread_as(card, other_card)
    }
    return next((name for name in MISCONCEPTIONS if name in found), None)


def confusions(a: Tree, b: Tree) -> set[str]:
    """The misconceptions that would put these two cards in one family."""
    return misread_as(a, b) | misread_as(b, a)


def misread_as(card: Tree, other_card: Tree) -> set[str]:
    """The misconceptions whose form `card` has, and which give it the other card's value."""
    if is_long(card) or is_long(other_card):
        return set()
    other = _value(other_card)
    if same_family(_value(card), other):
        return set()
    if isinstance(card, Between):
        return {"end_included"} if other in (calculate(card.low), calculate(card.high)) else set()
    found = {
        name
        for name, misread, value in _slips(card)
        if same_family(value, other) and _is_invited(name, card, misread, other_card)
    }
    if isinstance(card, Number) and card.decimals and not card.period:
        if _is_between_as_integers(card, other_card):
            found.add("longer_is_larger")
        if _is_one_number(other_card) and _rounded(calculate(other_card), card) == calculate(card):
            found.add("rounded")
    return found


_value = lru_cache(maxsize=4096)(evaluate)


@lru_cache(maxsize=4096)
def _slips(card: Expression) -> tuple[tuple[str, Expression, Fraction], ...]:
    """Each misconception with the card as it is then read, where that changes its value."""
    right, found = calculate(card), []
    for misconception, misread in _misreadings(card, _DEEPEST_SLIP):
        with suppress(InputError):
            if (value := calculate(misread)) != right:
                found.append((misconception, misread, value))
    return tuple(found)


def _rounded(value: Fraction, like: Number) -> Fraction:
    scale = 10 ** len(like.decimals)
    return Fraction(floor(value * scale + Fraction(1, 2)), scale)


def _is_invited(misconception: str, card: Expression, misread: Expression, other_card: Tree) -> bool:
    if misconception == "bar_as_comma":
        if misread == other_card:
            return _has_fraction(card)
        # Who reads one card's bar as a comma reads the other's so too.
        return _is_plain_fraction(_unsigned(card)) and not _has_fraction(other_card)
    if isinstance(other_card, Between):  # almost any slip lands in some interval
        return False
    if misconception in _OF_ONE_NUMBER:
        return misread == other_card or (_is_one_number(card) and _is_one_number(other_card))
    return True


def _unsigned(tree: Tree) -> Tree:
    return tree.operand if isinstance(tree, Negative) else tree


def _is_one_number(tree: Tree) -> TypeGuard[Expression]:
    match _unsigned(tree):
        case Number() | Mixed() | Percent(Number()):
            return True
    return _is_plain_fraction(_unsigned(tree))


def _is_plain_fraction(tree: Tree) -> bool:
    match tree:
        case Operation("/", Number(_, "", ""), Number(_, "", "")):
            return True
    return False


def _has_fraction(tree: Tree) -> bool:
    match tree:
        case Negative(operand) | Percent(operand) | Root(operand):
            return _has_fraction(operand)
        case Operation(_, left, right) | Between(left, right):
            return _is_plain_fraction(tree) or _has_fraction(left) or _has_fraction(right)
    return isinstance(tree, Mixed)


def _is_between_as_integers(number: Number, interval: Tree) -> bool:
    match interval:
        case Between(Number(_, _, "") as low, Number(_, _, "") as high):
            start, middle, end = ((int(n.whole), int(n.decimals or 0)) for n in (low, number, high))
            return start < middle < end
    return False


def _misreadings(expression: Expression, depth: int) -> Iterator[tuple[str, Expression]]:
    yield from _misread_here(expression)
    if depth == 0:
        return
    match expression:
        case Negative(operand) | Percent(operand) | Root(operand):
            for name, misread in _misreadings(operand, depth - 1):
                yield name, type(expression)(misread)
        case Operation(sign, left, right) if sign != "^":
            for name, misread in _misreadings(left, depth - 1):
                yield name, Operation(sign, misread, right)
            for name, misread in _misreadings(right, depth - 1):
                yield name, Operation(sign, left, misread)


def _misread_here(expression: Expression) -> Iterator[tuple[str, Expression]]:
    match expression:
        case Number(whole, decimals, "") if decimals:
            yield "place_value", Number(whole, decimals[1:] if decimals[0] == "0" else "0" + decimals)
            yield "bar_as_comma", Operation("/", Number(whole), Number(decimals))
        case Operation("/", Number(top, "", ""), Number(bottom, "", "")):
            yield "bar_as_comma", Number(top, bottom)
            yield "upside_down", Operation("/", Number(bottom), Number(top))
            if bottom in ("100", "1000"):
                yield "place_value", Operation("/", Number(top), Number(bottom[:-1]))
        case Percent(operand):
            yield "percent_ignored", operand
            yield "place_value", Operation("/", operand, integer(10))
        case Mixed(units, numerator, denominator):
            yield "mixed_as_product", fraction(units * numerator, denominator)
        case Negative(operand):
            yield "sign_ignored", operand
        case Operation("^", base, exponent):
            yield "power_as_product", Operation("×", base, exponent)
            if isinstance(base, Operation) and base.sign in "+-":
                powers = Operation("^", base.left, exponent), Operation("^", base.right, exponent)
                yield "power_of_sum", Operation(base.sign, *powers)
        case Operation():
            yield from _miscalculated(expression)


def _miscalculated(operation: Operation) -> Iterator[tuple[str, Expression]]:
    match operation:
        case Operation("+" | "-" as sign, Operation("/", a, b), Operation("/", c, d)):
            yield "added_across", Operation("/", Operation(sign, a, c), Operation(sign, b, d))
        case Operation("+" | "-" as sign, a, Operation("×" | "÷") as product):
            yield "left_to_right", _added_first(sign, a, product)
        case Operation("×", Number(_, "", "") as k, Operation("/") as part):
            yield (
                "multiplied_both",
                Operation("/", Operation("×", k, part.left), Operation("×", k, part.right)),
            )
        case Operation("×", Operation("/") as part, Number(_, "", "") as k):
            yield from _miscalculated(Operation("×", k, part))
        case Operation("÷", a, Operation("/") as b):
            yield "divided_as_product", Operation("×", a, b)
        case Operation("+", Number(p, q, ""), Number(r, s, "")) if q and s:
            yield "decimals_apart", Number(str(int(p) + int(r)), str(int(q) + int(s)))
        case Operation("×", Number(p, "", ""), Number(r, s, "")) if s:
            yield "decimals_apart", Number(str(int(p) * int(r)), str(int(p) * int(s)))


def _added_first(sign: Sign, term: Expression, product: Expression) -> Expression:
    """`1 + 2 × 3 × 4` as `(1 + 2) × 3 × 4`."""
    if isinstance(product, Operation) and product.sign in "×÷":
        return Operation(product.sign, _added_first(sign, term, product.left), product.right)
    return Operation(sign, term, product)
