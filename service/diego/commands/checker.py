"""`emptyseat check` and `emptyseat train diego`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from emptyseat.engine.diego.notation import LOCALES, Locale
from emptyseat.engine.errors import InputError
from emptyseat.engine.locales import language_of

if TYPE_CHECKING:
    from emptyseat.data.bad_rows import OnBadRow
    from emptyseat.data.diego.pair_files import Pair
    from emptyseat.models.diego.judging import Judgement

# French, then English.
_SAME = ("Même famille.", "Same family.")
_DIFFERENT = ("Familles différentes.", "Different families.")
_BY_REFEREE = ("Verdict de l'arbitre exact.", "Decided by the exact referee.")
_BY_CHECKER = (
    "Verdict du modèle appris (probabilité {}).",
    "Decided by the learned checker (probability {}).",
)


def _locale(text: str) -> Locale:
    for locale in LOCALES:
        if locale == language_of(text):
            return locale
    raise typer.BadParameter("Give fr or en.")


def check(
    a: Annotated[str, typer.Argument(metavar="A", help="A card, such as 7/4 or 'sept quarts'.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The other card.")],
    locale: Annotated[
        str,
        typer.Option(parser=_locale, metavar="fr|en", help="How to read 1,000, and the answer's language."),
    ] = "fr",
    model: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="A checker that `train diego` wrote.")
    ] = None,
) -> None:
    """Say whether two Diego cards stand for the same number, and why."""
    from emptyseat.models.diego.checker import load_checker
    from emptyseat.models.diego.judging import judge_pair

    for line in _lines(judge_pair(load_checker(model), a, b, locale), locale):
        typer.echo(line)


def _lines(judgement: "Judgement", locale: str) -> Iterator[str]:
    why, english = judgement.explanation, locale == "en"
    yield f"{(_SAME if judgement.same_family else _DIFFERENT)[english]} {why.reason}"
    yield from (f"  {steps}" for steps in why.steps)
    if why.advice:
        yield why.advice
    yield from (card.note for card in judgement.ambiguous)
    yield from (card.note for card in judgement.doubts)
    if judgement.exact is None and judgement.learned:
        same = judgement.learned.probability
        sure = f"{min(max(same, 1 - same), 0.999):.3f}"
        yield _BY_CHECKER[english].format(sure if english else sure.replace(".", ","))
    else:
        yield _BY_REFEREE[english]


def train_checker(
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where the checker goes. Run again to resume.")],
    data: Annotated[
        Path | None,
        typer.Argument(metavar="[PAIRS]", help="Your own pairs to learn from, as `eval diego` reads them."),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="shipped|scratch|FOLDER",
            help="The checker to go on from. Default: shipped with PAIRS, and scratch without.",
        ),
    ] = None,
    steps: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Default: a full run, or a short one to fine-tune.")
    ] = None,
    locale: Annotated[
        str, typer.Option(parser=_locale, metavar="fr|en", help="The language of rows that name none.")
    ] = "fr",
    seed: Annotated[int, typer.Option(min=0, metavar="N")] = 0,
) -> None:
    """Train the checker on generated cards, or teach it the words and phrases of your own pairs."""
    start = start or ("shipped" if data else "scratch")
    if data and start == "scratch":
        raise InputError(
            "needs_checker", "Pairs fine-tune a trained checker. Give --from shipped or a folder."
        )

    from emptyseat.data.diego.checker_folder import BUILT_IN
    from emptyseat.models.diego.checker import read_compatible
    from emptyseat.training.diego.train import FINE_TUNING_STEPS, STEPS, Run, train
    from emptyseat.training.evaluation import terminal

    stored = None if start == "scratch" else read_compatible(BUILT_IN if start == "shipped" else Path(start))
    length = steps or (FINE_TUNING_STEPS if stored else STEPS)
    with terminal.progress() as (on_bad_row, on_progress):
        pairs = _read_all(data, on_bad_row, _locale(locale)) if data else []
        outcome = train(Run(out, length, seed, stored, pairs), on_progress)
    if outcome.resumed_at:
        typer.echo(f"Resumed at step {outcome.resumed_at:,}.")
    if pairs:
        typer.echo(f"Pairs read: {len(pairs):,}. Cards with something to teach: {outcome.cards_taught:,}.")
    typer.echo(f"Wrote {out}. Use it with --model, or with EMPTYSEAT_CHECKER for the server.")


def _read_all(path: Path, on_bad_row: "OnBadRow", locale: Locale) -> list["Pair"]:
    from emptyseat.data.diego.pair_files import read_pairs

    pairs = list(read_pairs(path, on_bad_row, locale))
    if not any(pair.same for pair in pairs):
        raise InputError("no_items", f"{path} has no pair of one family to learn from.")
    return pairs
