"""What a deck's cards are worth. The referee reads digits and signs, and the checker reads words."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from emptyseat.data.sheets import looks_like_date
from emptyseat.engine.diego.expression import Tree, Value, quote
from emptyseat.engine.diego.notation import write
from emptyseat.engine.diego.referee import read
from emptyseat.engine.errors import InputError
from emptyseat.engine.yielding import give_way


class WordReading(Protocol):
    @property
    def tree(self) -> Tree: ...


ReadWords = Callable[[str, str], Sequence[WordReading]]
"""`Checker.read`: from a card and its locale to its readings, likeliest first."""


class CardValues:
    """Reads each text once. `in_digits` gains each card that was read as words."""

    def __init__(
        self, locale: str, read_words: ReadWords | None, in_digits: Mapping[str, str] | None = None
    ) -> None:
        self.locale = locale
        self.in_digits = dict(in_digits or {})
        self._read_words = read_words
        self._outcomes: dict[str, Value | InputError] = {}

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
        return self.of(text) is not None and text in self.in_digits

    def _read(self, text: str) -> Value:
        if looks_like_date(text):
            advice = "Format the cells as text, then type the fraction again."
            raise InputError(
                "card_is_date", f"The spreadsheet turned a card into the date {quote(text)}. {advice}"
            )
        try:
            return read(self.in_digits.get(text, text), self.locale).value
        except InputError as error:
            if not (self._read_words and error.code == "unreadable_card" and any(map(str.isalpha, text))):
                raise
            digits = write(self._read_words(text, self.locale)[0].tree, self.locale)
            with contextlib.suppress(InputError):  # written out, it may be past the referee's limits
                value = read(digits, self.locale).value
                self.in_digits[text] = digits
                return value
            raise
