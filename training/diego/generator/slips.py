"""Slips of spelling and typing. None ever changes a digit."""

import re
from functools import lru_cache
from random import Random

from rapidfuzz import process
from rapidfuzz.distance import OSA

from emptyseat.models.diego.reader.lexicon import FORMS, MISSPELLINGS, number_tags
from emptyseat.models.diego.reader.pieces import normalise
from emptyseat.models.diego.reader.tags import CARDINALS, DENOMINATORS, PLACES
from emptyseat.training.diego.generator.marks import HYPHEN, SPACE, WORDS, Marks
from emptyseat.training.diego.generator.other_words import known_words, other_words
from emptyseat.training.diego.generator.pen import Pen

_SLIPS = WORDS["slips"]
_FORMS = {form: forms for forms in FORMS for form in forms}
_DOUBLED = re.compile(r"(.)\1")
_SOUND_ALIKE = [pair.split(">") for pair in _SLIPS["sound_alike"]]


def _misspell(word: str, rng: Random) -> str:
    at = rng.randrange(len(word))
    style = rng.random()
    if style < 0.25 and (fits := [pair for pair in _SOUND_ALIKE if pair[0] in word]):
        usual, other = rng.choice(fits)
        return word.replace(usual, other, 1)
    if style < 0.4 or len(word) < 4:
        return word[:at] + word[at] + word[at:]
    if style < 0.62:
        return word[:at] + word[at + 1 :]
    if style < 0.8:
        return word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :]
    keys = [row[max(0, row.find(word[at]) - 1) :][:3] for row in _SLIPS["keyboard_rows"] if word[at] in row]
    letter = rng.choice(rng.choice(keys) if keys and rng.random() < 0.7 else "aeiouyst")
    return word[:at] + letter + word[at + (style < 0.93) :]


def _meaning(tag: str) -> tuple[bool, int | None]:
    return tag in DENOMINATORS, CARDINALS.get(tag) or DENOMINATORS.get(tag) or PLACES.get(tag)


@lru_cache(maxsize=50_000)
def _rivals(slip: str, word: str, tag: str) -> list[str]:
    """The tags of other numbers' words that the slip is as near to: `sixy` may be `six` or `sixty`."""
    if _meaning(tag)[1] is None or _DOUBLED.sub(r"\1", slip) == _DOUBLED.sub(r"\1", word):
        return []
    tags = number_tags()
    near = process.extract(
        slip, list(tags), scorer=OSA.distance, score_cutoff=OSA.distance(slip, word), limit=None
    )
    return [rival for other, _, _ in near for rival in tags[other] if _meaning(rival) != _meaning(tag)]


def _slip(word: str, tag: str, pen: Pen, alone: bool) -> tuple[str, str]:
    rng, plain = pen.rng, normalise(word)
    if word.endswith(("èmes", "ths", "rts", "rds", "ters")) and pen.chance(0.2):
        return word[:-1], tag
    is_common = word in MISSPELLINGS and pen.chance(0.35)
    if is_common:
        slip = rng.choice(MISSPELLINGS[word])
        if slip in other_words().all and (alone or not pen.doubtful):
            return word, tag
    else:
        slip = _misspell(plain, rng)
        slip = _misspell(slip, rng) if len(word) > 7 and pen.chance(0.15) else slip
        if slip in known_words() or slip in other_words().all:
            return word, tag
    rivals = _rivals(normalise(slip), plain, tag)
    if rivals and not pen.doubtful:
        return word, tag
    # The rest of the card may tell a count from a denominator, but not one count from another.
    has_twin = any((rival in DENOMINATORS) == (tag in DENOMINATORS) for rival in rivals)
    return slip, "unknown" if has_twin and not is_common else tag


def _run_together(marks: Marks, rng: Random) -> Marks:
    """`vingtcinq` is no slip of `vingt`: it is unknown as one word, and the checker then parts it."""
    for at in rng.sample(range(len(marks) - 2), max(len(marks) - 2, 0)):
        (first, first_tag), (joint, _), (second, second_tag) = marks[at : at + 3]
        word = first + second
        are_words = word.isalpha() and "skip" not in (first_tag, second_tag)
        are_long = len(first) > 1 and len(second) > 2 and len(word) > 5
        if joint in " -" and are_words and are_long and normalise(word) not in known_words():
            return [*marks[:at], (word, "unknown"), *marks[at + 3 :]]
    return marks


def with_slips(marks: Marks, pen: Pen, rate: float) -> Marks:
    """`rate` is the share of cards with a slip in a word."""
    marks, rng = list(marks), pen.rng
    # In `trois cent-millièmes`, the hyphen holds the value.
    needs_hyphen = HYPHEN in marks and any(tag in DENOMINATORS for _, tag in marks)
    if pen.chance(rate / 6) and (pen.doubtful or not needs_hyphen):
        marks, rate = _run_together(marks, rng), 0
    words = [at for at, (text, _) in enumerate(marks) if len(text) > 2 and text.isalpha()]
    for at in rng.sample(words, min(len(words), 1 + pen.chance(0.2))) if pen.chance(rate) else ():
        marks[at] = _slip(*marks[at], pen, alone=len(marks) == 1)
    if pen.doubtful and pen.chance(0.2):
        marks = [(rng.choice(_FORMS.get(text, [text])), tag) for text, tag in marks]
    if pen.chance(0.2 if pen.doubtful else 0.08):
        marks = _with_letters_for_digits(marks, pen)
    if pen.chance(0.05):
        marks = [(rng.choice(("  ", "\u00a0", "\t", " ")), "") if mark == SPACE else mark for mark in marks]
    if words and pen.chance(0.1):
        change = rng.choice((str.upper, str.capitalize))
        marks = [
            (change(text), tag) if (len(text) > 1 and text.isalpha()) or text == "a" else (text, tag)
            for text, tag in marks
        ]
    return marks


def _with_letters_for_digits(marks: Marks, pen: Pen) -> Marks:
    """`O,75`, `1OO`, `l/2`: only where digits stand right by, and no other letter does."""
    texts = ["", *(text for text, _ in marks), ""]
    for at, (text, tag) in enumerate(marks):
        before, after = texts[at], texts[at + 2]
        if tag != "digits" or not text.isdecimal() or before[-1:].isalpha() or after[:1].isalpha():
            continue
        leads = after in (",", ".", "/") and at + 2 < len(marks) and texts[at + 3].isdecimal()
        if "0" in text and (text.strip("0") or leads):
            letter = "o" if not text.endswith("0") or (leads and pen.chance(0.5)) else "O"
            letter = letter if pen.chance(0.4) else "O"
            runs = [
                (letter * len(run), "letter_o") if run[0] == "0" else (run, tag)
                for run in re.findall("0+|[1-9]+", text)
            ]
            return [*marks[:at], *runs, *marks[at + 1 :]]
        if text[0] == "1" and (leads or text[1:]) and pen.chance(0.7):
            rest = [(text[1:], tag)] * bool(text[1:])
            return [*marks[:at], (pen.rng.choice("llI"), "letter_l"), *rest, *marks[at + 1 :]]
    return marks
