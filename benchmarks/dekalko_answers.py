"""How often the matcher agrees with model-labelled answers, by kind of answer.

    python benchmarks/dekalko_answers.py [development|test|FILE] [--show]

Work on `development`. `test` was written before the matcher, and is for published figures only.
"""

import argparse
import csv
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from emptyseat.data.dekalko.deck_making import card_words
from emptyseat.data.dekalko.lexicon import matcher_for

SETS = Path(__file__).with_name("answers")


@dataclass(frozen=True)
class Judged:
    label: str
    answer: str
    kind: str
    expected: str
    verdict: str


def judge_all(path: Path) -> list[Judged]:
    """Each label is made into a card, as if a player had typed it under a photo."""
    matcher, judged = matcher_for(), []
    with path.open(encoding="utf-8", newline="") as rows:
        for row in csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE):
            verdict = matcher.judge(row["answer"], *card_words({row["locale"]: row["label"]}, ()))
            judged.append(Judged(row["label"], row["answer"], row["kind"], row["verdict"], verdict))
    return judged


def agreement(judged: list[Judged]) -> float:
    return sum(one.verdict == one.expected for one in judged) / len(judged)


def wrong_accepted(judged: list[Judged]) -> float:
    """Among the answers that are not right, close ones included."""
    verdicts = [one.verdict for one in judged if one.expected != "right"]
    return verdicts.count("right") / len(verdicts)


def report(judged: list[Judged]) -> None:
    print(f"{'labelled':<20}{'right':>7}{'close':>7}{'wrong':>7}")
    for expected, kind in dict.fromkeys((one.expected, one.kind) for one in judged):
        counts = Counter(one.verdict for one in judged if (one.expected, one.kind) == (expected, kind))
        print(f"{f'{expected}: {kind}':<20}{counts['right']:>7}{counts['close']:>7}{counts['wrong']:>7}")
    print(
        f"{len(judged)} answers: {agreement(judged):.1%} agree; {wrong_accepted(judged):.1%} wrongly accepted"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", nargs="?", default="development")
    parser.add_argument("--show", action="store_true", help="list the disagreements")
    arguments = parser.parse_args()
    path = Path(arguments.answers)
    started = time.process_time()
    judged = judge_all(path if path.suffix else SETS / f"{path}.tsv")
    report(judged)
    print(f"{time.process_time() - started:.1f} s of processor time, loading included")
    for one in judged:
        if arguments.show and one.verdict != one.expected:
            print(f"{one.answer!r} for {one.label!r}: {one.verdict}, not {one.expected}")


if __name__ == "__main__":
    main()
