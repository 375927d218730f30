"""The checker's published figures, for any judge."""

import statistics
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from emptyseat.data.bad_rows import BadRow
from emptyseat.data.diego.checker_folder import BUILT_IN
from emptyseat.data.diego.pair_files import Pair, read_pairs
from emptyseat.engine.diego import referee
from emptyseat.engine.diego.expression import Value, same_family
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.checker import SURE, Checker, read_compatible
from emptyseat.training.diego.baselines import Judge
from emptyseat.training.evaluation.intervals import Bin, calibration_error
from emptyseat.training.evaluation.tally import CALIBRATION_BINS

CONFIDENT = 0.99


@dataclass(frozen=True)
class Scores:
    """A refusal counts against `accuracy`, but is not `wrong`. The time is CPU time, at the median."""

    pairs: int
    wrong: int
    refused: int
    confidently_wrong: int
    ece: float
    milliseconds: float

    @property
    def accuracy(self) -> float:
        return 1 - (self.wrong + self.refused) / self.pairs


def score(judge: Judge, pairs: Sequence[Pair]) -> Scores:
    bins = [Bin() for _ in range(CALIBRATION_BINS)]
    seconds, confidently_wrong = [], 0
    for pair in pairs:
        start = time.process_time()
        probability = judge(pair.a, pair.b, pair.locale)
        seconds.append(time.process_time() - start)
        if probability is not None:
            confidence, right = max(probability, 1 - probability), (probability > 0.5) == pair.same
            chosen = bins[min(int(confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1)]
            chosen.items += 1
            chosen.right += right
            chosen.total_confidence += confidence
            confidently_wrong += not right and confidence > CONFIDENT
    read = sum(each.items for each in bins)
    return Scores(
        pairs=len(pairs),
        wrong=read - sum(each.right for each in bins),
        refused=len(pairs) - read,
        confidently_wrong=confidently_wrong,
        ece=calibration_error(bins).value if read else 0,
        milliseconds=1000 * statistics.median(seconds),
    )


@dataclass(frozen=True)
class Readings:
    """What became of cards whose values are known. A reading is doubted where it is not sure."""

    right: int = 0
    right_doubted: int = 0
    refused: int = 0
    wrong_doubted: int = 0
    wrong: int = 0


def readings(checker: Checker, cards: Sequence[tuple[str, str, Value | str]]) -> Readings:
    """Each card is given as text, locale and value. The value may be written out."""
    counts: Counter[str] = Counter()
    for text, locale, value in cards:
        try:
            best = checker.read(text, locale)[0]
        except InputError:
            counts["refused"] += 1
        else:
            counts[
                ("right" if str(best.value) == str(value) else "wrong")
                + "_doubted" * (best.probability < SURE)
            ] += 1
    return Readings(**counts)


def share_refused(judge: Judge, cards: Sequence[tuple[str, str]]) -> float:
    """Of cards that are no number, each given with its locale."""
    return statistics.mean(judge(card, "1", locale) is None for card, locale in cards)


def checker_judge(folder: Path = BUILT_IN) -> Judge:
    """With no cache, so that its time is that of cards never met."""
    return judge_of(Checker(read_compatible(folder), cached_cards=0))


def judge_of(checker: Checker) -> Judge:
    def judge(a: str, b: str, locale: str) -> float | None:
        with suppress(InputError):
            return checker.check(a, b, locale).probability
        return None

    return judge


def referee_judge(a: str, b: str, locale: str) -> float | None:
    with suppress(InputError):
        return float(same_family(referee.read(a, locale).value, referee.read(b, locale).value))
    return None


def every_pair(path: Path) -> list[Pair]:
    """A published figure leaves no row out."""

    def stop(row: BadRow) -> None:
        raise InputError("bad_row", f"{path.name}, {row}")

    return list(read_pairs(path, stop))


def cards_to_refuse(path: Path) -> list[tuple[str, str]]:
    """From a TSV with no quoting, whose first columns are the locale and the card."""
    rows = [line.split("\t") for line in path.read_text("utf-8").split("\n")[1:] if line]
    return [(card, locale) for locale, card, *_ in rows]


def written_phrases(path: Path) -> tuple[list[tuple[str, str, str]], list[tuple[str, str]]]:
    """From a TSV of kind, locale, card and value: the cards that have a value, and those to refuse."""
    rows = [line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]]
    return (
        [(card, locale, value) for _, locale, card, value in rows if value != "refused"],
        [(card, locale) for _, locale, card, value in rows if value == "refused"],
    )
