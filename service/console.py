"""Progress and notes for the person at the terminal, on standard error."""

from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import track

T = TypeVar("T")


def progress(items: Iterable[T], description: str, total: int) -> Iterable[T]:
    console = Console(stderr=True)
    return track(items, description, total, console=console, transient=True, disable=not console.is_terminal)


def tell(line: str) -> None:
    Console(stderr=True).print(line, markup=False, highlight=False, emoji=False, soft_wrap=True)
