"""The names of decks and cards."""

import unicodedata

from emptyseat.engine.errors import InputError, LimitError

MAX_LABEL = 60


def clean_label(text: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    label = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs")).strip()
    if len(label) > MAX_LABEL:
        raise LimitError("label_too_long", f"A name has at most {MAX_LABEL} characters: {label[:20]!r}…")
    if not any(c.isalnum() for c in label):
        raise InputError("empty_label", "A name needs at least one letter or digit.")
    return label
