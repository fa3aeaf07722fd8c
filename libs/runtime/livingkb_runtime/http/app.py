"""What every service's HTTP side shares: the app with its probes, and guarded request bodies."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

from livingkb_contracts.errors import InvalidInput, LivingKBError, Unavailable
from livingkb_contracts.limits import LimitName, Limits
from livingkb_contracts.validation import parse_json, validated
from livingkb_runtime.http.auth import Authenticator
from livingkb_runtime.http.headers import header
from livingkb_runtime.http.problems import problem_of
from livingkb_runtime.http.router import PlainRoutes, api_router
from livingkb_runtime.http.stalls import next_message
from livingkb_runtime.telemetry.metrics import Gauges

M = TypeVar("M", bound=BaseModel)
Wait = Annotated[float, Query(ge=0, allow_inf_nan=False, description="Seconds to wait for the agents")]
Ready = Callable[[], Awaitable[bool]]

# Parsing more than this would keep other requests waiting.
_PARSED_IN_PLACE_BYTES = 100_000


def create_app(
    title: str,
    gauges: Gauges,
    authenticator: Authenticator,
    routers: Sequence[APIRouter],
    missing_page: Callable[[Request], Response | None] | None = None,
) -> FastAPI:
    # No /docs: that page loads its scripts from a CDN.
    app = FastAPI(
        title=title,
        version=version("livingkb"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        # The routes make their own spans. FastAPI's would show each probe, and what people search for.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.authenticator, app.state.missing_page = authenticator, missing_page
    for kind in (LivingKBError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _problem)
    for router in (*routers, _probes(gauges)):
        app.include_router(router)
    app.add_middleware(PlainRoutes, routers)
    return app


def capped(request: Request, limits: Limits, limit: LimitName, allowance: int = 0) -> Request:
    """The same request, refused as soon as its body declares or reaches more than the limit."""
    return Request(request.scope, _capped_receive(request, limits, limit, allowance))


def _capped_receive(request: Request, limits: Limits, limit: LimitName, allowance: int = 0) -> Receive:
    declared = header(request.scope, b"content-length") or ""
    limits.check(limit, (int(declared) if declared.isdecimal() else 0) - allowance, "the request's body")
    received = 0

    async def receive() -> Message:
        nonlocal received
        message = await next_message(request.receive)
        received += len(message.get("body", b""))
        limits.check(limit, received - allowance, "the request's body")
        return message

    return receive


async def json_body(
    request: Request, model: type[M], limits: Limits, limit: LimitName = "max_body_bytes"
) -> M:
    return await read_json(request, lambda data: validated(model, data, "the body"), limits, limit)


async def read_json(request: Request, read: Callable[[Any], M], limits: Limits, limit: LimitName) -> M:
    if not (header(request.scope, b"content-type") or "").lower().startswith("application/json"):
        raise InvalidInput("send the body as JSON, with Content-Type: application/json")
    receive, chunks, has_more = _capped_receive(request, limits, limit), [], True
    while has_more:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise InvalidInput("the request broke off")
        chunks.append(message.get("body", b""))
        has_more = message.get("more_body", False)
    raw = b"".join(chunks)
    chunks.clear()

    def parsed() -> M:
        return read(parse_json(raw, limits, "the body"))

    return parsed() if len(raw) <= _PARSED_IN_PLACE_BYTES else await asyncio.to_thread(parsed)


def takes_json(*models: type[BaseModel]) -> dict[str, Any]:
    """The OpenAPI entry for a route that reads one of `models` as its body. `openapi` adds the schema."""
    return {"x-takes": [f"{model.__module__}:{model.__name__}" for model in models]}


def _probes(gauges: Gauges) -> APIRouter:
    router = api_router("probes", "none", prefix="")

    @router.get("/healthz")
    async def alive() -> dict[str, str]:
        """200 while the process answers."""
        return {"status": "ok"}

    @router.get("/readyz")
    async def readiness() -> dict[str, str]:
        """200 while the service can do its work, and 503 otherwise."""
        if not await gauges.ready():
            raise Unavailable("the bus does not answer, or one of its consumers has stopped or cannot read")
        return {"status": "ready"}

    @router.get("/metrics", response_class=PlainTextResponse)
    async def metrics() -> Response:
        """Metrics for Prometheus."""
        await gauges.read()
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    return router


async def _problem(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code == HTTPStatus.NOT_FOUND:
        if request.app.state.missing_page and (page := request.app.state.missing_page(request)):
            return page  # type: ignore[no-any-return]
        # Names the service, because the others serve only a part of what the console does.
        path = request.scope["path"]
        error = HTTPException(error.status_code, f"{request.app.title} has nothing at {path}")
    return problem_of(error)
