"""A game of Diego with all its secrets. Seats get a view of it, never this."""

from dataclasses import dataclass

from emptyseat.engine.diego.setup import DiegoSetup
from emptyseat.engine.diego.view import Claim, DiegoPhase, WonPair


@dataclass(frozen=True)
class Pass:
    """The cards on the table at a pass, kept so that the control sheet can list what was missed."""

    active: int
    hand: tuple[str, ...]
    targets: tuple[str, ...]
    countered: bool
    step: int
    """Of its challenge delay."""


@dataclass(frozen=True)
class DiegoState:
    setup: DiegoSetup
    family_sizes: tuple[int, ...]
    bots: tuple[int, ...]
    hands: tuple[tuple[str, ...], ...]
    targets: tuple[str, ...]
    draw_pile: tuple[str, ...]
    phase: DiegoPhase = "turn"
    active: int = 0
    claim: Claim | None = None
    let_go: tuple[int, ...] = ()
    passes: int = 0
    pairs: tuple[WonPair, ...] = ()
    past_passes: tuple[Pass, ...] = ()
    stand_ins: frozenset[tuple[int, int]] = frozenset()
    """The step and the seat of each move that a bot made for a person."""
    step: int = 1
    since: float = 0
    now: float = 0
