"""Pairs in German words, which no training card has: a test of what a user's pairs can teach."""

from fractions import Fraction
from random import Random

from unicode_rbnf import FormatPurpose, RbnfEngine

from emptyseat.data.diego.pair_files import Pair


def german_pairs(seed: int, count: int) -> list[Pair]:
    """True pairs, no two alike: `einundzwanzig = 21`, `drei Viertel = 3/4`, `zwei Komma fünf = 2,5`."""
    rng, engine = Random(f"german {seed}"), RbnfEngine.for_language("de")

    def said(whole: int, purpose: FormatPurpose = FormatPurpose.CARDINAL) -> str:
        return engine.format_number(
            whole,
            purpose,
            ["spellout-numbering"] if purpose == FormatPurpose.CARDINAL else ["spellout-ordinal"],
        ).text.replace("\u00ad", "")

    cards: dict[str, str] = {}
    while len(cards) < count:
        style = rng.random()
        if style < 0.6:
            whole = rng.randrange(rng.choice((21, 100, 100, 1000, 1000, 10_000, 1_000_000)))
            cards[said(whole)] = str(whole)
        elif style < 0.9:
            bottom = rng.choice((*range(3, 11), 4, 10, 12, 20, 100))
            top = rng.randint(1, rng.choice((bottom - 1, 2 * bottom, 30)))
            name = said(bottom, FormatPurpose.ORDINAL).removeprefix("ein").capitalize() + "l"
            cards[f"{'ein' if top == 1 else said(top)} {name}"] = str(
                Fraction(top, bottom) if rng.random() < 0.3 else f"{top}/{bottom}"
            )
        else:
            whole, decimals = rng.randrange(30), str(rng.randrange(1, 100))
            cards[" ".join((said(whole), "Komma", *(said(int(digit)) for digit in decimals)))] = (
                f"{whole},{decimals}"
            )
    pairs = list(cards.items())
    rng.shuffle(pairs)  # or the few small numbers would all come first
    return [
        Pair(words, digits, True, "fr", "German", row) for row, (words, digits) in enumerate(pairs, start=1)
    ]
