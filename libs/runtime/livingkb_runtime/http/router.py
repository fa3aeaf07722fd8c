"""Routes that check their caller's role before anything else, and run with the caller's audiences."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from inspect import iscoroutinefunction, signature
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from livingkb_contracts.admin.access import Caller, Role
from livingkb_contracts.admin.audiences import holding
from livingkb_contracts.errors import LivingKBError
from livingkb_runtime.http.problems import problem_of

ROLE = "x-role"
Needed = Role | Literal["none"]
Handler = Callable[[Request], Coroutine[Any, Any, Response]]

_CALLER = "livingkb.caller"


def api_router(tag: str, role: Needed, prefix: str = "/v1", *, for_openai_clients: bool = False) -> APIRouter:
    """Its routes need `role`, unless one has `openapi_extra=needs(…)`.

    OpenAI's clients always send a key, which a KB that needs none overlooks, and read errors in its form.
    """

    class Guarded(APIRoute):
        def __init__(
            self, *arguments: Any, openapi_extra: dict[str, Any] | None = None, **options: Any
        ) -> None:
            super().__init__(*arguments, openapi_extra=needs(role) | (openapi_extra or {}), **options)

        def get_route_handler(self) -> Handler:
            handle = self.endpoint if _is_plain(self) else super().get_route_handler()
            needed = (self.openapi_extra or {})[ROLE]

            async def guarded(request: Request) -> Response:
                try:
                    caller = await admitted(request, any_key_if_open=for_openai_clients)
                    caller.require(needed)
                    with holding(caller.audiences):
                        return await handle(request)
                except LivingKBError as error:
                    if not for_openai_clients:
                        raise
                    return problem_of(error, for_openai_clients=True)

            return handle if needed == "none" else guarded

    return APIRouter(prefix=prefix, tags=[tag], route_class=Guarded)


class PlainRoutes:
    """ASGI middleware that finds a plain route by its path, and calls the handler that FastAPI would.

    FastAPI's own way there takes a sixth as long as answering a question.
    """

    def __init__(self, app: ASGIApp, routers: Iterable[APIRouter]) -> None:
        self._app, self._inside = app, 0
        self._handlers = {
            (method, route.path): route.get_route_handler()
            for router in routers
            for route in router.routes
            if isinstance(route, APIRoute) and _is_plain(route)
            for method in route.methods or ()
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        handle = self._handlers.get((scope.get("method", ""), scope.get("path", "")))
        if handle is None:
            return await self._app(scope, receive, send)
        self._inside += 1
        try:
            response = await self._response(handle, Request(scope, receive, send))
            return await response(scope, receive, send)
        finally:
            self._inside -= 1

    async def _response(self, handle: Handler, request: Request) -> Response:
        try:
            response = await handle(request)
        except LivingKBError as error:
            return problem_of(error)
        if self._inside > 1:
            # Requests that came together are worked out before any is sent, to keep the CPU's caches warm.
            await asyncio.sleep(0)
        return response


def _is_plain(route: APIRoute) -> bool:
    """Whether it reads its request and makes its response itself, which leaves FastAPI nothing to do."""
    declared = signature(route.endpoint)
    takes = [each.annotation for each in declared.parameters.values()]
    is_bare = iscoroutinefunction(route.endpoint) and not (route.param_convertors or route.dependencies)
    return is_bare and takes == [Request] and declared.return_annotation is Response


def needs(role: Needed) -> dict[str, Any]:
    return {ROLE: role}


async def admitted(request: Request, *, any_key_if_open: bool = False) -> Caller:
    caller: Caller = await request.app.state.authenticator.admit(request, any_key_if_open=any_key_if_open)
    request.scope[_CALLER] = caller
    return caller


def caller_of(request: Request) -> Caller:
    caller: Caller = request.scope[_CALLER]
    return caller
