"""TopicCards come back as they went in; facts and ontology files are read as declared."""

import json

import pytest

from livingkb import InvalidInput
from tests.support.agents import fact, give, values

CARD = {
    "id": "isa_b",
    "entity_type": "Person",
    "labels": ["Isa Brenholt", "Zed", "Abe"],
    "summary_variants": {"short_answer": "A potter.", "expert_notes": "Salt glazes, mostly."},
    "slots": {
        "date_of_birth": "7 November 1867",
        "date_of_death": 1934,
        "place_of_birth": "tarnwick",
        "occupations": ["potter"],
        "awards": [f"prize {n}" for n in range(12, 0, -1)],
        "Kiln count/size": 3,
        "height": 1.70,
        "zip": "0042",
        "studio": {"lat": 52.25, "lon": -21.0},
        "children": [],
        "current_status": None,
    },
    "evidence": [
        {"source_id": "z", "type": "book", "title": "Clay", "authors": ["N. N."], "year": 1950},
        {"source_id": "a", "supports_claims": ["/slots/awards/0"], "notes": None},
    ],
    "consensus_level": "historical_record",
    "epistemic_type": "empirical_historical",
    "frontier_notes": "The dates are inferred.",
    "relations": [
        {"type": "TAUGHT", "target_id": "no_such_card", "description": "For a year."},
        {"type": "spouse", "target_id": "oren"},
    ],
    "meta": {"sources": ["z"], "nested": {"deep": [1, None]}},
}


async def test_a_card_is_read_and_written_without_loss(kb):
    await give(kb, "places", fact("Tarnwick", "region", "North"))
    diff = await kb.ingest(cards=[CARD], approve=True)
    assert {"properties:taught", "properties:studio"} <= {item.id for item in diff.declarations}
    assert json.loads((await kb.card("isa_b")).model_dump_json()) == CARD


async def test_a_relation_finds_its_card_when_that_arrives(quick_kb):
    await quick_kb.ingest(cards=[CARD], approve=True)
    assert await quick_kb.cards("oren") == []
    await quick_kb.ingest(
        cards=[{"id": "oren", "entity_type": "Person", "labels": ["Oren Talvik"]}], approve=True
    )
    assert await values(quick_kb, "Who did Isa Brenholt marry?") == ["Oren Talvik"]


async def test_a_card_gathers_what_other_sources_say(quick_kb):
    await quick_kb.ingest(cards=[CARD], approve=True)
    await give(quick_kb, "more", fact("Isa Brenholt", "occupations", "teacher"))
    card = await quick_kb.card("Zed")
    assert sorted(card.slots["occupations"]) == ["potter", "teacher"]
    assert (card.evidence[-1].source_id, card.meta["sources"]) == ("more", ["z", "more"])
    assert "/slots/occupations" in card.evidence[-1].supports_claims


async def test_a_card_files_unknown_fields_are_reported(quick_kb, tmp_path):
    path = tmp_path / "card.json"
    path.write_text(
        json.dumps(
            {"id": "x", "colour": "red", "relations": [{"type": "is_a", "target_id": "y", "weight": 1}]}
        )
    )
    assert (await quick_kb.ingest(path)).notes == [
        "Left out, as not fields of a TopicCard: colour, relations.weight."
    ]


async def test_facts_keep_their_kind_of_value(quick_kb):
    diff = await quick_kb.ingest(
        facts=[
            fact("Avik", "P36", "Brea"),
            fact("Avik", "population_estimate", "12,400"),
            fact("Avik", "coordinates", {"lat": 1, "lon": 2.5}),
            fact("Mill", "founded", 1874),
            fact("Mill", "looms", 40),
            fact("Mill", "supplier", "Lorne Ferry", object_type="Organization"),
        ]
    )
    assert [
        (c.property, c.object.kind, c.object.id, c.object.value) for c in await quick_kb.claims(diff.diff_id)
    ] == [
        ("capital", "entity", "brea", "Brea"),
        ("population_estimate", "quantity", None, "12400"),
        ("coordinates", "coordinates", None, "1.0,2.5"),
        ("founded", "date", None, "1874"),
        ("looms", "quantity", None, "40"),
        ("supplier", "entity", "lorne_ferry", "Lorne Ferry"),
    ]


async def test_facts_that_the_ontology_cannot_hold_are_quarantined(quick_kb):
    diff = await give(
        quick_kb,
        "a",
        fact("A", "P99999", "x"),
        fact("B", "consensus_level", "certain"),
        fact("C", "mission", "y"),
    )
    reasons = [item.reason for item in await quick_kb.items(diff.diff_id, "quarantined")]
    assert ["Wikidata id P99999" in reasons[0], "must be one of consensus_high" in reasons[1]] == [True, True]
    assert (diff.counts.claims, await quick_kb.cards("B")) == (1, [])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"subject": "A"', "line 3 is not valid JSON"),
        ('{"subject": "A", "property": "b"}', "line 3 is not valid: object: Field required"),
        ('{"subject": "A", "property": "b", "object": "c", "sure": true}', "sure: Extra inputs"),
        (
            '{"subject": "A", "property": "b", "object": "c", "valid_to": "soon"}',
            'line 3: "soon" is not a date',
        ),
        (
            '{"subject": "A", "property": "b", "object": "c", "valid_from": 1901, "valid_to": 1874}',
            "is before",
        ),
        ("[" * 65 + "]" * 65, "LIVINGKB_MAX_NESTING"),
    ],
)
async def test_a_bad_line_refuses_the_file_and_is_named(quick_kb, tmp_path, line, message):
    path = tmp_path / "facts.jsonl"
    path.write_text(json.dumps(fact("A", "mission", "x")) + f"\n\n{line}\n")
    with pytest.raises(InvalidInput, match=message):
        await quick_kb.ingest(path)


