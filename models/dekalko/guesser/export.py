"""Writes a model's fast form into the cache. `load_guesser` runs it as a module, with the model's name."""

import contextlib
import logging
import shutil
import sys
import warnings
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock
from onnxruntime.quantization import quant_pre_process, quantize_dynamic
from torch import nn
from torch.overrides import TorchFunctionMode
from tqdm import tqdm

from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.checkpoints import pixels_for
from emptyseat.models.dekalko.guesser.label_vectors import LabelVectors
from emptyseat.models.dekalko.guesser.onnx_encoder import (
    IMAGE_GRAPH,
    TEXT_GRAPH,
    TOKEN_TABLE,
    TOKENIZER,
    fast_form_folder,
)
from emptyseat.models.dekalko.guesser.sources import Source, find_source
from emptyseat.models.dekalko.guesser.torch_encoder import load_torch_encoder


class _ScaledTokens(TorchFunctionMode):
    """Brings each token to the range from -1 to 1 before a linear layer, and scales the result back.

    The quantiser gives all tokens one range. A few of SigLIP's are a thousand times the others, which would
    be rounded to nothing.
    """

    def __torch_function__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if function is not nn.functional.linear or args[0].ndim < 3:
            return function(*args, **kwargs or {})
        tokens, weight, bias = args
        largest = tokens.abs().amax(dim=-1, keepdim=True) + 1e-6
        return function(tokens / largest, weight) * largest + bias


class _ImageTower(nn.Module):
    def __init__(self, model: Any, mode: contextlib.AbstractContextManager[object]) -> None:
        super().__init__()
        self.model, self._mode = model, mode

    def forward(self, pixels: torch.Tensor) -> Any:
        with self._mode:
            return self.model.encode_image(pixels_for(self.model, pixels))


class _TextTower(nn.Module):
    """It is handed the `rows` of the token table that it needs, in order, and each token's place in them."""

    def __init__(self, model: Any, mode: contextlib.AbstractContextManager[object]) -> None:
        super().__init__()
        self.model, self._mode = model, mode

    def forward(self, places: torch.Tensor, rows: torch.Tensor) -> Any:
        table = {f"{'text.' * hasattr(self.model, 'text')}token_embedding.weight": rows}
        with self._mode:
            return torch.func.functional_call(self.model, table, (None, places))[1]


def export(source: Source) -> None:
    """The folder gets its name last, so a kill leaves only a draft, which the next try replaces."""
    folder = fast_form_folder(source)
    draft = folder.with_suffix(".draft")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.is_dir():
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            print(f"Preparing a fast form of {source.title}, once, in {folder.parent}.", file=sys.stderr)
            _write(source, draft)
            draft.rename(folder)


def _write(source: Source, folder: Path) -> None:
    encoder = load_torch_encoder(source)
    model, int8 = encoder.model, not source.is_sketch_clip  # a sketch CLIP is quick enough as it is
    encoder.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    LabelVectors(encoder).prepare_vocabulary()
    table = getattr(model, "text", model).token_embedding.weight.detach()
    table.half().numpy().tofile(folder / TOKEN_TABLE)
    mode = _ScaledTokens() if int8 else contextlib.nullcontext()
    picture = torch.zeros(1, 3, encoder.side, encoder.side, dtype=torch.uint8)
    places = torch.arange(4 if int8 else model.context_length).repeat(2, 1)
    free = torch.export.Dim.DYNAMIC
    text_axes = ({0: free, 1: free} if int8 else {0: free}, {0: free})
    towers = [
        (IMAGE_GRAPH, _ImageTower(model, mode), (picture,), None),
        (TEXT_GRAPH, _TextTower(model, mode), (places, table[:32].clone()), text_axes),
    ]
    for name, tower, example, axes in tqdm(towers, "Exporting the towers", unit="tower"):
        program: Any = torch.onnx.export(tower.eval(), example, dynamic_shapes=axes, verbose=False)
        program.save(folder / name)
        if int8:
            _quantise(folder / name)


def _quantise(graph: Path) -> None:
    # The quantiser takes only constant matrices, and the exporter leaves some behind a split.
    quant_pre_process(graph, graph, skip_symbolic_shape=True, skip_onnx_shape=True)
    quantize_dynamic(
        graph,
        graph,
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        reduce_range=True,  # seven bits a weight, since processors without VNNI saturate on eight
        use_external_data_format=True,  # loading then makes fewer copies
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            export(find_source(sys.argv[1]))
    except InputError as error:
        print(error)
        sys.exit(2)
    except OSError as error:
        print(f"Cannot write the model's fast form: {error}. Set EMPTYSEAT_CACHE to another folder.")
        sys.exit(2)
