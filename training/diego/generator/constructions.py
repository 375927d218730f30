"""Reads `constructions.toml`, and writes a construction's phrase around its operands."""

import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from emptyseat.models.diego.reader.operations import REFUSE, REVERSED
from emptyseat.models.diego.reader.tags import WORD
from emptyseat.training.diego.generator.marks import SPACE, Marks, joined, words_in
from emptyseat.training.diego.generator.pen import Pen

SLOTS = "ABCD"
Binding = Literal["tight", "product", "sum", "loose", "then"]
Place = Literal["first", "inner", "last"]
_OPTIONAL = re.compile(r"\[(.*?)\]")


@dataclass(frozen=True)
class Construction:
    name: str
    operation: str
    operands: str
    binds: Binding = "tight"
    sign: str = ""
    weight: float = 1
    fr: Sequence[str] = ()
    en: Sequence[str] = ()

    def phrases(self, language: str) -> Sequence[str]:
        return self.fr if language == "fr" else self.en

    def draw(self, pen: Pen, operands: int = 0) -> list[str] | None:
        """The words of one phrase, with each choice made."""
        fits = [one for one in self.phrases(pen.language) if not operands or _slots_in(one) == operands]
        if not fits:
            return None
        phrase = _OPTIONAL.sub(lambda found: found[1] * pen.chance(0.5), pen.rng.choice(fits))
        return [pen.rng.choice(word.split("/")) for word in phrase.split()]


CONSTRUCTIONS = {
    name: Construction(name, **{"operands": fields["operation"], **fields})
    for name, fields in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")).items()
}


@cache
def _slots_in(phrase: str) -> int:
    return len(re.findall(f"\\b[{SLOTS}]\\b", phrase))


def phrase_words() -> set[str]:
    phrases = (phrase for one in CONSTRUCTIONS.values() for phrase in (*one.fr, *one.en))
    return set(re.findall(r"(?<![:<\w])[^\W\d_A-Z]+", " ".join(phrases)))


def written(pen: Pen, operation: str, words: Sequence[str], operand: Callable[[int, Place], Marks]) -> Marks:
    """`operand` writes the operand of an index, for its place in the phrase."""
    marks: Marks = []
    order: list[int] = []
    lead = 0
    for at, word in enumerate(words):
        marks += [SPACE] * (bool(marks) and word != "," and word[0] != "!")
        for part in word.split("~"):
            text, _, tag = part.partition(":")
            if part in SLOTS:
                lead = lead if order else words_in(marks)
                order.append(SLOTS.index(part))
                marks += operand(
                    order[-1], "first" if at == 0 else "last" if at == len(words) - 1 else "inner"
                )
            elif part == "!":
                marks = joined(REFUSE, marks)
            else:
                marks += pen.sign(text[1:-1]) if text[0] == "<" else [(text, tag or WORD)]
    if operation == REFUSE:
        return marks
    return joined(operation + REVERSED * (order == [1, 0]), marks, len(order), lead, words[-1] in SLOTS)


def around(pen: Pen, name: str, *operands: Marks) -> Marks:
    """A construction around operands that are written already."""
    construction = CONSTRUCTIONS[name]
    return written(
        pen, construction.operation, construction.draw(pen) or (), lambda index, _: operands[index]
    )
