"""DistilBERT, labelling each token."""

from onnx import ModelProto

from livingkb_models.onnx_export.builder import Config, OnnxGraph, Weights


def token_classifier(config: Config, weights: Weights) -> ModelProto:
    g = OnnxGraph(weights, config["n_heads"], 1e-12)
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
    return g.model(g.op("Softmax", g.linear(x, "classifier")), {"ids": 1, "positions": 1})
