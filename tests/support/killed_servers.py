"""Games in full flow on a server that is killed at random moments, for a test and a benchmark."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field

from servers import PATIENCE, Server, wait_for
from table_players import Player

from emptyseat.service.storage.clock import LONGEST_SILENCE


@dataclass
class Tally:
    games: list[Player] = field(default_factory=list)
    bot_moves: list[int] = field(default_factory=list)  # by finished game
    seconds_lost: list[float] = field(default_factory=list)  # by kill, at a table that awaits a move

    @property
    def acknowledged(self):
        return sum(len(game.acknowledged) for game in self.games)


class _DoomedServer:
    def __init__(self, folder):
        self._folder = folder
        self._up = threading.Event()
        self.start()

    def start(self):
        self._server = Server(self._folder)
        self._up.set()

    def url(self):
        """It waits for a living server: another program could take a dead one's port."""
        if not self._up.wait(PATIENCE):
            raise TimeoutError("The server did not come back.")
        return self._server.url

    def kill(self):
        self._up.clear()
        self._server.kill()


def play_through_kills(folder, tables, kills, seconds_down=0.0):
    """Play game after game at each of `tables`. It raises if a move, an event or a table's time is lost."""
    rng, tally, enough = random.Random(0), Tally(), threading.Event()
    server = _DoomedServer(folder)

    def play_games(choices):
        while not enough.is_set():
            with closing(Player(server.url, speed=1000, level="hard", **choices)) as player:
                tally.games.append(player)
                player.play()
                entries = player.check_log()["entries"]
                tally.bot_moves.append(sum(bool(entry["seat"]) for entry in entries))

    def kill_once(idler):
        so_far = tally.acknowledged
        wait_for(lambda: tally.acknowledged > so_far or any(run.done() for run in runs), "play to go on")
        time.sleep(rng.uniform(0, 0.5))
        began, before = time.monotonic(), idler.look()
        server.kill()
        time.sleep(seconds_down)
        server.start()
        after = idler.look()
        tally.seconds_lost.append(after["now"] - before["now"])
        assert after["view"]["deadline"] == before["view"]["deadline"]
        assert tally.seconds_lost[-1] <= time.monotonic() - began - seconds_down + LONGEST_SILENCE

    try:
        with ThreadPoolExecutor(len(tables)) as threads, closing(Player(server.url, "diego")) as idler:
            runs = [threads.submit(play_games, choices) for choices in tables]
            try:
                for _ in range(kills):
                    kill_once(idler)
            finally:
                enough.set()
            for run in runs:
                run.result()
    finally:
        server.kill()
    return tally
