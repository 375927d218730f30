"""What the models of every game have in common."""

from emptyseat.service.settings import Settings
from emptyseat.service.workers.pool import Workers


class Models:
    """One game's models, loaded once for the whole server, and the threads that run them for routes."""

    def __init__(self, settings: Settings, workers: Workers) -> None:
        self.settings = settings
        self.workers = workers

    def warm_up(self) -> None:
        """Run each model once, so that a bad one stops the start and no request waits for a load."""
