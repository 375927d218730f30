"""The labels that a guesser ranks, and the words in which it is given them."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from emptyseat.data.dekalko import vocabulary
from emptyseat.engine.errors import InputError, LimitError

MAX_LABELS = 20_000


@lru_cache(maxsize=4096)
def label_key(label: str) -> str:
    """`Hot-air balloon.` and `hot air balloon` are one label."""
    return unicodedata.normalize("NFKC", label).casefold().replace("-", " ").rstrip(".")


@dataclass(frozen=True)
class LabelSet:
    names: list[str]  # as the data or the user spells them
    texts: list[str]  # as the model is given them
    positions: dict[str, int]  # by key
    warnings: list[str]


def count_labels(labels: Iterable[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for label in labels:
        counts[label] += 1
        if len(counts) > MAX_LABELS:
            raise LimitError("too_many_labels", f"There are more than {MAX_LABELS:,} labels.")
    return counts


def label_set(uses: Counter[str], locale: str | None) -> LabelSet:
    """Each label in its commonest spelling. Sorted, so that the order of the rows changes no figure."""
    commonest_last = sorted(uses, key=lambda label: (uses[label], label == label_key(label), label))
    by_key = dict(sorted({label_key(label): label for label in commonest_last}.items()))
    names = list(by_key.values())
    if len(names) < 2:
        message = (
            f'With the one label "{names[0]}", any model is always right. Name its rivals with --labels.'
        )
        raise InputError("one_label", message)
    texts, warnings = _translated(names, locale) if locale else (names, [])
    return LabelSet(names, texts, {key: position for position, key in enumerate(by_key)}, warnings)


def some_of(names: Sequence[str]) -> str:
    return ", ".join(names[:8]) + (f" and {len(names) - 8:,} more" if len(names) > 8 else "")


def _translated(names: list[str], locale: str) -> tuple[list[str], list[str]]:
    # The whole list tells the language: alone, `raisin` or `four` could be either.
    written_in = max(vocabulary.LOCALES, key=lambda each: _known(names, each))
    words = [vocabulary.find(name, written_in) for name in names]
    texts = [word.label(locale) if word else name for name, word in zip(names, words, strict=True)]
    warnings = []
    if unknown := [name for name, word in zip(names, words, strict=True) if word is None]:
        warnings.append(f"Labels ranked as written, since the vocabulary lacks them: {some_of(unknown)}.")
    if shared := [text for text, count in Counter(texts).items() if count > 1]:
        warnings.append(f"Each of these translates several labels, which then tie: {some_of(shared)}.")
    return texts, warnings


def _known(names: list[str], locale: str) -> int:
    return len(set(map(label_key, names)) & set(map(label_key, vocabulary.labels(locale))))
