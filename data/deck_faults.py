"""What is wrong with someone's cards, all at once, so that one round of mending is enough."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from pydantic import ValidationError

from emptyseat.engine.errors import InputError

_MOST_LISTED = 20


@dataclass(frozen=True)
class Fault:
    code: str
    detail: str
    row: int | None = None  # rows and columns count from 1
    column: int | None = None
    card: str | None = None
    value: str | None = None
    expected: str | None = None


class DeckError(InputError):
    """Its code is the first fault's. `details` has that fault's fields, and `faults`."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        listed = faults[:_MOST_LISTED]
        lines = [fault.detail for fault in listed]
        if len(faults) > len(listed):
            lines.append(f"And {len(faults) - len(listed)} more.")
        super().__init__(faults[0].code, "\n".join(lines))
        self.faults = tuple(faults)
        fields = [{name: v for name, v in asdict(fault).items() if v is not None} for fault in listed]
        first = {name: value for name, value in fields[0].items() if name != "detail"}
        self.details = {**first, "faults": fields}


def first_fault(error: ValidationError) -> str:
    """Where a deck's JSON file first goes wrong, and how."""
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc'])) or 'the file'}: {first['msg']}"
