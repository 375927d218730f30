"""Two runs of training that test what the checker can learn, and what it does with what it has not learned.

python benchmarks/diego_teaching.py german --out FOLDER
python benchmarks/diego_teaching.py held-out --out FOLDER [--steps N]
"""

import argparse
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from emptyseat.data.diego.checker_folder import BUILT_IN, StoredChecker
from emptyseat.models.diego.checker import Checker, read_compatible
from emptyseat.training.diego import scores
from emptyseat.training.diego.generator.cards import generated_pairs, generated_phrases
from emptyseat.training.diego.generator.constructions import CONSTRUCTIONS
from emptyseat.training.diego.generator.german import german_pairs
from emptyseat.training.diego.train import FINE_TUNING_STEPS, Run, train

# Most of their words also stand in other constructions, so that they are not refused for a word alone.
HELD_OUT = (
    "times less",
    "times more",
    "less than",
    "percent greater than",
    "as much as",
    "command to subtract",
    "difference between",
    "product of a list",
    "in groups of",
    "share of a named result",
)


def german(start: StoredChecker, out: Path, steps: int | None, seed: int) -> None:
    pairs = german_pairs(seed, 700)
    taught = train(Run(out, steps or FINE_TUNING_STEPS, start=start, pairs=pairs[:200])).checker
    others = [(pair.a, pair.locale, Fraction(pair.b.replace(",", "."))) for pair in pairs[200:]]
    usual = generated_pairs(0, 5000)
    for name, checker in (("before", Checker(start)), ("after", taught)):
        print(f"{name}: {len(others)} other German cards: {scores.readings(checker, others)}")
        accuracy = scores.score(scores.judge_of(checker), usual).accuracy
        print(f"  {len(usual):,} French and English pairs: {accuracy:.2%}")


def held_out(start: StoredChecker, out: Path, steps: int | None, seed: int) -> None:
    """A new parser, beside the trained tagger, which joins nothing."""
    untrained = replace(start, parser={}, phrases={})
    checker = train(Run(out, steps or 1000, seed, untrained, left_out=HELD_OUT)).checker
    cards = {name: generated_phrases(seed, 200, [name]) for name in HELD_OUT}
    cards["all ten"] = [card for own in cards.values() for card in own]
    others = {one.name for one in CONSTRUCTIONS.values() if one.weight} - set(HELD_OUT)
    cards["the others"] = generated_phrases(seed, 1000, others, left_out=HELD_OUT)
    for name, own in cards.items():
        print(f"{name:25}{scores.readings(checker, own)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("test", choices=("german", "held-out"))
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", type=Path, default=BUILT_IN)
    arguments = parser.parse_args()
    test = german if arguments.test == "german" else held_out
    test(read_compatible(arguments.model), arguments.out, arguments.steps, arguments.seed)


if __name__ == "__main__":
    main()
