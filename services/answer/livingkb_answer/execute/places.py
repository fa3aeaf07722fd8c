"""What a name means where stored names hold it as a part: "Washington" in "Seattle, Washington"."""

from collections.abc import Iterable

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.outcomes import Ambiguity
from livingkb_answer.parse.readings import Hop
from livingkb_answer.resolve.resolution import Meaning, bare, fits
from livingkb_contracts.knowledge.claims import Entity
from livingkb_knowledge.names.normalize import loose_key
from livingkb_knowledge.resolution.places import PLACE


async def place_meant(name: str, hop: Hop, context: QuestionContext) -> Meaning | Ambiguity | None:
    """For an inverse hop. None if the stored names add nothing to the name's usual meaning."""
    ontology, meaning = context.snapshot.ontology, context.names.meanings.get(name)
    declared = ontology.properties[hop.property]
    if PLACE not in ontology.lineage(declared.value):
        return None
    known = [each for each in (meaning.entities if meaning else ()) if fits([PLACE], each, ontology)]
    exact = [] if meaning and meaning.inexact else known
    plain = [each for each in exact if "," not in each.label]
    key = loose_key(bare(name))
    keys = {key, *(loose_key(label) for each in plain for label in each.labels)}
    summaries = [
        await context.values.summaries.place_names(each, context.snapshot)
        for each in dict.fromkeys((hop.property, *declared.within))
    ]
    short_for = _distinct(place for each in summaries for place in each.by_first_part.get(key, ()))
    inside = _distinct(
        place for each in summaries for own in keys for place in each.by_later_part.get(own, ())
    )
    called = _distinct([*known, *short_for])
    if not (inside or (short_for and len(called) > 1)):
        return None
    # With no entity of its own, the container is chosen through a place that lies in it.
    stand_in = [] if plain else [each for each in inside if each not in called][:1]
    candidates = called + stand_in
    if chosen := meaning.entities[0].id if meaning and meaning.is_given else context.question.entity_id:
        candidates = [each for each in candidates if each.id == chosen]
    if len(candidates) != 1:
        return Ambiguity(candidates, next(iter(stand_in), None)) if candidates else None
    if candidates == stand_in:
        return Meaning(candidates, inside=tuple(inside), is_stand_in=True)
    if candidates[0] not in plain:
        return Meaning(candidates, inexact=candidates[0] not in exact)
    if len(plain) > 1:
        context.values.omissions.unplaced |= {each.id for each in inside}
        return Meaning(candidates)
    return Meaning(candidates, inside=tuple(inside))


def _distinct(places: Iterable[Entity]) -> list[Entity]:
    return list({place.id: place for place in places}.values())
