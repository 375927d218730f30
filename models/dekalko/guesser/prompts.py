"""Labels as a text tower takes them."""

import re
import unicodedata

_ARTICLE = re.compile(r"^(?:(?:an?|the|une?|des|du|les?|la) |l')(?=.)")


def plain_label(label: str) -> str:
    """`L’Arc-en-ciel` and `arc en ciel` are one label."""
    text = unicodedata.normalize("NFKC", label).lower().replace("’", "'").replace("œ", "oe")
    return _ARTICLE.sub("", " ".join(re.sub(r"[_-]", " ", text).split()))
