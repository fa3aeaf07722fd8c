"""A transformer from the Hugging Face Hub, converted once and then run on onnxruntime."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from livingkb_models.downloads import installed, step, verify
from livingkb_models.tracing import model_span

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_TOKENS = 512


@dataclass(frozen=True)
class Release:
    title: str
    repository: str
    revision: str
    checksums: tuple[tuple[str, str], ...]

    def fetch(self, folder: Path | None) -> Path:
        name = f"{self.repository.rpartition('/')[2]}-{self.revision[:8]}"
        return installed(name, self.title, folder, self._install, mirror="HF_ENDPOINT")

    def _install(self, scratch: Path) -> Path:
        from safetensors.numpy import load_file

        from livingkb_models import hub
        from livingkb_models.onnx_export import build

        (model := scratch / "model").mkdir()
        for name, sha256 in self.checksums:
            file = hub.download(self.repository, self.revision, name, scratch / "published", self.title)
            verify(file, sha256)
            file.rename(model / file.name)
        if (model / "merges.txt").exists():
            _assemble_tokenizer(model)
        if published := next(model.glob("*.onnx"), None):
            published.rename(model / "model.onnx")
            return model
        config = json.loads((model / "config.json").read_bytes())
        with step(f"Preparing {self.title} for its first use"):
            graph = build(config, load_file(model / "model.safetensors"))
            (model / "model.onnx").write_bytes(graph.SerializeToString())
        (model / "model.safetensors").unlink()
        return model


def _assemble_tokenizer(model: Path) -> None:
    """RoBERTa's, for a release that is older than `tokenizer.json`."""
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    tokenizer = Tokenizer(models.BPE.from_file(str(model / "vocab.json"), str(model / "merges.txt")))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
    tokenizer.save(str(model / "tokenizer.json"))


class Encoder:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or 0
        # Idle threads that spin would starve the parser, which runs between two calls.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            folder / "model.onnx", options, providers=["CPUExecutionProvider"]
        )
        self._name = folder.name
        self.config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
        self.labels: list[str] = [label for _, label in sorted(self.config.get("id2label", {}).items())]
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)
        # Otherwise a source that holds "[SEP]" would speak to the model.
        self.tokenizer.encode_special_tokens = True

    def run(self, inputs: Mapping[str, "NDArray[Any]"]) -> "NDArray[Any]":
        with model_span(self._name):
            output: NDArray[Any] = self._session.run(None, inputs)[0]
        return output
