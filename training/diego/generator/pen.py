"""The smallest parts of a generated card: words, signs, and whole numbers in digits or in words."""

import re
from functools import cache, lru_cache
from random import Random

from unicode_rbnf import FormatPurpose, RbnfEngine

from emptyseat.models.diego.reader.lexicon import NUMBER_WORDS, SIGNS
from emptyseat.models.diego.reader.tags import CARDINALS, DENOMINATORS, WORD
from emptyseat.training.diego.generator.marks import (
    SPACE,
    WORDS,
    Marks,
    joined,
    last_of,
    parse_phrase,
    prefixed,
    spaced,
)

LARGEST_SPELLED = 10**15 - 1
_SPACES = (" ", " ", " ", "\u00a0", "\u202f", "\u2009")
_VALUES = CARDINALS | DENOMINATORS


class Pen:
    """One writer's habits. `language` is that of the words, and `locale` that of commas and points.

    A `doubtful` writer also makes cards that no reader could be sure of, such as the French `1.250`.
    It uses none of the constructions that are `left_out`.
    """

    def __init__(
        self, rng: Random, locale: str, doubtful: bool = False, left_out: frozenset[str] = frozenset()
    ) -> None:
        self.left_out = left_out
        self.doubtful = doubtful
        self.rng = rng
        self.locale = locale
        self.language = locale if self.chance(0.88) else "en" if locale == "fr" else "fr"
        self.dialect = "en" if self.language == "en" else rng.choice(("fr", "fr", "fr", "fr_BE", "fr_CH"))
        self.gap = [SPACE] if self.chance(0.55) else []
        self.signs_only = self.chance(0.3)
        self.point = "," if self.chance(0.8 if locale == "fr" else 0.06) else "."

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def say(self, meaning: str) -> Marks:
        return self.rng.choice(_ways_to_say(meaning, self.language))

    def sign(self, tag: str) -> Marks:
        return [(self.rng.choice(SIGNS[tag]), tag)]

    def around(self, left: Marks, sign: Marks, right: Marks) -> Marks:
        """Two operands and a sign, with this writer's spacing; words never run together."""
        before, after = (self.gap if self.chance(0.93) else self.rng.choice(([], [SPACE])) for _ in range(2))
        by_word = last_of(left)[0][-1].isalpha() or right[0][0][0].isalpha()
        if by_word and (sign[0][0][-1].isalpha() or sign[0][1] == "minus"):
            before = after = [SPACE]
        if right[0][1] == "minus" and (sign[0][0] in "xX" or sign[0][1] == "minus") and self.chance(0.9):
            before = after = [SPACE]
        return [*left, *before, *sign, *after, *right]

    def bracketed(self, inner: Marks) -> Marks:
        style = self.rng.choice(
            ("(:open|):close",) * 8 + ("\\left~(:open|\\right~):close", "[:left_square|]:right_square")
        )
        opening, closing = map(parse_phrase, style.split("|"))
        marks = spaced(opening, inner, closing) if self.chance(0.1) else [*opening, *inner, *closing]
        return joined("bracketed", marks, 1, 1)

    def braced(self, inner: Marks) -> Marks:
        return joined("bracketed", [("{", "open"), *inner, ("}", "close")], 1, 1)

    def one(self, name: Marks) -> Marks:
        """`a half`, `an eighth`."""
        return prefixed("one", [("an" if name[0][0][0] == "e" else "a", WORD)], name)

    def number_word(self, value: int) -> tuple[str, str]:
        """The one word for a number such as 1000."""
        words = [
            word for word, tag in NUMBER_WORDS[self.language].items() if tag == f"n{value}" and word != "mil"
        ]
        return self.rng.choice(words if self.language == "fr" or self.chance(0.2) else words[:1]), f"n{value}"

    def digits(self, whole: str, decimals: str = "") -> Marks:
        marks: Marks = [(whole, "digits")]
        point = self.point
        if len(whole) > 3 and self.chance(0.5):
            marks, group_mark = self._grouped(whole, bool(decimals))
            point = {",": ".", ".": ","}.get(group_mark, point)
        elif len(decimals) == 3 and whole != "0" and self.locale == "en":
            point = "."
        elif len(decimals) == 3 and whole != "0" and not self.doubtful:
            point = ","
        if not decimals:
            return marks
        if whole == "0" and self.locale == "en" and self.chance(0.03):
            return [*marks, ("·", "point"), (decimals, "digits")]
        if whole == "0" and self.chance(0.15 if point == "." else 0.04):
            marks = []
        marks.append(("{,}" if point == "," and marks and self.chance(0.04) else point, "point"))
        if len(marks) == 2 and self.chance(0.015):
            marks = [marks[0], *[SPACE] * self.chance(0.5), marks[1], *[SPACE] * self.chance(0.7)]
        if len(decimals) > 3 and (point == ",") == (self.locale == "fr") and self.chance(0.15):
            rest = [[(decimals[at : at + 3], "more_digits")] for at in range(3, len(decimals), 3)]
            return marks + spaced([(decimals[:3], "digits")], *rest)
        return [*marks, (decimals, "digits")]

    def _grouped(self, whole: str, has_decimals: bool) -> tuple[Marks, str]:
        first, *groups = f"{int(whole):,}".split(",")
        settled = len(groups) > 1 or has_decimals
        usual = (
            [" "] * 7 + ["'", "’", "\\,"]
            if self.locale == "fr"
            else [","] * 7 + [" ", " ", "{,}", ",\\!", "\\,"]
        )
        if settled:
            usual += [".", ","]
        elif self.locale == "fr" and self.doubtful and (whole.endswith("00") or self.chance(0.2)):
            usual += [".", "."]
        mark = self.rng.choice(usual)
        gap = self.rng.choice(_SPACES)
        marks = [(first, "digits")]
        for group in groups:
            if mark in (" ", "\\,"):
                marks += [(gap if mark == " " else mark, ""), (group, "more_digits")]
            else:
                thin = [("\\!", "skip")] if mark.endswith("!") else []
                marks += [(mark.removesuffix("\\!"), "group"), *thin, (group, "digits")]
        return marks, "," if "," in mark and mark != "\\," else mark

    def cardinal(self, value: int) -> Marks:
        """Spelled out, with hyphens and `and` as they come: by the rule, everywhere, or nowhere."""
        words = list(_spelled(self.dialect, value, FormatPurpose.CARDINAL))
        words = self._english(words) if self.language == "en" else self._french(words)
        hundreds, rest = divmod(value, 100)
        if (
            hundreds % 10
            and 10 < hundreds < (100 if self.language == "en" else 20)
            and self.chance(0.15 if rest else 0.5)
        ):
            hundred = "hundred" if self.language == "en" else "cent" if rest else "cents"
            marks = joined("scaled", spaced(self.cardinal(hundreds), [(hundred, "n100")]))
            joint = parse_phrase("and:join") * (self.language == "en" and self.chance(0.4))
            return (
                added_on(marks, [SPACE, *joint, *[SPACE] * bool(joint)], self.cardinal(rest))
                if rest
                else marks
            )
        style = self.rng.random()
        if style < 0.25:
            words = [" " if word == "-" else word for word in words]
        elif style < (0.45 if self.language == "fr" else 0.28):
            words = ["-" if word == " " else word for word in words]
        return self._tagged(words)

    def _english(self, words: list[str]) -> list[str]:
        if self.chance(0.5):
            for at in range(len(words) - 3, 0, -1):
                closes = not {"hundred", "thousand", "million", "billion"} & {*words[at + 1 :]}
                if words[at] == "hundred" or (words[at] in ("thousand", "million", "billion") and closes):
                    if words[at + 2] not in ("thousand", "million", "billion", "trillion"):
                        words[at + 1 : at + 1] = [" ", "and"]
                elif words[at] in ("thousand", "million", "billion") and self.chance(0.15):
                    words.insert(at + 1, ",")
        if words[0] == "one" and len(words) > 2 and self.chance(0.3):
            words[0] = "a"
        return (
            ["nought" if self.chance(0.7) else "naught"] if words == ["zero"] and self.chance(0.2) else words
        )

    def _french(self, words: list[str]) -> list[str]:
        text = "".join(words)
        for usual, other, probability in (
            ("-et-", " et ", 0.6),
            (" et ", "-", 0.05),
            ("huitante", "octante", 0.3),
            ("quatre-vingt", "quatrevingt", 0.03),
            ("dix-sept", "dixsept", 0.03),
            ("dix-huit", "dixhuit", 0.03),
            ("dix-neuf", "dixneuf", 0.03),
            ("mille ", "mil ", 0.05),
            ("mille un", "mille et un", 0.3),
        ):
            if usual in text and self.chance(probability):
                text = text.replace(usual, other)
        return _words(text + "e" if text.endswith("un") and self.chance(0.15) else text)

    def denominator(self, value: int, plural: bool, hyphens: bool = True) -> Marks:
        """Hyphens tell `trois cent-millièmes` from `trois cent millièmes`."""
        if value <= 4:
            names = {2: ("half", "halves"), 3: ("third", "thirds"), 4: ("quarter", "quarters")}
            return self.say(names[value][plural])
        words = list(_spelled(self.dialect, value, FormatPurpose.ORDINAL))
        if words[0] == "one" and self.chance(0.75):
            words = words[2:]
        if self.language == "en" and "hundred" in words[:-1] and value < 1000 and self.chance(0.4):
            words[words.index("hundred") + 1 : words.index("hundred") + 1] = [" ", "and"]
        marks = self._tagged([("-" if hyphens else " ") if word in " -" else word for word in words])
        last = last_of(marks)
        return [(text + "s" * plural, tag) if (text, tag) == last else (text, tag) for text, tag in marks]

    def rank(self, value: int) -> Marks:
        return self._tagged(list(_spelled(self.dialect, value, FormatPurpose.ORDINAL)))

    def whole(self, value: int, in_words: float) -> Marks:
        spelled = value <= LARGEST_SPELLED and self.chance(in_words)
        return self.cardinal(value) if spelled else self.digits(str(value))

    def _tagged(self, words: list[str]) -> Marks:
        tags = _tags(self.language)
        return _with_joins([(word, tags[word]) for word in words])


