"""The CPU time and peak memory of `emptyseat eval`, on made-up files of one size and of ten times that.

python benchmarks/evaluation_scale.py [ROWS]
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

EVAL = (sys.executable, "-c", "from emptyseat.service.cli.main import main; main()", "eval")


def no_idea(drawings: Sequence[object], labels: Sequence[str]) -> list[list[float]]:
    """A model that costs nothing, so that only the evaluation is measured."""
    return [[1 / len(labels)] * len(labels)] * len(drawings)


def drawing_row(rng: random.Random) -> str:
    strokes = [[list(rng.randbytes(12)), list(rng.randbytes(12))] for _ in range(4)]
    return json.dumps({"word": f"thing {rng.randrange(30)}", "drawing": strokes})


def pair_row(rng: random.Random) -> str:
    return f"{rng.randrange(1000)}/{rng.randrange(1, 1000)};0,{rng.randrange(100)};faux"


def measure(
    game: str, name: str, header: str, row: Callable[[random.Random], str], model: str, rows: int
) -> None:
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / name
        with path.open("w") as file:
            file.write(header)
            file.writelines(row(rng) + "\n" for _ in range(rows))
        process = subprocess.Popen([*EVAL, game, path, "--model", model], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"emptyseat eval {game} failed.")
    seconds = usage.ru_utime + usage.ru_stime
    print(f"{game:8} {rows:9,} rows {seconds:6.1f} s {usage.ru_maxrss / 1024:5.0f} MB", flush=True)


if __name__ == "__main__":
    base = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    for size in (base, 10 * base):
        measure("dekalko", "drawings.ndjson", "", drawing_row, f"{__file__}:no_idea", size)
        measure("diego", "pairs.csv", "a;b;same\n", pair_row, "referee", size)
