"""ONNX graphs for published transformer weights, so that they run without torch.

A graph reads one text at a time: with no padding, a text's scores never depend on its neighbours.
"""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, TensorProto, helper, numpy_helper

Weights = Mapping[str, NDArray[Any]]

# Weights are rounded, with one scale for each row. In these layers that would move the scores badly, so they
# get one for each block of weights, at half the speed.
_TOUCHY_IN_DEBERTA = re.compile(r"\d\.output|pooler|classifier")
_BLOCK = 128
_CONTRIB = "com.microsoft"


def build(config: Mapping[str, Any], weights: Weights) -> ModelProto:
    return {"distilbert": _token_classifier, "deberta-v2": _pair_classifier}[config["model_type"]](
        config, weights
    )


class _Graph:
    def __init__(
        self, weights: Weights, heads: int, epsilon: float, touchy: re.Pattern[str] | None = None
    ) -> None:
        self._weights, self.heads, self._epsilon, self._touchy = weights, heads, epsilon, touchy
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []

    def weight(self, name: str) -> NDArray[np.float32]:
        return self._weights[name].astype(np.float32)

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        output = f"n{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def embed(self, name: str, ids: str) -> str:
        rows = self.op("Gather", self._weights[f"{name}.weight"].astype(np.float16), ids)
        return self.op("Cast", rows, to=TensorProto.FLOAT)

    def linear(self, x: str, name: str) -> str:
        matrix, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        if not (self._touchy and self._touchy.search(name)):
            # Seven bits, because processors without VNNI overflow on sums of eight.
            scales = np.abs(matrix).max(axis=1) / 63
            rounded = np.rint(matrix.T / scales).astype(np.int8, order="C")
            zeros = np.zeros(len(matrix), np.int8)
            return self.op("DynamicQuantizeMatMul", x, rounded, scales, zeros, bias, domain=_CONTRIB)
        rows, columns = matrix.shape
        blocks = matrix.reshape(rows, -1, _BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2, keepdims=True), 1e-12) / 127
        packed = (np.rint(blocks / scales) + 128).astype(np.uint8)
        sizes = {"K": columns, "N": rows, "bits": 8, "block_size": _BLOCK}
        product = self.op(
            "MatMulNBits", x, packed, scales.ravel(), domain=_CONTRIB, accuracy_level=4, **sizes
        )
        return self.op("Add", product, bias)

    def norm(self, x: str, name: str) -> str:
        scale, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        return self.op("LayerNormalization", x, scale, bias, epsilon=self._epsilon)

    def by_head(self, x: str) -> str:
        return self.op("Transpose", self.op("Reshape", x, np.array([0, self.heads, -1])), perm=[1, 0, 2])

    def flipped(self, x: str) -> str:
        return self.op("Transpose", x, perm=[0, 2, 1])

    def attend(self, scores: str, values: str, scale: float) -> str:
        shares = self.op("Softmax", self.op("Mul", scores, np.array(scale, np.float32)))
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=[1, 0, 2])
        return self.op("Reshape", mixed, np.array([0, -1]))

    def residual(self, x: str, change: str, linear: str, norm: str) -> str:
        return self.norm(self.op("Add", x, self.linear(change, linear)), norm)

    def model(self, logits: str, inputs: Mapping[str, int]) -> ModelProto:
        """`inputs` gives each input's rank."""
        given = [helper.make_tensor_value_info(n, TensorProto.INT64, [None] * r) for n, r in inputs.items()]
        result = helper.make_tensor_value_info(self.op("Softmax", logits), TensorProto.FLOAT, [None, None])
        graph = helper.make_graph(self._nodes, "encoder", given, [result], self._constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(_CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=10)

    def _constant(self, array: NDArray[Any]) -> str:
        self._constants.append(numpy_helper.from_array(array, f"c{len(self._constants)}"))
        return self._constants[-1].name


def _token_classifier(config: Mapping[str, Any], weights: Weights) -> ModelProto:
    g = _Graph(weights, config["n_heads"], 1e-12)
    tokens = g.embed("distilbert.embeddings.word_embeddings", "ids")
    places = g.embed("distilbert.embeddings.position_embeddings", "positions")
    x = g.norm(g.op("Add", tokens, places), "distilbert.embeddings.LayerNorm")
    for number in range(config["n_layers"]):
        layer = f"distilbert.transformer.layer.{number}"
        query, key, value = (g.by_head(g.linear(x, f"{layer}.attention.{part}_lin")) for part in "qkv")
        mixed = g.attend(g.op("MatMul", query, g.flipped(key)), value, (config["dim"] / g.heads) ** -0.5)
        x = g.residual(x, mixed, f"{layer}.attention.out_lin", f"{layer}.sa_layer_norm")
        inner = g.op("Gelu", g.linear(x, f"{layer}.ffn.lin1"))
        x = g.residual(x, inner, f"{layer}.ffn.lin2", f"{layer}.output_layer_norm")
    return g.model(g.linear(x, "classifier"), {"ids": 1, "positions": 1})


def _pair_classifier(config: Mapping[str, Any], weights: Weights) -> ModelProto:
    """`window` lists the relative positions in use, and `distances` points into it for each two tokens."""
    g = _Graph(weights, config["num_attention_heads"], config["layer_norm_eps"], _TOUCHY_IN_DEBERTA)
    table = g.weight("deberta.encoder.rel_embeddings.weight")
    table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + 1e-7)
    table = table * g.weight("deberta.encoder.LayerNorm.weight") + g.weight("deberta.encoder.LayerNorm.bias")
    distances = g.op("Expand", "distances", np.array([g.heads, 1, 1]))
    backwards = g.flipped(distances)

    def by_position(content: str, projection: str, indices: str) -> str:
        projected = table @ g.weight(f"{projection}.weight").T + g.weight(f"{projection}.bias")
        used = g.op("Gather", projected.reshape(len(table), g.heads, -1), "window")
        scores = g.op("MatMul", content, g.op("Transpose", used, perm=[1, 2, 0]))
        return g.op("GatherElements", scores, indices, axis=2)

    x = g.norm(g.embed("deberta.embeddings.word_embeddings", "ids"), "deberta.embeddings.LayerNorm")
    for number in range(config["num_hidden_layers"]):
        layer = f"deberta.encoder.layer.{number}"
        names = [f"{layer}.attention.self.{part}_proj" for part in ("query", "key", "value")]
        query, key, value = (g.by_head(g.linear(x, name)) for name in names)
        relative = by_position(query, names[1], distances), g.flipped(by_position(key, names[0], backwards))
        scores = g.op("Sum", g.op("MatMul", query, g.flipped(key)), *relative)
        mixed = g.attend(scores, value, (3 * config["hidden_size"] / g.heads) ** -0.5)
        x = g.residual(x, mixed, f"{layer}.attention.output.dense", f"{layer}.attention.output.LayerNorm")
        inner = g.op("Gelu", g.linear(x, f"{layer}.intermediate.dense"))
        x = g.residual(x, inner, f"{layer}.output.dense", f"{layer}.output.LayerNorm")
    pooled = g.op("Gelu", g.linear(g.op("Gather", x, np.array([0])), "pooler.dense"))
    return g.model(g.linear(pooled, "classifier"), {"ids": 1, "window": 1, "distances": 2})
