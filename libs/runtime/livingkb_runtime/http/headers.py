"""Reading one header of a request."""

from starlette.types import Scope


def header(scope: Scope, name: bytes) -> str | None:
    """The first of that name. Starlette's `Headers.get` raises and catches an error if there is none."""
    for key, value in scope["headers"]:
        if key == name:
            return str(value, "latin-1")
    return None
