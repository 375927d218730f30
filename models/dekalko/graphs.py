"""The sketch CLIP's towers as ONNX Runtime graphs, built from the checkpoint at each start.

Building takes a fraction of a second and no torch, so no export has to ship or to be kept in step.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[Any]
Weights = Callable[[str], Array]

_RUNTIME_OPERATORS = {"DynamicQuantizeMatMul", "MultiHeadAttention", "FastGelu"}
_LARGEST_WEIGHT = 63  # seven bits, since processors without VNNI saturate on eight


def image_session(weights: Weights, layers: int, heads: int, threads: int) -> Any:
    """From one grey picture's patches, normalised, (1, patches, pixels), to its embedding. In int8."""
    graph = _Graph(weights, quantised=True)
    patch_layer = weights("visual.conv1.weight").sum(axis=1)
    places = weights("visual.positional_embedding")
    patches = graph.add("MatMul", "input", patch_layer.reshape(len(patch_layer), -1).T)
    summary = (weights("visual.class_embedding") + places[0])[None, None]
    tokens = graph.add("Concat", summary, graph.add("Add", patches, places[1:]), axis=1)
    for layer in range(layers):
        block = f"visual.transformer.resblocks.{layer}"
        tokens = graph.block(block, tokens, heads, scaled=True, first_only=layer == layers - 1)
    return graph.session(
        graph.add("MatMul", graph.norm("visual.ln_post", tokens), weights("visual.proj")), threads
    )


def text_session(weights: Weights, layers: int, heads: int) -> Any:
    """From token vectors, (labels, tokens, width), to an embedding at each token."""
    graph = _Graph(weights, quantised=False)
    tokens = graph.add("Add", "input", weights("positional_embedding"))
    for layer in range(layers):
        tokens = graph.block(f"transformer.resblocks.{layer}", tokens, heads, causal=True)
    return graph.session(graph.add("MatMul", graph.norm("ln_final", tokens), weights("text_projection")), 1)


class _Graph:
    def __init__(self, weights: Weights, *, quantised: bool) -> None:
        self._weights, self._quantised = weights, quantised
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def add(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"value{len(self._nodes)}"
        domain = "com.microsoft" if operator in _RUNTIME_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def norm(self, name: str, tokens: str) -> str:
        return self.add(
            "LayerNormalization", tokens, self._weights(f"{name}.weight"), self._weights(f"{name}.bias")
        )

    def block(
        self,
        name: str,
        tokens: str,
        heads: int,
        *,
        scaled: bool = False,
        causal: bool = False,
        first_only: bool = False,
    ) -> str:
        """A residual block. `scaled` folds its layer scales in; `first_only` gives its first token alone."""

        def layer(part: str, inputs: str, scale: str | None = None) -> str:
            gain = self._weights(f"{name}.{scale}.gamma") if scaled and scale else np.ones(1, np.float32)
            matrix, bias = self._weights(f"{name}.{part}.weight"), self._weights(f"{name}.{part}.bias")
            return self._linear(inputs, matrix * gain[:, None], bias * gain)

        def queried(values: str) -> str:
            return (
                self.add("Slice", values, np.array([0]), np.array([1]), np.array([1]))
                if first_only
                else values
            )

        normed = self.norm(f"{name}.ln_1", tokens)
        matrices, biases = (
            np.split(self._weights(f"{name}.attn.in_proj_{k}"), 3) for k in ("weight", "bias")
        )
        parts = map(self._linear, (queried(normed), normed, normed), matrices, biases)
        mixed = self.add("MultiHeadAttention", *parts, num_heads=heads, unidirectional=int(causal))
        tokens = self.add("Add", queried(tokens), layer("attn.out_proj", mixed, "ls_1"))
        hidden = self.add("FastGelu", layer("mlp.c_fc", self.norm(f"{name}.ln_2", tokens)))
        return self.add("Add", tokens, layer("mlp.c_proj", hidden, "ls_2"))

    def session(self, output: str, threads: int) -> Any:
        ends = [
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, [None] * 3)] for name in ("input", output)
        ]
        graph = helper.make_graph(self._nodes, "tower", ends[0], ends[1], self._constants)
        operator_sets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=operator_sets, ir_version=9)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.enable_cpu_mem_arena = self._quantised  # labels come in bursts: give their memory back
        options.log_severity_level = 3
        options.add_session_config_entry("session.force_spinning_stop", "1")
        return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])

    def _linear(self, inputs: str, matrix: Array, bias: Array) -> str:
        if not self._quantised:
            return self.add("Add", self.add("MatMul", inputs, matrix.T), bias)
        steps = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / _LARGEST_WEIGHT
        whole = np.rint(matrix / steps[:, None]).astype(np.int8)
        return self.add("DynamicQuantizeMatMul", inputs, whole.T, steps, "", bias)

    def _constant(self, value: Array) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(value), name))
        return name
