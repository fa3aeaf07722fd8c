"""What merges and splits mean for a source that goes on saying what it said before them."""

from collections.abc import Sequence

from livingkb_contracts.diffs.findings import Mention
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.resolution.candidates import EntityCandidate
from livingkb_knowledge.resolution.identifiers import Marks, difference


def may_have_been_merged(mention: Mention, marks: Marks, heir: EntityCandidate, ontology: Ontology) -> bool:
    """The mention would get an id that was merged into `heir`. Is it that entity, and not a new namesake?

    A guessed type counts for nothing here: a person overruled it.
    """
    entity = heir.entity
    unlike = mention.type_stated and entity.type_stated and not ontology.related(mention.type, entity.type)
    other_id = entity.external_ids and not set(mention.external_ids) <= set(entity.external_ids)
    return not (unlike or other_id or difference(marks, heir.marks, ontology))


def without_offshoots(rivals: Sequence[EntityCandidate]) -> list[EntityCandidate]:
    """A source that lost some claims to a split names both halves, and still means the original."""
    originals = {key for known in rivals for key in (known.entity.id, *known.former_ids)}
    return [known for known in rivals if not (known.split_from & originals) - known.former_ids] or list(
        rivals
    )
