"""How a reader of a data set tells its caller about a row that it cannot use, and goes on."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class BadRow:
    where: str
    reason: str

    def __str__(self) -> str:
        return f"{self.where}: {self.reason}"


OnBadRow = Callable[[BadRow], object]
