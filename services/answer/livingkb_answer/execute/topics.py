"""Questions about more than one property: all that is known, why it is trusted, parts and wholes, members."""

from collections import defaultdict
from dataclasses import replace

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.kinds import of_type, type_called
from livingkb_answer.execute.literals import literals
from livingkb_answer.execute.outcomes import Ambiguity, Answer, Miss, NoHolder, Outcome, Shown
from livingkb_answer.parse.readings import SELF_DESCRIBING, Intent, Lookup
from livingkb_answer.parse.vocabulary import grammar_words
from livingkb_answer.resolve.resolution import Meaning, bare
from livingkb_contracts.knowledge.claims import CARD_REFERENCE, DOCUMENT, RESERVED, THING, Value
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology
from livingkb_knowledge.cards.card import ASSESSMENTS, consensus_claim, in_source_order

_FLOW = ("inputs", "outputs")


async def survey(intent: Intent, about: Meaning, context: QuestionContext) -> Answer | Miss:
    entity_id = about.entities[0].id
    assessments = await context.snapshot.claims_about([entity_id], ASSESSMENTS)
    match intent.topic:
        case "overview":
            shown = await _overview(entity_id, context)
        case "why_consensus":
            shown = await _grounds(entity_id, context) if consensus_claim(assessments) else []
        case "zoom_in" | "zoom_out":
            shown = await _zoomed(entity_id, context, inward=intent.topic == "zoom_in")
        case other:
            raise ValueError(f"{other} is no topic")
    if not shown:
        return Miss(about, intent.name)
    return Answer(intent, shown, about, assessments, complete=context.values.complete)


async def members(reading: Lookup, context: QuestionContext) -> Outcome | None:
    """ "List all birds": the entities of that kind, that type or that calling."""
    name, snapshot, values = reading.phrase.name, context.snapshot, context.values
    about = await context.meant(name, [THING])
    if about and len(about.entities) > 1:
        return Ambiguity(about.entities)
    shown = await values.having("is_a", Value.entity(about.entities[0].id), far=True) if about else []
    for each in grammar_words().kind_properties:
        for value in literals(name, each, snapshot.ontology):
            shown += await values.having(each, value, far=True)
    guessed = 0
    if (wanted := type_called(bare(name), snapshot.ontology)) not in (None, THING, DOCUMENT):
        typed, guessed = await of_type(bare(name), str(wanted), {item.end for item in shown}, values)
        shown += typed
    if guessed and not shown:
        return NoHolder("members", (), guessed)
    if not shown:
        return Miss(about, "members", firm=False) if about else None
    intent = reading.intents[0]
    counted = intent.topic == "member_count"
    return Answer(intent, shown, about, counted=counted, complete=values.complete, guessed=guessed)


async def with_disputes(answer: Answer, entity_id: str, context: QuestionContext) -> Answer:
    """A summary may tell one side of a dispute as plain fact, so "Who is X?" gives the disputes too."""
    if answer.intent.name not in SELF_DESCRIBING:
        return answer
    said = {item.claim.id for item in answer.shown}
    claims = await context.snapshot.claims_about([entity_id], _facts(context.snapshot.ontology))
    stored = await context.values.stored(claims, alone=True)
    return replace(answer, disputes=[item for item in stored if item.disputed and item.claim.id not in said])


def _facts(ontology: Ontology) -> list[str]:
    return [name for name in ontology.properties if name not in RESERVED and name not in ASSESSMENTS]


async def _overview(entity_id: str, context: QuestionContext) -> list[Shown]:
    """Its own claims, denials included, and then the claims of others that name it."""
    snapshot = context.snapshot
    properties, wanted = snapshot.ontology.properties, _facts(snapshot.ontology)
    claims = await snapshot.claims_about([entity_id], wanted)
    shown = await context.values.stored(claims, alone=True)
    covered = {claim.id for item in shown for claim in item.backing}
    shown += [
        Shown(claim, [claim])
        for claim in in_source_order(claims)
        if claim.negated and claim.id not in covered
    ]
    shown.sort(key=lambda item: wanted.index(item.claim.property))
    for name in wanted:
        if properties[name].value not in LITERAL_KINDS:
            pointing = await context.values.stored_having(name, [Value.entity(entity_id)])
            shown += [item for item in pointing if item.claim.subject != entity_id]
    return shown


async def _grounds(entity_id: str, context: QuestionContext) -> list[Shown]:
    """Who assessed it and how, and the evidence that its card lists."""
    order = [*ASSESSMENTS, CARD_REFERENCE]
    claims = in_source_order(await context.snapshot.claims_about([entity_id], order))
    claims.sort(key=lambda claim: order.index(claim.property))
    return [Shown(claim, [claim]) for claim in claims if claim.asserted]


async def _zoomed(entity_id: str, context: QuestionContext, *, inward: bool) -> list[Shown]:
    """One level along `part_of`, with what goes into and comes out of each process there."""
    snapshot, values = context.snapshot, context.values
    if inward:
        links = await values.having("part_of", Value.entity(entity_id), far=False)
    else:
        links = await values.of(
            entity_id, "part_of", await snapshot.claims_about([entity_id], ["part_of"]), far=False
        )
    flows = await values.stored(await snapshot.claims_about({link.end for link in links if link.end}, _FLOW))
    flows.sort(key=lambda item: item.claim.property)
    details: dict[str | None, list[Shown]] = defaultdict(list)
    for item in flows:
        details[item.claim.subject].append(item)
    return [replace(link, details=tuple(details[link.end])) for link in links]
