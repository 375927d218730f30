"""A card's text as typed parts, so that it can be set as in a schoolbook."""

import re
from dataclasses import dataclass
from typing import Literal

from emptyseat.engine.diego.expression import Between, Mixed, Negative, Operation, Percent, Tree
from emptyseat.engine.diego.notation import ATOM, PERCENT, PRODUCT, SUM, binding, write
from emptyseat.engine.diego.referee import read
from emptyseat.engine.errors import InputError


@dataclass(frozen=True, slots=True)
class Part:
    """Plain `text`; a fraction of `text` over `other`; or a power, `text` raised to `other`."""

    kind: Literal["text", "fraction", "power"]
    text: str
    other: str = ""


def typeset(text: str, locale: str = "fr") -> tuple[Part, ...]:
    """A card that the referee cannot read stays plain text."""
    try:
        return tuple(_parts(read(text, locale).tree, locale))
    except InputError:
        return (Part("text", text),)


def _parts(tree: Tree, locale: str) -> list[Part]:
    match tree:
        case Between(low, high, holds_low, holds_high):
            signs = f" {'≤' if holds_low else '<'} … {'≤' if holds_high else '<'} "
            return [*_parts(low, locale), Part("text", signs), *_parts(high, locale)]
        case Mixed(whole, numerator, denominator):
            return [Part("text", f"{whole} "), Part("fraction", str(numerator), str(denominator))]
        case Negative(operand):
            return [Part("text", "-"), *_bracketed(_parts(operand, locale), binding(operand) < PERCENT)]
        case Percent(Mixed() as operand):
            return [*_parts(operand, locale), Part("text", " %")]
        case Operation("/", top, bottom):
            return [Part("fraction", _line(top, locale), _line(bottom, locale))]
        case Operation("^", base, exponent):
            shown = write(base, locale) if binding(base) == ATOM else f"({write(base, locale)})"
            return [Part("power", shown, write(exponent, locale))]
        case Operation(sign, left, right):
            level = SUM if sign in "+-" else PRODUCT
            return [
                *_bracketed(_parts(left, locale), binding(left) < level),
                Part("text", f" {sign} "),
                *_bracketed(_parts(right, locale), binding(right) <= level or isinstance(right, Negative)),
            ]
    return [Part("text", write(tree, locale))]


def _line(tree: Tree, locale: str) -> str:
    return re.sub(r"\^([23])(?![\d.,])", lambda power: "²³"[int(power[1]) - 2], write(tree, locale))


def _bracketed(parts: list[Part], needed: bool) -> list[Part]:
    return [Part("text", "("), *parts, Part("text", ")")] if needed else parts
