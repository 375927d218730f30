"""An evaluation in the terminal. Text from the data is never markup, and never a control code."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout

from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from emptyseat.data.bad_rows import OnBadRow
from emptyseat.training.evaluation import tables
from emptyseat.training.evaluation.results import Evaluation

_WEAKEST_SHOWN = 5


@contextmanager
def progress() -> Iterator[tuple[OnBadRow, Callable[[str, int, int | None], None]]]:
    """Callbacks that name each bad row and move a bar, on standard error."""
    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("Starting", total=None)

    def on_progress(stage: str, done: int, total: int | None) -> None:
        bar.update(task, description=stage, completed=done, total=total)

    # What a user's model prints must not land in the JSON on standard output.
    with redirect_stdout(sys.stderr), bar:
        yield (lambda row: console.print(_plain(f"Bad row: {row}"), soft_wrap=True)), on_progress


def tell(message: str) -> None:
    Console(stderr=True).print(_plain(message), soft_wrap=True)


def show(evaluation: Evaluation, *, stderr: bool = False) -> None:
    results = evaluation.results
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("95 % intervals in brackets", overflow="fold")
    for result in results:
        table.add_column(_plain(result.model), overflow="fold")
    imperfect = sum(group.accuracy.value < 1 for group in results[0].groups)
    weakest = [
        (f"Weakest: {name} ({items:,})", cells)
        for name, items, cells in tables.group_rows(results)[: min(imperfect, _WEAKEST_SHOWN)]
        if len(results[0].groups) > 1
    ]
    for rows in (tables.figure_rows(evaluation), tables.curve_rows(results), weakest):
        for title, cells in rows:
            table.add_row(_plain(title), *map(_cell, cells))
        table.add_section()
    console = Console(stderr=stderr)
    if not console.is_terminal:
        console.width = 400  # a log keeps each figure on one line
    console.print(_plain(tables.headline(evaluation)), soft_wrap=True)
    console.line()
    console.print(table)
    for comparison in evaluation.comparisons:
        console.line()
        console.print(_plain(tables.verdict(comparison)), soft_wrap=True)
    for warning in evaluation.warnings:
        tell(f"Warning: {warning}")


def _cell(cell: tables.Cell) -> Text:
    return Text.assemble(cell.value, (f" ({cell.interval})" if cell.interval else "", "dim"))


def _plain(text: str) -> Text:
    return Text("".join(c if c.isprintable() else ascii(c)[1:-1] for c in text))
