"""Writes a model's fast form into the cache. `load_guesser` runs it as a module, with the model's name."""

import contextlib
import logging
import shutil
import sys
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from filelock import FileLock
from onnxruntime.quantization import quant_pre_process, quantize_dynamic
from tokenizers import Regex, normalizers
from torch import nn
from torch.overrides import TorchFunctionMode
from tqdm import tqdm
from transformers import CLIPTokenizer

from emptyseat.data.dekalko import vocabulary
from emptyseat.engine.errors import InputError
from emptyseat.models.dekalko.guesser.checkpoints import pixels_for
from emptyseat.models.dekalko.guesser.onnx_encoder import (
    IMAGE_GRAPH,
    TEXT_GRAPH,
    TOKEN_TABLE,
    TOKENIZER,
    fast_form_folder,
)
from emptyseat.models.dekalko.guesser.sources import Source, find_source
from emptyseat.models.dekalko.guesser.sparse_text import SparseTextTower
from emptyseat.models.dekalko.guesser.torch_encoder import TorchEncoder, load_torch_encoder

_USUAL_LABELS = 40
_FLOAT_MATRICES = 4  # the image tower's first block, where most of int8's error would arise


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


class _Scaled(nn.Module):
    def __init__(self, tower: nn.Module) -> None:
        super().__init__()
        self.tower = tower

    def forward(self, *inputs: torch.Tensor) -> Any:
        with _ScaledTokens():
            return self.tower(*inputs)


class _ImageTower(nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, pixels: torch.Tensor) -> Any:
        return self.model.encode_image(pixels_for(self.model, pixels))


class _SketchTextTower(nn.Module):
    """It is handed the `rows` of the token table that it needs, in order, and each token's place in them."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, places: torch.Tensor, rows: torch.Tensor) -> Any:
        return torch.func.functional_call(self.model, {"token_embedding.weight": rows}, (None, places))[1]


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
    model = encoder.model
    _plain_tokenizer(encoder).save(str(folder / TOKENIZER), pretty=False)
    table = getattr(model, "text", model).token_embedding.weight.detach()
    table.half().numpy().tofile(folder / TOKEN_TABLE)
    pixels = {"pixels": torch.zeros(1, 3, encoder.side, encoder.side, dtype=torch.uint8)}
    positions, free = torch.arange(model.context_length), torch.export.Dim.DYNAMIC
    text = {"places": positions.repeat(2, 1) % 8, "rows": table[:8].clone()}
    with tqdm(total=2, desc="Exporting the towers", unit="tower") as progress:
        if source.is_sketch_clip:  # it is quick enough without int8
            _save(_ImageTower(model), pixels, None, folder / IMAGE_GRAPH)
            progress.update()
            _save(_SketchTextTower(model), text, ({0: free}, {0: free}), folder / TEXT_GRAPH)
        else:
            _save(_Scaled(_ImageTower(model)), pixels, None, folder / IMAGE_GRAPH)
            _quantise(folder / IMAGE_GRAPH, spared=_FLOAT_MATRICES)
            progress.update()
            labels = vocabulary.labels("en")
            usual = [encoder.prompt.format(label) for label in labels[:: len(labels) // _USUAL_LABELS]]
            tower = _Scaled(SparseTextTower(model.text, encoder.tokenizer(usual)))
            axes = (({0: free, 1: free}, {0: free}, {0: free}),)
            _save(tower, text | {"positions": positions}, axes, folder / TEXT_GRAPH)
            _quantise(folder / TEXT_GRAPH, spared=0)
        progress.update()


def _plain_tokenizer(encoder: TorchEncoder) -> Any:
    """One that gives open_clip's tokens, and runs without torch."""
    own, length = encoder.tokenizer, encoder.model.context_length
    if encoder.source.is_sketch_clip:
        ends = dict.fromkeys(("eos_token", "unk_token", "pad_token"), own.decoder[own.eot_token_id])
        start = own.decoder[own.sot_token_id]
        tokenizer = CLIPTokenizer(own.encoder, list(own.bpe_ranks), bos_token=start, **ends).backend_tokenizer
    else:
        tokenizer = own.tokenizer.backend_tokenizer
        cleaning = [normalizers.Lowercase(), normalizers.Replace(Regex("[!-/:-@\\[-`{-~]"), "")]
        tokenizer.normalizer = normalizers.Sequence([*cleaning, *filter(None, [tokenizer.normalizer])])
    tokenizer.enable_padding(length=length, pad_id=0)
    tokenizer.enable_truncation(length)
    return tokenizer


def _save(tower: nn.Module, example: dict[str, torch.Tensor], axes: Any, graph: Path) -> None:
    program: Any = torch.onnx.export(
        tower.eval(), tuple(example.values()), input_names=list(example), dynamic_shapes=axes, verbose=False
    )
    program.save(graph)


def _quantise(graph: Path, spared: int) -> None:
    # The quantiser takes only constant matrices, and the exporter leaves some behind a split.
    quant_pre_process(graph, graph, skip_symbolic_shape=True, skip_onnx_shape=True)
    steps = onnx.load(graph).graph
    constants = {each.name for each in steps.initializer}
    matrices = [node.name for node in steps.node if node.op_type == "MatMul" and node.input[1] in constants]
    quantize_dynamic(
        graph,
        graph,
        op_types_to_quantize=["MatMul"],
        nodes_to_exclude=matrices[:spared],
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
