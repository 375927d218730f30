"""The referee's first step: the usual spellings of each sign, and LaTeX, brought to one spelling."""

import re
import unicodedata

_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣", "-")
    | dict.fromkeys("xX*·⋅∙•✕✖⨯∗", "×")
    | dict.fromkeys("⁄∕", "/")
    | dict.fromkeys(":∶➗", "÷")
    | {"’": "'", "⩽": "≤", "⩾": "≥", "{": "(", "}": ")"}
)
_LATEX = {
    "times": "×",
    "cdot": "×",
    "div": "÷",
    "sqrt": "√",
    "lt": "<",
    "gt": ">",
    **dict.fromkeys(("le", "leq", "leqslant"), "≤"),
    **dict.fromkeys(("ge", "geq", "geqslant"), "≥"),
    **dict.fromkeys(("dots", "ldots", "cdots"), "…"),
    **dict.fromkeys(("frac", "dfrac", "tfrac", "cfrac"), "⌿"),
    **dict.fromkeys(("left", "right", "displaystyle", "boxed", "!", "(", ")", "[", "]"), ""),
    **dict.fromkeys((",", ";", ":", " "), " "),
    "%": "%",
}
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)")
_LATEX_PERIOD = re.compile(r"\\(?:overline|underline|bar)\{(\d+)\}")
_OVERLINED = re.compile("(?:\\d[\u0304\u0305\u0332])+|\\d\u0307(?:\\d*\u0307)?")
_RAISED_FRACTION = re.compile("[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+|[¼-¾⅐-⅞]")
_RAISED = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹]+")
# `2x - 1` is algebra, where `2 x -1` is a product.
_UNKNOWN_X = re.compile(r"(?<=\S)[xX](?=\s*[-−–])|[xX](?=\s*[-−–]\s)")
_FULL_WIDTH = re.compile("[！-～]")


def tidy(text: str) -> str:
    """`⌿` stands for LaTeX's `\\frac` in the result."""
    if not text.isascii():
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
        text = _FULL_WIDTH.sub(_plain, text)
        text = _OVERLINED.sub(lambda period: f"({''.join(filter(str.isdigit, period[0]))})", text)
        text = _RAISED_FRACTION.sub(lambda fraction: " " + _plain(fraction), text)
        text = _RAISED.sub(lambda exponent: f"^({_plain(exponent)})", text)
    text = _UNKNOWN_X.sub("n", text.strip())
    if text.startswith("$") and text.endswith("$"):
        text = text.strip("$")
    if "\\" in text:
        text = _LATEX_PERIOD.sub(r"(\1)", text)
        text = _COMMAND.sub(lambda command: _LATEX.get(command[1], command[0]), text)
    for spelling, sign in (("{,}", ","), ("**", "^"), ("...", "…"), ("<=", "≤"), (">=", "≥"), ("sqrt", "√")):
        text = text.replace(spelling, sign)
    # `0,5{2}` must not turn into the repeating decimal `0,5(2)`.
    return " ".join(text.replace("{", " {").translate(_SIGNS).split())


def _plain(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[0])
