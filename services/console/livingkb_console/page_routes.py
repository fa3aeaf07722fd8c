"""The web pages: one document and its scripts, which get all their data from the API."""

from pathlib import Path

from fastapi import APIRouter, HTTPException
from fastapi.responses import FileResponse

_FOLDER = Path(__file__).parent / "pages"
_PAGES = ("/", "/review", "/review/{rest:path}", "/add", "/browse", "/browse/{rest:path}")
# Windows may have other types for these in its registry, and browsers refuse a module of the wrong type.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def page_routes() -> APIRouter:
    router = APIRouter(include_in_schema=False)
    assets = {
        path.relative_to(_FOLDER).as_posix(): path
        for path in _FOLDER.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }

    async def page() -> FileResponse:
        return FileResponse(_FOLDER / "index.html", media_type="text/html")

    for path in _PAGES:
        router.add_api_route(path, page, methods=["GET", "HEAD"])

    @router.get("/assets/{name:path}")
    async def asset(name: str) -> FileResponse:
        if name not in assets:
            raise HTTPException(404)
        return FileResponse(assets[name], media_type=_MEDIA_TYPES[assets[name].suffix])

    return router
