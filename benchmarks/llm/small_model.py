"""llama.cpp's server on loopback, with a model that is small enough for one core."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import gguf
import httpx
import numpy as np
from safetensors import deserialize

from deploy.processes import LOOPBACK, Process, accepts, free_ports, stop_all
from deploy.programs import TOOLS, program
from livingkb_models import hub
from livingkb_models.downloads import installed

REPOSITORY, _REVISION = "HuggingFaceTB/SmolLM2-360M-Instruct", "a10cc1512eabd3dde888204e902eca88bddb4951"
_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


@contextmanager
def llama_server(folder: Path) -> Iterator[str]:
    """Its address. It runs on as many threads as LivingKB's own models."""
    model = installed(REPOSITORY.partition("/")[2], "the small LLM", TOOLS, _install, "HF_ENDPOINT")
    (port,) = free_ports(1)
    base = f"http://{LOOPBACK}:{port}"
    command = [program("llama-server"), "--model", str(model / "model.gguf"), "--host", LOOPBACK]
    command += ["--port", str(port), "--parallel", "1", "--temp", "0"]
    # The model repeats itself less with a penalty. conda-forge's build is slow at 16-bit floats.
    command += ["--dry-multiplier", "0.8", "--dry-sequence-breaker", "none", "--dry-penalty-last-n", "128"]
    command += ["--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32"]
    command += ["--threads", os.getenv("LIVINGKB_MODEL_THREADS") or "-1"]

    def is_ready() -> bool:
        return accepts(port) and httpx.get(f"{base}/health", trust_env=False).is_success

    server = Process("llama-server", command, folder, is_ready)
    try:
        server.start()
        server.wait_until_ready()
        yield f"{base}/v1"
    finally:
        stop_all([server])


def _install(scratch: Path) -> Path:
    """As GGUF in 8 bits. llama.cpp's own converter needs torch."""
    for name in _FILES:
        hub.download(REPOSITORY, _REVISION, name, scratch, "the small LLM")
    config = json.loads((scratch / "config.json").read_bytes())
    (scratch / "model").mkdir()
    writer = gguf.GGUFWriter(scratch / "model/model.gguf", "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    _add_vocabulary(writer, scratch)
    _add_weights(writer, scratch, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return scratch / "model"


def _add_vocabulary(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    numbers, special = tokenizer["model"]["vocab"], {each["content"] for each in tokenizer["added_tokens"]}
    tokens = sorted(numbers, key=numbers.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType["CONTROL" if each in special else "NORMAL"] for each in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def _add_weights(writer: gguf.GGUFWriter, folder: Path, config: dict[str, int]) -> None:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    tensors = deserialize((folder / "model.safetensors").read_bytes())  # type: ignore[no-untyped-call]
    for name, tensor in tensors:
        # NumPy has no bfloat16, which is the upper half of a float32.
        upper = np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16
        weights = upper.view(np.float32).reshape(tensor["shape"])
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring pairs of a head, and the Hub's layout its two halves.
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        kind = gguf.GGMLQuantizationType["Q8_0" if weights.ndim == 2 else "F32"]
        own_name = str(names.get_name(name, try_suffixes=[".weight"]))
        writer.add_tensor(own_name, gguf.quantize(weights, kind), raw_dtype=kind)
