"""What a Diego bot is made from, at a table as in the arena."""

from dataclasses import dataclass

from emptyseat.models.diego.checker import Checker


@dataclass(frozen=True)
class Seating:
    seed: int
    checker: Checker
