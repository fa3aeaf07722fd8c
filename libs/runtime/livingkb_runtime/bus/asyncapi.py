"""The Kafka topics as an AsyncAPI 3 document. FastStream's own would lack every schema."""

from importlib.metadata import version
from typing import Any

from pydantic.json_schema import models_json_schema

from livingkb_contracts.messages import DEAD_LETTERS, MESSAGES, Message
from livingkb_contracts.package_data import bundled_yaml

Json = dict[str, Any]

_ABOUT = (
    "Each record is JSON, is keyed by its `diff_id`, and may be delivered more than once. "
    "`LIVINGKB_KAFKA_PREFIX` goes before every topic's name."
)
_KEY = {"kafka": {"key": {"type": "string", "description": "The diff_id."}}}
_TEXT = {"type": "string"}
_TRACED = {"type": "object", "properties": {"traceparent": _TEXT | {"description": "W3C trace context."}}}
_DEAD_LETTER = {
    "description": "A record that a stage gave up on, byte for byte.",
    "contentType": "application/octet-stream",
    "headers": {"type": "object", "properties": {"topic": _TEXT, "stage": _TEXT, "reason": _TEXT}},
    "payload": {"type": "string", "format": "binary"},
    "bindings": _KEY,
}


def describe() -> Json:
    references, definitions = models_json_schema(
        [(kind, "validation") for kind in MESSAGES], ref_template="#/components/schemas/{model}"
    )
    examples = bundled_yaml("livingkb_contracts", "examples.yaml")
    channels, operations = {}, {}
    for kind in MESSAGES:
        name = kind.__name__
        message: Json = {"headers": _TRACED, "payload": references[kind, "validation"], "bindings": _KEY}
        if name in examples:
            message["examples"] = [{"payload": examples[name]}]
        channels[kind.topic] = {"address": kind.topic, "description": _use(kind), "messages": {name: message}}
        if kind.read_by:
            operations[f"receive{name}"] = _operation("receive", kind.topic)
        if not kind.from_outside:
            operations[f"send{name}"] = _operation("send", kind.topic)
    channels[DEAD_LETTERS] = {"address": DEAD_LETTERS, "messages": {"DeadLetter": _DEAD_LETTER}}
    operations["sendDeadLetter"] = _operation("send", DEAD_LETTERS)
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "LivingKB", "version": version("livingkb"), "description": _ABOUT},
        "defaultContentType": "application/json",
        "channels": channels,
        "operations": operations,
        "components": {"schemas": {name: _as_draft_7(each) for name, each in definitions["$defs"].items()}},
    }


def _use(kind: type[Message]) -> str:
    if kind.from_outside:
        return f"For your programs to produce to. The {kind.read_by} service reads it."
    if kind.for_outside:
        return "For your programs to consume."
    return f"Between the services; {kind.read_by} reads it. Do not produce to it."


def _operation(action: str, topic: str) -> Json:
    return {"action": action, "channel": {"$ref": f"#/channels/{topic}"}}


def _as_draft_7(schema: Any) -> Any:
    """AsyncAPI has another `discriminator` than OpenAPI, and `oneOf` says enough."""
    if isinstance(schema, list):
        return [_as_draft_7(item) for item in schema]
    if isinstance(schema, dict):
        return {key: _as_draft_7(item) for key, item in schema.items() if key != "discriminator"}
    return schema
