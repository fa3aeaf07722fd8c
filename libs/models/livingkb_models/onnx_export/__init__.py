"""ONNX graphs for published transformer weights, so that they run without torch.

A graph reads one text at a time: with no padding, a text's scores never depend on its neighbours.
"""

from onnx import ModelProto

from livingkb_models.onnx_export import bert, deberta, distilbert
from livingkb_models.onnx_export.builder import Config, Weights

_BUILDERS = {
    "BertForSequenceClassification": bert.pair_scorer,
    "DebertaV2ForSequenceClassification": deberta.pair_classifier,
    "DistilBertForTokenClassification": distilbert.token_classifier,
    "RobertaForQuestionAnswering": bert.span_finder,
}


def build(config: Config, weights: Weights) -> ModelProto:
    return _BUILDERS[config["architectures"][0]](config, weights)
