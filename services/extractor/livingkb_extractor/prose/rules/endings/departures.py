"""Which posts a departure ends: those that the text or the KB says its subject holds there."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from livingkb_contracts.knowledge.claims import UNKNOWN_END, Claim, Evidence, Value
from livingkb_extractor.prose.mentions.coreference import Term
from livingkb_extractor.prose.mentions.entities import Referent
from livingkb_extractor.prose.rules.endings.sentences import (
    EMPLOYER,
    MEMBER_OF,
    OFFICES,
    POSTS,
    Departure,
    ending,
    holder_and_body,
)
from livingkb_extractor.prose.rules.relation import ExtractedRelation
from livingkb_knowledge.conflicts.rules import is_hedged
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.values.periods import ended_among
from livingkb_store.graph.snapshot import Snapshot

_MOST_OFFICES = 10_000

Found = list[tuple[ExtractedRelation, Evidence]]


class _Post(NamedTuple):
    property: str
    body: Term
    # The keys of the body's names.
    names: frozenset[str]
    start: str | None
    quotes: frozenset[str]


@dataclass
class Posts:
    """By its holder's name, each open post that a document has given so far."""

    _held: dict[str, list[_Post]] = field(default_factory=lambda: defaultdict(list))

    async def settle(self, paragraphs: Iterable[Found], snapshot: Snapshot, source_id: str) -> None:
        """Puts in the place of each departure the claims that it ends, with their ends."""
        paragraphs = list(paragraphs)
        everything = [each for found in paragraphs for each in found]
        for relation, evidence in everything:
            self._note(relation, evidence)
        holders = {relation.subject.label for relation, _ in everything if isinstance(relation, Departure)}
        stored = await _stored_posts(holders, snapshot, source_id) if holders else {}
        for found in paragraphs if holders else ():
            said = {(str(relation), evidence) for relation, evidence in found if relation.valid_to}
            settled = []
            for relation, evidence in found:
                if not isinstance(relation, Departure):
                    settled.append((relation, evidence))
                    continue
                holder = relation.subject.label
                ended = list(_ended(relation, [*self._held[holder], *stored.get(holder, ())]))
                if not ended and await _is_a_job(relation, snapshot):
                    ended = [
                        ending(EMPLOYER, relation.subject, relation.object, relation.valid_to or UNKNOWN_END)
                    ]
                for each in ended:
                    if (str(each), evidence) not in said:
                        said.add((str(each), evidence))
                        settled.append((each, evidence))
            found[:] = settled

    def _note(self, relation: ExtractedRelation, evidence: Evidence) -> None:
        if relation.property in POSTS and not (relation.negated or relation.qualifier or relation.valid_to):
            body = relation.subject if relation.property in OFFICES else relation.object
            names, quotes = frozenset([loose_key(body.label)]), frozenset([evidence.quote])
            post = _Post(relation.property, body, names, relation.valid_from, quotes)
            self._held[holder_and_body(relation)[0]].append(post)


def _ended(departure: Departure, posts: Sequence[_Post]) -> Iterator[ExtractedRelation]:
    end, body = departure.valid_to or UNKNOWN_END, departure.object
    # One that began after the date is a later spell.
    posts = [post for post in posts if not post.start or post.start[: len(end)] <= end]
    if not body.label:
        bodies = [post for post in posts if post.property in departure.posts]
        if not bodies or any(post.names.isdisjoint(bodies[0].names) for post in bodies):
            return
        body = bodies[0].body
    there = [post for post in posts if loose_key(body.label) in post.names]
    named = [post for post in there if post.property in departure.posts]
    quotes = {quote for post in named for quote in post.quotes}
    for post in there:
        # What only the office's own sentence gave, such as the job, ends with the office.
        if post in named or (post.property != MEMBER_OF and post.quotes <= quotes):
            # She may have given up an office long before she left.
            is_dated = post.property not in OFFICES or EMPLOYER not in departure.posts
            yield ending(post.property, departure.subject, body, end if is_dated else UNKNOWN_END)


async def _is_a_job(departure: Departure, snapshot: Snapshot) -> bool:
    """For one who is not known to hold any post there, by what the KB has on the name."""
    if not departure.may_be_a_job:
        return False
    bodies = (await snapshot.named([departure.object.label])).get(departure.object.label, [])
    if any("Place" in snapshot.ontology.lineage(body.type) for body in bodies):
        return False
    return bool(
        bodies and await snapshot.claims_with(EMPLOYER, [Value.entity(body.id) for body in bodies], 1)
    )


async def _stored_posts(holders: set[str], snapshot: Snapshot, source_id: str) -> dict[str, list[_Post]]:
    named = await snapshot.named(holders)
    ids = {entity.id for entities in named.values() for entity in entities}
    claims = await snapshot.claims_about(ids, [EMPLOYER, MEMBER_OF])
    for office in OFFICES if ids else ():
        claims += await snapshot.claims_with(office, list(map(Value.entity, ids)), _MOST_OFFICES)
    claims = _open([claim for claim in claims if claim.object.kind == "entity"], snapshot, source_id)
    entities = await snapshot.entities_in(claims)
    held: dict[str, list[_Post]] = defaultdict(list)
    for claim in sorted(claims, key=lambda claim: claim.id):
        holder, body_id = claim.entities[::-1] if claim.property in OFFICES else claim.entities
        label, names = entities[body_id].label, frozenset(map(loose_key, entities[body_id].labels))
        body = Term(label, label, "organization", Referent(label, "organization"))
        quotes = frozenset(item.quote for item in claim.evidence)
        held[holder].append(_Post(claim.property, body, names, claim.valid_from, quotes))
    return {name: [post for each in found for post in held[each.id]] for name, found in named.items()}


def _open(claims: list[Claim], snapshot: Snapshot, source_id: str) -> list[Claim]:
    """What this source ended in its last version counts as open, so that it reads the same each time."""
    others = [claim for claim in claims if claim.sources != [source_id]]
    ended = ended_among(others, snapshot.ontology)
    return [
        claim
        for claim in others
        if claim.asserted and not (claim.valid_to or is_hedged(claim) or claim.id in ended)
    ]
