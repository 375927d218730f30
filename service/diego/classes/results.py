"""From finished games to what a teacher wants to know."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from unicodedata import normalize

from emptyseat.engine.diego.control_sheet import control_sheet
from emptyseat.engine.diego.review import calls_of
from emptyseat.engine.diego.state import DiegoState
from emptyseat.service.diego.classes.schemas import (
    ClassMisconception,
    GameResult,
    Pupil,
    PupilGame,
    PupilMistake,
)

PUPILS_SEAT = 0


def result_of(state: DiegoState) -> GameResult:
    """Every call is the pupil's own: a table with one person waits for them, and seats no stand-in."""
    sheet = control_sheet(state)
    review = sheet.reviews[PUPILS_SEAT]
    return GameResult(
        score=sheet.scores[PUPILS_SEAT],
        right_calls=sum(call.is_right for call in calls_of(state, PUPILS_SEAT)),
        mistakes=[
            PupilMistake(call=wrong.call, cards=wrong.check.cards, misconception=wrong.check.misconception)
            for wrong in review.mistakes
        ],
        mastered=list(review.mastered),
        missed=sum(pair.seat == PUPILS_SEAT for pair in sheet.missed),
    )


def told_apart(names: Iterable[str]) -> Iterator[str]:
    """The number is in brackets, since a spreadsheet would take `April 2` for a date."""
    taken = set()
    for name in names:
        number, unique = 1, name
        while (key := normalize("NFKC", unique).casefold()) in taken:
            number += 1
            unique = f"{name} ({number})"
        taken.add(key)
        yield unique


def pupil_of(name: str, games: list[PupilGame]) -> Pupil:
    held = Counter[str]()
    for result in filter(None, (game.result for game in games)):
        for topic in result.mastered:
            del held[topic]
        held.update(mistake.misconception for mistake in result.mistakes if mistake.misconception)
    return Pupil(name=name, games=games, misconceptions=[name for name, _ in held.most_common()])


def misconceptions_of(pupils: Sequence[Pupil]) -> list[ClassMisconception]:
    found: dict[str, ClassMisconception] = {}
    for pupil in pupils:
        results = filter(None, (game.result for game in pupil.games))
        examples = {wrong.misconception: wrong.cards for result in results for wrong in result.mistakes}
        for name, cards in examples.items():
            if name:
                shown = found.setdefault(
                    name, ClassMisconception(name=name, pupils=[], mastered_by=[], example=cards)
                )
                (shown.pupils if name in pupil.misconceptions else shown.mastered_by).append(pupil.name)
    return sorted(found.values(), key=lambda shown: -len(shown.pupils))
