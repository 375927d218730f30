"""The models, loaded once for the whole server, and the threads that run them."""

from functools import cached_property
from typing import TYPE_CHECKING

from emptyseat.service.settings import Settings
from emptyseat.service.workers import Workers

if TYPE_CHECKING:
    from emptyseat.models.dekalko.guesser import Guesser
    from emptyseat.models.diego.checker import Checker


class Loaded:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.workers = Workers(settings.model_threads, settings.max_waiting)

    @cached_property
    def guesser(self) -> "Guesser":
        from emptyseat.models.dekalko.guesser import load_guesser

        return load_guesser(self._settings.model)

    @cached_property
    def checker(self) -> "Checker":
        from emptyseat.models.diego.checker import load_checker

        return load_checker(self._settings.checker)
