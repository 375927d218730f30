"""Finds number words inside compounds: `zwanzig` is the run of letters that comes with a 20 in the value."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from emptyseat.engine.diego.expression import Number, Operation, Tree, decimal
from emptyseat.models.diego.reader.tags import COUNTS, TAGS
from emptyseat.models.diego.reader.vocabulary import cut_into

Evidence = tuple[Sequence[str], Fraction, Tree]
"""A card's unknown words, its value, and the tree of the card that it is paired with."""
_LEAST_CARDS, _LEAST_SHARE = 3, 0.6
_CARDS_FOR_A_PIECE = 12
_SHORTEST, _LONGEST = 3, 16


def number_words_in(cards: Sequence[Evidence]) -> dict[str, str]:
    """Each word's tag. The run that best foretells a tag is taken first, and struck out with that tag."""
    texts = [" ".join(words) for words, _, _ in cards]
    tags = [_tags_of(value, partner) for _, value, partner in cards]
    found: dict[str, str] = {}
    passed_over: set[str] = set()
    while best := _most_telling(texts, tags, {*found, *passed_over}):
        word, tag = best
        # A rare piece of a longer word, such as `sieb`, is left to the search that checks values exactly.
        if sum(word in text for text in texts) < _CARDS_FOR_A_PIECE and any(word in one for one in found):
            passed_over.add(word)
            continue
        found[word] = tag
        for index, text in enumerate(texts):
            if times := min(text.count(word), tags[index][tag]):
                texts[index] = text.replace(word, " ", times)
                tags[index] -= Counter({tag: times})
    # What is often left, whatever the value, stands for no number: `und`. It may have stuck to a word.
    for link in _links(texts, tags):
        found = {_without(link, word): tag for word, tag in found.items()} | {
            word: tag for word, tag in found.items() if _without(link, word) == word
        }
    return found


def _links(texts: Sequence[str], tags: Sequence[Counter[str]]) -> Iterator[str]:
    left = Counter(rest for text in texts for rest in dict.fromkeys(text.split()) if len(rest) >= _SHORTEST)
    for rest, count in left.items():
        together = Counter(
            tag for text, own in zip(texts, tags, strict=True) if rest in text.split() for tag in own
        )
        if count >= _LEAST_CARDS and max(together.values(), default=0) < _LEAST_SHARE * count:
            yield rest


def _without(link: str, word: str) -> str:
    rests = (word.removeprefix(link), word.removesuffix(link))
    return next((rest for rest in rests if _SHORTEST <= len(rest) < len(word)), word)


def _most_telling(
    texts: Sequence[str], tags: Sequence[Counter[str]], found: Collection[str]
) -> tuple[str, str] | None:
    holders = defaultdict(list)
    for index, text in enumerate(texts):
        for run in set(_runs(text)).difference(found):
            holders[run].append(index)
    overall = Counter(tag for own in tags for tag in own)
    ranked = []
    for run, cards in holders.items():
        together = (
            Counter(tag for index in cards for tag in tags[index]) if len(cards) >= _LEAST_CARDS else {}
        )
        for tag, count in together.items():
            share, usual = count / len(cards), overall[tag] / (len(texts) + 1)
            if count >= _LEAST_CARDS and share >= _LEAST_SHARE and count >= overall[tag] / 4:
                ranked.append(
                    (
                        round(count * share**2 * math.log(share / usual), 6),
                        len(run),
                        -TAGS.index(tag),
                        run,
                        tag,
                    )
                )
    best = max(ranked, default=None)
    return best[-2:] if best and best[0] > _LEAST_CARDS else None


def _runs(text: str) -> Iterator[str]:
    for word in text.split():
        for start in range(len(word)):
            yield from (
                word[start:end] for end in range(start + _SHORTEST, min(len(word), start + _LONGEST) + 1)
            )


def _tags_of(value: Fraction, partner: Tree) -> Counter[str]:
    """The number words that some way to say the value would hold."""
    size, number = abs(value), decimal(abs(value))
    match partner:
        case Operation("/", Number(top, "", ""), Number(bottom, "", "")):
            return _fraction_tags(int(top), int(bottom))
        case Number(whole, decimals, ""):
            said = _tags_of_whole(int(whole)) + Counter(f"n{digit}" for digit in decimals)
            return (
                said | _fraction_tags(*size.as_integer_ratio())
                if decimals and size.denominator <= 12
                else said
            )
    if isinstance(number, Number) and not number.decimals:
        return _tags_of_whole(int(size))
    whole_part, part = divmod(size, 1)
    return _fraction_tags(*size.as_integer_ratio()) | _tags_of_whole(whole_part) + _fraction_tags(
        *part.as_integer_ratio()
    )


def _fraction_tags(top: int, bottom: int) -> Counter[str]:
    below = _tags_of_whole(bottom)
    ordinals = Counter(f"d{tag[1:]}" for tag in below if tag != "n0")
    return _tags_of_whole(top) + (Counter([f"d{bottom}"]) if bottom in COUNTS[1:] else below + ordinals)


def _tags_of_whole(whole: int) -> Counter[str]:
    if 12 < whole < 20:  # one word, or two
        return Counter([f"n{whole}", "n10", f"n{whole - 10}"])
    if whole < 20 or whole >= 1000 * COUNTS[-1]:
        return Counter([f"n{whole}"] * (whole < 20))
    largest = max(count for count in COUNTS if count <= whole)
    times, rest = divmod(whole, largest)
    return (
        Counter([f"n{largest}"])
        + (_tags_of_whole(times) if largest >= 100 else Counter())
        + (_tags_of_whole(rest) if rest else Counter())
    )


def cut_up(compound: str, words: Collection[str]) -> list[str]:
    """Into known words if it can be, or else into those at both ends and the shortest new one between."""
    if whole := cut_into(compound, words):
        return whole
    heads = {end: cut_into(compound[:end], words) for end in range(len(compound))}
    tails = {start: cut_into(compound[start:], words) for start in range(1, len(compound) + 1)}
    # A word with no number in it, or an ending such as `tel`, is not cut off a new word.
    ways = [
        (start - end, [*head, compound[end:start], *tail])
        for end, head in heads.items()
        for start, tail in tails.items()
        if head is not None and tail is not None and start - end >= _SHORTEST
    ]
    return min(ways, default=(0, [compound]))[1]
