"""Trains the checker on generated cards, or fine-tunes one on a user's pairs. A killed run resumes."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from sklearn.linear_model import LogisticRegression
from torch.nn import functional

from emptyseat.data.diego.checker_folder import FORMAT_VERSION, StoredChecker, write_checker
from emptyseat.data.diego.pair_files import Pair
from emptyseat.data.files import write_file
from emptyseat.engine.errors import InputError
from emptyseat.models.diego.calibration import Calibration, pair_features
from emptyseat.models.diego.checker import Checker
from emptyseat.models.diego.reader.lexicon import word_roles
from emptyseat.models.diego.reader.tags import TAGS
from emptyseat.training.diego.alignment import align
from emptyseat.training.diego.generator.cards import TaggedCard, generated_pairs, training_cards
from emptyseat.training.diego.network import Network, batch_of

CHECKPOINT = "checkpoint.safetensors"
BATCH = 192
STEPS, FINE_TUNING_STEPS = 10_000, 300
_RATE, _FINE_TUNING_RATE = 4e-3, 8e-4
_CHECKPOINT_EVERY = 100
_CALIBRATION_PAIRS = 8_000

OnProgress = Callable[[str, int, int | None], object]


@dataclass(frozen=True)
class Run:
    """With `start`, training goes on from that checker's weights."""

    out: Path
    steps: int
    seed: int = 0
    start: StoredChecker | None = None
    pairs: Sequence[Pair] = ()

    def signature(self) -> str:
        """A checkpoint resumes only the run that wrote it."""
        facts = (
            FORMAT_VERSION,
            self.steps,
            self.seed,
            self.start and self.start.fingerprint(),
            list(self.pairs),
        )
        return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class Outcome:
    checker: Checker
    resumed_at: int
    cards_taught: int


def train(run: Run, on_progress: OnProgress = lambda stage, done, total: None) -> Outcome:
    torch.manual_seed(run.seed)
    network = Network()
    own_cards: tuple[list[TaggedCard], list[TaggedCard]] = ([], [])
    if run.start:
        network.load_state_dict({name: torch.tensor(tensor) for name, tensor in run.start.weights.items()})
        on_progress("Reading the pairs", 0, None)
        own_cards = align(run.pairs, Checker(run.start))
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.99), weight_decay=0.02, fused=True)
    first = _resume(run, network, optimiser)
    if not first:  # shows at once a folder that cannot be written
        _save_checkpoint(run, 0, network, optimiser)
    for step in range(first, run.steps):
        rng = Random(f"{run.seed} {step} {bool(run.start)}")
        cards = [card for own in own_cards if own for card in rng.choices(own, k=BATCH // 8)]
        batch = batch_of([*cards, *islice(training_cards(rng), BATCH - len(cards))])
        optimiser.param_groups[0]["lr"] = _rate(run, step)
        loss = functional.cross_entropy(network(batch), batch.tags)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        if (step + 1) % _CHECKPOINT_EVERY == 0:
            _save_checkpoint(run, step + 1, network, optimiser)
        on_progress("Training", step + 1, run.steps)
    on_progress("Calibrating", 0, None)
    held_out = generated_pairs(run.seed, min(_CALIBRATION_PAIRS, 10 * run.steps), "validation")
    stored = _calibrated(_stored(run, network, [*own_cards[0], *own_cards[1]]), [*held_out, *run.pairs])
    write_checker(run.out, stored)
    (run.out / CHECKPOINT).unlink()
    return Outcome(Checker(stored), first, len(own_cards[1]))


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


def _rate(run: Run, step: int) -> float:
    """A short warm-up, a plateau, then a straight fall over the second half."""
    warm_up, fall = (step + 1) / min(100, run.steps / 10), 2 * (1 - step / run.steps)
    return (_FINE_TUNING_RATE if run.start else _RATE) * min(1.0, warm_up, fall)


def _stored(run: Run, network: Network, own_cards: Sequence[TaggedCard]) -> StoredChecker:
    weights = {name: tensor.half().numpy() for name, tensor in network.state_dict().items()}
    history = {"steps": run.steps, "batch": BATCH, "seed": run.seed, "own_pairs": len(run.pairs)}
    started_from = {"started_from": run.start.fingerprint()} if run.start else {}
    words = run.start.own_words if run.start else {}
    return StoredChecker(
        run.out.resolve().name,
        TAGS,
        weights,
        Calibration().coefficients,
        history | started_from,
        None if words is None else _with_words_of(own_cards, words),
    )


def _with_words_of(cards: Sequence[TaggedCard], words: Mapping[str, list[str]]) -> dict[str, list[str]]:
    roles = {word: set(tags) for word, tags in words.items()}
    for card in cards:
        for piece, tag in zip(card.pieces, card.tags, strict=True):
            word = piece.text.lower()
            if piece.kind == "word" and not piece.role and tag not in word_roles().get(word, ()):
                roles.setdefault(word, set()).add(tag)
    return {word: sorted(tags) for word, tags in sorted(roles.items())}


def _save_checkpoint(run: Run, step: int, network: Network, optimiser: torch.optim.Optimizer) -> None:
    tensors = dict(network.state_dict())
    for name, parameter in network.named_parameters():
        tensors |= {f"{name}/{key}": moment for key, moment in optimiser.state.get(parameter, {}).items()}
    metadata = {"step": str(step), "run": run.signature()}
    write_file(run.out / CHECKPOINT, safetensors.torch.save(tensors, metadata))


def _resume(run: Run, network: Network, optimiser: torch.optim.Optimizer) -> int:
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
    network.load_state_dict({name: tensors[name] for name in network.state_dict()})
    for name, parameter in network.named_parameters():
        moments = {
            key.partition("/")[2]: moment for key, moment in tensors.items() if key.startswith(f"{name}/")
        }
        optimiser.state[parameter] = {key: moment.clone() for key, moment in moments.items()}
    return int(metadata["step"])
