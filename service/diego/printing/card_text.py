"""A card as it was typed, in pieces that a line never breaks. Fractions are stacked and powers raised."""

import re

from emptyseat.engine.diego.typeset import Part, typeset

Word = tuple[Part, ...]
SPACE: Word = (Part("text", " "),)

_NUMBER = r"(?:\d{1,3}(?: \d{3})+|\d+)(?:[.,]\d+)?"
_PIECE = re.compile(
    rf"(?<![\d.,'’·])(?P<top>{_NUMBER})/(?P<bottom>{_NUMBER})(?!\d)"
    r"|(?<=[\d)])\^(?P<exponent>−?\d+(?:[.,]\d+)?(?![\d.,])|\(−?\d+\))(?! ?\^)"
    r"|\d+|.",
)
# Beside these, a stacked fraction would group the card otherwise than its slash does.
_BINDS_BEFORE = re.compile(r"(?:[/⁄^√]|\*\*|sqrt|\d[eE]) ?[−+]?$")
_BINDS_AFTER = re.compile(r" ?(?:[/⁄^²³¹⁰-⁻…(]|\*\*|\.\.\.)|[.,'’·]\S|[eE][−+]?\d|[\u0300-\u036f]| \d")
# In `1 000`, `1 3/4` and `50 %`.
_JOINING_SPACE = re.compile(r"(?<=\d) (?=[\d%¼-¾⅐-⅞])")
_LONGEST_WORD = 22


def words_of(card: str, locale: str) -> list[Word]:
    """Each space that may end a line is the word `SPACE`."""
    if "\\" in card or "$" in card:  # LaTeX is typed to be typeset
        return [(Part(p.kind, _minus(p.text), _minus(p.other)),) for p in typeset(card, locale)]
    text = _minus(" ".join(card.split()))
    words: list[list[Part]] = [[]]
    for found in _PIECE.finditer(text):
        if found[0] == " " and not _JOINING_SPACE.match(text, found.start()):
            words += [list(SPACE), []]
        elif found["top"] and _can_be_stacked(found):
            words[-1].append(Part("fraction", found["top"], found["bottom"]))
        elif found["exponent"]:
            words[-1].append(Part("power", "", found["exponent"]))
        else:
            for char in found[0]:
                _add(char, words)
    return [tuple(word) for word in words if word]


def _minus(text: str) -> str:
    """The hyphen of `dix-huit` stays one."""
    return re.sub(r"(?<![^\W\d])-|-(?![^\W\d])", "−", text)


def _can_be_stacked(found: re.Match[str]) -> bool:
    if _BINDS_BEFORE.search(found.string, 0, found.start()) or _BINDS_AFTER.match(found.string, found.end()):
        return False
    # `1 250/1000` may be a mixed number.
    return len(found[0]) <= 2 * _LONGEST_WORD and not (" " in found["top"] and len(found["bottom"]) >= 3)


def _add(char: str, words: list[list[Part]]) -> None:
    """A long word may break before a sign, and a very long one anywhere."""
    length = sum(len(part.text) for part in words[-1])
    if length >= (_LONGEST_WORD // 2 if char in "+−×*÷=" else _LONGEST_WORD):
        words.append([])
    word = words[-1]
    if word and word[-1].kind == "text":
        word[-1] = Part("text", word[-1].text + char)
    else:
        word.append(Part("text", char))
