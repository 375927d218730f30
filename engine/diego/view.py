"""What a seat at a Diego table may know. Hands are face up, so every seat knows the same."""

from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Literal

from emptyseat.engine.diego.moves import Diego, DiegoMove, LetGo, PasDiego, Passe
from emptyseat.engine.diego.setup import DiegoOptions
from emptyseat.engine.diego.weak_points import WeakPoint
from emptyseat.engine.protocol import Strict

DiegoPhase = Literal["turn", "challenge", "over"]
Side = Literal["diego", "pas_diego"]


@dataclass(frozen=True)
class Claim(Strict):
    """The pair that the active player has just made. Its cards stay in place until the delay ends."""

    card: str
    partner: str
    from_hand: bool = False


@dataclass(frozen=True)
class WonPair(Strict):
    """A pair on one side of `seat`. `active` had the turn: another seat, if this was a counter."""

    cards: tuple[str, str]
    seat: int
    side: Side = "diego"
    active: int = 0
    step: int = 0


@dataclass(frozen=True)
class PairCheck(Strict):
    """What the control sheet says of two cards. `reason` and `steps` are by locale."""

    cards: tuple[str, str]
    same_family: bool
    families: tuple[str, str]
    """Each card's family value, as `7/4` or `3`."""
    intervals: tuple[tuple[str, str] | None, tuple[str, str] | None]
    """The bounds of a card that is an interval."""
    kinds: tuple[str, str]
    reason: dict[str, str]
    steps: dict[str, tuple[str, ...]]
    misconception: str | None = None
    """The one that makes two different cards look equal, if there is one."""


@dataclass(frozen=True)
class ScoredPair(Strict):
    seat: int
    side: Side
    active: int
    points: int
    check: PairCheck
    stand_in: bool = False
    """A bot made this call, while the person in `seat` was away."""


@dataclass(frozen=True)
class WrongCall(Strict):
    """A DIEGO on two families, or a PAS DIEGO on one. `explanation`, by locale, speaks to the player."""

    call: Side
    points: int
    """0 for a DIEGO that was countered."""
    caught_by: int | None
    check: PairCheck
    explanation: dict[str, str]
    stand_in: bool
    """A bot made this call for the player, so it counts for nothing in their practice."""


@dataclass(frozen=True)
class Review(Strict):
    """What a game shows of one player."""

    mistakes: tuple[WrongCall, ...]
    mastered: tuple[str, ...]
    """The topics of this practice game that the player has now mastered."""
    to_practise: tuple[WeakPoint, ...]
    """This game's weak points, then the earlier ones not yet mastered: the next game's `practice`."""


@dataclass(frozen=True)
class MissedPair(Strict):
    """A chance that `seat` let slip: on its own `turn`, to `counter` a pass, or to call `pas_diego`."""

    seat: int
    chance: Literal["turn", "counter", "pas_diego"]
    check: PairCheck


@dataclass(frozen=True)
class Bonus(Strict):
    seat: int
    family: str
    points: int


@dataclass(frozen=True)
class ControlSheet(Strict):
    pairs: tuple[ScoredPair, ...]
    bonuses: tuple[Bonus, ...]
    missed: tuple[MissedPair, ...]
    kinds_to_practise: tuple[tuple[str, ...], ...]
    """By seat: the kinds of card that it got wrong or missed, the most often first."""
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    reviews: tuple[Review, ...] = ()
    """By seat."""


@dataclass(frozen=True)
class DiegoView(Strict):
    """Seats count from 0. `since`, `deadline` and `now` are table seconds."""

    hands: tuple[tuple[str, ...], ...]
    targets: tuple[str, ...]
    phase: DiegoPhase = "turn"
    seat: int | None = 0
    active: int = 0
    claim: Claim | None = None
    """In the `challenge` phase: the pair to counter, or null after a pass."""
    let_go: tuple[int, ...] = ()
    pairs: tuple[WonPair, ...] = ()
    draw_pile: int = 0
    passes: int = 0
    """Passes in a row that nobody countered."""
    family_sizes: tuple[int, ...] = ()
    """How many cards each family has, smallest first."""
    locale: Literal["fr", "en"] = "fr"
    options: DiegoOptions = field(default_factory=DiegoOptions)
    bots: tuple[int, ...] = ()
    step: int = 0
    since: float = 0
    deadline: float | None = None
    now: float = field(default=0, compare=False)
    control_sheet: ControlSheet | None = None
    game: Literal["diego"] = "diego"

    @property
    def may_play(self) -> bool:
        return self.phase == "turn" and self.seat == self.active

    @property
    def may_counter(self) -> bool:
        return self.phase == "challenge" and self.seat not in (None, self.active, *self.let_go)

    @property
    def legal_moves(self) -> tuple[DiegoMove, ...]:
        """Each move that this seat may make now, right or wrong. Two hand cards are paired in one order."""
        if not (self.may_play or self.may_counter):
            return ()
        if self.may_counter and self.claim is not None:
            return (PasDiego(), LetGo())
        hand = self.hands[self.active]
        pairs = [Diego(card, target) for card, target in product(hand, self.targets)]
        if self.may_play and self.options.hand_pairs:
            pairs += [Diego(card, other, from_hand=True) for card, other in combinations(hand, 2)]
        return (*dict.fromkeys(pairs), Passe() if self.may_play else LetGo())
