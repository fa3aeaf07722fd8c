"""The meaning of a text as a vector."""

import json
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from livingkb_models.onnx_session import Encoder, Release

RELEASE = Release(
    "the sentence encoder",
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    (
        ("config.json", "7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7"),
        ("tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
        ("onnx/model_quantized.onnx", "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"),
    ),
)


class Embedder:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder

    def embed(self, text: str) -> NDArray[np.float32]:
        """Of length 1. One text at a time: in a quantised batch, each would depend on the others."""
        ids = np.array([self._encoder.tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._encoder.run(inputs)[0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)


@cache
def load_embedder(folder: Path | None = None, threads: int | None = None) -> Embedder:
    return Embedder(Encoder(RELEASE.fetch(folder), threads))


@cache
def common_words(folder: Path | None = None) -> frozenset[str]:
    """The words and names that are frequent enough for the model to have them whole."""
    tokenizer = RELEASE.fetch(folder) / "tokenizer.json"
    return frozenset(json.loads(tokenizer.read_bytes())["model"]["vocab"])
