"""The referee's grammar. It reads signs and digits, and refuses to choose between two meanings."""

import re

from emptyseat.engine.diego.expression import (
    Between,
    Expression,
    Mixed,
    Negative,
    Number,
    Operation,
    Percent,
    Root,
    Tree,
    check_nesting,
    continued,
    integer,
    quote,
)
from emptyseat.engine.diego.spelling import tidy
from emptyseat.engine.errors import InputError


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.ASCII)


_SLOT = r" ?(?:[/…?×nN□.]|_+) ?"
_RISING = _compile(rf"([^<≤]+)([<≤]){_SLOT}([<≤])([^<≤]+)")
_FALLING = _compile(rf"([^>≥]+)([>≥]){_SLOT}([>≥])([^>≥]+)")
_BRACKETED = _compile(r"([\[\](])([^;]+)(?:;|, )([^;]+)([\[\])])")
_GROUPED = _compile(r"[1-9]\d{0,2}([ ',.])\d{3}(?:\1\d{3})*(?!\d)")
_DIGITS = _compile(r"\d+")
_DECIMALS = _compile(r"([.,])((?:\d{3} )+\d{1,3}(?![\d/])|\d*)(?:\((\d+)\)|( ?…))?")
_SCIENTIFIC = _compile(r"[eE]([+-]?\d+)")
_MIXED_PART = _compile(r" (\d+) ?/ ?(\d+)(?![\d.,]| ?\^)| ?⌿ ?\((\d+)\) ?\((\d+)\)")
_BAR_THEN_FRACTION = _compile(r"/ [\d.,]+/")
_FOUR_BARRED = _compile(r"(?: / [\d.,]+){3}")
_DATE = _compile(r"\d{4}-\d\d-\d\d|\d\d-\d\d-\d{4}")
_PAIR = _compile(r"[(\[ ]+-?\d+,(?!\d{3}\D)\d+[)\] ]+")
_POINT_BEFORE_POWER_OF_TEN = _compile(r"\d\.10 ?\^")
_UNDER_BAR = _compile(r"/(\d+)(?![\d.,]| \d{3})")


def parse(text: str, thousands_mark: str | None) -> Tree:
    """`thousands_mark` settles the two forms that have two values, `1,000` and `1.000`."""
    text = tidy(text)
    if _DATE.fullmatch(text):
        raise InputError("unreadable_card", "it is a date")
    if thousands_mark == "," and _PAIR.fullmatch(text):
        raise _ambiguous("it may be an interval or a decimal; write an interval as (1, 2)")
    if thousands_mark != "," and _POINT_BEFORE_POWER_OF_TEN.search(text):
        raise _ambiguous("its point may be a decimal point or a times sign; write × 10")
    if _FOUR_BARRED.search(text):
        raise _ambiguous("it has three fraction bars in a row; add brackets")

    def side(part: str) -> Expression:
        return _Parser(part.strip(), thousands_mark).whole_card()

    if found := _RISING.fullmatch(text):
        return Between(side(found[1]), side(found[4]), found[2] == "≤", found[3] == "≤")
    if found := _FALLING.fullmatch(text):
        return Between(side(found[4]), side(found[1]), found[3] == "≥", found[2] == "≥")
    if found := _BRACKETED.fullmatch(text):
        return Between(side(found[2]), side(found[3]), found[1] == "[", found[4] == "]")
    return side(text)


