"""Each call to the store as a span of whatever is being traced."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any

from opentelemetry import trace

from livingkb_store.stores import Store

_tracer = trace.get_tracer("livingkb")


def with_spans(store: Store) -> Store:
    ports: dict[str, Any] = {
        name: _Traced(getattr(store, name), name) for name in ("reader", "writer", "records")
    }
    return replace(store, **ports)


class _Traced:
    def __init__(self, port: object, name: str) -> None:
        self._port, self._name = port, name

    def __getattr__(self, name: str) -> Any:
        method = getattr(self._port, name)
        # Polling belongs to no submission, and would start a trace each time.
        if not trace.get_current_span().is_recording():
            return method
        return partial(_call, f"store {self._name}.{name}", method)


async def _call(name: str, method: Callable[..., Awaitable[Any]], /, *arguments: Any, **options: Any) -> Any:
    with _tracer.start_as_current_span(name, kind=trace.SpanKind.CLIENT):
        return await method(*arguments, **options)
