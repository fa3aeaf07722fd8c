"""One trace for each submission, carried from process to process as a W3C `traceparent`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from opentelemetry import trace
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

TRACEPARENT = "traceparent"

_tracer = trace.get_tracer("livingkb")
_propagator = TraceContextTextMapPropagator()


@contextmanager
def exporting_traces(service: str) -> Iterator[None]:
    """Export over OTLP/HTTP if the standard settings name a receiver; otherwise nothing is sent anywhere."""
    if not (os.getenv("OTEL_EXPORTER_OTLP_ENDPOINT") or os.getenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")):
        yield
        return

    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider(
        resource=Resource.create({"service.name": os.getenv("OTEL_SERVICE_NAME", service)})
    )
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)
    try:
        yield
    finally:
        provider.shutdown()


@contextmanager
def span(name: str, traceparent: str | None = None, diff_id: str | None = None) -> Iterator[trace.Span]:
    """A child of `traceparent` if there is one, else of the current span."""
    parent = _propagator.extract({TRACEPARENT: traceparent}) if traceparent else None
    attributes = {"livingkb.diff_id": diff_id} if diff_id else None
    with _tracer.start_as_current_span(name, parent, attributes=attributes) as current:
        yield current


def current_traceparent() -> str | None:
    carrier: dict[str, str] = {}
    _propagator.inject(carrier)
    return carrier.get(TRACEPARENT)
