"""Diego games a second on one core, once the cards are read. Usage: arena_speed.py [GAMES]"""

import sys
import time

from emptyseat.training.arena.diego import DECKS, DiegoArena
from emptyseat.training.arena.tournament import ScheduledGame, play_all, schedule


def main(games: int) -> None:
    arena = DiegoArena(equal_times=True)
    for bots in (("hard", "medium"), ("medium", "easy"), ("greedy", "random")):
        list(play_all(arena, [ScheduledGame(bots, deck) for deck in range(DECKS)]))
        began = time.process_time()
        played = len(list(play_all(arena, schedule(bots, 2, games, seed=1))))
        print(f"{' against '.join(bots)}: {played / (time.process_time() - began):.0f} games a second")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
