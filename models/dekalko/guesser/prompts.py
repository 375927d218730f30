"""Labels as a text tower takes them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

_ARTICLE = re.compile(r"^(?:(?:an?|the|une?|des|du|les?|la) |l')(?=.)")


def plain_label(label: str) -> str:
    """`L’Arc-en-ciel` and `arc en ciel` are one label."""
    text = unicodedata.normalize("NFKC", label).lower().replace("’", "'").replace("œ", "oe")
    return _ARTICLE.sub("", " ".join(re.sub(r"[_-]", " ", text).split()))


def short_prompt(label: str) -> str:
    """What an adapted text tower reads. After an article, a word has the token that it has in a sentence."""
    return f"a {label}"


def by_length(rows: Sequence[Sequence[int]]) -> Iterator[tuple[list[int], NDArray[np.int64]]]:
    """Rows of tokens that can go through a tower together with no padding, and their places in `rows`."""
    groups: defaultdict[int, list[int]] = defaultdict(list)
    for place, row in enumerate(rows):
        groups[len(row)].append(place)
    for places in groups.values():
        yield places, np.array([rows[place] for place in places], np.int64)
