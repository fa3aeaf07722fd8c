"""How a table's first rows would be read, for someone who is choosing its options."""

from livingkb_contracts.diffs.parts import Rows
from livingkb_contracts.diffs.previews import ColumnPreview, TablePreview
from livingkb_contracts.knowledge.claims import RESERVED, Source
from livingkb_contracts.ontology.model import Ontology
from livingkb_extractor.findings_builder import FindingsBuilder
from livingkb_extractor.tables.columns import Columns
from livingkb_extractor.tables.rows import read_rows
from livingkb_knowledge.render.claims import sentence_of

_ROWS_SHOWN = 3
_SENTENCES_SHOWN = 12
_NOWHERE = Source(id="preview", version=0)


def preview_of(table: Rows, ontology: Ontology) -> TablePreview:
    builder = FindingsBuilder(_NOWHERE, ontology)
    plan = Columns(table, builder)
    properties = {column.index: column.property for column in plan.described()}
    read_rows(table, builder)
    found, rows = builder.findings(), table.rows[:_ROWS_SHOWN]
    labels = {mention.id: mention.label for mention in found.entities}
    claims = [claim for claim in found.claims if claim.property not in RESERVED][:_SENTENCES_SHOWN]
    return TablePreview(
        type=plan.type,
        name_column="+".join(table.columns[index] for index in table.name_columns),
        columns=[
            ColumnPreview(
                header=header,
                cells=["; ".join(row.texts(index))[:200] for row in rows],
                property=properties.get(index),
                new=index in properties and properties[index] not in ontology.properties,
            )
            for index, header in enumerate(table.columns)
        ],
        sentences=[sentence_of(claim, builder.ontology, labels) for claim in claims],
        notes=table.notes,
    )
