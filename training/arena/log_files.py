"""Files of game logs, one game a line as they are written, or laid out in any other way."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from emptyseat.data.text_files import open_text
from emptyseat.engine import log
from emptyseat.engine.errors import InputError
from emptyseat.engine.log import Log
from emptyseat.training.arena.tournament import Outcome

_VALUE_START = re.compile(r"[^\s,\ufeff\x1a]")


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


def replay_file(path: Path) -> Iterator[tuple[Log, tuple[int, ...] | None]]:
    """Each game, run through the rules again, with its final scores."""
    games = 0
    try:
        with path.open("rb") as file, open_text(file) as text:
            for place, whole in _documents(text):
                played = _replayed(whole, place)
                games += 1
                yield played
    except OSError as error:
        raise InputError("bad_log", f"Cannot read {path}: {error.strerror}.") from error
    except InputError as error:
        raise InputError(error.code, f"{path}, {error}") from error
    if not games:
        raise InputError("bad_log", f"{path} holds no game.")


def _replayed(whole: object, place: str) -> tuple[Log, tuple[int, ...] | None]:
    try:
        played = log.load(whole)
        return played, played.game.scores(log.replay(played))
    except InputError as error:
        raise InputError(error.code, f"{place}: {error}") from error


def _documents(text: TextIO) -> Iterator[tuple[str, object]]:
    """A line at a time. From the first line that is not whole JSON, the rest is read at once."""
    for number, line in enumerate(text, 1):
        try:
            found = list(_parsed(line, number))
        except InputError:
            yield from _parsed(line + text.read(), number)
        else:
            yield from found


def _parsed(text: str, line: int) -> Iterator[tuple[str, object]]:
    """The JSON values that follow one another in `text`, with arrays opened."""
    decoder, end, counted = json.JSONDecoder(), 0, 0
    first_line = line
    while start := _VALUE_START.search(text, end):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        try:
            value, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            if isinstance(error, json.JSONDecodeError):
                line = first_line + error.lineno - 1
            cause = getattr(error, "msg", error)
            raise InputError("bad_log", f"line {line}: This is not a game log: {cause}.") from error
        if isinstance(value, list):
            yield from ((f"game {number}", each) for number, each in enumerate(value, 1))
        else:
            yield f"line {line}", value
