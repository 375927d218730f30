"""Teaches SigLIP's text tower to answer from a label's few tokens.

As published it needs 64 tokens a prompt, padding included, and several prompts a label. Run as a module, with
a new folder and word lists, it writes the adapter that `emptyseat train dekalko --from FOLDER` goes on from.
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from rich.progress import track
from safetensors.torch import save
from torch import nn
from torch.nn.functional import normalize

from emptyseat.data.dekalko.model_folder import ADAPTER, LARGE, write_metadata
from emptyseat.data.dekalko.vocabulary import vocabulary
from emptyseat.data.files import write_file
from emptyseat.models.dekalko.guesser.checkpoints import load_checkpoint
from emptyseat.models.dekalko.guesser.prompts import by_length, plain_label, short_prompt
from emptyseat.models.dekalko.guesser.sources import find_source
from emptyseat.training.dekalko.datasets.word_lists import WordLists, read_word_lists
from emptyseat.training.dekalko.device import CONSOLE, DEVICE, fast_precision
from emptyseat.training.dekalko.guesser.loop import UNFINISHED, Job, Schedule, Training
from emptyseat.training.dekalko.guesser.low_rank import LowRank

_SCHEDULE = Schedule(minutes=1, steps=1_500, rate=2e-3, batch=1024, seed=0)
_RANK = 32
_PROMPTS = ("a drawing of a {}", "a line drawing of {}", "a sketch of a {}", "a photo of a {}")
_QUALITIES = (
    "big",
    "small",
    "old",
    "toy",
    "baby",
    "red",
    "black",
    "wooden",
    "flying",
    "sleeping",
    "my",
    "two",
)
_OTHER_NOUNS = 15_000
_TEACHER_BATCH = 256


def phrases_to_learn(words: WordLists) -> dict[str, str]:
    """Each phrase, with the English one whose vector it should get."""
    rng = np.random.default_rng(0)
    labels = [plain_label(word.en) for word in vocabulary()]
    others = sorted(words.english - words.things)
    english = {*words.things, *labels, *words.translations.values()}
    english |= set(rng.choice(others, min(len(others), _OTHER_NOUNS), replace=False).tolist())
    english |= {plain_label(name) for word in vocabulary() for name in word.en_accepted}
    english |= {f"{quality} {label}" for label in labels for quality in rng.choice(_QUALITIES, 3)}
    english |= {f"{label} and {rng.choice(labels)}" for label in labels} | {f"{label}s" for label in labels}
    phrases = {phrase: phrase for phrase in sorted(english | words.french)}
    # A word of both languages stays English where it names a thing: `raisin`, but not `chat`.
    taken = words.things | set(labels)
    return phrases | {french: name for french, name in words.translations.items() if french not in taken}


@torch.no_grad()
def teachers_vectors(model: Any, tokenizer: Any, phrases: Sequence[str]) -> torch.Tensor:
    parts = []
    starts = range(0, len(phrases), _TEACHER_BATCH)
    for start in track(starts, "Asking the text tower", console=CONSOLE, transient=True):
        texts = [
            prompt.format(each) for each in phrases[start : start + _TEACHER_BATCH] for prompt in _PROMPTS
        ]
        tokens = np.zeros((len(texts), model.context_length), np.int64)
        for row, encoded in zip(tokens, tokenizer.encode_batch(texts), strict=True):
            row[: len(encoded.ids)] = encoded.ids
        with fast_precision():
            vectors = normalize(model.text(torch.from_numpy(tokens).to(DEVICE)).float())
        parts.append(normalize(vectors.unflatten(0, (-1, len(_PROMPTS))).mean(dim=1)))
    return torch.cat(parts)


class TextAdapterTraining(Training):
    def __init__(
        self, model: Any, tokenizer: Any, phrases: Sequence[str], targets: torch.Tensor, schedule: Schedule
    ) -> None:
        self.tower = LowRank(model.to(DEVICE).eval(), "text", _RANK, {})
        self._targets = targets
        rows = [each.ids for each in tokenizer.encode_batch([short_prompt(phrase) for phrase in phrases])]
        # A batch has one length, so that nothing is padded. Names of few tokens are the common ones.
        self._groups_of_rows = [
            (torch.tensor(places, device=DEVICE), torch.from_numpy(tokens).to(DEVICE))
            for places, tokens in by_length(rows)
        ]
        odds = np.array([len(tokens) / tokens.shape[1] for _, tokens in self._groups_of_rows])
        self._odds = odds / odds.sum()
        optimiser = torch.optim.AdamW(self.tower.parameters(), schedule.rate, (0.9, 0.98), weight_decay=0.01)
        super().__init__(self.tower, [optimiser], schedule)

    def losses(self) -> Iterator[torch.Tensor]:
        while True:
            rng = np.random.default_rng([self.schedule.seed, self.step])
            places, tokens = self._groups_of_rows[rng.choice(len(self._odds), p=self._odds)]
            rows = torch.from_numpy(rng.permutation(len(places))[: self.schedule.batch]).to(DEVICE)
            with fast_precision():
                vectors = self.tower(tokens[rows])
            loss = (normalize(vectors) - self._targets[places[rows]]).square().sum() / self.schedule.batch
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(self.tower.parameters(), 1)
            yield loss


def train_text_adapter(out: Path, words: WordLists) -> None:
    """On the base of `large`, without its adapter."""
    checkpoint = load_checkpoint(find_source(LARGE))
    model, tokenizer = checkpoint.model.to(DEVICE), checkpoint.plain_tokenizer
    phrases = phrases_to_learn(words)
    targets = teachers_vectors(model, tokenizer, list(phrases.values()))
    checkpoint.shorten_text_tower()
    training = TextAdapterTraining(model, tokenizer, list(phrases), targets, _SCHEDULE)
    training.run("Training the text adapter", Job(out, _SCHEDULE, "text"))
    write_file(out / ADAPTER, save(training.tower.adapter()))
    metadata = checkpoint.first_metadata(model.text.text_projection.out_features)
    write_metadata(out, training.recorded_in(replace(metadata, base=checkpoint.source.base)))
    (out / UNFINISHED).unlink()


if __name__ == "__main__":
    train_text_adapter(Path(sys.argv[1]), read_word_lists([Path(each) for each in sys.argv[2:]]))
