"""Every piece that the network would skip is accounted for here, or the card is refused.

A filler is skipped only where the lexicon has it: `au` before `carré`, not `moins`.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

from emptyseat.engine.diego.expression import quote
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.reader.lexicon import (
    MISSPELLINGS,
    SPACE,
    WRAPPERS,
    Marks,
    every_phrase,
    near_words,
    parse_phrase,
    word_roles,
)
from emptyseat.models.diego.reader.pieces import Piece, normalise
from emptyseat.models.diego.reader.set_phrases import IN_PHRASE
from emptyseat.models.diego.reader.tags import CARDINALS, COPY_TAGS, DENOMINATORS

_SILENT = ("skip", IN_PHRASE)
_COUNTS = (*CARDINALS, *COPY_TAGS)
_OPERATORS = ("", "sign", "plus", "minus", "times", "divide", "bar", "over", "and")
_LAYOUT = ("\\left", "\\right", "\\!", "\\text", "$")
_APOSTROPHES = ("'", "’")
# The network gives one role to words that their filler, or their own spelling, tells apart.
_BY_FILLER = {
    ("plus", "que"): "more_than",
    ("plus", "than"): "more_than",
    ("plus", "a"): "added_to",
    ("plus", "to"): "added_to",
    ("taken_from", "que"): "less_than",
    ("taken_from", "than"): "less_than",
}
_BY_SPELLING = {"of": (("entre", "between"), "between"), "and": (("par", "by"), "by")}


def stray(piece: Piece) -> InputError:
    return InputError("unreadable_card", f"{quote(piece.text)} is no part of a number here")


def roles_of(pieces: Sequence[Piece], tags: Sequence[str]) -> list[str]:
    """The tags, made finer by the fillers beside them. What can be left out is `skip`."""
    tags = [piece.role or tag for piece, tag in zip(pieces, tags, strict=True)]
    if "unknown" in tags:
        raise stray(pieces[tags.index("unknown")])
    words = [piece.text.lower() for piece in pieces]
    roles = ["skip" if tag in _SILENT else tag for tag in tags]
    # A filler leads up to a word, never to the sign that means the same: `de plus`, but not `de +`.
    led_to = [
        role if role == "skip" or word.isalpha() else "sign" if role in _OPERATORS else "number"
        for word, role in zip(words, roles, strict=True)
    ]
    before, after = _nearest(roles), _nearest(led_to[::-1])[::-1]
    card = {*tags, *(word for word in words if word in ("=", "\\text"))}
    for at, (word, tag) in enumerate(zip(words, tags, strict=True)):
        previous = tags[at - 1] if at else ""
        following = tags[at + 1] if at + 1 < len(tags) else ""
        if tag == "skip":
            if word in _APOSTROPHES and at and words[at - 1] in ("l", "d"):
                continue
            meant = _fillers_meant(word)
            leader = words[at - 1] if previous not in ("", *_SILENT) else ""
            if meant and not any(_fits(filler, leader, before[at], after[at], card) for filler in meant):
                raise stray(pieces[at])
            for filler in meant:
                roles[at - 1] = _BY_FILLER.get((previous, filler), roles[at - 1])
        elif tag == "of" and previous == "plus":
            roles[at - 1] = "increased"
        elif _needs_filler(word, tag) and not pieces[at].role and following not in ("skip", "of"):
            raise stray(pieces[at])
        elif tag in _BY_SPELLING and set(_meant(word)) & set(_BY_SPELLING[tag][0]):
            roles[at] = _BY_SPELLING[tag][1]
    return roles


def _needs_filler(word: str, tag: str) -> bool:
    """`5 less 3` is not `5 less than 3`, and `ten to three` is not `ten to the three`."""
    return (tag == "taken_from" and bool(_meant(word))) or (tag, word) in (("power", "to"), ("plus", "more"))


def _nearest(roles: Sequence[str]) -> list[str]:
    """For each place, the last role before it that is not skipped."""
    nearest = [""]
    for role in roles[:-1]:
        nearest.append(nearest[-1] if role == "skip" else role)
    return nearest


@lru_cache(maxsize=4096)
def _meant(word: str) -> list[str]:
    known = word in word_roles() or len(word) < 2
    slips = [right for right, wrong in MISSPELLINGS.items() if word in wrong]
    return [word, *slips] if known else near_words(word, tuple(word_roles()))


@lru_cache(maxsize=4096)
def _alike(word: str) -> list[str]:
    return [*_meant(word), *near_words(word, tuple(word_roles()))]


def _fillers_meant(word: str) -> list[str]:
    """None for a word that is like no filler: only a user's pairs can have taught the network to skip it."""
    if len(word) < 2 or not word.isalpha():
        return [word]
    return [filler for filler in _meant(word) if "skip" in word_roles().get(filler, ())]


def _fits(filler: str, leader: str, before: str, after: str, card: set[str]) -> bool:
    """`leader` is the word just before, if it has a role. `before` and `after` are the nearest roles."""
    places = _places().get(filler, set())
    if filler in ("…", "...") and "=" not in card:
        return False
    # `ajouté à` adds, and `augmenté à` does not.
    leaders = _alike(leader) if len(leader) > 1 and leader.isalpha() else []
    follows_leader = not leaders or any(f"with {word}" in places for word in leaders)
    return (
        (f"after {before}" in places and follows_leader)
        or f"before {after}" in places
        or filler in _LAYOUT
        or (filler in ("{", "}") and "\\text" in card)
        or ("the" in places and (before == "power" or (after not in _OPERATORS and before not in _COUNTS)))
        or ("excluded" in places and "between" in card and before != "between")
        or ("suffix" in places and "bar" in card and before in COPY_TAGS)
        or (filler == "power" and "power" in card and before in (*DENOMINATORS, "nth"))
    )


@cache
def _places() -> dict[str, set[str]]:
    """Where the lexicon puts each filler. `after ` alone is the card's start, and `before ` its end."""
    places: dict[str, set[str]] = {}

    def note(marks: Marks, *where: str) -> None:
        for text, tag in marks:
            if tag == "skip":
                places.setdefault(normalise(text), set()).update(where)

    for opening, closing in WRAPPERS:
        note(parse_phrase(opening), "after ")
        note(parse_phrase(closing), "before ")
    for meaning, marks in every_phrase():
        roles = [tag or "skip" for _, tag in marks]
        sides = zip(marks, _nearest(roles), _nearest(roles[::-1])[::-1], strict=True)
        for mark, before, after in sides:
            note([mark], f"after {before}" if before else f"before {after}" if after else meaning)
        words = [mark for mark in marks if mark != SPACE]
        for (leader, _), mark in pairwise(words):
            note([mark], f"with {normalise(leader)}")
    return places
