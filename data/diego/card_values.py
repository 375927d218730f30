"""What a deck's cards are worth. The referee reads digits and signs, and the checker reads words."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Protocol

from emptyseat.data.sheets import looks_like_date
from emptyseat.engine.diego.expression import Tree, Value, quote, same_family
from emptyseat.engine.diego.notation import write
from emptyseat.engine.diego.referee import read, readings
from emptyseat.engine.errors import InputError
from emptyseat.engine.yielding import give_way

_SECOND_READING = 0.1  # a reading of the checker's that is less likely is a doubt, not another meaning


class WordReading(Protocol):
    @property
    def tree(self) -> Tree: ...

    @property
    def probability(self) -> float: ...


ReadWords = Callable[[str, str], Sequence[WordReading]]
"""`Checker.read`: from a card and its locale to its readings, likeliest first."""


class CardValues:
    """Reads each text once. `in_digits` gains each card that the referee alone would not value so."""

    def __init__(
        self, locale: str, read_words: ReadWords | None, in_digits: Mapping[str, str] | None = None
    ) -> None:
        self.locale = locale
        self.in_digits = dict(in_digits or {})
        self._read_words = read_words
        self._outcomes: dict[str, Value | InputError] = {}
        self._second_readings: dict[str, dict[Value, str]] = {}

    def outcome(self, text: str) -> Value | InputError:
        if text not in self._outcomes:
            give_way()
            try:
                self._outcomes[text] = self._read(text)
            except InputError as error:
                self._outcomes[text] = error
        return self._outcomes[text]

    def of(self, text: str) -> Value | None:
        outcome = self.outcome(text)
        return None if isinstance(outcome, InputError) else outcome

    def is_in_words(self, text: str) -> bool:
        return self.of(text) is not None and text in self.in_digits and any(map(str.isalpha, text))

    def second_values(self, text: str) -> list[Value]:
        """`4·9` may be 4.9 or 36, and `50 + 10 %` may be 50.1 or 55."""
        self.outcome(text)
        return list(self._second_readings.get(text, ()))

    def settle(self, text: str, family_value: Fraction) -> None:
        """A card with two readings takes its family's, once: at a table, one text is one card's value."""
        first, others = self.of(text), self._second_readings.pop(text, {})
        if first is not None and not same_family(first, family_value):
            for value, digits in others.items():
                if same_family(value, family_value):
                    self._outcomes[text], self.in_digits[text] = value, digits

    def _read(self, text: str) -> Value:
        if looks_like_date(text):
            advice = "Format the cells as text, then type the fraction again."
            raise InputError(
                "card_is_date", f"The spreadsheet turned a card into the date {quote(text)}. {advice}"
            )
        try:
            first, *others = readings(self.in_digits.get(text, text), self.locale)
            trees = [other.tree for other in others]
        except InputError as error:
            if not (self._read_words and error.code == "unreadable_card" and any(map(str.isalpha, text))):
                raise
            best, *rest = self._read_words(text, self.locale)
            first = read(write(best.tree, self.locale), self.locale)
            self.in_digits[text] = first.text
            trees = [other.tree for other in rest if other.probability >= _SECOND_READING]
        seconds = (read(write(tree, self.locale), self.locale) for tree in trees)
        self._second_readings[text] = {second.value: second.text for second in seconds}
        return first.value
