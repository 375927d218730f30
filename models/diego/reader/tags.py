"""The roles that the tagger can give a piece. Their order is part of the checker folder's format."""

COUNTS = (*range(20), *range(20, 101, 10), 10**3, 10**6, 10**9, 10**12)

# French builds 17, 70 and 80 from `dix`, `soixante` and `vingt`; English must not (`four twenty`).
_FRENCH = {"dix": 10, "vingt": 20, "soixante": 60}
CARDINALS = {f"n{count}": count for count in COUNTS} | _FRENCH | {"a": 1, "lakh": 10**5, "crore": 10**7}
DENOMINATORS = {f"d{count}": count for count in COUNTS if count} | {
    "half": 2,
    "second": 2,
    "tiers": 3,
    "quarter": 4,
}
PLACES = {f"u{count}": count for count in (1, 10, 12, 100, 1000)}
NUMBER_TAGS = tuple(tag for tag in (*CARDINALS, *DENOMINATORS, *PLACES) if tag != "a")
WORD = "skip"
"""The tag of any other word, and of a sign that stands for itself. The parser is given the word."""

# A piece that is copied from the text takes one of these, and no other piece does.
COPY_TAGS = ("digits", "more_digits")
_NUMBER_PARTS = ("letter_o", "letter_l", "point", "group", "hyphen", "join", "nth", "exponent")
_REPEATS = ("dots", "overline", "recurring")
_OPERATIONS = ("plus", "minus", "taken_from", "times", "divide", "bar", "over", "frac")
_POWERS = ("power", "squared", "cubed", "root", "cube_root")
_PHRASES = ("percent", "permille", "per", "of", "and", "opposite", "inverse")
_NAMED_RESULTS = ("sum", "difference", "product", "quotient")
_BRACKETS = ("open", "close", "left_square", "right_square")
_INTERVALS = ("between", "less", "at_most", "greater", "at_least", "slot", "separator")

TAGS = (
    *COPY_TAGS,
    "unknown",
    WORD,
    *CARDINALS,
    *DENOMINATORS,
    *PLACES,
    *("double", "triple", "quadruple", "quintuple"),
    *_NUMBER_PARTS,
    *_REPEATS,
    *_OPERATIONS,
    *_POWERS,
    *_PHRASES,
    *_NAMED_RESULTS,
    *_BRACKETS,
    *_INTERVALS,
)
TAG_INDEX = {tag: index for index, tag in enumerate(TAGS)}
SIGN_TAGS = frozenset(
    {*_NUMBER_PARTS, *_REPEATS, *_OPERATIONS, *_POWERS, "percent", "permille", *_BRACKETS, *_INTERVALS}
) - {"join", "between"}
"""Those that a sign or a single letter can take."""
WORD_OF_TAG = {
    **{tag: tag for tag in ("a", "double", "triple", "quadruple", "quintuple", "point", "recurring", "plus")},
    **{tag: tag for tag in ("minus", "times", "over", "power", "squared", "cubed", "root", "percent")},
    **{tag: tag for tag in ("permille", "per", "of", "and", "opposite", "inverse", "between")},
    **{tag: tag for tag in _NAMED_RESULTS},
    "join": "and",
    "divide": "divided",
    "bar": "over",
}
"""A tagger of format 1 gave these roles to the words that it was taught. Each has a word of its sense."""
