"""One trace for each submission, carried from process to process as a W3C `traceparent`."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from livingkb_runtime.telemetry.logs import logging_about

TRACEPARENT = "traceparent"

_tracer = trace.get_tracer("livingkb")
_NO_SPAN = nullcontext()
_propagator = TraceContextTextMapPropagator()


@contextmanager
def span(
    name: str, traceparent: str | None = None, diff_id: str | None = None, *, linked_to: str | None = None
) -> Iterator[trace.Span]:
    """A child of `traceparent` if there is one, else of the current span."""
    attributes = {"livingkb.diff_id": diff_id} if diff_id else None
    links = (
        [trace.Link(trace.get_current_span(_context(linked_to)).get_span_context())] if linked_to else None
    )
    with _tracer.start_as_current_span(
        name, _context(traceparent), attributes=attributes, links=links
    ) as current:
        own = current.get_span_context()
        with logging_about(
            diff_id=diff_id, trace_id=trace.format_trace_id(own.trace_id) if own.is_valid else None
        ):
            yield current


def request_span(name: str, headers: Mapping[str, str]) -> AbstractContextManager[object]:
    """For a request that starts no work, and so has no trace to pass on unless spans are recorded."""
    is_recorded = not isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider)
    return span(name, headers.get(TRACEPARENT)) if is_recorded else _NO_SPAN


def current_traceparent() -> str | None:
    carrier: dict[str, str] = {}
    _propagator.inject(carrier)
    return carrier.get(TRACEPARENT)


def _context(traceparent: str | None) -> Context | None:
    return _propagator.extract({TRACEPARENT: traceparent}) if traceparent else None
