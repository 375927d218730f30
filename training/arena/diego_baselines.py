"""Diego players to measure bots against. They read cards with the referee, so they never sit at a table."""

from dataclasses import dataclass
from functools import lru_cache

from emptyseat.engine.diego import referee
from emptyseat.engine.diego.moves import Diego, DiegoMove, LetGo, PasDiego, Passe
from emptyseat.engine.diego.view import DiegoView
from emptyseat.models.bot import Decision
from emptyseat.models.diego.bot import luck
from emptyseat.models.diego.bot.sight import Reading, Sight


@lru_cache(maxsize=8192)
def read_exactly(text: str, locale: str) -> Reading:
    reading = referee.read(text, locale)
    return Reading.of(reading.tree, reading.value)


@dataclass(frozen=True)
class ScriptedPlayer:
    """It takes a share `finds` of its chances to pair or to counter, and a share `errs` of those go wrong.

    It takes any right pair, with no plan. The defaults make the perfect but greedy player.
    """

    seed: int
    finds: float = 1
    errs: float = 0
    seconds: float = 1

    def decide(self, view: DiegoView) -> Decision[DiegoMove] | None:
        if not (view.may_play or view.may_counter):
            return None
        move = self._move(view) or (Passe() if view.may_play else LetGo())
        return Decision(move, max(0, view.since + self.seconds - view.now))

    def _move(self, view: DiegoView) -> DiegoMove | None:
        sight, rng = Sight(read_exactly, view), luck(self.seed, view)
        if rng.random() >= self.finds:
            return None
        errs = rng.random() < self.errs
        if view.claim is not None:
            return PasDiego() if sight.is_wrong(view.claim.card, view.claim.partner) != errs else None
        pairs = sight.right_pairs()
        if pairs and errs:
            pairs = [Diego(*pair) for pair in sight.legal_pairs() if sight.is_wrong(pair[0], pair[1])]
        return rng.choice(pairs) if pairs else None


@dataclass(frozen=True)
class RandomBot:
    """The floor of every comparison: it moves or not on the toss of a coin, and pairs any two cards."""

    seed: int

    def decide(self, view: DiegoView) -> Decision[DiegoMove] | None:
        if not (view.may_play or view.may_counter):
            return None
        rng, pairs = luck(self.seed, view), Sight(read_exactly, view).legal_pairs()
        move: DiegoMove = Passe() if view.may_play else LetGo()
        if pairs and rng.random() < 0.5:
            move = PasDiego() if view.claim else Diego(*rng.choice(pairs))
        return Decision(move, max(0, view.since + 1 - view.now))
