"""A card's text as parts, so that it can be set as in a schoolbook. Nothing typed is dropped or reworded."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from emptyseat.engine.diego.referee import read
from emptyseat.engine.diego.spelling import tidy
from emptyseat.engine.errors import InputError

_GROUP = r"\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\)"
_OPERAND = rf"(?:\d++(?:[\s'’]\d{{3}}(?!\d))*+(?:[.,]\d++)*+|{_GROUP})"
_TERM = rf"{_OPERAND}(?:\^\d++|[⁰¹²³⁴-⁹]++)?+"
_LATEX_FRACTION = rf"⌿ ?(?P<above>\d|{_GROUP}) ?(?P<below>\d|{_GROUP})"
_STACKED = re.compile(
    rf"{_LATEX_FRACTION}|(?<![\d.,^√])(?:(?P<top>{_TERM}) ?/ ?(?P<bottom>{_TERM})(?![/^])"
    rf"|(?P<base>{_OPERAND}) ?\^ ?(?P<exponent>[-−]?{_OPERAND})(?!\^))"
)
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹", "^")


@dataclass(frozen=True, slots=True)
class Part:
    """Plain `text`; a fraction of `text` over `other`; or a power, `text` raised to `other`."""

    kind: Literal["text", "fraction", "power"]
    text: str
    other: str = ""


def typeset(text: str, locale: str = "fr") -> tuple[Part, ...]:
    """A card stays plain text if the referee cannot read it, or if stacking would change its value."""
    try:
        value = read(text, locale).value
        is_latex = any(sign in text for sign in "\\${")
        parts = tuple(_parts(tidy(text) if is_latex else text, is_latex))
        as_set = "".join(map(_latex, parts))
        if "⌿" not in as_set and read(as_set, locale).value == value:
            return parts
    except InputError:
        pass
    return (Part("text", text),)


def _parts(text: str, is_latex: bool) -> Iterator[Part]:
    end = 0
    for found in _STACKED.finditer(text):
        if found.start() > end:
            yield Part("text", text[end : found.start()])
        if found["above"]:
            yield Part("fraction", _argument(found["above"]), _argument(found["below"]))
        elif found["top"]:
            yield Part("fraction", _line(found["top"]), _line(found["bottom"]))
        else:
            exponent = _argument(found["exponent"]) if is_latex else found["exponent"]
            yield Part("power", _line(found["base"]), exponent)
        end = found.end()
    if end < len(text):
        yield Part("text", text[end:])


def _argument(group: str) -> str:
    """What LaTeX's braces hold."""
    return _line(group[1:-1].strip() if group[0] == "(" else group)


def _line(text: str) -> str:
    """Inside a part, nothing more can be stacked."""
    text = re.sub(rf"\({_LATEX_FRACTION}\)", _with_slash, text)
    text = re.sub(_LATEX_FRACTION, _with_slash, text)
    return re.sub(r"\^\d++(?![.,^])", lambda power: power[0].translate(_RAISED), text)


def _with_slash(fraction: re.Match[str]) -> str:
    top, bottom = (re.sub(r"^\((\d+)\)$", r"\1", fraction[term]) for term in ("above", "below"))
    return f"({top}/{bottom})"


def _latex(part: Part) -> str:
    if part.kind == "fraction":
        return f"\\frac{{{part.text}}}{{{part.other}}}"
    return f"{part.text}^{{{part.other}}}" if part.kind == "power" else part.text
