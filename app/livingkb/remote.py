"""A KB at a URL: the console's desk and the answerer, over HTTP."""

from collections.abc import Collection
from typing import Any, BinaryIO, TypeVar
from urllib.parse import quote

import httpx

from livingkb_contracts.answers import Envelope, Question
from livingkb_contracts.base import Model
from livingkb_contracts.cards import TopicCard
from livingkb_contracts.diffs import ITEM_MODELS, Decision, Diff, Item, Listing, Page, Receipt, Status
from livingkb_contracts.errors import BY_CODE, InvalidInput, LivingKBError, Unavailable
from livingkb_contracts.gaps import Gap
from livingkb_contracts.ontology import Ontology
from livingkb_contracts.parsing import validated
from livingkb_contracts.queries import Query, QueryResult
from livingkb_contracts.sources import FileOptions, Origin, Submission

M = TypeVar("M", bound=Model)

# The server reads a whole upload before it answers.
_TIMEOUT = httpx.Timeout(600, connect=10)


class Remote:
    def __init__(self, url: str) -> None:
        try:
            self._http = httpx.AsyncClient(base_url=url, timeout=_TIMEOUT)
        except httpx.InvalidURL as error:
            raise InvalidInput(f"{url} is not a valid URL: {error}") from error
        self.desk = self.answerer = self.asker = self.querier = self.gap_list = self

    async def aclose(self) -> None:
        await self._http.aclose()

    async def tend(self) -> None:
        """The server runs the agents."""

    async def submit(self, submission: Submission) -> Receipt:
        return await self._post(Receipt, "/v1/sources", submission)

    async def submit_file(self, file: BinaryIO, name: str, origin: Origin, options: FileOptions) -> Receipt:
        form = origin.model_dump(exclude_none=True) | options.model_dump(
            exclude_defaults=True, exclude={"mapping"}
        )
        form["map"] = [f"{column}={target}" for column, target in options.mapping.items()]
        return await self._call(Receipt, "POST", "/v1/sources", data=form, files={"file": (name, file)})

    async def retract(self, source_id: str) -> Receipt:
        return await self._call(Receipt, "DELETE", f"/v1/sources/{_escaped(source_id)}")

    async def change_ontology(self, change: Ontology) -> Receipt:
        return await self._post(Receipt, "/v1/ontology", change)

    async def diff(self, diff_id: str, wait: float = 0) -> Diff:
        return await self._call(Diff, "GET", f"/v1/diffs/{_escaped(diff_id)}", params={"wait": wait})

    async def diffs(self, statuses: Collection[Status] = (), after: str = "") -> Page[Diff]:
        return await self._call(
            Page[Diff], "GET", "/v1/diffs", params={"status": list(statuses), "after": after}
        )

    async def items(self, diff_id: str, listing: Listing, page: int = 0) -> Page[Item]:
        path = f"/v1/diffs/{_escaped(diff_id)}/{listing}"
        found = await self._call(Page[Any], "GET", path, params={"page": page})
        items = [validated(ITEM_MODELS[listing], item, "the reply", "ignore") for item in found.items]
        return Page[Item](items=items, next=found.next)

    async def decide(self, diff_id: str, decision: Decision) -> Diff:
        return await self._post(Diff, f"/v1/diffs/{_escaped(diff_id)}/decision", decision)

    async def retry(self, diff_id: str) -> Diff:
        return await self._call(Diff, "POST", f"/v1/diffs/{_escaped(diff_id)}/retry")

    async def ask(self, question: Question) -> Envelope:
        return await self._post(Envelope, "/v1/ask", question)

    async def query(self, query: Query) -> QueryResult:
        return await self._post(QueryResult, "/v1/query", query)

    async def gaps(self, offset: int = 0) -> Page[Gap]:
        return await self._call(Page[Gap], "GET", "/v1/gaps", params={"offset": offset})

    async def card(self, entity_id: str) -> TopicCard:
        return await self._call(TopicCard, "GET", f"/v1/cards/{_escaped(entity_id)}")

    async def search(self, name: str) -> list[TopicCard]:
        return (await self._call(Page[TopicCard], "GET", "/v1/cards", params={"q": name})).items

    async def ontology(self) -> Ontology:
        return await self._call(Ontology, "GET", "/v1/ontology")

    async def _post(self, model: type[M], path: str, body: Model) -> M:
        return await self._call(model, "POST", path, json=body.model_dump(mode="json", exclude_unset=True))

    async def _call(self, model: type[M], method: str, path: str, **request: Any) -> M:
        server = self._http.base_url.copy_with(userinfo=b"")
        try:
            reply = await self._http.request(method, path, **request)
            data = reply.json()
        except httpx.HTTPError as error:
            raise Unavailable(f"cannot reach {server}: {str(error) or type(error).__name__}") from error
        except ValueError as error:
            raise Unavailable(f"{server} replied {reply.status_code}, and not as LivingKB does") from error
        if reply.is_success:
            return validated(model, data, f"the reply of {server}", "ignore")
        problem = data if isinstance(data, dict) else {}
        kind = BY_CODE.get(str(problem.get("type")).rpartition(":")[2], LivingKBError)
        raise kind(problem.get("detail", f"{server} replied {reply.status_code}"))


def _escaped(segment: str) -> str:
    # Dots too, or a client would resolve ".." away.
    return quote(segment, safe="").replace(".", "%2E")
