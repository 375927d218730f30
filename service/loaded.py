"""The models, loaded once for the whole server, and the threads that run them."""

import logging
from functools import cached_property

from emptyseat.data.dekalko import vocabulary
from emptyseat.models.dekalko.drawing import read_strokes
from emptyseat.models.dekalko.guesser.guesser import Guesser, load_guesser
from emptyseat.models.dekalko.guesser.hub import DownloadError
from emptyseat.models.dekalko.guesser.sources import LARGE, SHIPPED
from emptyseat.models.diego.checker import Checker, load_checker
from emptyseat.models.diego.judging import judge_pair
from emptyseat.service.api.samples import HOUSE
from emptyseat.service.settings import Settings
from emptyseat.service.workers import Workers

logger = logging.getLogger(__name__)


class Loaded:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.workers = Workers(settings.model_threads, settings.max_waiting)

    @cached_property
    def guesser(self) -> Guesser:
        try:
            return load_guesser(self._settings.model or LARGE)
        except DownloadError as error:
            if self._settings.model:
                raise
            logger.warning("Starting on the small guesser, `shipped`, which guesses less well. %s", error)
            return load_guesser(SHIPPED)

    @cached_property
    def checker(self) -> Checker:
        return load_checker(self._settings.checker)

    def warm_up(self) -> None:
        """Run each model once, so that a bad one stops the start and no request waits for a load."""
        judge_pair(self.checker, "1/2", "0,5")
        self.guesser.rank([read_strokes(HOUSE)], vocabulary.labels("en"))
