"""The words that the text tower learns, each with the vector that it should get."""

from collections import Counter
from collections.abc import Sequence

import torch
from open_clip import SimpleTokenizer
from torch.nn.functional import normalize

from emptyseat.data.dekalko.vocabulary import vocabulary
from emptyseat.models.dekalko.guesser.prompts import plain_label
from emptyseat.training.dekalko.datasets.word_lists import WordLists
from emptyseat.training.dekalko.guesser.sketch_clip.teachers import BILINGUAL, ENGLISH, meanings_of_names

Captions = dict[str, torch.Tensor]

_SAME_MEANING = 0.8
_REHEARSED = 8_000


def label_captions(labels: Sequence[str], vectors: torch.Tensor) -> tuple[Captions, Captions]:
    """The labels in both languages; then the accepted answers that belong to one label alone."""
    own = {plain_label(label): vector for label, vector in zip(labels, vectors, strict=True)}
    words = [(word, own[plain_label(word.en)]) for word in vocabulary() if word.en in labels]
    names = {plain_label(word.fr): vector for word, vector in words} | own
    answers = [(plain_label(name), v) for word, v in words for name in {*word.en_accepted, *word.fr_accepted}]
    counts = Counter(name for name, _ in answers)
    return names, {name: vector for name, vector in answers if counts[name] == 1 and name not in names}


def words_to_rehearse() -> list[str]:
    """The commonest of the words that are one token."""
    words = [token.removesuffix("</w>") for token in SimpleTokenizer().encoder if token.endswith("</w>")]
    return [word for word in words if word.isascii() and word.isalpha() and len(word) > 2][:_REHEARSED]


def ridge(inputs: torch.Tensor, outputs: torch.Tensor, penalty: float) -> torch.Tensor:
    """The linear map that best takes `inputs` to `outputs`."""
    solution: torch.Tensor = torch.linalg.solve(
        inputs.T @ inputs + penalty * torch.eye(inputs.shape[1]), inputs.T @ outputs
    )
    return solution


def general_captions(words: WordLists, drawn: Sequence[str], vectors: torch.Tensor) -> Captions:
    """Places words that have no drawings, by how the teachers relate them to the `drawn` labels."""
    # A word is common if CLIP's tokenizer, fitted on the web, takes it in one or two pieces.
    tokenizer, translations = SimpleTokenizer(), words.translations
    common = {thing for thing in words.things if " " not in thing and len(tokenizer.encode(thing)) <= 2}
    english, french = sorted({*common, *words.keywords, *translations.values()}), sorted(words.french)
    placed = carried(meanings_of_names(english, ENGLISH), meanings_of_names(drawn, ENGLISH), vectors)
    captions = dict(zip(english, placed, strict=True))
    likeness = meanings_of_names(french, BILINGUAL) @ meanings_of_names(english, BILINGUAL).T
    for name, close, twin in zip(french, *likeness.max(dim=1), strict=True):
        if name in translations or close > _SAME_MEANING:
            captions.setdefault(name, captions[translations.get(name, english[twin])])
    return captions


def carried(new: torch.Tensor, known: torch.Tensor, vectors: torch.Tensor) -> torch.Tensor:
    """Vectors for `new` names, by the map that takes the `known` names to theirs."""
    centre, middle = known.mean(dim=0), vectors.mean(dim=0)
    mapping = ridge(normalize(known - centre), vectors - middle, penalty=1.0)
    spread = (vectors - middle).norm(dim=1).mean()
    return normalize(middle + spread * normalize(normalize(new - centre) @ mapping))
