"""A baseline that classifies a pair from its characters, without reading either card's value."""

from collections.abc import Callable, Sequence
from typing import Any

from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import LogisticRegression

from emptyseat.training.diego.generator.cards import generated_pairs

_RUNS = HashingVectorizer(analyzer="char", ngram_range=(1, 3), n_features=2**15, alternate_sign=False)


def fit_direct(pairs: int = 6000) -> Callable[[str, str, str], float]:
    """Fitted on the kind of cards that the checker is trained on."""
    examples = generated_pairs(0, pairs, "train")
    features = _features([pair.a for pair in examples], [pair.b for pair in examples])
    model = LogisticRegression(max_iter=300).fit(features, [pair.same for pair in examples])
    return lambda a, b, locale: float(model.predict_proba(_features([a], [b]))[0, 1])


def _features(first: Sequence[str], second: Sequence[str]) -> Any:
    """What the cards share and how they differ, run by run of characters, and the sum of each."""
    one, other = _RUNS.transform(first), _RUNS.transform(second)
    shared, apart = one.multiply(other), abs(one - other)
    return sparse.hstack([shared, apart, sparse.csr_matrix(shared.sum(axis=1))], format="csr")
