"""The sketch CLIP's towers as ONNX Runtime graphs, built from the checkpoint at each start.

Building takes a fraction of a second and no torch, so no export has to ship or to be kept in step.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[Any]
Weights = Callable[[str], Array]

_RUNTIME_OPERATORS = {"Gelu", "MultiHeadAttention", "QLinearAdd"}
_LARGEST_WEIGHT = 63  # seven bits, since processors without VNNI saturate on eight
_BATCH_NORM_EPSILON = 1e-5


class _Graph:
    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def add(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"value{len(self._nodes)}"
        domain = "com.microsoft" if operator in _RUNTIME_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def session(self, kind: int, shape: Sequence[int | None], output: str, threads: int) -> Any:
        inputs = [helper.make_tensor_value_info("input", kind, shape)]
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "tower", inputs, outputs, self._constants)
        operator_sets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=operator_sets, ir_version=9)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        options.add_session_config_entry("session.force_spinning_stop", "1")
        return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])

    def _constant(self, value: Array) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value.copy(order="C"), name))
        return name


class _Bytes(NamedTuple):
    """Eight-bit values that stand for `step * (value - zero)`."""

    name: str
    step: Array
    zero: Array


def _coding(step: float, zero: int) -> tuple[Array, Array]:
    return np.array(max(step, 1e-8), np.float32), np.array(zero, np.uint8)


def image_session(
    weights: Weights,
    ranges: Mapping[str, float],
    layers: Sequence[int],
    size: int,
    spread: float,
    threads: int,
) -> Any:
    """A ResNet in int8, from grey pictures (n, 1, size, size) to embeddings. White is its zero.

    `ranges` has the largest value seen after each layer. Codes that start at 0 do the work of the ReLUs.
    """
    graph = _Graph()

    def convolved(source: _Bytes, layer: str, norm: str, stride: int, result: str, *, signed: bool) -> _Bytes:
        filters = weights(f"visual.trunk.{layer}.weight")
        filters = filters.sum(axis=1, keepdims=True) if source.name == "input" else filters
        gain, shift, mean, variance = (
            weights(f"visual.trunk.{norm}.{part}")
            for part in ("weight", "bias", "running_mean", "running_var")
        )
        gain = gain / np.sqrt(variance + _BATCH_NORM_EPSILON)
        filters, bias = filters * gain[:, None, None, None], shift - mean * gain
        # The second bound keeps the bias of a filter that is nearly dead within 32 bits.
        steps = np.maximum(
            np.abs(filters).max(axis=(1, 2, 3)) / _LARGEST_WEIGHT, (np.abs(bias) + 1e-6) / source.step / 1e9
        )
        coding = _coding(ranges[result] / 127, 128) if signed else _coding(ranges[result] / 255, 0)
        whole = np.rint(filters / steps[:, None, None, None]).astype(np.int8)
        inputs = (*source, whole, steps, np.zeros(len(steps), np.int8), *coding)
        whole_bias = np.rint(bias / (steps * source.step)).astype(np.int32)
        pads = [filters.shape[-1] // 2] * 4
        return _Bytes(graph.add("QLinearConv", *inputs, whole_bias, strides=[stride] * 2, pads=pads), *coding)

    values = convolved(
        _Bytes("input", *_coding(1 / 255 / spread, 255)), "conv1", "bn1", 2, "act1", signed=False
    )
    values = values._replace(
        name=graph.add("MaxPool", values.name, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
    )
    for stage, blocks in enumerate(layers, 1):
        for number in range(blocks):
            block, stride = f"layer{stage}.{number}", 2 if stage > 1 and number == 0 else 1
            inner = convolved(values, f"{block}.conv1", f"{block}.bn1", stride, f"{block}.act1", signed=False)
            inner = convolved(inner, f"{block}.conv2", f"{block}.bn2", 1, f"{block}.bn2", signed=True)
            if stride > 1:
                short = f"{block}.downsample"
                values = convolved(values, f"{short}.0", f"{short}.1", stride, short, signed=True)
            coding = _coding(ranges[block] / 255, 0)
            values = _Bytes(graph.add("QLinearAdd", *inner, *values, *coding), *coding)
    pooled = graph.add("Flatten", graph.add("GlobalAveragePool", graph.add("DequantizeLinear", *values)))
    output = graph.add("MatMul", pooled, weights("visual.head.proj.weight").T)
    return graph.session(TensorProto.UINT8, [None, 1, size, size], output, threads)


def text_session(weights: Weights, layers: int, heads: int) -> Any:
    """A causal transformer, from token vectors (labels, tokens, width) to an embedding at each token."""
    graph = _Graph()

    def linear(inputs: str, matrix: Array, bias: Array) -> str:
        return graph.add("Add", graph.add("MatMul", inputs, matrix.T), bias)

    def pair(layer: str) -> tuple[Array, Array]:
        return weights(f"{layer}.weight"), weights(f"{layer}.bias")

    tokens = graph.add("Add", "input", weights("positional_embedding"))
    for block in (f"transformer.resblocks.{layer}" for layer in range(layers)):
        normed = graph.add("LayerNormalization", tokens, *pair(f"{block}.ln_1"))
        matrices, biases = (
            np.split(weights(f"{block}.attn.in_proj_{part}"), 3) for part in ("weight", "bias")
        )
        projections = [linear(normed, matrix, bias) for matrix, bias in zip(matrices, biases, strict=True)]
        mixed = graph.add("MultiHeadAttention", *projections, num_heads=heads, unidirectional=1)
        tokens = graph.add("Add", tokens, linear(mixed, *pair(f"{block}.attn.out_proj")))
        normed = graph.add("LayerNormalization", tokens, *pair(f"{block}.ln_2"))
        hidden = graph.add("Gelu", linear(normed, *pair(f"{block}.mlp.c_fc")))
        tokens = graph.add("Add", tokens, linear(hidden, *pair(f"{block}.mlp.c_proj")))
    output = graph.add(
        "MatMul", graph.add("LayerNormalization", tokens, *pair("ln_final")), weights("text_projection")
    )
    return graph.session(TensorProto.FLOAT, [None, *weights("positional_embedding").shape], output, threads=1)
