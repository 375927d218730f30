"""Trains both towers of a sketch CLIP, the small guesser that ships whole."""

import json
import math
from typing import Any

import torch
from safetensors.torch import save
from torch.nn.functional import normalize

from emptyseat.data.dekalko import model_folder
from emptyseat.data.dekalko.model_folder import Metadata
from emptyseat.data.files import write_file
from emptyseat.models.dekalko.guesser.checkpoints import load_checkpoint
from emptyseat.models.dekalko.guesser.prompts import plain_label
from emptyseat.models.dekalko.guesser.sources import Source
from emptyseat.training.dekalko.datasets.examples import Examples
from emptyseat.training.dekalko.datasets.word_lists import WordLists
from emptyseat.training.dekalko.guesser.loop import Job
from emptyseat.training.dekalko.guesser.sketch_clip import captions, teachers, towers
from emptyseat.training.dekalko.guesser.sketch_clip.image_tower import ImageTraining, LearntLabels
from emptyseat.training.dekalko.guesser.sketch_clip.text_tower import fit_text_tower, text_vectors

_FIRST_SCALE = 16


def train_sketch_clip(
    start: Source | None, examples: Examples, words: WordLists | None, job: Job
) -> Metadata:
    """With `words`, the teachers place labels; without, the model itself does."""
    if start and start.metadata:
        model, metadata = load_checkpoint(start).model.requires_grad_(), start.metadata
    else:
        model = towers.fresh_model()
        model.logit_scale.data.fill_(math.log(_FIRST_SCALE))
        metadata = Metadata(math.log(_FIRST_SCALE), [0.0] * model.text_projection.shape[1], [])
    vectors = _label_vectors(model, examples.labels, anew=words is not None, is_trained=start is not None)
    training = ImageTraining(model, vectors, examples, job.schedule)
    training.run("Training the image tower", job)
    _train_texts(model.cpu().eval(), vectors.cpu()().detach(), examples, words, training.step)
    weights = {name: weight.contiguous() for name, weight in model.half().state_dict().items()}
    write_file(job.out / model_folder.CONFIG, json.dumps(towers.CONFIG, indent=2) + "\n")
    write_file(job.out / model_folder.WEIGHTS, save(weights))
    return training.recorded_in(metadata)


def _label_vectors(model: Any, labels: list[str], *, anew: bool, is_trained: bool) -> LearntLabels:
    """With a trained model, the vectors begin where it puts them."""
    if not anew:
        vectors = LearntLabels(text_vectors(model, labels), model.text_projection.shape[1])
        vectors.map.requires_grad_(False)  # words that this run never sees must stay in the same space
        return vectors
    looks = teachers.looks_of_names(labels)
    vectors = LearntLabels(normalize(looks - looks.mean(dim=0)), model.text_projection.shape[1])
    if is_trained:
        known = text_vectors(model, labels)
        vectors.map.data = captions.ridge(vectors.names, known, penalty=0.2).contiguous()
        vectors.own.data = known - vectors.names @ vectors.map.data
    return vectors


def _train_texts(
    model: Any, vectors: torch.Tensor, examples: Examples, words: WordLists | None, image_steps: int
) -> None:
    names, answers = captions.label_captions(examples.labels, vectors)
    drawn = [label for label, is_drawn in zip(examples.labels, examples.drawn, strict=True) if is_drawn]
    if words:
        general = captions.general_captions(words, drawn, vectors[examples.drawn])
        steps, rate = min(3 * image_steps, 2_500), 4e-3
    else:  # rehearsing its own answers keeps the tower from forgetting other words
        rehearsed = captions.words_to_rehearse()
        general = dict(zip(rehearsed, text_vectors(model, rehearsed), strict=True))
        steps, rate = min(80 + 5 * image_steps, 600), 1e-3
    general = {word: vector for word, vector in general.items() if word not in names and word not in answers}
    stressed = general if words else {name: names[name] for name in map(plain_label, drawn)}
    fit_text_tower(model, [names, answers, general, stressed], steps, rate)
