"""The words that the text tower learns, each with the vector that it should get."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

import torch
from torch.nn.functional import normalize

from emptyseat.data.dekalko.vocabulary import vocabulary
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.words import plain_label, tokens_of, whole_words
from emptyseat.training.dekalko.teachers import BILINGUAL, ENGLISH, meanings_of_names

Captions = dict[str, torch.Tensor]

_CONCRETE_NOUNS = {
    "05",
    "06",
    "08",
    "13",
    "17",
    "20",
}  # WordNet's animals, artefacts, body, food, objects, plants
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
    return [word for word in whole_words() if word.isalpha() and len(word) > 2][:_REHEARSED]


def ridge(inputs: torch.Tensor, outputs: torch.Tensor, penalty: float) -> torch.Tensor:
    """The linear map that best takes `inputs` to `outputs`."""
    solution: torch.Tensor = torch.linalg.solve(
        inputs.T @ inputs + penalty * torch.eye(inputs.shape[1]), inputs.T @ outputs
    )
    return solution


def general_captions(sources: Sequence[Path], drawn: Sequence[str], vectors: torch.Tensor) -> Captions:
    """Places words that have no drawings, by how the teachers relate them to the `drawn` labels."""
    english, french, translations = _word_lists(sources)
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


def _word_lists(sources: Sequence[Path]) -> tuple[list[str], list[str], dict[str, str]]:
    """English words, French words, and the English of those French ones that have a known translation."""
    translations = {plain_label(word.fr): plain_label(word.en) for word in vocabulary()}
    english: set[str] = set()
    french: set[str] = set()
    for source in sources:
        if (source / "data.noun").is_file():
            english |= _common_concrete_nouns(source / "data.noun")
        elif (source / "fr.xml").is_file():
            (names, keywords), (french_names, french_keywords) = (
                _emoji_words(source / f) for f in ("en.xml", "fr.xml")
            )
            translations = {french_names[e]: names[e] for e in names if e in french_names} | translations
            english |= keywords
            french |= french_keywords
        else:
            raise InputError("bad_words", f"{source} is neither WordNet's folder nor CLDR's annotations.")
    return sorted(english | set(translations.values())), sorted(french | set(translations)), translations


def _common_concrete_nouns(file: Path) -> set[str]:
    """A word is common if CLIP's tokenizer, fitted on the web, takes it in one or two pieces."""
    senses = [line.split() for line in file.read_text(encoding="utf-8").splitlines() if line[0].isdigit()]
    nouns = sorted({plain_label(s[4]) for s in senses if s[1] in _CONCRETE_NOUNS and s[4].islower()})
    pieces = tokens_of(nouns, context=8).argmax(axis=1) - 1
    return {noun for noun, count in zip(nouns, pieces, strict=True) if count <= 2 and " " not in noun}


def _emoji_words(file: Path) -> tuple[dict[str, str], set[str]]:
    """Each emoji's name, and all their keywords."""
    names, keywords = {}, set()
    for note in ElementTree.parse(file).iter("annotation"):
        if note.attrib["cp"] < "\U0001f300" or not note.text:
            continue
        if note.get("type") == "tts":
            names[note.attrib["cp"]] = plain_label(note.text)
        else:
            keywords |= {plain_label(word) for word in note.text.split("|")}
    return names, keywords
