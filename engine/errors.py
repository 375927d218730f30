"""The one tree of errors. Each has a message for people and a code for programs."""


class EmptySeatError(Exception):
    """A fault that the caller can mend. `code` is a stable snake_case name for its cause."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class InputError(EmptySeatError):
    """Input that cannot be read."""


class LimitError(InputError):
    """Input past a stated limit."""


class UnreadableCardError(InputError):
    """A Diego card that stands for no number and no interval."""


class AmbiguousCardError(InputError):
    """A Diego card that may stand for several values, with nothing to choose between them."""


class IllegalMoveError(EmptySeatError):
    """A move that the rules forbid. `code` names the rule."""
