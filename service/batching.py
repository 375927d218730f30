"""Guesses that wait at the same time go through the guesser together."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.guesser import Ranking
from emptyseat.service.loaded import Loaded

LARGEST_BATCH = 16


@dataclass(frozen=True)
class _Question:
    read: Callable[[], Drawing]
    labels: tuple[str, ...]
    top_k: int
    answer: asyncio.Future[Ranking]


class GuessBatcher:
    """No timer: a lone guess starts at once, and a batch is whatever arrived while the threads were busy."""

    def __init__(self, models: Loaded, on_batch: Callable[[int], None]) -> None:
        self._models = models
        self._workers = models.workers
        self._on_batch = on_batch
        self._waiting: deque[_Question] = deque()
        self._runners: set[asyncio.Task[None]] = set()

    async def rank(self, read: Callable[[], Drawing], labels: tuple[str, ...], top_k: int) -> Ranking:
        """`read` is called on a worker, so that a picture waits as a file and not as pixels."""
        with self._workers.admit():
            question = _Question(read, labels, top_k, asyncio.get_running_loop().create_future())
            self._waiting.append(question)
            self._runners = {runner for runner in self._runners if not runner.done()}
            if len(self._runners) < self._workers.threads:
                self._runners.add(asyncio.create_task(self._run_batches()))
            return await question.answer

    async def _run_batches(self) -> None:
        while self._waiting:
            batch = self._next_batch()
            self._on_batch(len(batch))
            outcomes = await self._workers.run_unrefused(self._rank_or_fail, batch)
            for question, outcome in zip(batch, outcomes, strict=True):
                if question.answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    question.answer.set_exception(outcome)
                else:
                    question.answer.set_result(outcome)

    def _next_batch(self) -> list[_Question]:
        """The oldest question, and those with the same labels."""
        batch, left = [self._waiting.popleft()], deque[_Question]()
        for question in self._waiting:
            fits = len(batch) < LARGEST_BATCH and question.labels == batch[0].labels
            (batch if fits else left).append(question)
        self._waiting = left
        return batch

    def _rank_or_fail(self, batch: list[_Question]) -> list[Ranking | Exception]:
        try:
            drawings = [question.read() for question in batch]
            top_k = max(question.top_k for question in batch)
            return list(self._models.guesser.rank(drawings, batch[0].labels, top_k))
        except Exception as error:
            if len(batch) == 1:
                return [error]
        # One client's bad drawing must not fail the others'.
        return [outcome for question in batch for outcome in self._rank_or_fail([question])]
