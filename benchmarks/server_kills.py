"""Kill a server with SIGKILL at random moments in live games. It fails if anything is lost.

python benchmarks/server_kills.py [--kills N]
"""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "support"))
from killed_servers import play_through_kills

TABLES = [{"game": "dekalko", "seats": 3}, {"game": "diego", "seats": 2}, {"game": "diego", "seats": 4}]


def main(kills):
    with tempfile.TemporaryDirectory() as folder:
        tally = play_through_kills(folder, TABLES, kills)
    events = sum(len(game.heard) for game in tally.games)
    print(f"{kills} kills in {len(tally.games)} games, all played to the end")
    print(
        f"{tally.acknowledged} acknowledged moves, each once in its log; {sum(tally.bot_moves)} bots' moves"
    )
    print(f"{events} events, with no gap and no repeat")
    print(f"Table time that passed over a kill and a restart: {max(tally.seconds_lost):.1f} s at most")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    main(**vars(parser.parse_args()))
