"""One training run of the guesser, from its inputs to a model folder."""

import hashlib
import json
import math
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import cv2
import torch
from rich.progress import Progress
from safetensors import safe_open
from safetensors.torch import load_file, save
from torch.nn.functional import normalize

from emptyseat.data.dekalko import model_folder, seen
from emptyseat.data.dekalko.drawing_sets import read_drawings
from emptyseat.data.dekalko.model_folder import Notes
from emptyseat.data.files import write_file
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.torch_encoder import load_checkpoint
from emptyseat.models.dekalko.words import plain_label
from emptyseat.training.dekalko import captions, teachers, towers
from emptyseat.training.dekalko.calibration import calibrate, layer_ranges
from emptyseat.training.dekalko.examples import Doodle, Examples
from emptyseat.training.dekalko.image_tower import ImageTraining, LabelVectors, Schedule
from emptyseat.training.dekalko.new_labels import placed_labels
from emptyseat.training.dekalko.processor import CONSOLE
from emptyseat.training.dekalko.text_tower import fit_text_tower, text_vectors
from emptyseat.training.dekalko.traced import Traced, traced_pictures
from emptyseat.training.dekalko.twins import novel_held_out, without_deck_twins

UNFINISHED = "unfinished.safetensors"
_SECONDS_BETWEEN_CHECKPOINTS = 90
_MOST_CALIBRATION_DOODLES = 2_000
_FIRST_SCALE = 16
_RANGE_SAMPLE = 128


@dataclass(frozen=True)
class Run:
    data: Path
    out: Path
    schedule: Schedule
    start: Path | None = model_folder.SHIPPED  # None starts from the pretrained ResNet
    pictures: tuple[Path, ...] = ()
    words: tuple[Path, ...] = ()  # with word lists, the teachers place labels; without, the model itself does
    validation: Path | None = None
    left_out: tuple[str, ...] = ()


def train(run: Run) -> None:
    """Trains, or goes on from the checkpoint that the same run left in `run.out`."""
    if run.start is None and not run.words:
        raise InputError("no_words", "Training from scratch needs --words, to teach the text tower.")
    if (run.out / model_folder.WEIGHTS).exists() and not (run.out / UNFINISHED).exists():
        raise InputError("out_exists", f"{run.out} already holds a model. Choose another --out.")
    cv2.setNumThreads(1)
    torch.manual_seed(run.schedule.seed)
    model, notes = _starting_model(run.start)
    tracings = without_deck_twins([traced for source in run.pictures for traced in traced_pictures(source)])
    examples = Examples(_doodles(run.data), [t for t in tracings if not t.held_out], run.left_out)
    if not examples.doodles:
        raise InputError("no_drawings", f"{run.data} holds no drawing to train on.")
    validation = _doodles(run.validation) if run.validation else []
    CONSOLE.print(f"Training on {len(examples.doodles):,} drawings and {len(examples.tracings):,} pictures.")
    training = ImageTraining(model, _label_vectors(run, model, examples), examples, run.schedule)
    _train_images(run, training)
    _train_texts(run, training)
    log_scale, slope = calibrate(
        model, _calibration_sets(validation, tracings, examples.labels), notes.log_scale, notes.scale_slope
    )
    record = {"drawings": len(examples.doodles), "pictures": len(examples.tracings)}
    record |= asdict(run.schedule) | {"steps": training.step, "minutes": round(training.seconds / 60)}
    seen_now = layer_ranges(model, examples.batch(_RANGE_SAMPLE, towers.SIZE, seed=0, step=0).pictures)
    # A narrow set of drawings must not shrink the ranges that other drawings need.
    ranges = {
        layer: max(top, 0 if tracings else notes.ranges.get(layer, 0)) for layer, top in seen_now.items()
    }
    _write_folder(run, training, Notes(log_scale, slope, [*notes.training, record], ranges))


def _starting_model(folder: Path | None) -> tuple[Any, Notes]:
    if folder is None:
        model = towers.fresh_model()
        model.logit_scale.data.fill_(math.log(_FIRST_SCALE))
        return model, Notes(math.log(_FIRST_SCALE), [0.0] * model.text_projection.shape[1], [], {})
    notes = model_folder.read_notes(folder)
    if notes is None or model_folder.read_json(folder / model_folder.CONFIG) != towers.CONFIG:
        raise InputError("bad_model", f"{folder} was not written by `emptyseat train dekalko`.")
    return load_checkpoint(f"local-dir:{folder}")[0], notes


