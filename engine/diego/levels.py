"""The three school levels: which values their families have, and how a card may write them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from emptyseat.engine.diego.expression import (
    Between,
    Mixed,
    Number,
    Operation,
    Percent,
    Tree,
    calculate,
)
from emptyseat.engine.errors import InputError


@dataclass(frozen=True)
class SchoolLevel:
    kinds: tuple[str, ...]
    largest_values: Mapping[int, int]
    """By denominator, the largest value of a family. Every deck has a value of the first."""
    denominators: tuple[int, ...]
    """The only ones that a card shows."""
    largest_number: int
    most_hundredths: int
    """The largest numerator over 10 or 100."""
    decimal_places: int

    def has_value(self, value: Fraction) -> bool:
        return value > 0 and any(
            (value * denominator).denominator == 1 and value <= largest
            for denominator, largest in self.largest_values.items()
        )

    def denominators_for(self, value: Fraction) -> list[int]:
        return [denominator for denominator in self.denominators if denominator % value.denominator == 0]

    def admits(self, card: Tree) -> bool:
        """Whether a card's numbers are of this level, whatever its kind."""
        match card:
            case Number(whole, decimals, ""):
                return int(whole) <= self.largest_number and len(decimals) <= self.decimal_places
            case Percent(Number(_, decimals, "")):
                return len(decimals) + 2 <= self.decimal_places
            case Mixed(whole, _, denominator):
                return whole <= self.largest_number and denominator in self.denominators
            case Operation("/" | "÷", Number(top, "", ""), Number("10" | "100", "", "")):
                return int(top) <= self.most_hundredths
            case Operation("/", top, bottom):
                return self.admits(top) and calculate(bottom) in self.denominators
            case Operation(_, left, right) | Between(left, right):
                return self.admits(left) and self.admits(right)
        return False


_FIRST_KINDS = ("fraction", "decimal", "sum", "difference")
SCHOOL_LEVELS = {
    1: SchoolLevel(
        kinds=_FIRST_KINDS,
        largest_values={2: 5, 4: 3},
        denominators=(2, 4, 8, 10, 100),
        largest_number=20,
        most_hundredths=100,
        decimal_places=2,
    ),
    2: SchoolLevel(
        kinds=(*_FIRST_KINDS, "product", "quotient"),
        largest_values={10: 4, 100: 1, 2: 5, 4: 3},
        denominators=(2, 4, 5, 8, 10, 20, 100),
        largest_number=40,
        most_hundredths=500,
        decimal_places=2,
    ),
    3: SchoolLevel(
        kinds=(*_FIRST_KINDS, "product", "quotient", "percentage", "mixed", "interval"),
        largest_values={2: 5, 3: 3, 4: 4, 5: 3, 6: 1, 8: 2, 10: 4, 20: 2, 100: 1},
        denominators=(2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 16, 20, 24, 25, 50, 100),
        largest_number=100,
        most_hundredths=500,
        decimal_places=3,
    ),
}


def school_level(number: int) -> SchoolLevel:
    if number not in SCHOOL_LEVELS:
        raise InputError("unknown_level", f"The level must be 1, 2 or 3, not {number}.")
    return SCHOOL_LEVELS[number]
