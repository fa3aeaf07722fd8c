"""One store's ports."""

from dataclasses import dataclass

from livingkb_store.graph.inspector import Inspector
from livingkb_store.graph.reader import GraphReader
from livingkb_store.graph.writer import GraphWriter
from livingkb_store.records.port import Records


@dataclass(frozen=True)
class Store:
    reader: GraphReader
    writer: GraphWriter
    records: Records
    inspector: Inspector
