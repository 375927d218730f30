"""Runs a model's fast form on ONNX Runtime, with no torch in the process."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from emptyseat.data.files import cache_folder
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.encoder import Encoder, Vectors, channels_first
from emptyseat.models.dekalko.guesser.hub import checkpoint_of
from emptyseat.models.dekalko.guesser.sources import Source
from emptyseat.models.dekalko.ink.pen_path import Grid

IMAGE_GRAPH, TEXT_GRAPH, TOKENIZER = "image.onnx", "text.onnx", "tokenizer.json"
TOKEN_TABLE = "tokens.float16"  # a vector a token, end to end
_VERSION = 3  # raise it when the export changes


def fast_form_folder(source: Source) -> Path:
    return cache_folder("guessers") / f"{str(source.towers_fingerprint)[:24]}-{_VERSION}"


class OnnxEncoder(Encoder):
    def __init__(self, source: Source, threads: int) -> None:
        super().__init__(source)
        folder = fast_form_folder(source)
        # First, so that the towers reuse the memory that reading it frees.
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._image, self._text = (_session(folder / graph, threads) for graph in (IMAGE_GRAPH, TEXT_GRAPH))
        self._token_table = folder / TOKEN_TABLE
        self._token_bytes = 2 * self._text.get_inputs()[1].shape[-1]
        if self._token_table.stat().st_size < self._token_bytes * self.tokenizer.get_vocab_size():
            raise OSError(f"{self._token_table} is cut short.")
        self.fingerprint = str(source.towers_fingerprint)
        self.side, self.width = self._image.get_inputs()[0].shape[-1], self._image.get_outputs()[0].shape[-1]
        self.log_scale = source.metadata.log_scale if source.metadata else 0

    def pictures(self, pictures: Sequence[Grid]) -> Vectors:
        # One at a time: it is as quick, and int8's ranges then owe nothing to the other pictures.
        return np.concatenate(
            [self._image.run(None, {"pixels": each[None]})[0] for each in map(channels_first, pictures)]
        )

    def cuts_short(self, text: str) -> bool:
        return bool(self.tokenizer.encode(text).overflowing)

    def sentences(self, texts: Sequence[str]) -> Vectors:
        tokens = np.array([self.tokenizer.encode(text).ids for text in texts], np.int64)
        return self._read(tokens, np.arange(tokens.shape[1]))

    def size_of(self, label: str) -> int:
        if not self.source.is_like_large:
            return super().size_of(label)
        return sum(self.tokenizer.encode(f" {label}").attention_mask)

    def labels(self, labels: Sequence[str]) -> Vectors:
        """Of a SigLIP's positions, only the label's own and the few that gather it are computed."""
        padding = self.source.base and self.source.base.live_padding
        if not padding:
            return super().labels(labels)
        texts = [self.tokenizer.encode(self.prompt.format(label)) for label in labels]
        tokens, ends = (
            np.array([text.ids for text in texts]),
            np.array([sum(t.attention_mask) for t in texts]),
        )
        start = sum(self.tokenizer.encode(self.prompt.partition(" {}")[0]).attention_mask) - 1
        vectors = np.empty((len(labels), self.width), np.float32)
        for end in set(ends.tolist()):
            # Each further token of a label is gathered by one more position.
            live = np.unique([*range(start, end), *padding[: end - start + 1], tokens.shape[1] - 1])
            vectors[ends == end] = self._read(tokens[ends == end][:, live], live)
        return vectors

    def _read(self, tokens: NDArray[np.int64], positions: NDArray[np.int64]) -> Vectors:
        # The table is 400 MB. Read and not mapped, it takes no memory.
        used, places = np.unique(tokens, return_inverse=True)
        rows = []
        with self._token_table.open("rb") as table:
            for token in used.tolist():
                table.seek(token * self._token_bytes)
                rows.append(np.frombuffer(table.read(self._token_bytes), np.float16))
        inputs = {"places": places.reshape(tokens.shape), "rows": np.array(rows, np.float32)}
        if self.source.is_like_large:
            inputs["positions"] = positions
        return np.asarray(self._text.run(None, inputs)[0], np.float32)


def load_onnx_encoder(source: Source, threads: int) -> OnnxEncoder:
    folder = fast_form_folder(source)
    if folder.is_dir():
        try:
            return OnnxEncoder(source, threads)
        except Exception:  # both libraries raise plain exceptions for a file that a cleaner took or cut
            shutil.rmtree(folder, ignore_errors=True)
    checkpoint_of(source)  # any download happens here, so that its failure keeps its type
    # In a process of its own, which takes torch and its gigabytes with it when it ends.
    command = [sys.executable, "-P", "-m", f"{__package__}.export", source.name]
    export = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if export.returncode:
        cause = export.stdout.strip() or f"The export ended with code {export.returncode}. Is memory short?"
        raise InputError("bad_model", cause)
    return OnnxEncoder(source, threads)


def _session(graph: Path, threads: int) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
