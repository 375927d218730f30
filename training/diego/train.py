"""Trains the checker on generated cards, or fine-tunes one on a user's pairs. A killed run resumes."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn
from torch.nn import functional

from emptyseat.data.diego.checker_folder import FORMAT_VERSION, StoredChecker, Weights, write_checker
from emptyseat.data.diego.pair_files import Pair
from emptyseat.data.files import write_file
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.calibration import Calibration, pair_features
from emptyseat.models.diego.checker import Checker
from emptyseat.models.diego.reader.operations import ACTIONS
from emptyseat.models.diego.reader.tags import TAGS
from emptyseat.training.diego.examples import ParsedCard, for_tagger, training_examples
from emptyseat.training.diego.generator.cards import generated_pairs
from emptyseat.training.diego.networks import ParserNetwork, TaggerNetwork, batch_of
from emptyseat.training.diego.teaching import Lesson, lesson_of

CHECKPOINT = "checkpoint.safetensors"
BATCH = 192
STEPS, FINE_TUNING_STEPS = 10_000, 200
# The rates of the tagger and the parser: when each starts anew, and when it goes on from a trained one.
_NEW_RATES, _LATER_RATES, _TEACHING_RATE = (4e-3, 3e-3), (1e-3, 1.5e-3), 3e-4
# The parser learns more from several small updates than from one large.
_PARSER_UPDATES = 3
_CHECKPOINT_EVERY = 100
_CALIBRATION_PAIRS = 4_000

OnProgress = Callable[[str, int, int | None], object]
Phrases = dict[str, set[str]]


@dataclass(frozen=True)
class Run:
    """With `start`, training goes on from that checker's weights.

    Only the parser is trained with `pairs`, or where some constructions are `left_out`.
    """

    out: Path
    steps: int
    seed: int = 0
    start: StoredChecker | None = None
    pairs: Sequence[Pair] = ()
    left_out: Sequence[str] = ()

    def signature(self) -> str:
        """A checkpoint resumes only the run that wrote it."""
        start = self.start and self.start.fingerprint()
        facts = (FORMAT_VERSION, self.steps, self.seed, start, list(self.pairs), list(self.left_out))
        return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class Outcome:
    checker: Checker
    resumed_at: int
    cards_taught: int


class _Networks(nn.Module):
    def __init__(self, run: Run) -> None:
        super().__init__()
        self.tagger, self.parser = TaggerNetwork(), ParserNetwork()
        starts = (run.start.tagger, run.start.parser) if run.start else ({}, {})
        self.rates = []
        for network, weights, new, later in zip(
            self.children(), starts, _NEW_RATES, _LATER_RATES, strict=True
        ):
            if weights:
                network.load_state_dict({name: torch.tensor(tensor) for name, tensor in weights.items()})
            self.rates.append(_TEACHING_RATE if run.pairs else later if weights else new)
        groups = [{"params": network.parameters()} for network in self.children()]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.02, fused=True)

    def learn(self, loss: Tensor) -> None:
        self.optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self.parameters(), 1.0)
        self.optimiser.step()


def train(run: Run, on_progress: OnProgress = lambda stage, done, total: None) -> Outcome:
    torch.manual_seed(run.seed)
    networks, lesson = _Networks(run), Lesson()
    phrases: Phrases = defaultdict(set)
    if run.start:
        on_progress("Reading the pairs", 0, None)
        lesson = lesson_of(run.pairs, run.start)
        phrases.update({operation: set(known) for operation, known in run.start.phrases.items()})
        _note_phrases(phrases, lesson.taught)
    first = _resume(run, networks, phrases)
    if not first:  # shows at once a folder that cannot be written
        _save_checkpoint(run, 0, networks, phrases)
    for step in range(first, run.steps):
        _note_phrases(phrases, _train_step(run, step, networks, lesson))
        if (step + 1) % _CHECKPOINT_EVERY == 0:
            _save_checkpoint(run, step + 1, networks, phrases)
        on_progress("Training", step + 1, run.steps)
    on_progress("Calibrating", 0, None)
    held_out = generated_pairs(run.seed, min(_CALIBRATION_PAIRS, 10 * run.steps), "validation")
    stored = _calibrated(_stored(run, networks, phrases, lesson), [*held_out, *run.pairs])
    write_checker(run.out, stored)
    (run.out / CHECKPOINT).unlink()
    return Outcome(Checker(stored), first, len(lesson.taught))


def _train_step(run: Run, step: int, networks: _Networks, lesson: Lesson) -> list[ParsedCard]:
    for group, rate in zip(networks.optimiser.param_groups, networks.rates, strict=True):
        # A short warm-up, a plateau, then a straight fall over the second half.
        group["lr"] = rate * min(1.0, (step + 1) / min(100, run.steps / 10), 2 * (1 - step / run.steps))
    rng = Random(f"{run.seed} {step} {run.start and run.start.training}")
    examples = list(islice(training_examples(rng, run.left_out), BATCH))
    if not (run.pairs or run.left_out):
        batch = batch_of(for_tagger([(marks, pen) for _, marks, pen in examples]))
        networks.learn(functional.cross_entropy(networks.tagger(batch), batch.tags))
    cards = [card for card, _, _ in examples]
    cards += rng.choices(lesson.taught, k=BATCH // 8) if lesson.taught else []
    for part in range(_PARSER_UPDATES):
        networks.learn(
            networks.parser.loss([one for card in cards[part::_PARSER_UPDATES] for one in card.steps])
        )
    return cards


def _note_phrases(phrases: Phrases, cards: Iterable[ParsedCard]) -> None:
    for card in cards:
        for operation, phrase in card.phrases:
            phrases[operation].add(phrase)


def _listed(phrases: Phrases) -> dict[str, list[str]]:
    return {operation: sorted(known) for operation, known in sorted(phrases.items())}


def _calibrated(stored: StoredChecker, pairs: Sequence[Pair]) -> StoredChecker:
    checker = Checker(stored)
    features, truths = [], []
    for pair in pairs:
        try:
            features.append(
                pair_features(checker.read(pair.a, pair.locale), checker.read(pair.b, pair.locale))
            )
        except InputError:
            continue
        truths.append(pair.same)
    if len(set(truths)) < 2:  # a reader that has hardly begun refuses nearly everything
        return stored
    # With an intercept, a faint second reading that agrees would win: `1,000` and `1` would be one family.
    model = LogisticRegression(fit_intercept=False, max_iter=1000).fit(features, truths)
    return replace(stored, coefficients=tuple(model.coef_[0].tolist()))


def _stored(run: Run, networks: _Networks, phrases: Phrases, lesson: Lesson) -> StoredChecker:
    def weights(network: nn.Module) -> Weights:
        return {name: tensor.half().numpy() for name, tensor in network.state_dict().items()}

    history = {"steps": run.steps, "batch": BATCH, "seed": run.seed, "own_pairs": len(run.pairs)}
    started_from = {"started_from": run.start.fingerprint()} if run.start else {}
    return StoredChecker(
        run.out.resolve().name,
        TAGS,
        weights(networks.tagger),
        ACTIONS,
        weights(networks.parser),
        _listed(phrases),
        Calibration().coefficients,
        history | started_from,
        dict(sorted(lesson.words.items())),
        bool(run.start and run.start.trusts_tagger),
    )


def _save_checkpoint(run: Run, step: int, networks: _Networks, phrases: Phrases) -> None:
    tensors = dict(networks.state_dict())
    for name, parameter in networks.named_parameters():
        tensors |= {
            f"{name}/{key}": moment for key, moment in networks.optimiser.state.get(parameter, {}).items()
        }
    metadata = {"step": str(step), "run": run.signature(), "phrases": json.dumps(_listed(phrases))}
    write_file(run.out / CHECKPOINT, safetensors.torch.save(tensors, metadata))


def _resume(run: Run, networks: _Networks, phrases: Phrases) -> int:
    path = run.out / CHECKPOINT
    if not path.is_file():
        return 0
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
        tensors = safetensors.torch.load(path.read_bytes())
    except (SafetensorError, OSError) as error:
        raise InputError("bad_checkpoint", f"{path} is damaged. Delete it to start again.") from error
    if metadata.get("run") != run.signature():
        raise InputError(
            "other_run",
            f"{path} is from a run with other data or options. Repeat those, or delete it to start again.",
        )
    networks.load_state_dict({name: tensors[name] for name in networks.state_dict()})
    phrases.update({operation: set(known) for operation, known in json.loads(metadata["phrases"]).items()})
    for name, parameter in networks.named_parameters():
        moments = {
            key.partition("/")[2]: moment for key, moment in tensors.items() if key.startswith(f"{name}/")
        }
        networks.optimiser.state[parameter] = {key: moment.clone() for key, moment in moments.items()}
    return int(metadata["step"])
