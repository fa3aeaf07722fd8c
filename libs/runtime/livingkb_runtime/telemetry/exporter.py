"""Sending spans where the standard OTEL_* settings say. Without them, nothing is sent anywhere."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from livingkb_contracts.errors import InvalidInput

if TYPE_CHECKING:
    from opentelemetry.sdk.trace.export import SpanExporter

_PROTOCOLS = {"http/protobuf": "http", "grpc": "grpc"}


@contextmanager
def exporting_traces(service: str) -> Iterator[None]:
    default = "otlp" if _otlp("ENDPOINT") else "none"
    names = {name.strip() for name in (os.getenv("OTEL_TRACES_EXPORTER") or default).split(",")} - {"none"}
    if not names or os.getenv("OTEL_SDK_DISABLED", "").lower() == "true":
        yield
        return

    from opentelemetry import trace
    from opentelemetry.sdk.resources import OTELResourceDetector, Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider(
        resource=Resource.create({"service.name": service}).merge(OTELResourceDetector().detect())
    )
    for name in sorted(names):
        provider.add_span_processor(BatchSpanProcessor(_exporter(name)))
    trace.set_tracer_provider(provider)
    try:
        yield
    finally:
        provider.shutdown()


def _exporter(name: str) -> "SpanExporter":
    from opentelemetry.sdk.trace.export import ConsoleSpanExporter

    if name == "console":
        return ConsoleSpanExporter(out=sys.stderr)
    if name != "otlp":
        raise InvalidInput(f'OTEL_TRACES_EXPORTER: "{name[:80]}" is none of otlp, console and none')
    protocol = _PROTOCOLS.get(_otlp("PROTOCOL") or "http/protobuf")
    if protocol is None:
        raise InvalidInput(f"OTEL_EXPORTER_OTLP_PROTOCOL: give {' or '.join(_PROTOCOLS)}")
    try:
        exporter: SpanExporter = resolve_name(
            f"opentelemetry.exporter.otlp.proto.{protocol}.trace_exporter:OTLPSpanExporter"
        )()
    except ImportError as error:
        raise InvalidInput(
            f"OTEL_EXPORTER_OTLP_PROTOCOL needs: pip install opentelemetry-exporter-otlp-proto-{protocol}"
        ) from error
    return exporter


def _otlp(setting: str) -> str | None:
    return os.getenv(f"OTEL_EXPORTER_OTLP_TRACES_{setting}") or os.getenv(f"OTEL_EXPORTER_OTLP_{setting}")
