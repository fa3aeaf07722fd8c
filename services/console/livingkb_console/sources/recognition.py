"""Which source a file is, and what that source remembers.

A file is the next version of a source only if it comes from the same path and keeps most of its content.
In doubt it is a new source, which withdraws nothing, and whoever sent it is asked.
"""

import asyncio
import re
from dataclasses import dataclass
from itertools import count, islice
from pathlib import PurePath
from typing import BinaryIO, NamedTuple

from livingkb_contracts.diffs.parts import Content, Prose, Rows
from livingkb_contracts.diffs.sources import FileOptions, FilePlace, Origin, Recognition
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_documents.encoding import is_unicode
from livingkb_documents.registry import draft_of_file
from livingkb_documents.similarity import Similarity, similarity_of
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository
from livingkb_store.records.file_names import FileNames

_MOST_COMPARED = 20
_PARTS_COMPARED = 4
_ALIKE = 0.5
_ABSOLUTE = re.compile(r"/|[A-Za-z]:\\|\\\\")


class Upload(NamedTuple):
    file: BinaryIO
    place: FilePlace
    origin: Origin
    options: FileOptions


class _Opening(NamedTuple):
    title: str | None
    parts: list[Content]


@dataclass(frozen=True)
class Recogniser:
    diff_repo: DiffRepository
    limits: Limits

    async def recognise(self, upload: Upload) -> tuple[Recognition, Origin]:
        """With the file's origin, in which the source's own title, address and authors fill the blanks."""
        source_id, resembles = upload.origin.source_id, list[DiffRecord]()
        if source_id is None:
            source_id, resembles = await self._identify(upload)
        last = await self._last_version(source_id)
        origin = upload.origin.model_copy(update={"source_id": source_id})
        if last and not upload.options.forget_options:
            kept = {
                "title": last.given_title,
                "url": last.known_source.url,
                "authors": last.known_source.authors,
            }
            origin = origin.model_copy(update={key: getattr(origin, key) or kept[key] for key in kept})
        recognition = Recognition(
            source_id=source_id,
            is_new_version=last is not None,
            resembles=[record.known_source for record in resembles],
            options=await self._options(upload, last),
        )
        return recognition, origin

    async def _identify(self, upload: Upload) -> tuple[str, list[DiffRecord]]:
        place = upload.place
        at_path = await self._last_version(place.path)
        # A whole path on a disk is one file, whatever has been written into it.
        if at_path and _ABSOLUTE.match(place.path):
            return place.path, []
        known = (
            {place.path: True} | await FileNames(self.diff_repo.records).sources(place) | {place.path: True}
        )
        ids = (key for key, is_here in known.items() if is_here or not key.startswith(place.folder or "\0"))
        records = [last for key in islice(ids, _MOST_COMPARED) if (last := await self._last_version(key))]
        openings: dict[str, _Opening | None] = {}
        scored = [(await self._similarity(upload, each, openings), each) for each in records]
        scored.sort(key=lambda pair: -pair[0].share_kept)
        here = [(similarity, record) for similarity, record in scored if known[record.known_source.id]]
        sure = [
            (each.share_kept, record)
            for each, record in here
            if each.share_kept >= _ALIKE and not each.has_signs_against
        ]
        if len(sure) == 1 or (sure and sure[0][0] == 1 > sure[1][0]):
            return sure[0][1].known_source.id, []
        source_id = await self._free_id(place) if at_path else place.path
        return source_id, [
            each
            for similarity, each in scored
            if similarity.share_kept >= _ALIKE or known[each.known_source.id]
        ]

    async def _similarity(
        self, upload: Upload, record: DiffRecord, openings: dict[str, _Opening | None]
    ) -> Similarity:
        """`openings` keeps the file as it reads under each set of options."""
        parts = self.diff_repo.source_parts(record.content_id)
        old = [(await parts.get(number)).content for number in range(min(record.parts, _PARTS_COMPARED))]
        options = await self._options(upload, record)
        if (key := options.model_dump_json()) not in openings:
            openings[key] = await asyncio.to_thread(self._opening, upload, options)
        if (new := openings[key]) is None:
            return Similarity(0, has_signs_against=True)
        # Two files from one template differ in little but their heading.
        has_headings = all(any(isinstance(part, Prose) for part in side) for side in (old, new.parts))
        titles = {new.title, record.known_source.title} - {upload.place.name}
        similarity = similarity_of(old, new.parts)
        is_retitled = has_headings and not record.given_title and len(titles) > 1
        return similarity._replace(has_signs_against=True) if is_retitled else similarity

    def _opening(self, upload: Upload, options: FileOptions) -> _Opening | None:
        try:
            draft = draft_of_file(upload.file, upload.place.name, Origin(), options, self.limits)
            return _Opening(draft.origin.title, list(islice(draft.parts, _PARTS_COMPARED + 1)))
        except InvalidInput:
            return None

    async def _options(self, upload: Upload, last: DiffRecord | None) -> FileOptions:
        earlier = FileOptions() if last is None else last.options or await self._options_shown_by(last)
        if earlier.encoding is not None and await asyncio.to_thread(is_unicode, upload.file):
            earlier = earlier.model_copy(update={"encoding": None})
        return upload.options.after(earlier)

    async def _options_shown_by(self, record: DiffRecord) -> FileOptions:
        """Format 1 kept no options, but its first part shows the ones that matter most."""
        match part := (await self.diff_repo.source_parts(record.content_id).get(0)).content:
            case Prose():
                return FileOptions(statements_only=part.statements_only)
            case Rows() if not part.in_document:
                names = "+".join(part.columns[index] for index in part.name_columns)
                return FileOptions(
                    type=part.type,
                    name_column=None if part.name_column_guessed else names or None,
                    mapping={part.columns[index]: target for index, target in part.mapping.items()},
                )
        return FileOptions()

    async def _last_version(self, source_id: str) -> DiffRecord | None:
        """The latest that is in force, or may come to be."""
        record = await self.diff_repo.records.latest(source_id)
        while record and not record.purged:
            if record.status not in ("rejected", "failed") and not record.undone_by:
                if record.kind == "source":
                    return record
                if record.status == "committed":
                    break
            record = await self.diff_repo.records.version(source_id, (record.version or 0) - 1)
        return None

    async def _free_id(self, place: FilePlace) -> str:
        suffix = PurePath(place.path).suffix
        ids = (f"{place.path.removesuffix(suffix)} ({number}){suffix}" for number in count(2))
        while await self.diff_repo.records.latest(source_id := next(ids)):
            pass
        return source_id
