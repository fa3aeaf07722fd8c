"""DeBERTa, labelling a pair of texts."""

import re

import numpy as np
from onnx import ModelProto

from livingkb_models.onnx_export.builder import Config, OnnxGraph, Weights

_TOUCHY = re.compile(r"\d\.output|pooler|classifier")


def pair_classifier(config: Config, weights: Weights) -> ModelProto:
    """`window` lists the relative positions in use, and `distances` points into it for each two tokens."""
    g = OnnxGraph(weights, config["num_attention_heads"], config["layer_norm_eps"], _TOUCHY)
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
    logits = g.linear(pooled, "classifier")
    # A model with one label gives a score, and not a choice.
    output = g.op("Softmax", logits) if len(config["id2label"]) > 1 else logits
    return g.model(output, {"ids": 1, "window": 1, "distances": 2})
