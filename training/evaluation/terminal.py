"""An evaluation in the terminal."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from emptyseat.data.bad_rows import OnBadRow
from emptyseat.training.console import new_table, plain, results_console, tell
from emptyseat.training.evaluation import formatting
from emptyseat.training.evaluation.results import Evaluation

_WEAKEST_SHOWN = 5


@contextmanager
def progress() -> Iterator[tuple[OnBadRow, Callable[[str, int, int | None], None]]]:
    """Callbacks that name each bad row and move a bar, on standard error."""
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("Starting", total=None)

    def on_progress(stage: str, done: int, total: int | None) -> None:
        bar.update(task, description=escape(plain(stage).plain), completed=done, total=total)

    # What a user's model prints must not land in the JSON on standard output.
    with redirect_stdout(sys.stderr), bar:
        yield (lambda row: console.print(plain(f"Bad row: {row}"), soft_wrap=True)), on_progress


def show(evaluations: Sequence[Evaluation], *, stderr: bool = False) -> None:
    console = results_console(stderr=stderr)
    for evaluation in evaluations:
        _show_one(evaluation, console)
        if len(evaluations) > 1:
            console.line()
    if len(evaluations) > 1:
        console.print(_summary(evaluations))


def _summary(evaluations: Sequence[Evaluation]) -> Table:
    first, *later = (result.model for result in evaluations[0].results)
    headers = [header for model in later for header in (model, f"Against {first}")]
    table = new_table(formatting.accuracy_title(evaluations[0]), first, *headers)
    for title, standings in formatting.summary_rows(evaluations):
        cells = []
        for each in standings:
            cells += [
                formatting.percent(each.accuracy),
                *([formatting.points(each.gain)] if each.gain else []),
            ]
        table.add_row(plain(title), *map(_cell, cells))
    return table


def _show_one(evaluation: Evaluation, console: Console) -> None:
    results = evaluation.results
    table = new_table("95 % intervals in brackets", *(result.model for result in results))
    imperfect = sum(group.accuracy.value < 1 for group in results[0].groups)
    weakest = [
        (f"Weakest: {name} ({items:,})", cells)
        for name, items, cells in formatting.group_rows(results)[: min(imperfect, _WEAKEST_SHOWN)]
        if len(results[0].groups) > 1
    ]
    for rows in (formatting.figure_rows(evaluation), formatting.curve_rows(results), weakest):
        for title, cells in rows:
            table.add_row(plain(title), *map(_cell, cells))
        table.add_section()
    console.print(plain(formatting.headline(evaluation)), soft_wrap=True)
    console.line()
    console.print(table)
    for comparison in evaluation.comparisons:
        console.line()
        console.print(plain(formatting.verdict(comparison)), soft_wrap=True)
    for warning in evaluation.warnings:
        tell(f"Warning: {warning}")


def _cell(cell: formatting.Cell) -> Text:
    return Text.assemble(cell.value, (f" ({cell.interval})" if cell.interval else "", "dim"))
