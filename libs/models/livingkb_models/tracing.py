"""A span for each call of a model, within whatever is being traced."""

from contextlib import AbstractContextManager, nullcontext

from opentelemetry import trace


def model_span(name: str) -> AbstractContextManager[object]:
    if not trace.get_current_span().is_recording():
        return nullcontext()
    return trace.get_tracer("livingkb").start_as_current_span(f"model {name}")
