"""Each label's vector, from the text tower once and from memory after that."""

import contextlib
import hashlib
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save
from tqdm import tqdm

from emptyseat.data.dekalko import vocabulary
from emptyseat.data.files import cache_folder, write_file
from emptyseat.engine.errors import InputError
from emptyseat.engine.yielding import giving_way
from emptyseat.models.dekalko.guesser.encoder import Encoder, Vectors, unit
from emptyseat.models.dekalko.guesser.prompts import plain_label

_TOKENS_A_BATCH = 96
_KEPT = 20_000


class LabelVectors:
    """Safe to share between threads. `tuned` has the vectors that fine-tuning gave some plain labels."""

    def __init__(self, encoder: Encoder, tuned: Mapping[str, Vectors] | None = None) -> None:
        self._encoder = encoder
        self._tuned = dict(tuned or {})
        self._vocabulary: dict[str, Vectors] = {}
        self._recent: OrderedDict[str, Vectors] = OrderedDict()
        self._lock = threading.Lock()
        self.matrix = lru_cache(maxsize=16)(self._matrix)

    def prepare_vocabulary(self, locale: str) -> None:
        """Rankings need it, and a large text tower takes minutes over it, so the cache keeps it."""
        locale = "en" if self._encoder.source.is_like_large else locale
        texts = sorted({plain_label(label) for label in vocabulary.labels(locale)})
        if self._vocabulary.keys() >= set(texts):
            return
        inputs = [type(self._encoder).__name__, self._encoder.fingerprint, *texts]
        key = hashlib.sha256("\n".join(inputs).encode()).hexdigest()[:24]
        file = cache_folder("labels") / f"{key}.safetensors"
        try:
            vectors = load_file(file)["vectors"]
        except (OSError, SafetensorError):
            batches = tqdm(self._batches(texts), "Embedding the vocabulary", delay=2, mininterval=2)
            found = {text: vector for batch in batches for text, vector in self._embedded(batch).items()}
            vectors = np.stack([found[text] for text in texts])
            with contextlib.suppress(InputError):  # a cache that cannot be written only costs time
                write_file(file, save({"vectors": vectors}))
        self._vocabulary = self._vocabulary | dict(zip(texts, vectors, strict=True))

    def _matrix(self, labels: tuple[str, ...]) -> Vectors:
        texts = [plain_label(label) for label in labels]
        if self._encoder.source.is_like_large:
            texts = in_english(texts, keep=self._tuned)
        with self._lock:
            stores = (self._recent, self._vocabulary, self._tuned)
            known = {text: store[text] for store in stores for text in texts if text in store}
        for batch in giving_way(self._batches(sorted(set(texts) - set(known)))):
            found = self._embedded(batch)
            known |= found
            with self._lock:
                self._recent.update(found)
                while len(self._recent) > _KEPT:
                    self._recent.popitem(last=False)
        return np.stack([known[text] for text in texts])

    def _embedded(self, batch: Sequence[str]) -> dict[str, Vectors]:
        return dict(zip(batch, unit(self._encoder.labels(batch)), strict=True))

    def _batches(self, texts: Sequence[str]) -> list[list[str]]:
        """Each is about as much work as another, however long its labels are."""
        by_size = defaultdict(list)
        for text in giving_way(texts):
            by_size[self._encoder.size_of(text)].append(text)
        counts = {size: max(1, _TOKENS_A_BATCH // size) for size in by_size}
        return [
            same[start : start + counts[size]]
            for size, same in by_size.items()
            for start in range(0, len(same), counts[size])
        ]


def in_english(texts: Sequence[str], keep: Mapping[str, object]) -> list[str]:
    """The vocabulary's French names become its English ones, which the model knows best.

    The whole list tells the language of a name that both have, such as `raisin`.
    """
    french = _english_of_french()
    english = set(french.values())
    is_french = sum(text in french for text in texts) > sum(text in english for text in texts)
    return [
        text if text in keep or (text in english and not is_french) else french.get(text, text)
        for text in texts
    ]


@cache
def _english_of_french() -> dict[str, str]:
    return {plain_label(word.fr): plain_label(word.en) for word in vocabulary.vocabulary()}
