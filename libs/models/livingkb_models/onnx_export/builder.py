"""The steps that all the graphs are made of."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, TensorProto, helper, numpy_helper

Config = Mapping[str, Any]
Weights = Mapping[str, NDArray[Any]]

_BLOCK = 128
_CONTRIB = "com.microsoft"


class OnnxGraph:
    """Weights are rounded, with one scale for each row.

    In the layers that `touchy` matches that would move the scores badly, so they get one for each block of
    weights, at half the speed.
    """

    def __init__(
        self, weights: Weights, heads: int, epsilon: float, touchy: re.Pattern[str] | None = None
    ) -> None:
        self._weights, self.heads, self._epsilon, self._touchy = weights, heads, epsilon, touchy
        # Filled in place, since each copy of a large model's weights takes most of a gigabyte.
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(_CONTRIB, 1)]
        empty = helper.make_graph([], "encoder", [], [])
        self._model = helper.make_model(empty, opset_imports=opsets, ir_version=10)
        self._nodes, self._constants = self._model.graph.node, self._model.graph.initializer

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
        matrix = self.weight(f"{name}.weight")
        has_bias = f"{name}.bias" in self._weights
        bias = self.weight(f"{name}.bias") if has_bias else np.zeros(len(matrix), np.float32)
        if not (self._touchy and self._touchy.search(name)):
            # Seven bits, because processors without VNNI overflow on sums of eight.
            scales = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / 63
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

    def model(self, output: str, inputs: Mapping[str, int]) -> ModelProto:
        """`inputs` gives each input's rank."""
        given = [helper.make_tensor_value_info(n, TensorProto.INT64, [None] * r) for n, r in inputs.items()]
        self._model.graph.input.extend(given)
        self._model.graph.output.append(
            helper.make_tensor_value_info(output, TensorProto.FLOAT, [None, None])
        )
        return self._model

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name
