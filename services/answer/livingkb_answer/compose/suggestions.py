"""Questions that this KB can answer, to offer after one that it could not."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from livingkb_answer.compose.columns import is_amount
from livingkb_answer.compose.composer import composed
from livingkb_answer.render.wording import wording
from livingkb_answer.schema.kinds import Kind, Schema
from livingkb_english.morphology import plural, singular
from livingkb_store.graph.snapshot import Snapshot

_OFFERED, _TRIED = 3, 6


async def suggested(kinds: Sequence[Kind], schema: Schema, snapshot: Snapshot) -> list[str]:
    """About the kinds that came nearest. Each is tried, and offered only if it has one reading."""
    questions = (_questions(kind, schema) for kind in kinds[:1] or schema.kinds[:_OFFERED])
    offered = []
    for question in islice(filter(None, chain.from_iterable(zip_longest(*questions))), _TRIED):
        if len((await composed(question, schema, snapshot)).proposals) == 1:
            offered.append(question)
    return offered[:_OFFERED]


def _questions(kind: Kind, schema: Schema) -> Iterator[str]:
    patterns = wording().suggestions
    noun = singular(next((each.lower() for each in kind.nouns if each.replace(" ", "").isalpha()), "row"))
    noun = "row" if noun == "name" else noun
    columns = [each for each in kind.columns.values() if not each.declared.field]
    amounts = [each for each in columns if is_amount(each)]
    names = (
        min(schema.names[key]) for key in sorted(kind.entities)[:1] if kind.is_named and key in schema.names
    )
    for name, column in zip(
        names, (each for each in columns if min(kind.entities) in each.survey.subjects), strict=False
    ):
        yield patterns["lookup"].format(property=column.label, name=name)
    for column in amounts[:1]:
        yield patterns["top" if kind.is_named else "total"].format(noun=noun, property=column.label)
    yield patterns["count"].format(nouns=plural(noun))
    yield from (patterns["mean"].format(property=column.label) for column in amounts[:2])
