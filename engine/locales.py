"""The languages of play, as browsers and systems name them."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator


def language_of(tag: str) -> str:
    """`fr` for `FR`, a browser's `fr-BE` or a system's `fr_BE.UTF-8`."""
    return re.split(r"[-_.@]", tag.strip().lower(), maxsplit=1)[0]


Locale = Annotated[
    Literal["fr", "en"], BeforeValidator(lambda tag: language_of(tag) if isinstance(tag, str) else tag)
]
"""A field that takes a regional tag, and holds its language."""
