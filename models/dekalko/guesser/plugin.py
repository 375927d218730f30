"""A user's function `rank(drawings, labels)` as a guesser."""

import hashlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.drawing import Drawing
from emptyseat.models.dekalko.guesser.encoder import Vectors
from emptyseat.models.dekalko.guesser.guesser import Guesser, Ranking, load_guesser, ranking_of
from emptyseat.models.dekalko.guesser.sources import SHIPPED
from emptyseat.models.plugins import Plugin

_ROUNDING = 0.01  # half precision sums to a little over 1


class PluginGuesser(Guesser):
    """The function names every drawing. It has no embeddings, so deck memory uses the shipped guesser's."""

    def __init__(self, plugin: Plugin, threads: int = 1) -> None:
        super().__init__(load_guesser(SHIPPED, threads=threads).encoder)
        self._plugin, self.name = plugin, plugin.title
        self.fingerprint = hashlib.sha256(f"{self.fingerprint} {plugin.sha256}".encode()).hexdigest()

    def probabilities(self, drawings: Sequence[Drawing], labels: Sequence[str]) -> Vectors:
        return plugin_probabilities(self._plugin, drawings, labels).astype(np.float32)

    def rank(self, drawings: Sequence[Drawing], labels: Sequence[str], top_k: int = 5) -> list[Ranking]:
        labels = list(dict.fromkeys(labels))
        return [ranking_of(labels, row, row, top_k) for row in self.probabilities(drawings, labels)]


def plugin_probabilities(
    plugin: Plugin, drawings: Sequence[Drawing], labels: Sequence[str]
) -> NDArray[np.float64]:
    """What a row lacks of 1 is the chance that none of the labels fits."""
    if not labels:
        raise InputError("no_labels", "Give at least one label.")
    # Copies, so that a function that changes its input spoils nothing.
    answer = plugin([_copy(drawing) for drawing in drawings], list(labels))
    shape = (len(drawings), len(labels))
    wanted = f"{plugin.name} must return one row a drawing and one column a label, here {shape}"
    try:
        table = np.asarray(answer, np.float64)
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputError("bad_model", f"{wanted}: {error}") from error
    if table.shape != shape:
        raise InputError("bad_model", f"{wanted}, but returned the shape {table.shape}.")
    if not ((table >= 0).all() and (table.sum(axis=1) <= 1 + _ROUNDING).all()):
        rule = "no NaN, none under 0, and at most 1 in a row"
        raise InputError("bad_model", f"{plugin.name} must return probabilities: {rule}. Use a softmax.")
    return table.clip(max=1)


def _copy(drawing: Drawing) -> Drawing:
    return [stroke.copy() for stroke in drawing] if isinstance(drawing, list) else drawing.copy()
