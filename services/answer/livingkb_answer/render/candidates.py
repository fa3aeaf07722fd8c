"""The reply that asks which of several namesakes is meant, with a line that tells each from the rest."""

from collections import Counter
from collections.abc import Mapping, Sequence

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.outcomes import Ambiguity
from livingkb_answer.render.envelopes import envelope, room
from livingkb_answer.render.sentences import Sentences
from livingkb_answer.render.wording import Text, field, joined, name_of, plain, reply, shortlist
from livingkb_contracts.knowledge.claims import RESERVED, Claim, Entity, Value
from livingkb_contracts.ontology.model import LITERAL_KINDS, Property
from livingkb_contracts.queries.answers import Candidate, Envelope
from livingkb_knowledge.cards.card import ASSESSMENTS, in_source_order
from livingkb_knowledge.resolution.places import place_words

_DESCRIBED_AT_MOST = 30
_SUMMARIES = ("short_answer", "definition", "standard_summary")
_FACTS_EACH = 2
_MENTIONS_READ = 200


async def ambiguous(ambiguity: Ambiguity, context: QuestionContext) -> Envelope:
    entities = ambiguity.entities
    descriptions = await _descriptions(entities[:_DESCRIBED_AT_MOST], context)
    if stand_in := ambiguity.stand_in:
        descriptions[stand_in.id] = reply("stands_in", entity=name_of(stand_in))
    names = [
        reply(
            "candidate",
            label=name_of(entity),
            type=field(entity.type, f"entity:{entity.id}/type"),
            id=_id(entity.id),
        )
        for entity in entities
    ]
    text = reply("ambiguous", candidates=shortlist(names, "or"))
    for entity_id, description in descriptions.items():
        line = reply("told_apart", id=_id(entity_id), description=description)
        text += line if len(plain(text + line)) <= room(context) else []
    candidates = [
        Candidate(
            id=entity.id,
            label=entity.label,
            entity_type=entity.type,
            description=plain(descriptions.get(entity.id, ())) or None,
        )
        for entity in entities
    ]
    return envelope(context, "ambiguous", text, candidates=candidates)


async def _descriptions(entities: Sequence[Entity], context: QuestionContext) -> dict[str, Text]:
    """A summary, or else a few facts. What two of them share tells nothing."""
    properties = context.snapshot.ontology.properties
    wanted = properties.keys() - RESERVED - set(ASSESSMENTS)
    claims = await context.snapshot.claims_about([entity.id for entity in entities], wanted)
    shared = Counter((claim.property, claim.object) for claim in claims)
    telling = [c for c in in_source_order(claims) if c.asserted and shared[c.property, c.object] == 1]
    telling.sort(key=lambda claim: (claim.property not in _SUMMARIES, not _tells_apart(claim, properties)))
    chosen = {
        entity.id: _first([claim for claim in telling if claim.subject == entity.id]) for entity in entities
    }
    chosen |= await _mentions([key for key, own in chosen.items() if not own], context)
    sentences = await Sentences.for_claims([claim for own in chosen.values() for claim in own], context)
    return {
        key: joined([sentences.line(claim) for claim in own], "space") for key, own in chosen.items() if own
    }


async def _mentions(ids: list[str], context: QuestionContext) -> dict[str, list[Claim]]:
    """Of an entity that has no claims of its own, one that names it."""
    found: dict[str, list[Claim]] = {}
    for name, declared in context.snapshot.ontology.properties.items():
        wanted = [Value.entity(key) for key in ids if key not in found]
        if wanted and declared.value not in LITERAL_KINDS:
            for claim in await context.snapshot.claims_with(name, wanted, _MENTIONS_READ):
                found.setdefault(claim.object.value, [claim])
    return found


def _tells_apart(claim: Claim, properties: Mapping[str, Property]) -> bool:
    name = claim.property
    return (
        properties[name].identifies or name in place_words().all_locating or name.rpartition("_")[2] == "id"
    )


def _first(claims: list[Claim]) -> list[Claim]:
    return claims[: 1 if claims and claims[0].property in _SUMMARIES else _FACTS_EACH]


def _id(entity_id: str) -> Text:
    return field(entity_id, f"entity:{entity_id}/id")
