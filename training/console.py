"""Results in a terminal. Text from a user's data or code is never markup, and never a control code."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

_LOG_WIDTH = 400  # a log keeps each row of a table on one line


def plain(text: str) -> Text:
    return Text("".join(char if char.isprintable() else ascii(char)[1:-1] for char in text))


def results_console(*, stderr: bool) -> Console:
    console = Console(stderr=stderr, highlight=False)
    if not console.is_terminal:
        console.width = _LOG_WIDTH
    return console


def new_table(*headers: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        table.add_column(plain(header), overflow="fold")
    return table


def tell(message: str) -> None:
    Console(stderr=True).print(plain(message), soft_wrap=True)
