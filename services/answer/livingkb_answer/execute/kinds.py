"""Holding values to the noun that a question asks for: "Which poets were born in Avik?"."""

import re
from collections import defaultdict
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass, field, replace
from functools import cache

from livingkb_answer.execute.outcomes import Shown
from livingkb_answer.execute.values import Values
from livingkb_answer.parse.readings import Hop
from livingkb_answer.parse.vocabulary import grammar_words
from livingkb_answer.resolve.resolution import Names
from livingkb_contracts.knowledge.claims import LIKELY_TYPE, THING, TYPE, Value
from livingkb_contracts.ontology.model import Ontology
from livingkb_english.morphology import possible_singulars
from livingkb_knowledge.conflicts.ancestors import holds
from livingkb_knowledge.names.normalize import loose_key
from livingkb_store.graph.snapshot import Snapshot

_MOST_POINTING = 50_000
_TYPING = (TYPE, LIKELY_TYPE, "is_a")
# As a cell's locator gives it. "Company Name" is over companies too.
_HEADER = re.compile(r'(?:column|field) "([^"]+?)(?:[ _]name)?"$', re.IGNORECASE)


def type_named(noun: str, ontology: Ontology) -> str | None:
    """The type that means the same as the noun."""
    types, forms = {loose_key(name): name for name in ontology.types}, noun_forms(noun)
    own = (types.get(form.replace(" ", "")) or types.get(form) for form in forms)
    return next(filter(None, (*own, *map(grammar_words().type_nouns.get, forms))), None)


def type_called(noun: str, ontology: Ontology) -> str | None:
    """The same, or else the type that the noun's things are among: Organization, for "companies"."""
    wider = map(grammar_words().narrower_nouns.get, noun_forms(noun))
    return type_named(noun, ontology) or next(filter(None, wider), None)


def noun_forms(noun: str) -> list[str]:
    return [loose_key(form) for form in (noun, *possible_singulars(noun))]


@dataclass
class _Said:
    """What sources call an entity: its stated types, its direct kinds, and the headers over its name."""

    types: set[str] = field(default_factory=set)
    nouns: set[str] = field(default_factory=set)

    def is_of(self, type_name: str, ontology: Ontology) -> bool:
        return any(type_name in ontology.lineage(name) for name in self.types)


async def _said_of(entity_ids: Collection[str], snapshot: Snapshot) -> dict[str, _Said]:
    said: dict[str, _Said] = defaultdict(_Said)
    claims = [claim for claim in await snapshot.claims_about(entity_ids, _TYPING) if holds(claim)]
    kinds = await snapshot.entities({claim.object.value for claim in claims if claim.property == "is_a"})

    @cache
    def read(noun: str) -> tuple[list[str], set[str]]:
        forms = noun_forms(noun)
        types = {type_called(noun, snapshot.ontology), *map(grammar_words().value_nouns.get, forms)}
        return forms, {name for name in types if name and name != THING and name in snapshot.ontology.types}

    for claim in claims:
        headers = (_HEADER.search(item.locator) for item in claim.evidence)
        nouns = [header[1] for header in headers if header and claim.property != "is_a"]
        if claim.property == TYPE:
            said[claim.subject].types.add(claim.object.value)
        elif claim.property == "is_a" and claim.object.value in kinds:
            nouns = [kinds[claim.object.value].label]
        for forms, types in map(read, nouns):
            said[claim.subject].nouns.update(forms)
            said[claim.subject].types |= types
    async for entity_id, type_name in _declared_types(entity_ids, snapshot):
        said[entity_id].types.add(type_name)
    return said


async def _declared_types(entity_ids: Collection[str], snapshot: Snapshot) -> AsyncIterator[tuple[str, str]]:
    """By the properties whose types a person declared."""
    properties = snapshot.ontology.properties
    owners = {name: owner for name, each in properties.items() if (owner := each.proven_owner)}
    for claim in filter(holds, await snapshot.claims_about(entity_ids, owners) if owners else ()):
        yield claim.subject, owners[claim.property]
    for name, declared in properties.items():
        if entity_ids and declared.proves_value:
            values = [Value.entity(entity_id) for entity_id in entity_ids]
            for claim in filter(holds, await snapshot.claims_with(name, values, _MOST_POINTING)):
                yield claim.object.value, declared.value


