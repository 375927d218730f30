"""Long work says where it may be paused or dropped. Outside a server, nothing comes of it."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

on_give_way: ContextVar[Callable[[], None]] = ContextVar("on_give_way", default=lambda: None)
is_dropped: ContextVar[Callable[[], bool]] = ContextVar("is_dropped", default=lambda: False)


class Dropped(BaseException):
    """Nobody waits for this work any more. Like a cancellation, it passes `except Exception`."""


def give_way() -> None:
    """Let other work run, or raise `Dropped`. Never call it with a lock or a transaction held."""
    on_give_way.get()()


def stop_if_dropped() -> None:
    """For work that holds too much memory to be paused."""
    if is_dropped.get()():
        raise Dropped


def giving_way(pieces: Iterable[T]) -> Iterator[T]:
    """The same items, with `give_way` before each."""
    for piece in pieces:
        give_way()
        yield piece
