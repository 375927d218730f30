import asyncio
import threading

from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser import Guess, Ranking
from emptyseat.service.api.problems import refusal
from emptyseat.service.batching import LARGEST_BATCH, GuessBatcher
from emptyseat.service.loaded import Loaded
from emptyseat.service.settings import Settings

PETS, TREES = ("cat", "dog"), ("oak",)


class EchoGuesser:
    """Names each drawing after itself, and keeps the batches that it was given."""

    def __init__(self):
        self.batches, self.threads = [], set()

    def rank(self, drawings, labels, top_k):
        self.batches.append((drawings, labels, top_k))
        self.threads.add(threading.current_thread())
        if "broken" in drawings:
            raise InputError("bad_image", "Broken.")
        return [Ranking([Guess(drawing, 1)], nothing_fits=False) for drawing in drawings]


def ask_together(*rounds, **settings):
    """The guesser, and the outcomes of each round of questions that arrive at one moment."""
    models = Loaded(Settings(model_threads=1, **settings))
    models.guesser = EchoGuesser()
    batcher = GuessBatcher(models, lambda size: None)

    async def ask(drawing, labels=PETS, top_k=1):
        return (await batcher.rank(lambda: drawing, labels, top_k)).guesses[0].label

    async def ask_all():
        return [
            await asyncio.gather(*(ask(*one) for one in asked), return_exceptions=True) for asked in rounds
        ]

    try:
        return models.guesser, *asyncio.run(ask_all())
    finally:
        models.workers.close()


def test_guesses_with_the_same_labels_share_a_batch_off_the_event_loop():
    guesser, answers = ask_together([("a", PETS, 1), ("b", TREES, 1), ("c", PETS, 2)])
    assert answers == ["a", "b", "c"]
    assert guesser.batches == [(["a", "c"], PETS, 2), (["b"], TREES, 1)]
    assert threading.current_thread() not in guesser.threads


def test_a_batch_has_a_largest_size():
    guesser, _ = ask_together([("a",)] * (LARGEST_BATCH + 1))
    assert [len(drawings) for drawings, _, _ in guesser.batches] == [LARGEST_BATCH, 1]


def test_one_bad_drawing_fails_alone():
    _, (first, broken, last) = ask_together([("a",), ("broken",), ("c",)])
    assert (first, broken.code, last) == ("a", "bad_image", "c")


def test_past_capacity_a_guess_is_told_to_come_back_and_is_then_served():
    _, crowd, later = ask_together([("a",), ("b",), ("c",)], [("c",)], max_waiting=1)
    assert crowd[:2] == ["a", "b"]
    busy = refusal(crowd[2])
    assert (busy.status_code, busy.headers["retry-after"]) == (503, "1")
    assert later == ["c"]
