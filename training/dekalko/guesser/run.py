"""One training run of the guesser, from its inputs to a model folder."""

import hashlib
import json
import math
import os
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import cv2
import torch
from safetensors.numpy import save

from emptyseat.data.dekalko import model_folder, seen
from emptyseat.data.dekalko.drawing_sets import read_drawings
from emptyseat.data.dekalko.model_folder import ADAPTER, BLEND, CONFIG, LABELS, METADATA, WEIGHTS, Metadata
from emptyseat.data.files import write_file
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.guesser import load_guesser
from emptyseat.models.dekalko.guesser.sources import Source, find_source
from emptyseat.models.dekalko.guesser.torch_encoder import TorchEncoder
from emptyseat.training.dekalko.datasets.deduplication import novel_held_out, without_deck_copies
from emptyseat.training.dekalko.datasets.examples import Doodle, Examples
from emptyseat.training.dekalko.datasets.traced import Traced, traced_pictures
from emptyseat.training.dekalko.datasets.word_lists import read_word_lists
from emptyseat.training.dekalko.device import CONSOLE, DEVICE
from emptyseat.training.dekalko.guesser import label_tuning
from emptyseat.training.dekalko.guesser.blend import CAUTION, fit_blend
from emptyseat.training.dekalko.guesser.calibration import Labelled, calibrated
from emptyseat.training.dekalko.guesser.image_adapter import train_image_adapter
from emptyseat.training.dekalko.guesser.loop import UNFINISHED, Job, Schedule
from emptyseat.training.dekalko.guesser.sketch_clip import teachers, towers
from emptyseat.training.dekalko.guesser.sketch_clip.train import train_sketch_clip

SCRATCH = "scratch"
_LABELS_FOR_A_TOWER = 200  # trained on fewer, a tower forgets the other things
_MOST_CALIBRATION_DOODLES = 2_000


@dataclass(frozen=True)
class Run:
    data: Path
    out: Path
    schedule: Schedule
    start: str | None = None  # a model's name, or SCRATCH
    pictures: tuple[Path, ...] = ()
    words: tuple[Path, ...] = ()
    validation: Path | None = None
    left_out: tuple[str, ...] = ()
    blend: bool = False


def train(run: Run) -> None:
    """Trains, or goes on from the checkpoint that the same run left in `run.out`."""
    start = _checked_start(run)
    cv2.setNumThreads(1)
    torch.manual_seed(run.schedule.seed)
    is_sketch_clip = start is None or start.is_sketch_clip
    words = read_word_lists(run.words) if run.words else None
    things = words.things if words and run.pictures and not is_sketch_clip else set()
    tracings = [traced for source in run.pictures for traced in traced_pictures(source, things)]
    tracings = without_deck_copies(teachers.with_labels(tracings) if is_sketch_clip else tracings)
    trained = [t for t in tracings if not t.held_out and (t.title or is_sketch_clip)]
    examples = Examples(_doodles(run.data), trained, run.left_out)
    if not examples.doodles:
        raise InputError("no_drawings", f"{run.data} holds no drawing to train on.")
    validation = _calibration_sets(_doodles(run.validation) if run.validation else [], tracings, examples)
    counts = {"drawings": len(examples.doodles), "pictures": len(examples.tracings)}
    CONSOLE.print("Training on {drawings:,} drawings and {pictures:,} pictures.".format(**counts))
    inputs = json.dumps([asdict(run.schedule), start and start.name, examples.labels, counts])
    job = Job(run.out, run.schedule, hashlib.sha256(inputs.encode()).hexdigest())

    if run.blend:
        metadata = fit_blend(start, examples, job)
    elif start and sum(examples.drawn) < _LABELS_FOR_A_TOWER:
        metadata = _tune_labels(start, examples, job)
    elif start and not is_sketch_clip:
        metadata = train_image_adapter(start, examples, job)
    else:
        metadata = train_sketch_clip(start, examples, words, job)
    for name in (LABELS, BLEND):
        if start and start.folder and (start.folder / name).is_file() and not (run.out / name).is_file():
            write_file(run.out / name, (start.folder / name).read_bytes())
    *earlier, record = metadata.training
    metadata = replace(metadata, training=[*earlier, counts | record])
    earlier_model = model_folder.SHIPPED if run.blend else start.folder if start else None
    seen.write_seen(run.out, (seen.mark_of(each.points) for each in examples.doodles), earlier_model)
    model_folder.write_metadata(run.out, metadata)
    if any(validation):
        with CONSOLE.status("Calibrating"):
            metadata = calibrated(load_guesser(run.out, threads=os.cpu_count() or 1), metadata, validation)
        if run.blend:
            metadata = replace(metadata, log_scale=round(metadata.log_scale + math.log(CAUTION), 5))
        model_folder.write_metadata(run.out, metadata)
    (run.out / UNFINISHED).unlink(missing_ok=True)


def _checked_start(run: Run) -> Source | None:
    holds_a_model = any((run.out / name).exists() for name in (METADATA, CONFIG))
    if holds_a_model and not (run.out / UNFINISHED).exists():
        raise InputError("out_exists", f"{run.out} already holds a model. Choose another --out.")
    if run.start == SCRATCH:
        if not run.words:
            raise InputError("no_words", "Training from scratch needs --words, to teach the text tower.")
        return None
    start = find_source(run.start)
    if (
        start.is_sketch_clip
        and start.folder
        and model_folder.read_json(start.folder / CONFIG) != towers.CONFIG
    ):
        raise InputError("bad_model", f"{start.folder} was not written by `emptyseat train dekalko`.")
    return start


def _doodles(path: Path) -> list[Doodle]:
    samples = read_drawings(path, lambda row: CONSOLE.print(f"Left out {row}"))
    with CONSOLE.status(f"Reading {path.name}"):
        return [Doodle.of(sample) for sample in samples]


def _tune_labels(start: Source, examples: Examples, job: Job) -> Metadata:
    """The folder gets a copy of what the start has trained, so that it outlives a change to the start."""
    CONSOLE.print(f"With fewer than {_LABELS_FOR_A_TOWER} labels, only those labels are fitted.")
    guesser = load_guesser(start.name, threads=os.cpu_count() or 1, reference=DEVICE.type == "cuda")
    encoder, metadata = guesser.encoder, start.metadata
    if isinstance(encoder, TorchEncoder):
        encoder.model.to(DEVICE)
        metadata = metadata or encoder.checkpoint.first_metadata(encoder.width)
    assert metadata is not None  # only a model of ours has a fast form
    vectors = guesser.tuned_labels | label_tuning.tuned_labels(guesser, examples, job.schedule.seed)
    write_file(job.out / UNFINISHED, b"")
    write_file(job.out / LABELS, save(vectors))
    if start.metadata and start.folder:
        for name in (CONFIG, WEIGHTS) if start.is_sketch_clip else (ADAPTER,):
            write_file(job.out / name, (start.folder / name).read_bytes())
    else:
        write_file(job.out / ADAPTER, save({}))
    return replace(metadata, training=[*metadata.training, {"labels": sum(examples.drawn)}])


def _calibration_sets(validation: list[Doodle], tracings: list[Traced], examples: Examples) -> list[Labelled]:
    doodles = validation[:: math.ceil(len(validation) / _MOST_CALIBRATION_DOODLES) or 1]
    return [
        [(doodle.strokes, doodle.label) for doodle in doodles if doodle.label in examples.numbers],
        [
            (tracing.contours.plain(inner), tracing.label)
            for tracing in novel_held_out(tracings)
            for inner in (0, 4, 8, 16)
            if tracing.label in examples.numbers
        ],
    ]
