"""A small KB with something for each kind of question."""

from tests.support.agents import fact, give

ONTOLOGY = {
    "types": {"Service": {"is_a": "Concept"}},
    "properties": {
        "owned_by": {
            "of": "Service",
            "value": "Organization",
            "one": True,
            "asks": ["Which team runs {name}?"],
        },
        "depends_on": {"of": "Service", "value": "Service", "transitive": True},
        "exposed_to": {"of": "Organization", "value": "Service"},
        "staff": {"of": "Organization"},
    },
    "rules": [{"if": ["?s owned_by ?team", "?s depends_on ?d"], "then": "?team exposed_to ?d"}],
}
FACTS = [
    fact("Mara Quist", "place_of_birth", "Avik"),
    fact("Mara Quist", "date_of_birth", "7 November 1867"),
    fact("Mara Quist", "spouse", "Tomas Quist"),
    fact("Mara Quist", "children", "Ines Quist"),
    fact("Mara Quist", "children", "Joss Quist"),
    fact("Tomas Quist", "place_of_birth", "Brea"),
    fact("Isa Brenholt", "place_of_birth", "Avik"),
    fact("Isa Brenholt", "occupations", "potter"),
    fact("Isa Brenholt", "nationalities", "Orlandish"),
    fact("Isa Brenholt", "employer", "Calder Mill", valid_from="1890", valid_to="1901"),
    fact("Neva Corlis", "employer", "Calder Mill", valid_from="1999"),
    fact("Neva Corlis", "place_of_birth", "Tarnwick"),
    fact("Avik", "country", "Orland"),
    fact("Brea", "located_in", "Orland"),
    fact("Orland", "capital", "Brea"),
    fact("Calder Mill", "founded_by", "Mara Quist"),
    fact("Calder Mill", "founded_by", "Avi Strand"),
    fact("Calder Mill", "staff", "about 300"),
    fact("Pellam Works Ltd", "headquarters", "Armonk, New York"),
    fact("Checkout", "depends_on", "Cart"),
    fact("Cart", "depends_on", "Ledger"),
    fact("Checkout", "owned_by", "Payments"),
    fact("Ledger", "owned_by", "Accounts"),
    fact("tavrin", "is_a", "bird"),
    fact("penguin", "is_a", "bird"),
    fact("bird", "is_a", "animal"),
    fact("bird", "disjoint_with", "mammal"),
    fact("lichen", "is_a", "organism"),
    fact("bird", "has_property", "can fly"),
    fact("bird", "has_property", "has feathers"),
    fact("penguin", "has_property", "can fly", negated=True),
    fact("zeolin dust", "causes", "amber cough"),
    fact("amber cough", "causes", "fatigue"),
    fact("Oren Talvik", "date_of_birth", "1951", subject_id="x:1"),
    fact("Oren Talvik", "date_of_birth", "1988", subject_id="x:2"),
]
CARDS = [
    {
        "id": "fulling",
        "entity_type": "Process",
        "labels": ["Fulling"],
        "slots": {
            "definition": "Pounding wet cloth.",
            "inputs": ["wool", "soap"],
            "outputs": ["dense cloth"],
        },
        "relations": [{"type": "part_of", "target_id": "finishing"}],
    },
    {
        "id": "finishing",
        "entity_type": "Process",
        "labels": ["Finishing"],
        "slots": {"outputs": ["broadcloth"]},
        "consensus_level": "consensus_mixed",
        "frontier_notes": "Methods vary.",
        "evidence": [{"source_id": "s", "title": "Wool", "authors": ["A. Lind"], "year": 1999}],
    },
]


async def populate(kb):
    await kb.apply_ontology(ONTOLOGY, approve=True)
    await give(kb, "facts", *FACTS)
    await give(kb, "rival", fact("Neva Corlis", "place_of_birth", "Dunmere"))
    assert (await kb.ingest(cards=CARDS, source_id="cards", approve=True)).status == "committed"