async def _as_called(shown: list[Shown], noun: str, wanted: str, snapshot: Snapshot) -> list[Shown]:
    """Without what sources call something else. What they do not call by the noun is marked as presumed."""
    ontology, forms = snapshot.ontology, noun_forms(noun)
    said = await _said_of({item.end for item in shown if item.end}, snapshot)
    is_exact, kept = type_named(noun, ontology) is not None, []
    for item in shown:
        known = said[item.end or ""]
        if not known.nouns.isdisjoint(forms) or (is_exact and known.is_of(wanted, ontology)):
            kept.append(item)
        elif not known.types or any(ontology.related(wanted, name) for name in known.types):
            kept.append(replace(item, presumed=True))
    return kept


async def of_type(
    noun: str, wanted: str, but: Collection[str | None], values: Values
) -> tuple[list[Shown], int]:
    """Those that a source puts under the type, and how many more are only guessed to be of it."""
    snapshot, typed = values.snapshot, await values.typed(wanted, but)
    ids = await surely_of_type({item.claim.subject for item in typed}, wanted, snapshot)
    sure = [item for item in typed if item.claim.subject in ids]
    return await _as_called(sure, noun, wanted, snapshot), len(typed) - len(sure)


async def surely_of_type(entity_ids: Collection[str], wanted: str, snapshot: Snapshot) -> set[str]:
    """Those that a source, a header or a declared property puts under the type."""
    said = await _said_of(entity_ids, snapshot) if entity_ids else {}
    return {key for key in entity_ids if said[key].is_of(wanted, snapshot.ontology)}


def is_implied(hop: Hop, ontology: Ontology) -> bool:
    """Would any value of the hop be of its kind?"""
    if hop.kind is None:
        return True
    forms = (hop.kind, *possible_singulars(hop.kind))
    if not hop.inverse and loose_key(ontology.label_of(hop.property)) in forms:
        return True
    wanted = type_called(hop.kind, ontology)
    if wanted is None and not hop.inverse:
        wanted = next(filter(None, map(grammar_words().value_nouns.get, forms)), None)
    return wanted == THING or all(wanted in ontology.lineage(end) for end in hop.end_types(ontology))


async def of_kind(shown: list[Shown], hop: Hop, values: Values, names: Names) -> list[Shown]:
    """Those of the hop's kind, each with the reason if that is a claim, or marked if it is only presumed."""
    ontology = values.snapshot.ontology
    if hop.kind is None:
        return shown
    wanted = type_called(hop.kind, ontology)
    if is_implied(hop, ontology):
        # The noun only describes a value that is asked for, but it chooses among the entities that have one.
        chooses = hop.inverse and wanted != THING
        return await _as_called(shown, hop.kind, wanted, values.snapshot) if wanted and chooses else shown
    await names.look_up([hop.kind])
    meaning = names.meanings.get(hop.kind)
    tests = [("is_a", Value.entity(kind.id)) for kind in (meaning.entities if meaning else ())]
    tests += [
        (name, Value(value=form))
        for name in grammar_words().kind_properties
        for form in (hop.kind, *possible_singulars(hop.kind))
    ]
    entities = await values.snapshot.entities({item.end for item in shown if item.end})
    typed = {key for key, entity in entities.items() if wanted in ontology.lineage(entity.type)}
    unproved = dict.fromkeys(item.end for item in shown if item.end and item.end not in typed)
    reasons: dict[str | None, Shown] = {}
    for name, value in tests:
        reasons.update(
            await values.proving({key: None for key in unproved if key not in reasons}, name, value)
        )
    guessed = [item for item in shown if item.end in typed]
    called = await _as_called(guessed, hop.kind, wanted, values.snapshot) if wanted and guessed else []
    return called + [
        replace(item, via=(*item.via, reasons[item.end])) for item in shown if item.end in reasons
    ]
