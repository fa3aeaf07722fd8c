"""A question in, an envelope out. Each way of answering is tried only if the surer ones fail."""

import asyncio
from collections import deque
from functools import partial
from typing import TYPE_CHECKING

from livingkb_answer.browse.cards import card_with_id, cards_named
from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.executor import execute
from livingkb_answer.execute.outcomes import (
    Ambiguity,
    Judgement,
    Outcome,
    may_quote,
)
from livingkb_answer.execute.prefetch import wanted_by
from livingkb_answer.execute.search import Guesser, Search
from livingkb_answer.execute.summaries import Summaries, summaries_by_scope
from livingkb_answer.execute.wordings import Wordings
from livingkb_answer.follow_ups.readings import WholeQuestion
from livingkb_answer.gaps import is_gap
from livingkb_answer.paraphrase import Paraphrases
from livingkb_answer.parse.parser import Parser
from livingkb_answer.parse.times import ASKED, EARLIER
from livingkb_answer.pins_and_synonyms import pinned, with_synonyms
from livingkb_answer.quote import Finding, Quotation, Statements
from livingkb_answer.quote.context.definitions import clipped_definition, says_more
from livingkb_answer.render import follow_ups, no_answer
from livingkb_answer.render.extrapolation import extrapolated, with_discovery
from livingkb_answer.render.plans import with_unknown_words
from livingkb_answer.render.replies import Found, reply_to
from livingkb_answer.render.wording import plain
from livingkb_answer.workload import without_blocking
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.guardrails import validate_query_output
from livingkb_contracts.knowledge.as_of import AsOf
from livingkb_contracts.knowledge.cards import TopicCard
from livingkb_contracts.knowledge.claims import DOCUMENT
from livingkb_contracts.ontology.model import Ontology
from livingkb_contracts.queries.answers import Envelope, PlanQuery, Question, Related
from livingkb_contracts.queries.retrieval import RetrievalQuery, Retrieved
from livingkb_models.downloads import ModelUnavailable
from livingkb_models.llm import LLMFailure, sharing_llm_patience
from livingkb_runtime.llm import configured_llm
from livingkb_runtime.settings.model import Settings
from livingkb_store.graph.snapshot import Graph, Snapshot

if TYPE_CHECKING:
    from livingkb_answer.composing import Composed
    from livingkb_answer.discovery import Finder

_PARSERS = 16