def _doodles(path: Path) -> list[Doodle]:
    samples = read_drawings(path, lambda row: CONSOLE.print(f"Left out {row}"))
    with CONSOLE.status(f"Reading {path.name}"):
        return [Doodle.of(sample) for sample in samples]


def _label_vectors(run: Run, model: Any, examples: Examples) -> LabelVectors:
    """With a model to start from, the vectors begin where it puts them."""
    labels = examples.labels
    if not run.words:
        vectors = LabelVectors(placed_labels(model, examples), model.text_projection.shape[1])
        vectors.map.requires_grad_(False)  # words that this run never sees must stay in the same space
        return vectors
    looks = teachers.looks_of_names(labels)
    vectors = LabelVectors(normalize(looks - looks.mean(dim=0)), model.text_projection.shape[1])
    if run.start:
        known = text_vectors(model, labels)
        vectors.map.data = captions.ridge(vectors.names, known, penalty=0.2).contiguous()
        vectors.own.data = known - vectors.names @ vectors.map.data
    return vectors


def _train_images(run: Run, training: ImageTraining) -> None:
    file = run.out / UNFINISHED
    examples = training.examples
    inputs = [
        asdict(run.schedule),
        str(run.start),
        examples.labels,
        len(examples.doodles),
        len(examples.tracings),
    ]
    identity = {"version": "1", "run": hashlib.sha256(json.dumps(inputs).encode()).hexdigest()}
    if file.exists():
        with safe_open(file, "pt") as stored:
            if stored.metadata() != identity:
                message = f"{file} is from a run with other data or settings. Repeat those, or delete it."
                raise InputError("other_run", message)
        training.restore(load_file(file))
        CONSOLE.print(f"Going on from step {training.step:,}.")
    saved_at = time.monotonic()
    losses: list[float] = []
    with Progress(console=CONSOLE, transient=True) as progress:
        bar = progress.add_task("Training the image tower", total=1)

        def after_step(loss: float) -> None:
            nonlocal saved_at
            losses.append(loss)
            progress.update(bar, completed=training.done)
            if training.done >= 1 or time.monotonic() - saved_at >= _SECONDS_BETWEEN_CHECKPOINTS:
                write_file(file, save(training.state(), identity))
                CONSOLE.print(f"Step {training.step:,}: loss {sum(losses) / len(losses):.3f}. Saved.")
                saved_at = time.monotonic()
                losses.clear()

        training.run(after_step)


def _train_texts(run: Run, training: ImageTraining) -> None:
    model, examples = training.model, training.examples
    vectors = training.vectors().detach()
    names, answers = captions.label_captions(examples.labels, vectors)
    drawn = [
        label for label, has_examples in zip(examples.labels, examples.drawn, strict=True) if has_examples
    ]
    if run.words:
        general = captions.general_captions(run.words, drawn, vectors[examples.drawn])
        steps, rate = min(3 * training.step, 2_500), 4e-3
    else:  # rehearsing its own answers keeps the tower from forgetting other words
        words = captions.words_to_rehearse()
        general = dict(zip(words, text_vectors(model, words), strict=True))
        steps, rate = min(80 + 5 * training.step, 600), 1e-3
    general = {word: vector for word, vector in general.items() if word not in names and word not in answers}
    stressed = general if run.words else {name: names[name] for name in map(plain_label, drawn)}
    fit_text_tower(model, [names, answers, general, stressed], steps, rate)


def _calibration_sets(validation: list[Doodle], tracings: list[Traced], labels: list[str]) -> list[Any]:
    known = set(labels)
    doodles = validation[:: math.ceil(len(validation) / _MOST_CALIBRATION_DOODLES) or 1]
    held_out = [tracing for tracing in novel_held_out(tracings) if tracing.label in known]
    return [
        [(doodle.strokes, doodle.label) for doodle in doodles if doodle.label in known],
        [(t.contours.plain(inner), t.label) for t in held_out for inner in (0, 4, 8, 16)],
    ]


def _write_folder(run: Run, training: ImageTraining, notes: Notes) -> None:
    weights = {name: weight.contiguous() for name, weight in training.model.half().state_dict().items()}
    write_file(run.out / model_folder.CONFIG, json.dumps(towers.CONFIG, indent=2) + "\n")
    model_folder.write_notes(run.out, notes)
    seen.write_seen(run.out, (seen.mark_of(doodle.points) for doodle in training.examples.doodles), run.start)
    write_file(run.out / model_folder.WEIGHTS, save(weights))
    (run.out / UNFINISHED).unlink()
