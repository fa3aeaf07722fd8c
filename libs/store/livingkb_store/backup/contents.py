"""Pages and excerpts, which the stores keep packed, as a dump spells them."""

import zlib
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field
from pydantic_core import from_json, to_json

from livingkb_contracts.base import Model
from livingkb_store.graph.reader import Excerpt
from livingkb_store.records.port import Blob

_Place = Annotated[int, Field(ge=0, lt=2**63)]


class _WithBytes(Model):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class DumpedPage(_WithBytes):
    """`raw` is for a page that is not packed JSON."""

    shelf: str
    number: _Place
    body: Any = None
    raw: bytes | None = None

    @classmethod
    def of(cls, page: Blob) -> Self:
        try:
            return cls(shelf=page.shelf, number=page.number, body=from_json(zlib.decompress(page.body)))
        except (zlib.error, ValueError):
            return cls(shelf=page.shelf, number=page.number, raw=page.body)

    def packed(self) -> bytes:
        return zlib.compress(to_json(self.body), level=1) if self.raw is None else self.raw


class DumpedExcerpt(_WithBytes):
    """Carried rather than worked out again, so that a restore needs no model."""

    id: str
    evidence: str
    claim: str
    source_id: str
    place: _Place
    start: _Place
    end: _Place
    words: bytes
    vector: bytes

    def excerpt(self) -> Excerpt:
        return Excerpt(**dict(self))
