"""Stopping by expected points against "stop at once" and "always finish", at one table of three.

python benchmarks/dekalko_stopping.py [--games N] [--level L] [--deck D] [--model M]
"""

import argparse
from dataclasses import replace

import numpy as np
from scipy import stats

from emptyseat.models.bot import LEVELS
from emptyseat.models.dekalko.bot.stopping import StoppingRule, best_stop
from emptyseat.models.dekalko.seating import level_bot
from emptyseat.training.arena.dekalko import DekalkoArena
from emptyseat.training.arena.protocol import Entrant
from emptyseat.training.arena.tournament import play_all, schedule

RULES: dict[str, StoppingRule] = {
    "expected points": best_stop,
    "stop at once": lambda stops, race: stops[0],
    "always finish": lambda stops, race: stops[-1],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--level", choices=LEVELS, default="hard")
    parser.add_argument("--deck", default="photos")
    parser.add_argument("--model")
    arguments = parser.parse_args()

    def entrant(rule: StoppingRule) -> Entrant:
        return Entrant(lambda seating: replace(level_bot(arguments.level, seating), stopping_rule=rule))

    arena = DekalkoArena(
        arguments.deck, arguments.model, entrants={name: entrant(rule) for name, rule in RULES.items()}
    )
    games = list(play_all(arena, schedule(list(RULES), len(RULES), arguments.games, seed=0)))
    if faults := [fault for game in games for fault in game.faults]:
        raise SystemExit(f"A bot failed: {faults[0].message}")
    points = {name: np.array([game.scores[game.seats.index(name)] for game in games]) for name in RULES}
    print(f"{len(games)} games of {arguments.level} bots; points a game, and the lead of expected points")
    for name, scored in points.items():
        # Each deal is played once from every seat, so the deals are the independent trials.
        lead = (points["expected points"] - scored).reshape(-1, len(RULES)).mean(axis=1)
        reach = stats.t.ppf(0.975, len(lead) - 1) * stats.sem(lead)
        margin = f"  {lead.mean():+.1f} ± {reach:.1f}" if lead.any() else ""
        print(f"  {name:16}{scored.mean():5.1f}{margin}")


if __name__ == "__main__":
    main()