class _Parser:
    def __init__(self, text: str, thousands_mark: str | None) -> None:
        self.text = text
        self.thousands_mark = thousands_mark
        self.at = 0
        self.exponents = 0

    def whole_card(self) -> Expression:
        expression = self.sum()
        if self.peek():
            raise self.unexpected()
        return expression

    def sum(self) -> Expression:
        self.take("+")
        left = self.product()
        while sign := self.take("+-"):
            left = Operation("+" if sign == "+" else "-", left, self.product())
        return left

    def product(self) -> Expression:
        left = self.signed()
        while True:
            if sign := self.take("×÷/"):
                left = Operation("×" if sign == "×" else "÷", left, self.signed())
            elif self.peek() in ("(", "√"):
                if isinstance(left, Operation) and left.sign in "÷/" and not self.follows(")"):
                    raise _ambiguous("a product with no sign follows a division; add × or brackets")
                left = Operation("×", left, self.power())
            else:
                return left

    def signed(self) -> Expression:
        return Negative(self.percent()) if self.take("-") else self.percent()

    def percent(self) -> Expression:
        operand = self.fraction()
        if self.take("%"):
            return Percent(operand)
        return Operation("/", operand, integer(1000)) if self.take("‰") else operand

    def fraction(self) -> Expression:
        numerator = self.power()
        # In `3 / 1/4` the spaced bar divides by a fraction.
        if self.peek() != "/" or (self.follows(" ") and _BAR_THEN_FRACTION.match(self.text, self.at)):
            return numerator
        if isinstance(numerator, Mixed) and not self.follows(")"):
            return self.one_bar_only(numerator)
        self.take("/")
        denominator = Negative(self.power()) if self.take("-") else self.power(under_bar=True)
        return self.one_bar_only(Operation("/", numerator, denominator))

    def one_bar_only(self, fraction: Expression) -> Expression:
        if self.peek() == "/" and not self.follows(" "):
            raise _ambiguous("it has two fraction bars in a row; add brackets")
        return fraction

    def power(self, under_bar: bool = False) -> Expression:
        base = self.atom(under_bar)
        if not self.take("^"):
            return base
        self.exponents += 1
        check_nesting(self.exponents)
        exponent = Negative(self.power(True)) if self.take("+-") == "-" else self.power(True)
        self.exponents -= 1
        return Operation("^", base, exponent)

    def atom(self, under_bar: bool) -> Expression:
        if self.take("√"):
            if self.peek() == "[":
                raise self.unexpected()
            return Root(self.bracketed() if self.peek() == "(" else self.number())
        if self.take("⌿"):
            return Operation("/", self.argument(), self.argument())
        if self.peek() in ("(", "["):
            return self.bracketed()
        number = self.number()
        if found := self.match(_SCIENTIFIC):
            return Operation("×", number, Operation("^", integer(10), integer(int(found[1]))))
        if not (under_bar or number.decimals or number.period) and (found := self.match(_MIXED_PART)):
            return Mixed(int(number.whole), int(found[1] or found[3]), int(found[2] or found[4]))
        if self.peek() == "⌿":
            raise self.unexpected()
        return number

    def argument(self) -> Expression:
        """LaTeX takes one digit where there are no braces: `\\frac12`."""
        digit = self.take("0123456789")
        return Number(digit) if digit else self.bracketed()

    def bracketed(self) -> Expression:
        opening = self.take("([")
        if not opening:
            raise self.unexpected()
        inner = self.sum()
        if not self.take(")" if opening == "(" else "]"):
            raise self.unexpected()
        return inner

    def number(self) -> Number:
        self.peek()
        whole, group_mark = self.whole_part()
        found = _DECIMALS.match(self.text, self.at)
        if not found or found[1] == group_mark or not (found[2] or found[3]):
            if not whole:
                raise self.unexpected()
            return Number(whole)
        self.at = found.end()
        decimals = found[2].replace(" ", "")
        if found[4]:
            return continued(whole or "0", decimals)
        return Number(whole or "0", decimals, found[3] or "")

    def whole_part(self) -> tuple[str, str]:
        found = _GROUPED.match(self.text, self.at)
        if found and self.is_grouped(found):
            self.at = found.end()
            return found[0].replace(found[1], ""), found[1]
        digits = self.match(_DIGITS)
        return digits[0] if digits else "", ""

    def is_grouped(self, found: re.Match[str]) -> bool:
        mark, last_group = found[1], found[0][-3:]
        if mark == " ":
            under = _UNDER_BAR.match(self.text, found.end())
            if under and last_group[0] != "0" and int(last_group) < int(under[1]):
                grouped = f"{found[0].replace(' ', '')}/{under[1]}"
                raise _ambiguous(f"it may be {grouped} or {found[0][:-4]} + {last_group}/{under[1]}")
            return True
        after = self.text[found.end() : found.end() + 2]
        if mark == "'" or found[0].count(mark) > 1 or (after[:1] in (",", ".") and after[1:].isdigit()):
            return True
        goes_on = after.strip()[:1] == "…" or after[:1] in ("(", "e", "E")
        return mark == self.thousands_mark and not goes_on

    def peek(self) -> str:
        if self.text[self.at : self.at + 1] == " ":
            self.at += 1
        return self.text[self.at : self.at + 1]

    def take(self, signs: str) -> str:
        sign = self.peek()
        if not sign or sign not in signs:
            return ""
        self.at += 1
        return sign

    def follows(self, sign: str) -> bool:
        spaced = self.text.endswith(" ", 0, self.at)
        return spaced if sign == " " else self.text.endswith(sign, 0, self.at - spaced)

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def unexpected(self) -> InputError:
        rest = self.text[self.at :].strip()
        if any(char.isalpha() for char in rest):
            return InputError("unreadable_card", "the referee reads digits and signs, not words")
        return InputError("unreadable_card", f"{quote(rest)} is out of place" if rest else "it stops short")


def _ambiguous(cause: str) -> InputError:
    return InputError("ambiguous_card", cause)
