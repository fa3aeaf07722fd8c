"""Calling a LivingKB server, and raising its problems as our errors."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
from pydantic import SecretStr

from livingkb_contracts.base import Model
from livingkb_contracts.errors import BY_CODE, InvalidInput, LivingKBError, Unavailable
from livingkb_contracts.validation import validated

M = TypeVar("M", bound=Model)

# The server reads a whole upload before it answers.
_TIMEOUT = httpx.Timeout(600, connect=10)


class Connection:
    def __init__(self, url: str, api_key: SecretStr | None = None) -> None:
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL as error:
            raise InvalidInput(f"{url} is not a valid URL: {error}") from error
        headers = _bearer(api_key, address) if api_key else {}
        self._http = httpx.AsyncClient(base_url=address, timeout=_TIMEOUT, headers=headers)

    async def aclose(self) -> None:
        await self._http.aclose()

    async def post(self, model: type[M], path: str, body: Model) -> M:
        return await self.call(model, "POST", path, json=body.model_dump(mode="json", exclude_unset=True))

    async def call(self, model: type[M], method: str, path: str, **request: Any) -> M:
        with self._reaching():
            reply = await self._http.request(method, path, **request)
        return validated(model, self._data(reply), f"the reply of {self._server}", "ignore")

    async def delete(self, path: str) -> None:
        with self._reaching():
            reply = await self._http.delete(path)
        if not reply.is_success:
            self._data(reply)

    async def stream(self, path: str, parameters: Mapping[str, str]) -> httpx.Response:
        """A reply whose body is still to be read. The caller closes it."""
        with self._reaching():
            reply = await self._http.send(
                self._http.build_request("GET", path, params=parameters), stream=True
            )
            if not reply.is_success:
                await reply.aread()
                self._data(reply)
        return reply

    @property
    def _server(self) -> httpx.URL:
        return self._http.base_url.copy_with(userinfo=b"")

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except httpx.HTTPError as error:
            raise Unavailable(f"cannot reach {self._server}: {str(error) or type(error).__name__}") from error

    def _data(self, reply: httpx.Response) -> Any:
        """Raises the problem that the reply reports, if it is one."""
        try:
            data = reply.json()
        except ValueError as error:
            raise Unavailable(
                f"{self._server} replied {reply.status_code}, but not as LivingKB does; check the address"
            ) from error
        if reply.is_success:
            return data
        problem = data if isinstance(data, dict) else {}
        kind = BY_CODE.get(str(problem.get("type")).rpartition(":")[2], LivingKBError)
        raise kind(problem.get("detail", f"{self._server} replied {reply.status_code}"))


def _bearer(api_key: SecretStr, address: httpx.URL) -> dict[str, str]:
    secret = api_key.get_secret_value().strip()
    # httpx's own complaint would print the secret.
    if not re.fullmatch("[!-~]+", secret):
        raise InvalidInput("LIVINGKB_API_KEY is not a key: a key is printable ASCII, without spaces")
    if address.userinfo:
        raise InvalidInput("LIVINGKB_API_KEY and a password in the URL need the same header; give only one")
    return {"Authorization": f"Bearer {secret}"}


def escaped(segment: str) -> str:
    # Dots too, or a client would resolve ".." away.
    return quote(segment, safe="").replace(".", "%2E")