class Answerer:
    def __init__(self, graph: Graph, settings: Settings, finder: "Finder | None" = None) -> None:
        """With a `finder`, `reasoning` mode discovers what a question lacks."""
        self._graph, self.limits, self._finder = graph, settings, finder
        self._llm = configured_llm(settings)
        self._paraphrases, self.statements = Paraphrases(settings), Statements(settings)
        self._parser: Parser | None = None
        # Audiences may see different ontologies.
        self._parsers: deque[Parser] = deque(maxlen=_PARSERS)
        self.summaries = summaries_by_scope()

    @sharing_llm_patience
    async def ask(self, question: Question, *, discover: bool = True) -> Envelope:
        self.limits.check("max_question_chars", len(question.question), "the question")
        for earlier in question.previous:
            self.limits.check("max_question_chars", len(earlier), "an earlier question")
        if question.as_of is None and question.sources is None:
            snapshot = await self._graph.snapshot_for(wanted_by(question.question, self._parser))
        else:
            snapshot = await self._graph.snapshot(question.as_of, question.sources)
        if chosen := question.entity_id and await snapshot.entity(question.entity_id):
            question = question.model_copy(update={"entity_id": chosen.id})  # It may have been merged.
        context = QuestionContext(question, snapshot, self.limits, self.summaries(snapshot.scope))
        if question.previous:
            envelope = await self._after_others(context, discover=discover)
        else:
            envelope = await self._in_its_mode(context, discover=discover)
        return validate_query_output(envelope, self.limits)

    async def query(self, query: PlanQuery) -> Envelope:
        """The reply that a question with that plan would get."""
        snapshot = await self._graph.snapshot(query.as_of, query.sources)
        question = Question(question=query.plan.op, as_of=query.as_of, offset=query.offset)
        context = QuestionContext(question, snapshot, self.limits, self.summaries(snapshot.scope))
        outcome = await execute(query.plan, context)
        context.plan = query.plan
        envelope = await reply_to(outcome, [], None, context)
        if envelope.status == "answered" and not envelope.citations:
            raise InvalidInput("the plan's result would rest on nothing that the KB holds")
        return validate_query_output(envelope, self.limits)

    async def exactly(self, text: str, snapshot: Snapshot) -> Envelope | None:
        """The reply from claims alone, with no name or intent guessed. None if no claim bears on it."""
        context = QuestionContext(
            Question(question=text), snapshot, self.limits, self.summaries(snapshot.scope)
        )
        searches, found = self._wordings(context), None
        for search in searches:
            if found := await search.by_wording():
                break
        outcome: Found = found
        if outcome is None and (composed := await _composed(searches.all, context)):
            outcome = await composed.answer()
        if outcome is None or context.guessed_noun:
            return None
        if isinstance(outcome, Judgement) and outcome.verdict.caveated:
            context.did("qualified", outcome.property)
        return await reply_to(outcome, [], searches.first, context)

    async def retrieve(self, query: RetrievalQuery) -> Retrieved:
        self.limits.check("max_question_chars", len(query.query), "the query")
        snapshot = await self._graph.snapshot(query.as_of, query.sources)
        items = await self.statements.retrieve(
            with_synonyms(query.query, snapshot.ontology), snapshot, query.limit
        )
        return Retrieved(items=items, revision=snapshot.revision)

    async def card(self, entity_id: str, as_of: AsOf | None = None) -> TopicCard:
        return await without_blocking(partial(card_with_id, entity_id), await self._graph.snapshot(as_of))

    async def search(self, name: str, as_of: AsOf | None = None) -> list[TopicCard]:
        """The cards with that name or external id."""
        self.limits.check("max_label_chars", len(name), "the name")
        return await without_blocking(partial(cards_named, name), await self._graph.snapshot(as_of))

    async def ontology(self) -> Ontology:
        return (await self._graph.snapshot()).ontology

    async def _after_others(self, context: QuestionContext, *, discover: bool) -> Envelope:
        from livingkb_answer.follow_ups.conversation import Conversation, Unclear

        question, snapshot = context.question, context.snapshot

        def context_for(whole: WholeQuestion, asked: Question, limits: Settings) -> QuestionContext:
            asked = asked.model_copy(update={"question": whole.text, "previous": []})
            own = QuestionContext(asked, snapshot, limits, self.summaries(snapshot.scope))
            own.focus = whole.focus
            return own

        async def tried(whole: WholeQuestion) -> Envelope:
            first_page = question.model_copy(update={"offset": 0, "entity_id": None})
            return (await self._answer(context_for(whole, first_page, self.limits)))[1]

        whole = await Conversation(tried, snapshot, self.limits).read(question.question, question.previous)
        if whole is None:
            return await self._in_its_mode(context, discover=discover)
        if isinstance(whole, Unclear):
            return follow_ups.unclear(whole.readings, context)
        room = self.limits.max_reply_chars - len(plain(follow_ups.how_read(whole.text)))
        context = context_for(whole, question, self.limits.model_copy(update={"max_reply_chars": room}))
        context.did(follow_ups.READ_FOLLOW_UP, whole.text)
        return follow_ups.with_how_read(await self._in_its_mode(context, discover=discover), whole.text)

    async def _in_its_mode(self, context: QuestionContext, *, discover: bool) -> Envelope:
        outcome, envelope = await self._answer(context)
        if context.question.mode == "reasoning" and envelope.status != "ambiguous":
            goals = []
            # Nothing may be assumed against a value that could not be compared.
            if isinstance(outcome, Judgement) and not context.values.omissions.uncompared:
                goals = outcome.goals if outcome.firm and not outcome.timed else []
            if discover and (discovered := await self._discovered(envelope, context)):
                envelope = with_discovery(envelope, discovered, context)
            else:
                envelope = await extrapolated(envelope, goals, context, self._llm)
        return envelope

    async def _answer(self, context: QuestionContext) -> tuple[Found, Envelope]:
        wordings = self._wordings(context)
        if outcome := await self._by_wording(wordings, context):
            if context.snapshot.prefetched and context.snapshot.prefetched.questions > 1:
                # Questions that were read together take each stage in turn, to keep the CPU's caches warm.
                await asyncio.sleep(0)
            envelope = await reply_to(outcome, [], wordings.first, context)
        else:
            outcome, envelope = await self._otherwise(wordings.all, context)
        if envelope.truth is None and envelope.status != "answered" and wordings.ask_yes_or_no:
            envelope = envelope.model_copy(update={"truth": "unknown"})
        return outcome, envelope

    async def _otherwise(self, searches: list[Search], context: QuestionContext) -> tuple[Found, Envelope]:
        composed = await _composed(searches, context)
        outcome, related = await self._find(searches, composed, context)
        if composed and outcome is None and self._llm:
            from livingkb_answer.llm_plans.proposing import as_proposed, by_proposed_plan

            if proposed := await by_proposed_plan(self._llm, composed):
                return proposed, as_proposed(await reply_to(proposed, [], searches[0], context))
        envelope = await reply_to(outcome, related, searches[0], context)
        if composed and outcome is None:
            words = composed.composition.unknown_words
            is_about_a_table = composed.composition.names_a_table and not searches[0].is_patterned
            offered = await composed.suggestions()
            envelope = with_unknown_words(
                envelope, words, offered, context, is_about_a_table=is_about_a_table
            )
        return outcome, envelope

    async def _discovered(self, envelope: Envelope, context: QuestionContext) -> Envelope | None:
        """The reply that facts from outside the KB would give."""
        is_narrowed = context.question.as_of is not None or context.question.sources is not None
        if self._finder is None or is_narrowed or not is_gap(envelope):
            return None
        from livingkb_answer.discovery import Discovery

        async def settle(snapshot: Snapshot) -> Envelope | None:
            # This snapshot holds more than its revision does, so nothing about it may be remembered.
            widened = QuestionContext(context.question, snapshot, self.limits, Summaries(), quoting=False)
            _, reply = await self._answer(widened)
            return reply if reply.status == "answered" and not is_gap(reply) else None

        return await Discovery(context, self._finder, self._llm, settle).run(envelope.entity_id)

    def _wordings(self, context: QuestionContext) -> Wordings:
        ontology = context.snapshot.ontology
        if self._parser is None or self._parser.ontology is not ontology:
            if not any(each.ontology is ontology for each in self._parsers):
                self._parsers.append(Parser(ontology))
            self._parser = next(each for each in self._parsers if each.ontology is ontology)
        return Wordings(self._parser, context)

    async def _by_wording(self, searches: Wordings, context: QuestionContext) -> Found:
        if context.snapshot.ontology.pins and (
            statement := await pinned(context.question.question, context.snapshot)
        ):
            context.did("use_pin", statement.id)
            return [Quotation(statement, [(0, len(statement.object.value))])]
        for search in searches:
            if found := await search.by_wording():
                return await self._in_full(found, context)
        for search in searches:
            if found := await search.by_template(self._paraphrases.read):
                return found
        return None

    async def _in_full(self, found: Outcome, context: QuestionContext) -> Found:
        """The paragraph that defines a term goes before the claim that was cut from it."""
        evidence = clipped_definition(found) if context.quoting and not context.question.style else None
        quotation = await self.statements.around(evidence, context.snapshot) if evidence else None
        if quotation is None or not says_more(quotation, found):
            return found
        context.did("quote_statement", quotation.statement.id)
        return [quotation]

    async def _find(
        self, searches: list[Search], composed: "Composed | None", context: QuestionContext
    ) -> tuple[Found, list[Related]]:
        found: Found = None
        if composed and not composed.is_a_chain and (found := await self._by_a_plan(composed, searches[0])):
            return found, []
        # That no earlier value is stored does not show that one was meant, so such a miss is the last resort.
        earlier = next((search.best_miss for search in searches if search.when == EARLIER), None)
        searches = [search for search in searches if search.when not in (EARLIER, ASKED)]
        for search in [search for search in searches if search.when and search.understood] or searches:
            found = await search.by_near_names() or await _guessed(search, self._paraphrases.read, context)
            if found := found or await search.by_counting():
                return found, []
        if composed and composed.is_a_chain and (found := await composed.answer()):
            return found, []
        miss = _best_miss(searches)
        # Two documents with one title are no reason not to look in both.
        if isinstance(miss, Ambiguity) and any(entity.type != DOCUMENT for entity in miss.entities):
            return miss, []
        dated = any(search.when and search.when.spans for search in searches)
        whole = [search for search in searches if not search.when]
        finding = await self._from_statements(whole, context, quote=may_quote(miss, dated=dated))
        if finding.quotations:
            return finding.quotations, []
        related = list(map(no_answer.related_of, finding.related))
        found = await _guessed(searches[-1], self._paraphrases.read_by_llm, context) if self._llm else None
        empty = composed.empty if composed else None
        return (found, []) if found else (_best_miss(searches) or earlier or empty, related)

    async def _by_a_plan(self, composed: "Composed", search: Search) -> Found:
        """A passage that answers goes before a table which the question does not name."""
        if composed.composition.is_general:
            finding = await self._from_statements([search], composed.context, quote=True)
            if finding.quotations:
                return finding.quotations
        return await composed.answer()

    async def _from_statements(
        self, searches: list[Search], context: QuestionContext, *, quote: bool
    ) -> Finding:
        if not context.quoting:
            return Finding([], [])
        findings = []
        for search in reversed(searches):
            findings.append(
                await self.statements.find(search.text, context.snapshot, quote=quote, focus=context.focus)
            )
            if findings[-1].quotations:
                context.did("quote_statement", findings[-1].quotations[0].statement.id)
                return findings[-1]
        return findings[0]


async def _composed(searches: list[Search], context: QuestionContext) -> "Composed | None":
    misses = [search.best_miss for search in searches if search.understood]
    if not context.quoting:
        return None
    # Imported here, since most questions need none of it and a command would wait for it.
    from livingkb_answer.composing import compose

    return await compose(context, misses)


async def _guessed(search: Search, guesser: Guesser, context: QuestionContext) -> Outcome | None:
    """Without its model the question is not understood, which is a sound reply."""
    try:
        return await search.by_guess(guesser)
    except (LLMFailure, ModelUnavailable) as failure:
        context.did("guess_intent_failed", str(failure))
        return None


def _best_miss(searches: list[Search]) -> Outcome | None:
    return next((search for search in searches if search.understood), searches[0]).best_miss
