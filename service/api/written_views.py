"""A view that a client wrote must be one that a game could reach, before a bot is handed it."""

from collections.abc import Iterable
from itertools import chain

from emptyseat.engine.dekalko import setup as dekalko
from emptyseat.engine.dekalko.limits import checked_tracing
from emptyseat.engine.dekalko.view import DekalkoView
from emptyseat.engine.diego import setup as diego
from emptyseat.engine.diego.expression import MAX_LENGTH
from emptyseat.engine.diego.view import DiegoView
from emptyseat.engine.errors import InputError
from emptyseat.engine.locales import language_of
from emptyseat.service.api.schemas import MAX_LABEL_LENGTH

MAX_CARDS = 500
MAX_HAND = 20
_LARGEST_COUNT = 1_000_000
_LATEST_TIME = 1e13  # room for a client that counts from 1970


def with_languages(view: object) -> object:
    """The view as sent, with `fr` for a regional tag such as `fr-BE`."""
    if isinstance(view, dict) and isinstance(locale := view.get("locale"), str):
        view = {**view, "locale": language_of(locale)}
    if isinstance(view, dict) and isinstance(labels := view.get("labels"), dict):
        view = {**view, "labels": {language_of(tag): label for tag, label in labels.items()}}
    return view


def check_dekalko_view(view: DekalkoView) -> None:
    _require(view.players in dekalko.PLAYERS, "players", "must be from 3 to 6")
    _check_seats(view.players, seat=[view.seat])
    _check_counts(round=[view.round], step=[view.step])
    _check_times(view)
    covers_fit = len(view.covers_left) <= view.players + 3 and all(0 <= n <= 100 for n in view.covers_left)
    _require(covers_fit, "covers_left", "must be the few covers still on the pile")
    _check_texts(view.labels.values(), MAX_LABEL_LENGTH, "labels")
    checked_tracing(view.strokes)
    if view.showing is None:
        _require(view.phase not in ("redraw", "guessing"), "showing", "is needed in this phase")
        return
    checked_tracing(view.showing.strokes)
    _check_seats(view.players, **{"showing.drawer": [view.showing.drawer]})
    answers = view.showing.wrong_answers
    fit = len(answers) <= view.players and all(0 <= answer.seconds <= _LATEST_TIME for answer in answers)
    _require(fit, "showing.wrong_answers", "must hold one answer a seat at most, each timed from 0")
    _check_texts((answer.text for answer in answers), MAX_LABEL_LENGTH, "showing.wrong_answers")


def check_diego_view(view: DiegoView) -> None:
    _require(len(view.hands) in diego.PLAYERS, "hands", "must hold one hand for each of 2 to 4 seats")
    _require(all(len(hand) <= MAX_HAND for hand in view.hands), "hands", f"hold {MAX_HAND} cards at most")
    _check_seats(len(view.hands), seat=[view.seat], active=[view.active], pairs=(p.seat for p in view.pairs))
    _check_counts(step=[view.step], draw_pile=[view.draw_pile], family_sizes=view.family_sizes)
    _check_times(view)
    claimed = (view.claim.card, view.claim.partner) if view.claim else ()
    cards = [*chain(*view.hands), *view.targets, *chain(*(pair.cards for pair in view.pairs))]
    _require(len(cards) <= MAX_CARDS, "targets", f"and the other cards must be {MAX_CARDS} at most")
    _check_texts([*cards, *claimed], MAX_LENGTH, "hands, targets, pairs or claim")


def _check_seats(players: int, **fields: Iterable[int | None]) -> None:
    for name, seats in fields.items():
        _require(all(seat in range(players) for seat in seats), name, f"needs a seat from 0 to {players - 1}")


def _check_counts(**fields: Iterable[int]) -> None:
    for name, counts in fields.items():
        _require(all(0 <= n <= _LARGEST_COUNT for n in counts), name, f"must be from 0 to {_LARGEST_COUNT:,}")


def _check_times(view: DekalkoView | DiegoView) -> None:
    for name, seconds in (("since", view.since), ("now", view.now), ("deadline", view.deadline or 0)):
        _require(0 <= seconds <= _LATEST_TIME, name, "must be a time in seconds, from 0")


def _check_texts(texts: Iterable[str], longest: int, field: str) -> None:
    _require(all(len(text) <= longest for text in texts), field, f"has a text past {longest} characters")


def _require(condition: bool, field: str, rule: str) -> None:
    if not condition:
        raise InputError("bad_view", f"The view's `{field}` {rule}.")
