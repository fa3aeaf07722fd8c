"""Holding a proposed plan to the KB's own columns, entities and values."""

from collections.abc import Sequence

from livingkb_answer.llm_plans.reply import Part
from livingkb_answer.schema.kinds import Column, Kind, Schema, in_words
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.queries import plan as p
from livingkb_knowledge.names.normalize import loose_key
from livingkb_store.graph.snapshot import Snapshot


def texts_in(column: Column, schema: Schema) -> set[str]:
    """Its texts, and the names of its entities."""
    names = {name for each in column.entities for name in schema.names.get(each, ())}
    return names | {value for kind, value in column.survey.values if kind == "text"}


def property_of(node: p.Plan) -> list[str]:
    names = (getattr(node, "property", None), getattr(node, "by", None))
    return [name for name in names if name and name not in (p.ROW_NAME, p.ROW_ORDER)]


def names_of(column: Column) -> list[str]:
    return [column.label, *map(in_words, (column.name, *column.survey.headers))]


async def grounded(parts: Sequence[Part], schema: Schema, snapshot: Snapshot) -> list[Kind]:
    """Gives each part its names, and returns the kinds that the plan is about."""
    kinds = [part.kind for part in parts if part.kind]
    for part in parts:
        if part.kind:
            part.names = [*part.kind.nouns, *part.kind.titles]
        elif isinstance(part.node, p.Constant):
            part.names = [str(part.node.value)]
        elif isinstance(part.node, p.Named):
            name = part.node.id
            entity = await snapshot.entity(name)
            entities = [entity] if entity else (await snapshot.named([name])).get(name, [])
            if len(entities) != 1:
                raise InvalidInput(f'"{name[:80]}" is not the name of exactly one entity')
            part.names = [entities[0].label, *schema.names.get(entities[0].id, ())]
            kinds += [kind for kind in schema.kinds if entities[0].id in kind.entities or kind.sampled]
    kinds += [target for kind in kinds for column in kind.columns.values() for target in column.targets]
    kinds = list(dict.fromkeys(kinds))
    for part in parts:
        for name in property_of(part.node):
            columns = [kind.columns[name] for kind in kinds if name in kind.columns]
            if not columns:
                raise InvalidInput(f'"{name}" is no column of what the plan starts from')
            part.names += [each for column in columns for each in names_of(column)]
            if isinstance(part.node, p.Filter | p.Holds) and part.node.to:
                is_sample = any(kind.sampled for kind in kinds if name in kind.columns)
                _check_operands(part.node, parts, columns, schema, is_sample=is_sample)
    return kinds


def _check_operands(
    node: p.Filter | p.Holds, parts: Sequence[Part], columns: list[Column], schema: Schema, *, is_sample: bool
) -> None:
    """A text in the wrong column would match nothing, and a count of it would be a false 0."""
    test = node.test if isinstance(node, p.Filter) else "equals"
    if test not in ("equals", "in", "contains") or columns[0].kind not in ("text", "entity"):
        return
    keys = {loose_key(text) for column in columns for text in texts_in(column, schema)}
    operands = node.to.of if isinstance(node.to, p.Or) else (node.to,)
    for part in parts:
        if isinstance(part.node, p.Constant | p.Named) and any(part.node is each for each in operands):
            own = set(map(loose_key, part.names))
            part.is_stored = not own.isdisjoint(keys)
            is_a_part = test != "equals" and any(f" {each} " in f" {key} " for each in own for key in keys)
            is_a_place = isinstance(part.node, p.Named) and test == "in"
            if not (part.is_stored or is_a_part or is_a_place or is_sample or isinstance(node, p.Holds)):
                raise InvalidInput(f'"{part.names[0][:80]}" is no value of "{node.property}"')
