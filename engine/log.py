"""A game as its log: an opening with the cards as dealt, then every move. Tables and the arena share it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from emptyseat.engine.errors import IllegalMoveError, InputError
from emptyseat.engine.games import GAMES, AnyGame
from emptyseat.engine.protocol import Strict
from emptyseat.engine.versions import check_version

LOG_VERSION = 2  # 2 added Diego's `in_digits` and `practice`


@dataclass(frozen=True)
class Entry(Strict):
    """One move. `seat` is None for a time-out."""

    now: float
    seat: int | None
    move: Any


@dataclass(frozen=True)
class Log:
    """`setup` is the first state's, with its cards as dealt. It holds every secret of the game."""

    game: AnyGame
    setup: Any
    entries: tuple[Entry, ...] = ()
    names: tuple[str, ...] = ()  # by seat, where they are known


@cache
def _adapter(game: str, part: str) -> TypeAdapter[Any]:
    return TypeAdapter(getattr(GAMES[game], part))


def _read(adapter: TypeAdapter[Any], value: object, what: str) -> Any:
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError("bad_log", f"Cannot read {what}: {place}: {first['msg']}.") from error


def dump_opening(game: AnyGame, setup: Any) -> dict[str, Any]:
    return {
        "version": LOG_VERSION,
        "game": game.name,
        "rules_version": game.rules_version,
        "setup": _adapter(game.name, "setup_type").dump_python(setup, mode="json"),
    }


def load_opening(opening: Any) -> tuple[AnyGame, Any]:
    """The game and its setup. `game.start(setup, None)` gives the first state."""
    if not isinstance(opening, dict) or not isinstance(opening.get("version"), int):
        raise InputError("bad_log", "This is not a game log: it has no version.")
    check_version("This log", opening["version"], LOG_VERSION)
    game = GAMES.get(str(opening.get("game")))
    if game is None or not isinstance(opening.get("rules_version"), int):
        raise InputError("bad_log", "This log does not name a known game and its rules version.")
    check_version("This game's set of rules", opening["rules_version"], game.rules_version)
    return game, _read(_adapter(game.name, "setup_type"), opening.get("setup"), "the log's opening")


def dump_move(game: AnyGame, move: Any) -> dict[str, Any]:
    dumped: dict[str, Any] = _adapter(game.name, "logged_move_type").dump_python(move, mode="json")
    if dumped["step"] is None:
        del dumped["step"]
    return dumped


def load_move(game: AnyGame, move: Any) -> Any:
    return _read(_adapter(game.name, "logged_move_type"), move, "a logged move")


def dumps(log: Log) -> str:
    """The whole log, as one line of JSON."""
    entries = [{"now": e.now, "seat": e.seat, "move": dump_move(log.game, e.move)} for e in log.entries]
    names = {"names": log.names} if log.names else {}
    whole = {**dump_opening(log.game, log.setup), **names, "entries": entries}
    return json.dumps(whole, ensure_ascii=False, separators=(",", ":"))


def loads(text: str | bytes) -> Log:
    try:
        whole = json.loads(text.lstrip("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise InputError("bad_log", f"This is not a game log: {error}.") from error
    return load(whole)


def load(whole: Any) -> Log:
    """From parsed JSON."""
    game, setup = load_opening(whole)
    names = _read(TypeAdapter(tuple[str, ...]), whole.get("names", ()), "the log's names")
    if names and len(names) != setup.players:
        raise InputError("bad_log", f"The log has {len(names)} names for {setup.players} seats.")
    entries = _read(TypeAdapter(list[Entry]), whole.get("entries"), "the log's entries")
    return Log(game, setup, tuple(Entry(e.now, e.seat, load_move(game, e.move)) for e in entries), names)


def play_on(game: AnyGame, state: Any, entries: Iterable[Entry]) -> Any:
    for number, entry in enumerate(entries, 1):
        try:
            state = game.apply(state, entry.seat, entry.move, entry.now)
        except IllegalMoveError as error:
            raise InputError("bad_log", f"Move {number} of the log breaks a rule: {error}") from error
    return state


def replay(log: Log) -> Any:
    """The state after the log's last move."""
    return play_on(log.game, log.game.start(log.setup, None), log.entries)
