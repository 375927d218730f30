"""All that keeps some families from being a deck, each fault with its place in the sheet."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from emptyseat.data.deck_faults import Fault
from emptyseat.data.diego.card_values import CardValues
from emptyseat.data.diego.family_sheet import Cell, FamilyCells
from emptyseat.engine.diego.deck import FAMILY_SIZES
from emptyseat.engine.diego.expression import Interval, quote, same_family
from emptyseat.engine.diego.notation import write_value
from emptyseat.engine.errors import InputError


def faults_in(families: Sequence[FamilyCells], values: CardValues) -> list[Fault]:
    worths = {family: _commonest_value(family, values) for family in families}
    for family, worth in worths.items():
        if worth is not None:
            for cell in family.cells:
                values.settle(cell.text, worth)
    faults = [fault for family in families for fault in _faults_within(family, worths[family], values)]
    return faults or list(_faults_between(worths, values))


def _commonest_value(family: FamilyCells, values: CardValues) -> Fraction | None:
    firsts = [values.of(cell.text) for cell in family.cells]
    seconds = [value for cell in family.cells for value in values.second_values(cell.text)]
    numbers = [value for value in (*firsts, *seconds) if isinstance(value, Fraction)]
    return max(numbers, key=numbers.count, default=None)


def _faults_within(family: FamilyCells, expected: Fraction | None, values: CardValues) -> Iterator[Fault]:
    size, first = len(family.cells), family.cells[0]
    if split := list(_split_decimals(family, expected, values)):
        yield from split  # the family's other faults would only be their echo
        return
    for cell in family.cells:
        if isinstance(value := values.outcome(cell.text), InputError):
            yield _at(cell, value.code, value.message)
        elif expected is not None and not same_family(value, expected):
            worth, wanted = write_value(value, values.locale), write_value(expected, values.locale)
            verb = "is read as" if values.is_in_words(cell.text) else "is worth"
            cause = "does not contain" if isinstance(value, Interval) else f"{verb} {worth}, not"
            yield _at(cell, "wrong_card", f"{quote(cell.text)} {cause} its family's {wanted}.", worth, wanted)
    if size not in FAMILY_SIZES:
        detail = f"The cards of {family.place} number {size}; a family has 8 or 10."
        yield Fault("family_size", detail, first.row, value=str(size))


def _split_decimals(family: FamilyCells, expected: Fraction | None, values: CardValues) -> Iterator[Fault]:
    """In a file whose cells are parted by commas, a bare `1,75` is two cells."""
    for left, right in itertools.pairwise(family.cells):
        whole = f"{left.text},{right.text}"
        is_wrong_apart = left.row == right.row and values.of(right.text) != expected
        cuts_digits = left.text[-1].isdigit() and right.text[0].isdigit()
        if expected is not None and cuts_digits and is_wrong_apart and values.of(whole) == expected:
            yield _at(left, "split_decimal", f'A comma cut a card in two. Put it in quotes: "{whole}".')


def _faults_between(worths: Mapping[FamilyCells, Fraction | None], values: CardValues) -> Iterator[Fault]:
    for family, value in worths.items():
        if value is None:
            detail = f"The cards of {family.place} are all intervals: add a number."
            yield Fault("no_value", detail, family.cells[0].row)
            continue
        worth = write_value(value, values.locale)
        for other in (other for other in worths if other is not family):
            if worths[other] == value:
                if next(first for first in worths if worths[first] == value) is other:
                    detail = f"The cards of {other.place} and of {family.place} are all worth {worth}."
                    yield Fault("same_value", detail, family.cells[0].row, value=worth)
                continue
            for cell in other.cells:
                if isinstance(interval := values.of(cell.text), Interval) and value in interval:
                    cause = f"{quote(cell.text)} also contains {worth}, the value of {family.place}."
                    yield _at(cell, "shared_interval", cause, worth)


def _at(cell: Cell, code: str, cause: str, value: str | None = None, expected: str | None = None) -> Fault:
    detail = f"Row {cell.row}, column {cell.column}: {cause}"
    return Fault(code, detail, cell.row, cell.column, cell.text[:100], value, expected)
