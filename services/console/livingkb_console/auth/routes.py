"""Signing in to the pages with an API key."""

from fastapi import APIRouter, Request, Response

from livingkb_contracts.admin.access import Caller, SignIn
from livingkb_runtime.http.app import json_body, takes_json
from livingkb_runtime.http.auth import Authenticator, cookie_name
from livingkb_runtime.http.router import api_router, caller_of, needs
from livingkb_runtime.settings.model import Settings


def session_routes(authenticator: Authenticator, settings: Settings) -> APIRouter:
    router = api_router("access", "none")

    @router.get("/session", openapi_extra=needs("reader"))
    async def who_am_i(request: Request) -> Caller:
        """The caller's name and role."""
        return caller_of(request)

    @router.post("/session", openapi_extra=takes_json(SignIn))
    async def sign_in(request: Request, response: Response) -> Caller:
        """Exchange an API key for a cookie. It ends with the key, or after `LIVINGKB_SESSION_HOURS`."""
        body = await json_body(request, SignIn, settings, "max_query_bytes")
        caller, token = await authenticator.sign_in(request, body.key)
        response.set_cookie(
            cookie_name(request),
            token,
            max_age=round(settings.session_hours * 3_600),
            httponly=True,
            samesite="strict",
            # The browser knows of a proxy's TLS, and this server may not.
            secure=request.headers.get("origin", "").startswith("https://"),
        )
        return caller

    @router.delete("/session", status_code=204)
    async def sign_out(request: Request, response: Response) -> None:
        """End the cookie's session."""
        await authenticator.sign_out(request)
        response.delete_cookie(cookie_name(request))

    return router