SERVICES = """
types:
  Service: {is_a: Concept}
properties:
  owned_by:
    of: Service
    value: Organization
    one: true
    says: ["{subject} is owned by {object}."]
    asks: ["Who owns {name}?"]
  depends_on: {of: Service, value: Service, transitive: true}
  exposed_to: {of: Organization, value: Service}
rules:
  - {if: ["?s owned_by ?team", "?s depends_on ?d"], then: "?team exposed_to ?d"}
"""


async def test_a_declared_property_drives_questions_and_wording(kb, tmp_path):
    (path := tmp_path / "ontology.yaml").write_text(SERVICES)
    assert (await kb.apply_ontology(path, approve=True)).counts.declarations == 5
    assert (await kb.apply_ontology(path)).status == "unchanged"
    await give(kb, "a", fact("Billing", "owned_by", "Payments"))
    assert (await kb.ask("Who owns billing?")).raw_answer == "Billing is owned by Payments."
    assert (await kb.ontology()).rules[0].then == "?team exposed_to ?d"


async def test_a_change_overwrites_only_the_fields_that_it_gives(quick_kb):
    await quick_kb.apply_ontology({"properties": {"founded": {"asks": ["How old is {name}?"]}}}, approve=True)
    founded = (await quick_kb.ontology()).properties["founded"]
    assert (founded.asks, founded.value, founded.one) == (("How old is {name}?",), "date", True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("properties: {p: {of: Nothing}}", "refers to types:Nothing"),
        ("types: {A: {is_a: B}, B: {is_a: A}}", "its own ancestor"),
        ("properties: {p: {asks: ['Who?']}}", "must hold {name}"),
        ("properties: {'@label': {}}", "may not hold"),
        ("properties: {consensus_level: {choices: [sure]}}", "cannot be changed"),
        ("rules: [{if: ['?a knows ?b'], then: '?b is_a ?a'}]", "refers to properties:knows"),
        ("types: {A: &a {}, B: *a}", "aliases"),
        ("types: {A: {}, A: {is_a: Place}}", '"A" twice'),
        ("properties: {p: {value: Thing, choices: [a]}}", "must be text"),
        ("types: [", "not valid YAML"),
        ("{}", "declares nothing"),
    ],
)
async def test_a_bad_ontology_is_refused_with_the_cause(quick_kb, tmp_path, text, message):
    (path := tmp_path / "ontology.yaml").write_text(text)
    with pytest.raises(InvalidInput, match=message):
        await quick_kb.apply_ontology(path)


async def test_cards_that_name_each_other_come_back_unchanged(quick_kb):
    cards = [
        {"id": "a", "entity_type": "Person", "labels": ["Ann"], "slots": {"spouse": "Bo", "alias": "Annie"}},
        {"id": "b", "entity_type": "Person", "labels": ["Bo"], "slots": {"date_of_birth": 999}},
    ]
    await quick_kb.ingest(cards=cards, approve=True)
    for card in cards:
        stored = await quick_kb.card(card["id"])
        assert (stored.slots, stored.evidence, stored.meta) == (card["slots"], [], {})
    with pytest.raises(InvalidInput, match='2 cards have the id "a"'):
        await quick_kb.ingest(cards=cards[:1] * 2)


async def test_a_cards_own_meta_and_its_caveats_share_a_key(quick_kb):
    card = {"id": "mill", "labels": ["Mill"], "meta": {"qualified_claims": "none"}}
    await quick_kb.ingest(cards=[card], source_id="a", approve=True)
    await give(quick_kb, "b", fact("Mill", "industry", "wool", negated=True))
    denial = {"property": "industry", "value": "wool", "negated": True}
    assert (await quick_kb.card("mill")).meta["qualified_claims"] == ["none", denial]


async def test_yaml_scalars_stay_as_written_and_an_idle_field_path_is_noted(quick_kb, tmp_path):
    (path := tmp_path / "ontology.yaml").write_text(
        "properties: {no: {label: 2020-13-45, one: yes}}\n"
        "templates: [{id: t, intent: i, patterns: ['{name}?'], field_paths: [slot.no]}]"
    )
    assert "reads slot.no" in (await quick_kb.apply_ontology(path, approve=True)).notes[0]
    declared = (await quick_kb.ontology()).properties["no"]
    assert (declared.label, declared.one) == ("2020-13-45", True)
