"""Signs that people read in two ways. Both judges take the usual reading, and name the other."""

import re

from emptyseat.engine.diego.expression import (
    Between,
    Expression,
    Negative,
    Operation,
    Percent,
    Root,
    Tree,
    changed_by,
)

# Nobody multiplies by a bare zero, or by `05`.
_SURE_POINT = re.compile(r"(?<=(?<![\d.,])0)[·⋅∙•](?=\d)|(?<=\d)[·⋅∙•](?=0\d+(?![\d.,]))")
# British books raise the decimal point to where others put a times sign. `2·3·4` and `2·10³` are products.
_POINT_OR_TIMES = re.compile(
    r"(?<![\d.,^·⋅∙•])(\d+|\d{1,3}(?:,\d{3})+)[·⋅∙•](?!10 ?[\^⁻⁰¹²³⁴-⁹])(?=\d+(?![\d·⋅∙•]|[.,]\d))"
)
_MIDDLE_DOT = "·"
# American rulers and recipes tie a mixed number with a hyphen: `1-1/2`.
_HYPHEN_OR_MINUS = re.compile(r"(?<![\d.,/^])(\d+)[-‐‑–](?=(\d+)[/⁄](\d+)(?![\d/^]|[.,]\d)|[¼-¾⅐-⅞])")


def spellings(text: str, locale: str | None) -> list[str]:
    """The card with its doubtful signs settled each way, the locale's usual way first."""
    point = "," if locale == "fr" else "."
    text = _SURE_POINT.sub(point, text)
    ways = [text, _POINT_OR_TIMES.sub(rf"\1{point}", text)]
    if locale == "en" and _MIDDLE_DOT in text:
        ways.reverse()
    return list(dict.fromkeys([*ways, _HYPHEN_OR_MINUS.sub(_as_mixed_number, ways[0])]))


def _as_mixed_number(found: re.Match[str]) -> str:
    is_proper = not found[2] or int(found[2]) < int(found[3])
    return f"{found[1]} " if is_proper else found[0]


def as_percent_change(tree: Tree) -> Tree:
    """The card as a shop or a calculator reads it: `50 + 10 %` adds a tenth of 50."""
    if isinstance(tree, Between):
        return Between(_changed(tree.low)[0], _changed(tree.high)[0], tree.holds_low, tree.holds_high)
    return _changed(tree)[0]


def _changed(expression: Expression) -> tuple[Expression, bool]:
    """Also whether it is a percentage itself, as `50 % + 10 %` is. One that is unchanged is not copied."""
    match expression:
        case Percent():
            return expression, True
        case Negative(operand) | Root(operand):
            inner, is_percentage = _changed(operand)
            return expression if inner is operand else type(expression)(inner), is_percentage
        case Operation(sign, left, right):
            (first, is_percentage), (second, _) = _changed(left), _changed(right)
            if sign in "+-" and isinstance(right, Percent) and not is_percentage:
                return changed_by(first, sign, right), False
            same = first is left and second is right
            return expression if same else Operation(sign, first, second), is_percentage and sign in "+-"
    return expression, False
