"""The server's guesser and tracer."""

import asyncio
import logging
from functools import cached_property
from typing import Annotated

from fastapi import Depends

from emptyseat.data.dekalko import vocabulary
from emptyseat.data.dekalko.word_lists import load_word_lists
from emptyseat.models.dekalko.drawing import read_strokes
from emptyseat.models.dekalko.guesser.guesser import Guesser, load_guesser
from emptyseat.models.dekalko.guesser.hub import DownloadError
from emptyseat.models.dekalko.guesser.sources import LARGE, SHIPPED
from emptyseat.models.dekalko.tracer.segmenter import Segmenter, segmenter_for
from emptyseat.service.dekalko.deck_tracer import DeckTracer
from emptyseat.service.dekalko.examples import HOUSE
from emptyseat.service.http.dependencies import models_of
from emptyseat.service.models import Models

logger = logging.getLogger(__name__)


class DekalkoModels(Models):
    @cached_property
    def guesser(self) -> Guesser:
        try:
            return load_guesser(self.settings.model or LARGE)
        except DownloadError as error:
            if self.settings.model:
                raise
            logger.warning("Starting on the small guesser, `shipped`, which guesses less well. %s", error)
            return load_guesser(SHIPPED)

    @cached_property
    def segmenter(self) -> Segmenter | None:
        """Not loaded at the start, since many servers never see a photo."""
        return segmenter_for(self.guesser)

    async def load_segmenter(self) -> None:
        """Its first time is a download, which must not hold one of the models' threads."""
        await asyncio.shield(self._segmenter_loading)

    @cached_property
    def _segmenter_loading(self) -> asyncio.Future[object]:
        return asyncio.ensure_future(asyncio.to_thread(lambda: self.segmenter))

    @cached_property
    def deck_tracer(self) -> DeckTracer:
        return DeckTracer(self)

    def warm_up(self) -> None:
        load_word_lists()
        self.guesser.prepare_vocabulary()
        self.guesser.rank([read_strokes(HOUSE)], vocabulary.labels("en"))


ModelsDep = Annotated[DekalkoModels, Depends(models_of("dekalko"))]
