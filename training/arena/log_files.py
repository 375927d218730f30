"""Files of game logs, one game a line."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from emptyseat.data.text_files import open_text
from emptyseat.engine import log
from emptyseat.engine.errors import InputError
from emptyseat.training.arena.tournament import Outcome


def logged(outcomes: Iterable[Outcome], path: Path) -> Iterator[Outcome]:
    """Write each game as it ends. A run that fails before its first game leaves an earlier file alone."""
    for number, outcome in enumerate(outcomes):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a" if number else "w", encoding="utf-8") as file:
                file.write(f"{outcome.log}\n")
        except OSError as error:
            raise InputError("cannot_write", f"Cannot write {path}: {error.strerror}.") from error
        yield outcome


def replay_file(path: Path) -> Iterator[tuple[int, str, tuple[int, ...] | None]]:
    """Each game's line number, name and final scores."""
    games = 0
    for number, line in _lines(path):
        try:
            played = log.loads(line)
            scores = played.game.scores(log.replay(played))
        except InputError as error:
            raise InputError(error.code, f"{path}, line {number}: {error}") from error
        games += 1
        yield number, played.game.name, scores
    if not games:
        raise InputError("bad_log", f"{path} holds no game.")


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        with path.open("rb") as file, open_text(file) as text:
            yield from ((number, line) for number, line in enumerate(text, 1) if line.strip())
    except OSError as error:
        raise InputError("bad_log", f"Cannot read {path}: {error.strerror}.") from error
