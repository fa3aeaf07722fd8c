"""BERT and RoBERTa, which differ only in how their inputs are numbered."""

import re

import numpy as np
from onnx import ModelProto

from livingkb_models.onnx_export.builder import Config, OnnxGraph, Weights

_TOUCHY = re.compile(r"\d\.output|pooler|classifier|roberta|qa_outputs")
_INPUTS = {"ids": 1, "positions": 1, "types": 1}


def pair_scorer(config: Config, weights: Weights) -> ModelProto:
    g, x = _encoder(config, weights, "bert.")
    pooled = g.op("Tanh", g.linear(g.op("Gather", x, np.array([0])), "bert.pooler.dense"))
    return g.model(g.linear(pooled, "classifier"), _INPUTS)


def span_finder(config: Config, weights: Weights) -> ModelProto:
    """For each token, its scores as the start and as the end of the answer."""
    g, x = _encoder(config, weights, "roberta.")
    return g.model(g.linear(x, "qa_outputs"), _INPUTS)


def _encoder(config: Config, weights: Weights, prefix: str) -> tuple[OnnxGraph, str]:
    g = OnnxGraph(weights, config["num_attention_heads"], config["layer_norm_eps"], _TOUCHY)
    tokens = g.embed(f"{prefix}embeddings.word_embeddings", "ids")
    places = g.embed(f"{prefix}embeddings.position_embeddings", "positions")
    types = g.embed(f"{prefix}embeddings.token_type_embeddings", "types")
    x = g.norm(g.op("Sum", tokens, places, types), f"{prefix}embeddings.LayerNorm")
    scale = (config["hidden_size"] / g.heads) ** -0.5
    for number in range(config["num_hidden_layers"]):
        layer = f"{prefix}encoder.layer.{number}"
        names = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        query, key, value = (g.by_head(g.linear(x, name)) for name in names)
        mixed = g.attend(g.op("MatMul", query, g.flipped(key)), value, scale)
        x = g.residual(x, mixed, f"{layer}.attention.output.dense", f"{layer}.attention.output.LayerNorm")
        inner = g.op("Gelu", g.linear(x, f"{layer}.intermediate.dense"))
        x = g.residual(x, inner, f"{layer}.output.dense", f"{layer}.output.LayerNorm")
    return g, x
