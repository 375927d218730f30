"""The arithmetic of number words: `quatre-vingt-dix` is 4 × 20 + 10. None stands for no number."""

from collections.abc import Sequence

from emptyseat.engine.diego.expression import Expression, Mixed, Number, Operation, calculate, integer
from emptyseat.models.diego.reader.tags import CARDINALS, DENOMINATORS
from emptyseat.models.diego.reader.tokens import Token

# The longest spelled number, with room for decimals said one by one.
MAX_WORDS = 64
# The longest denominator, or fraction after a whole number. It keeps the search for where one starts short.
MAX_FRACTION_WORDS = 12


def whole_of(expression: Expression | None) -> int | None:
    if isinstance(expression, Number) and not expression.decimals and not expression.period:
        return int(expression.whole)
    return None


def scale_of(token: Token) -> int:
    """100 for `cent`, 1000 for `mille` and so on; 0 for any other token."""
    value = CARDINALS.get(token.tag, 0)
    return value if value >= 100 else 0


def cardinal(words: Sequence[Token]) -> int | None:
    scale = max(map(scale_of, words), default=0)
    if not scale:
        return _below_hundred(words)
    *earlier, at = (index for index, word in enumerate(words) if scale_of(word) == scale)
    if len(earlier) > 1:  # `a million million` is the most that anyone says
        return None
    count = cardinal(words[:at]) if at else 1
    rest = cardinal(words[at + 1 :]) if words[at + 1 :] else 0
    if not count or rest is None or rest >= scale or (rest == 0 and words[at + 1 :]):
        return None
    in_digits = at == 1 and words[0].tag == "number"
    return count * scale + rest if count < scale or in_digits or count == scale > 1000 else None


def number(words: Sequence[Token]) -> Expression | None:
    """A whole or decimal number, in words, digits or both: `deux virgule cinq`, `1,5 million`."""
    if len(words) == 1 and (words[0].value or words[0].tag == "a"):
        return words[0].value
    if (whole := cardinal(words)) is not None:
        return integer(whole)
    # In `deux virgule cinq cents`, the hundreds are decimals; in `1.5 hundred` they are not.
    if len(words) > 1 and scale_of(words[-1]) >= (100 if len(words) == 2 else 1000):
        count = number(words[:-1])
        if isinstance(count, Number) and count.decimals:
            return Operation("×", count, integer(scale_of(words[-1])))
    points = [index for index, word in enumerate(words) if word.tag == "point"]
    if len(points) != 1:
        return None
    whole = cardinal(words[: points[0]]) if points[0] else 0
    decimals = _decimals(words[points[0] + 1 :])
    return Number(str(whole), decimals) if whole is not None and decimals else None


def denominator(words: Sequence[Token]) -> int | None:
    """`vingt-cinquièmes` is 25, and so is `25ths`."""
    *before, last = words
    if last.tag == "nth":
        return whole_of(before[0].value) if len(before) == 1 else None
    value = DENOMINATORS[last.tag]
    if not before:
        return None if last.tag in ("d1", "second") else value
    if last.tag in ("half", "tiers", "quarter") or any(word.tag in ("number", "a") for word in before):
        return None
    return cardinal([*before, Token("vingt" if value == 20 else f"n{value}", last.text)])


def spoken_fraction(words: Sequence[Token]) -> tuple[Expression, int] | None:
    """The numerator and denominator of words that end in a denominator.

    Where they could part in several places, a space beats a hyphen (`trois cent-millièmes`), a singular asks
    for a numerator of one (`one hundred thousandth`), and then the longer numerator wins.
    """
    singular = not words[-1].text.lower().endswith("s")
    best, best_rank = None, (False, False)
    for at in range(max(1, len(words) - MAX_FRACTION_WORDS), len(words)):
        bottom = denominator(words[at:])
        top = bottom and (integer(1) if at == 1 and words[0].tag == "a" else number(words[:at]))
        if not top or not bottom:
            continue
        rank = (not words[at].tie, singular == (calculate(top) <= 1))
        if best is None or rank >= best_rank:
            best, best_rank = (top, bottom), rank
    is_ordinal = singular and not any(best_rank) and denominator(words)
    return None if is_ordinal else best


def mixed_number(words: Sequence[Token]) -> Mixed | None:
    """`a hundred and three quarters` is 100 3/4: nobody means 103/4. But `vingt et un quarts` is 21/4."""
    at = max((index for index, word in enumerate(words) if word.tie == "join"), default=0)
    if not at or (words[at - 1].tag, words[at].tag) == ("soixante", "n11"):
        return None
    whole, part = cardinal(words[:at]), spoken_fraction(words[at:])
    top = part and whole_of(part[0])
    if not (whole and part and top) or (top == 1) == words[-1].text.lower().endswith("s"):
        return None
    return Mixed(whole, top, part[1]) if top < part[1] <= whole else None


def _below_hundred(words: Sequence[Token]) -> int | None:
    if len(words) == 1:
        return whole_of(words[0].value) if words[0].value else CARDINALS.get(words[0].tag)
    if not words or any(word.tag not in CARDINALS or word.tag == "a" for word in words):
        return None
    first, rest, room = CARDINALS[words[0].tag], words[1:], range(1, 10)
    if words[0].tag == "n4" and words[1].tag == "vingt":
        first, rest, room = 80, words[2:], range(1, 20)
    elif words[0].tag in ("soixante", "n80"):
        room = range(1, 20)
    elif words[0].tag == "dix":
        room = range(7, 10)
    elif first < 20:
        return None
    if not rest:
        return first
    units = _below_hundred(rest)
    return first + units if units is not None and units in room else None


def _decimals(words: Sequence[Token]) -> str | None:
    """Digits after the point, said one by one or in groups: `zéro cinq`, `quatorze quinze`."""
    digits = ""
    while words:
        if words[0].value:
            if whole_of(words[0].value) is None or len(words) > 1:
                return None
            return digits + words[0].text if words[0].text.isdigit() else None
        for size in range(min(len(words), 12), 0, -1):
            if words[0].tag != "a" and (group := cardinal(words[:size])) is not None:
                digits, words = digits + str(group), words[size:]
                break
        else:
            return None
    return digits
