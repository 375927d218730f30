"""A logged game, told in words."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from emptyseat.engine.dekalko.view import DekalkoView, Reveal
from emptyseat.engine.diego.moves import Diego, PasDiego, Passe
from emptyseat.engine.diego.view import ControlSheet, DiegoView
from emptyseat.engine.log import Entry, Log
from emptyseat.engine.protocol import Takeover, Timeout, winners


def account_of(log: Log) -> Iterator[str]:
    """A line at a time, as an onlooker saw the game. The log must replay."""
    game, names = log.game, _names(log)
    yield f"{game.name.title()}: {', '.join(names)}"
    state = game.start(log.setup, None)
    view = game.view(state, None)
    for entry in log.entries:
        state = game.apply(state, entry.seat, entry.move, entry.now)
        before, view = view, game.view(state, None)
        if isinstance(entry.move, Takeover):
            name = names[entry.seat or 0]
            yield _at(entry, f"A bot stands in for {name}." if entry.move.bot else f"{name} is back.")
        else:
            yield from _TELLERS[game.name](entry, before, view, names)
    if (scores := game.scores(state)) is None:
        yield "The log stops before the end of the game."
    else:
        best = [names[seat] for seat in winners(scores)]
        result = f"{' and '.join(best)} {'wins' if len(best) == 1 else 'share the win'}"
        yield f"{result}. Scores: {_by_name(names, scores)}."


def _names(log: Log) -> list[str]:
    names = log.names or ("",) * log.setup.players
    return [
        f"Seat {seat}" if not name else f"{name} (seat {seat})" if names.count(name) > 1 else name
        for seat, name in enumerate(names)
    ]


def _by_name(names: Sequence[str], points: Sequence[int]) -> str:
    return ", ".join(f"{each} for {name}" for name, each in zip(names, points, strict=True))


def _at(entry: Entry, text: str) -> str:
    return f"{entry.now // 60:4.0f}:{entry.now % 60 // 1:02.0f}  {text}"


def _diego(entry: Entry, before: DiegoView, after: DiegoView, names: Sequence[str]) -> Iterator[str]:
    move, name = entry.move, names[before.active if entry.seat is None else entry.seat]
    if isinstance(move, Diego):
        cards = f"“{move.card}” with “{move.partner}”{', both from the hand' if move.from_hand else ''}"
        yield _at(
            entry, f"{name} {'pairs' if before.phase == 'turn' else 'counters the pass, pairing'} {cards}."
        )
    elif isinstance(move, PasDiego):
        yield _at(entry, f"{name} counters: PAS DIEGO.")
    elif isinstance(move, Passe):
        yield _at(entry, f"{name} passes.")
    elif isinstance(move, Timeout) and before.phase == "turn":
        yield _at(entry, f"{name} runs out of time, and passes.")
    if len(after.targets) > len(before.targets):
        yield _at(entry, f"Everyone has passed, so “{after.targets[-1]}” is turned up.")
    if after.control_sheet:
        yield from _control_sheet(after.control_sheet, names)


def _control_sheet(sheet: ControlSheet, names: Sequence[str]) -> Iterator[str]:
    yield "Control sheet"
    for pair in sheet.pairs:
        cards = f"“{pair.check.cards[0]}” {'=' if pair.check.same_family else '≠'} “{pair.check.cards[1]}”"
        side = "DIEGO" if pair.side == "diego" else "PAS DIEGO"
        yield f"{pair.points:+7}  {names[pair.seat]}, {side}: {cards}"
    for bonus in sheet.bonuses:
        yield f"{bonus.points:+7}  {names[bonus.seat]}, for the whole family of {bonus.family}"


def _dekalko(entry: Entry, before: DekalkoView, after: DekalkoView, names: Sequence[str]) -> Iterator[str]:
    if after.phase == "tracing" and before.phase != "tracing":
        yield f"Round {after.round}"
    for name, had, cover in zip(names, before.covers, after.covers, strict=True):
        if had is None and cover is not None:
            verb = "runs out of time, and gets" if entry.seat is None else "takes"
            yield _at(entry, f"{name} {verb} cover {cover}.")
    for reveal in after.reveals[len(before.reveals) :]:
        yield _at(entry, _reveal(reveal, names))
    if len(after.score_sheets) > len(before.score_sheets):
        yield _at(entry, f"This round: {_by_name(names, [line.points for line in after.score_sheets[-1]])}.")


def _reveal(reveal: Reveal, names: Sequence[str]) -> str:
    label = reveal.labels.get("en") or next(iter(reveal.labels.values()), reveal.card)
    said = [f"{names[answer.seat]} says “{answer.text}”." for answer in reveal.answers]
    if reveal.winner is None:
        result = "Nobody wins the photo."
    else:
        result = (
            f"{names[reveal.winner]} wins the photo{', as the drawer accepts it' if reveal.accepted else ''}."
        )
    return " ".join([f"{names[reveal.drawer]} traced “{label}”.", *said, result])


_TELLERS: dict[str, Callable[[Entry, Any, Any, Sequence[str]], Iterator[str]]] = {
    "dekalko": _dekalko,
    "diego": _diego,
}