def added_on(larger: Marks, joint: Marks, smaller: Marks) -> Marks:
    has_and = any(text in ("et", "and") for text, _ in joint)
    return joined("add_after_and" if has_and else "add_on", [*larger, *joint, *smaller])


def _with_joins(marks: Marks) -> Marks:
    """A number's words part at their largest scale: those before count it, and those after are added."""
    values = {at: _VALUES[tag] for at, (_, tag) in enumerate(marks) if tag in _VALUES}
    first, *others = values
    is_score = bool(others) and marks[first][1] == "n4" and values[others[0]] == 20
    largest = max(values.values())
    at = (
        max(at for at in values if values[at] == largest)
        if largest >= 100
        else others[0]
        if is_score
        else first
    )
    head = marks[: at + 1]
    if at > first:
        end = max(place for place in values if place < at) + 1
        head = joined("scaled", [*_with_joins(marks[:end]), *marks[end : at + 1]])
    elif at:  # `a hundred`
        head = joined("one", head, 1, 1)
    rest = next((place for place in values if place > at), None)
    return added_on(head, marks[at + 1 : rest], _with_joins(marks[rest:])) if rest else head


@cache
def _ways_to_say(meaning: str, language: str) -> list[Marks]:
    return [parse_phrase(phrase) for phrase in WORDS[language][meaning]]


@cache
def _tags(language: str) -> dict[str, str]:
    joints = {" ": "", "-": "hyphen", "et": "join", "and": "join", ",": "join", "a": WORD}
    return NUMBER_WORDS[language] | joints | {"quatrevingt": "n80", "quatrevingts": "n80"}


@cache
def _engine(dialect: str) -> RbnfEngine:
    return RbnfEngine.for_language(dialect)


def _words(text: str) -> list[str]:
    return re.split("([ -])", text)


@lru_cache(maxsize=50_000)
def _spelled(dialect: str, value: int, purpose: FormatPurpose) -> tuple[str, ...]:
    return tuple(_words(_engine(dialect).format_number(value, purpose).text))
