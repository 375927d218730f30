"""The learned checker beside its lookup baseline and its peers, on the same pairs.

python benchmarks/diego_checker.py DATA [--pairs N] [--peer-pairs N] [--model FOLDER]

DATA holds cases.tsv, outside.tsv and refuse.tsv. The peers need `pip install 'emptyseat[peers]'`.
"""

import argparse
from pathlib import Path

from emptyseat.data.diego.checker_folder import BUILT_IN
from emptyseat.models.diego.checker import load_checker
from emptyseat.training.diego import scores
from emptyseat.training.diego.baselines import BASELINES
from emptyseat.training.diego.baselines.lookup import lookup_checker
from emptyseat.training.diego.generator.cards import generated_pairs, generated_phrases, generated_refusals


def show(name: str, found: scores.Scores) -> None:
    counts = f"{found.wrong:7}{found.confidently_wrong:11}{found.refused:9}"
    print(f"  {name:13}{found.accuracy:9.2%}{counts}{found.ece:8.4f}{found.milliseconds:9.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pairs", type=int, default=20_000, help="generated pairs")
    parser.add_argument("--peer-pairs", type=int, default=500, help="how many the peers get; 0 for no peers")
    parser.add_argument("--model", type=Path, default=BUILT_IN)
    arguments = parser.parse_args()

    lookup = lookup_checker()
    ours = {
        "checker": scores.checker_judge(arguments.model),
        "lookup": scores.judge_of(lookup),
        "referee": scores.referee_judge,
    }
    quick = {name: ours[name] for name in ("checker", "referee")}
    peers = BASELINES.keys() - ours.keys() if arguments.peer_pairs else ()
    everyone = ours | {name: BASELINES[name]() for name in sorted(peers)}
    generated = generated_pairs(0, arguments.pairs)
    cases, outside = (scores.every_pair(arguments.data / name) for name in ("cases.tsv", "outside.tsv"))
    exact = [pair for pair in cases if scores.referee_judge(pair.a, pair.b, pair.locale) is not None]
    sets = [
        ("unseen families", generated, quick),
        ("numbers twice as long", generated_pairs(0, arguments.pairs // 10, long=True), quick),
        ("the first of the unseen families", generated[: arguments.peer_pairs], everyone),
        # Before the whole file, so that no peer answers from its cache.
        ("cases.tsv, where the referee reads", exact, everyone),
        ("cases.tsv", cases, everyone),
        ("outside.tsv", outside, everyone),
    ]
    print(f"{'':15}{'accuracy':>9}{'wrong':>7}{'confident':>11}{'refused':>9}{'ECE':>8}{'ms':>9}")
    for title, pairs, judges in sets:
        if pairs:
            print(f"{title}: {len(pairs):,} pairs")
            for name, judge in judges.items():
                show(name, scores.score(judge, pairs))

    written, near_numbers = scores.written_phrases(Path(__file__).with_name("phrases") / "test.tsv")
    for title, phrases in (("generated", generated_phrases(0, arguments.pairs // 20)), ("written", written)):
        for name, checker in (("checker", load_checker(arguments.model)), ("lookup", lookup)):
            print(f"{len(phrases):,} {title} phrases, {name}: {scores.readings(checker, phrases)}")
    no_numbers = scores.cards_to_refuse(arguments.data / "refuse.tsv")
    made_up = generated_refusals(0, arguments.pairs // 10)
    refusals = (
        ("refuse.tsv", no_numbers, everyone),
        ("generated", made_up, quick),
        ("written", near_numbers, ours),
    )
    for title, cards, judges in refusals:
        shares = (f"{name} {scores.share_refused(judge, cards):.1%}" for name, judge in judges.items())
        print(f"refused of {len(cards):,} cards that are no number ({title}): {', '.join(shares)}")
    print(f"weights: {sum(file.stat().st_size for file in arguments.model.iterdir()) / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
