"""The error that any layer of the service may raise."""

from emptyseat.engine.errors import EmptySeatError


class ServiceError(EmptySeatError):
    """A refusal with an HTTP status of its own. Other errors are 422, and an illegal move is 409."""

    def __init__(self, status: int, code: str, message: str, *, retry_after: int = 1) -> None:
        super().__init__(code, message)
        self.status = status
        self.retry_after = retry_after
