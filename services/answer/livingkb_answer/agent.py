"""A question in, an envelope out: detect the intent, resolve the entity, bind the template, render."""

from livingkb_answer import binding, resolution
from livingkb_answer.envelopes import Replies
from livingkb_answer.intents import Intents
from livingkb_answer.rendering import Renderer
from livingkb_answer.selection import select
from livingkb_contracts.answers import Envelope, Question
from livingkb_contracts.cards import TopicCard
from livingkb_contracts.claims import Entity
from livingkb_contracts.errors import NotFound
from livingkb_contracts.guardrails import validate_query_output
from livingkb_contracts.limits import Limits
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.cards import ASSESSMENTS, card_of
from livingkb_knowledge.entities import labels_of
from livingkb_store.snapshot import Graph, Snapshot


class Answerer:
    def __init__(self, graph: Graph, limits: Limits) -> None:
        self._graph, self.limits = graph, limits
        self._intents: Intents | None = None

    async def ask(self, question: Question) -> Envelope:
        self.limits.check("max_question_chars", len(question.question), "the question")
        snapshot = await self._graph.snapshot(question.as_of)
        return validate_query_output(await self._answer(question, snapshot), self.limits)

    async def card(self, entity_id: str) -> TopicCard:
        snapshot = await self._graph.snapshot()
        entity = (await snapshot.entities([entity_id])).get(entity_id)
        if entity is None:
            raise NotFound(f'there is no card with the id "{entity_id[:200]}"')
        return await _card(entity, snapshot)

    async def search(self, name: str) -> list[TopicCard]:
        """The cards with that name or external id."""
        self.limits.check("max_label_chars", len(name), "the name")
        snapshot = await self._graph.snapshot()
        return [await _card(entity, snapshot) for entity in (await snapshot.named([name])).get(name, ())]

    async def ontology(self) -> Ontology:
        return (await self._graph.snapshot()).ontology

    async def _answer(self, question: Question, snapshot: Snapshot) -> Envelope:
        if self._intents is None or self._intents.ontology is not snapshot.ontology:
            self._intents = Intents(snapshot.ontology)
        readings = list(self._intents.readings(question.question))
        matches = await resolution.matches(readings, snapshot, question.entity_id)
        if not matches:
            replies = Replies(snapshot, self.limits.max_reply_chars)
            spotted = await resolution.spot(question.question, readings, snapshot)
            return await replies.not_understood(spotted) if spotted else replies.card_missing()
        # An entity that is called "capital of Kenya" must not hide the capital of Kenya.
        misses = []
        for match in matches:
            envelope = await self._reply(match, question, snapshot)
            if envelope.status == "answered":
                return envelope
            misses.append(envelope)
        return misses[0]

    async def _reply(self, found: resolution.Match, question: Question, snapshot: Snapshot) -> Envelope:
        replies = Replies(snapshot, self.limits.max_reply_chars)
        entities, by_consensus = await resolution.preferred(found, snapshot)
        if len(entities) > 1:
            return await replies.ambiguous(entities)
        entity = entities[0]
        replies.did("resolve_entity", entity.id)
        options = binding.options(found.intents, entity, question.style, snapshot.ontology)
        wanted = {name for option in options for name in option.properties}
        claims = await snapshot.claims_about([entity.id], wanted.union(ASSESSMENTS))
        option = binding.bind(options, claims)
        replies.did("detect_intent", (option or options[0]).intent.name)
        if option is None:
            return await replies.field_missing(entity, options[0].intent.name, claims)
        named, sources = await snapshot.entities_in(claims), await snapshot.sources(claims)
        renderer = Renderer(entity, option, snapshot.ontology, labels_of(named), sources)
        values = select(option, claims, snapshot.ontology, named)
        return replies.answered(renderer, values, claims, question.offset, by_consensus=by_consensus)


async def _card(entity: Entity, snapshot: Snapshot) -> TopicCard:
    claims = await snapshot.claims_about([entity.id])
    return card_of(
        entity, claims, snapshot.ontology, await snapshot.labels(claims), await snapshot.sources(claims)
    )
