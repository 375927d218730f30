"""What a seat at a Diego table may know. Hands are face up, so every seat knows the same."""

from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Literal

from pydantic import computed_field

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
    """From the active player's hand."""
    partner: str
    """A target, or another hand card."""
    from_hand: bool = False
    """`partner` is a hand card."""


@dataclass(frozen=True)
class WonPair(Strict):
    """A pair that a player has laid on one side."""

    cards: tuple[str, str]
    """The hand card, then its partner."""
    seat: int
    """Who holds the pair."""
    side: Side = "diego"
    """The call by which it was won."""
    active: int = 0
    """Who had the turn: another seat, if this was a counter."""
    step: int = 0
    """The step at which it was won."""


@dataclass(frozen=True)
class PairCheck(Strict):
    """What the control sheet says of two cards."""

    cards: tuple[str, str]
    """As they are written."""
    same_family: bool
    """They stand for the same number."""
    families: tuple[str, str]
    """Each card's family value, as `7/4` or `3`."""
    intervals: tuple[tuple[str, str] | None, tuple[str, str] | None]
    """The bounds of a card that is an interval."""
    kinds: tuple[str, str]
    """Each card's kind, as a table's `kinds` and `focus` name them."""
    reason: dict[str, str]
    """The verdict in one line, by locale."""
    steps: dict[str, tuple[str, ...]]
    """The working for each card, by locale."""
    misconception: str | None = None
    """The one that makes two different cards look equal, if there is one."""


@dataclass(frozen=True)
class ScoredPair(Strict):
    seat: int
    """Who holds the pair."""
    side: Side
    """The call by which it was won."""
    active: int
    """Who had the turn: another seat, if this was a counter."""
    points: int
    """Negative for a wrong call."""
    check: PairCheck
    """The verdict on its cards."""
    stand_in: bool = False
    """A bot made this call, while the person in `seat` was away."""
    against_stand_in: bool = False
    """This call counters a move that a bot made while the person in `active` was away."""


@dataclass(frozen=True)
class WrongCall(Strict):
    """A DIEGO on two families, or a PAS DIEGO on one."""

    call: Side
    """Which of the two."""
    points: int
    """0 for a DIEGO that was countered."""
    caught_by: int | None
    """The seat that countered it, if one did."""
    check: PairCheck
    """The verdict on its cards."""
    explanation: dict[str, str]
    """By locale: what the player said, and what is true."""
    advice: dict[str, str]
    """By locale, where the pair has a misconception."""
    stand_in: bool
    """A bot made this call for the player, so it counts for nothing in their practice."""


@dataclass(frozen=True)
class Review(Strict):
    """What a game shows of one player."""

    mistakes: tuple[WrongCall, ...]
    """Their wrong calls."""
    mastered: tuple[str, ...]
    """The topics of this practice game that the player has now mastered."""
    to_practise: tuple[WeakPoint, ...]
    """This game's weak points, then the earlier ones not yet mastered: the next game's `practice`."""


@dataclass(frozen=True)
class MissedPair(Strict):
    """A chance that a player let slip."""

    seat: int
    """Whose chance it was."""
    chance: Literal["turn", "counter", "pas_diego"]
    """On its own `turn`, to `counter` a pass, or to call `pas_diego`."""
    check: PairCheck
    """The verdict on the cards."""


@dataclass(frozen=True)
class Bonus(Strict):
    seat: int
    """Who has a whole family on their DIEGO side."""
    family: str
    """Its value."""
    points: int
    """One a card."""


@dataclass(frozen=True)
class ControlSheet(Strict):
    pairs: tuple[ScoredPair, ...]
    """Every pair won, with its points."""
    bonuses: tuple[Bonus, ...]
    """For whole families."""
    missed: tuple[MissedPair, ...]
    """Chances that were let slip."""
    kinds_to_practise: tuple[tuple[str, ...], ...]
    """By seat: the kinds of card that it got wrong or missed, the most often first."""
    scores: tuple[int, ...]
    """By seat."""
    winners: tuple[int, ...]
    """The seats with the most points."""
    reviews: tuple[Review, ...] = ()
    """By seat."""


@dataclass(frozen=True)
class DiegoView(Strict):
    """Seats count from 0. `since`, `deadline` and `now` are table seconds."""

    hands: tuple[tuple[str, ...], ...]
    """By seat. A card is its text."""
    targets: tuple[str, ...]
    """The cards in the middle of the table."""
    phase: DiegoPhase = "turn"
    """After each `turn`, opponents may counter it in a `challenge`."""
    seat: int | None = 0
    """Whose view this is. Null for a spectator."""
    active: int = 0
    """The seat whose turn it is, or whose move may be countered."""
    claim: Claim | None = None
    """In the `challenge` phase: the pair to counter, or null after a pass."""
    let_go: tuple[int, ...] = ()
    """The seats that have chosen not to counter."""
    pairs: tuple[WonPair, ...] = ()
    """All that have been won so far. Nothing says yet which are right."""
    draw_pile: int = 0
    """How many cards are left to draw."""
    passes: int = 0
    """Passes in a row that nobody countered."""
    family_sizes: tuple[int, ...] = ()
    """How many cards each family has, smallest first."""
    locale: Literal["fr", "en"] = "fr"
    """How the cards are written."""
    options: DiegoOptions = field(default_factory=DiegoOptions)
    """The table's time limits and variants."""
    bots: tuple[int, ...] = ()
    """The seats that the table's bots play now, stand-ins included."""
    step: int = 0
    """Rises with each phase. Copy it into a move, which is then refused if it comes too late."""
    since: float = 0
    """When this phase began."""
    deadline: float | None = None
    """When this phase runs out. Null once the game is over."""
    now: float = field(default=0, compare=False)
    """The time of this view."""
    control_sheet: ControlSheet | None = None
    """The verdicts and scores, once the game is over."""
    game: Literal["diego"] = "diego"
    """Tells the games' views apart."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def may_play(self) -> bool:
        """This seat may pair or pass now."""
        return self.phase == "turn" and self.seat == self.active

    @computed_field  # type: ignore[prop-decorator]
    @property
    def may_counter(self) -> bool:
        """This seat may counter now, or let go."""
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
