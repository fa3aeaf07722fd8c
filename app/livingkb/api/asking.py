"""Questions, queries and cards."""

from contextlib import suppress
from datetime import date

from livingkb.api.session import Session, parameter
from livingkb_contracts.errors import InvalidInput, NotFound
from livingkb_contracts.knowledge.as_of import AsOf, revision_or_time
from livingkb_contracts.knowledge.cards import TopicCard
from livingkb_contracts.ontology.model import Style
from livingkb_contracts.queries.answers import Envelope, Mode, Question
from livingkb_contracts.queries.browse import Found
from livingkb_contracts.queries.gaps import Gap
from livingkb_contracts.queries.structured import PAGE_ITEMS, Query, QueryResult
from livingkb_contracts.validation import clean

# A revision, a day (its end, in UTC) or an instant. Text is a number or ISO 8601.
Moment = int | date | str


class Asking(Session):
    async def ask(
        self,
        question: str,
        *,
        mode: Mode = "kb_only",
        style: Style | None = None,
        as_of: Moment | None = None,
        entity_id: str | None = None,
        offset: int = 0,
    ) -> Envelope:
        fields = {"mode": mode, "style": style, "as_of": as_of, "entity_id": entity_id, "offset": offset}
        return await self._backend.asker.ask(self._checked(Question, {"question": question} | fields))

    async def query(
        self,
        subject: str | int | None = None,
        property: str | None = None,
        object: str | float | None = None,
        *,
        infer: bool = False,
        negated: bool | None = None,
        mode: Mode = "kb_only",
        as_of: Moment | None = None,
        at: str | int | None = None,
        offset: int = 0,
        limit: int = PAGE_ITEMS,
    ) -> QueryResult:
        """One page of the claims that match. Given all three parts, also their truth and its proof."""
        pattern = {"subject": subject, "property": property, "object": object, "negated": negated}
        options = {"infer": infer, "mode": mode, "as_of": as_of, "at": at, "offset": offset, "limit": limit}
        return await self._backend.querier.query(self._checked(Query, pattern | options))

    async def gaps(self, limit: int | None = None) -> list[Gap]:
        """The questions that have been asked and still have no answer, the most asked first."""
        page = await self._backend.gap_list.gaps()
        found = list(page.items)
        while page.next and (limit is None or len(found) < limit):
            page = await self._backend.gap_list.gaps(int(parameter(page.next, "offset")))
            found += page.items
        return found[:limit]

    async def dismiss_gap(self, gap_id: str) -> None:
        """Take a question off the list of gaps. It comes back if it is asked again."""
        await self._backend.gap_list.dismiss(clean(gap_id))

    async def search(self, words: str) -> Found:
        """Entities whose names resemble the words, and statements that have them all."""
        return await self._backend.browser.find(clean(words))

    async def cards(self, name: str, *, as_of: Moment | None = None) -> list[TopicCard]:
        """The cards with that name or external id."""
        return await self._backend.answerer.search(clean(name), _point(as_of))

    async def card(self, name: str, *, as_of: Moment | None = None) -> TopicCard:
        """The card with that id, or the only one with that name."""
        with suppress(NotFound):
            return await self._backend.answerer.card(clean(name), _point(as_of))
        found = await self.cards(name, as_of=as_of)
        if not found:
            raise NotFound(f'there is no card for "{name}"' + ("" if as_of is None else f" as of {as_of}"))
        if len(found) > 1:
            raise InvalidInput(
                f'several cards are called "{name}"; give one id: {", ".join(card.id for card in found)}'
            )
        return found[0]


def _point(as_of: Moment | None) -> AsOf | None:
    try:
        return None if as_of is None else revision_or_time(as_of)
    except ValueError as error:
        raise InvalidInput(f"as_of: {error}") from error
