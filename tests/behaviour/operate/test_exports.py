"""The live knowledge as TopicCard files, Turtle and CSV."""

import csv
import io
import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdflib import DCTERMS, PROV, RDFS, XSD, Graph, Literal, Namespace, URIRef

from livingkb import InvalidInput, TopicCard
from livingkb.api.export_files import card_file_name
from livingkb_console.backup.export import subjects
from livingkb_console.backup.export.rdf_terms import block, iri, literal
from tests.fixtures.make import live_a_little
from tests.support import world
from tests.support.agents import fact, give, values
from tests.support.dumps import exported, kb_in

KB = Namespace("urn:livingkb:term:")
ENTITY = Namespace("urn:livingkb:entity:")
PROPERTY = Namespace("urn:livingkb:property:")
ODD_IDS = ["../../escape", "a/b", "a_b", "A_B", "con", ".", "名前", "x" * 400, '<a> "b" {c}\\']


async def turtle_of(kb):
    return Graph().parse(data=await exported(kb, "turtle"), format="turtle")


async def rows_of(kb):
    return list(csv.DictReader(io.StringIO((await exported(kb, "csv")).decode("utf-8-sig"), newline="")))


async def test_each_card_is_a_file_that_can_be_ingested_again(quick_kb, tmp_path, monkeypatch):
    monkeypatch.setattr(subjects, "_ENTITIES_PER_READ", 7)
    await world.populate(quick_kb)
    odd = [{"id": key, "labels": [f"Oddity {number}"]} for number, key in enumerate(ODD_IDS)]
    await quick_kb.ingest(cards=odd, approve=True)
    assert (await quick_kb.export(f"{tmp_path}/cards/")).format == "cards"
    files = sorted((tmp_path / "cards").iterdir())
    cards = {card.id: card for card in (TopicCard(**json.loads(file.read_bytes())) for file in files)}
    assert cards.keys() >= {*ODD_IDS, "mara_quist", "fulling", "tavrin"}
    assert len({file.name.lower() for file in files}) == len(cards)
    assert cards == {key: await quick_kb.card(key) for key in cards}
    async with kb_in(tmp_path / "other") as other:
        for name in ("mara_quist", "fulling", "a/b"):
            assert (await other.ingest(tmp_path / "cards" / card_file_name(name), approve=True)).revision
            assert (await other.card(name)).slots == cards[name].slots
        assert await values(other, "Where was Mara Quist born?") == ["Avik"]
    with pytest.raises(InvalidInput, match="is not empty"):
        await quick_kb.export(tmp_path / "cards")
    assert sorted((tmp_path / "cards").iterdir()) == files


@pytest.mark.models
async def test_only_live_approved_knowledge_is_exported(quick_kb):
    await live_a_little(quick_kb)
    for format in ("cards", "turtle", "csv"):
        text = (await exported(quick_kb, format)).decode()
        assert "Brea Holt" in text
        assert [word for word in ("Avi Strand", "flax", "silk", "Tarnwick") if word in text] == []
        assert ("fibres must lock" in text) == (format != "cards")


async def test_turtle_traces_a_claim_to_its_quote_and_source_version(quick_kb):
    await give(quick_kb, "a b>", fact("Calder Mill", "founded", "1873"))
    facts = [fact("Calder Mill", "founded", "March 1874"), fact("Avik", "population_estimate", 1200)]
    await quick_kb.ingest(
        facts=facts, source_id="a b>", title='The "mill"', authors=["A. Lind"], approve=True
    )
    graph = await turtle_of(quick_kb)
    assert graph.value(ENTITY.calder_mill, RDFS.label) == Literal("Calder Mill")
    assert graph.value(ENTITY.calder_mill, PROPERTY.founded) == Literal("1874-03", datatype=XSD.gYearMonth)
    assert graph.value(ENTITY.avik, PROPERTY.population_estimate).value == Decimal(1200)
    (claim,) = graph.subjects(KB.property, PROPERTY.founded)
    evidence = graph.value(claim, PROV.wasDerivedFrom)
    version = graph.value(evidence, PROV.wasQuotedFrom)
    source = graph.value(version, PROV.specializationOf)
    assert "March 1874" in graph.value(evidence, PROV.value)
    assert graph.value(version, KB.version).value == 2
    described = [str(graph.value(source, DCTERMS[name])) for name in ("identifier", "title", "creator")]
    assert described == ["a b>", 'The "mill"', "A. Lind"]


@pytest.mark.models
async def test_a_denied_hedged_dated_or_disputed_claim_is_no_plain_triple(quick_kb):
    await give(
        quick_kb,
        "one",
        fact("Brea Holt", "residence", "Avik", negated=True),
        fact("Brea Holt", "employer", "Calder Mill", valid_from="1874"),
        fact("Brea Holt", "occupations", "potter"),
        fact("Brea Holt", "date_of_birth", "1850"),
    )
    await give(quick_kb, "other", fact("Brea Holt", "occupations", "potter", negated=True))
    await quick_kb.ingest(text="Brea Holt was probably born in Orland.", approve=True)
    graph = await turtle_of(quick_kb)
    asserted = {name for name in graph.predicates(ENTITY.brea_holt) if name.startswith(PROPERTY)}
    assert asserted == {PROPERTY.date_of_birth}
    claim = {name.removeprefix(PROPERTY): key for key, name in graph.subject_objects(KB.property)}
    assert graph.value(claim["residence"], KB.negated).value is True
    assert graph.value(claim["employer"], KB.validFrom) == Literal("1874", datatype=XSD.gYear)
    assert str(graph.value(claim["place_of_birth"], PROV.wasDerivedFrom / KB.qualifier)) == "probably"


@given(st.text(), st.text())
def test_turtle_holds_any_text_and_id(key, text):
    written = block(iri("entity", key), [(f"<{RDFS.label}>", literal(text))])
    assert list(Graph().parse(data=written.encode(), format="turtle")) == [
        (URIRef(iri("entity", key)[1:-1]), RDFS.label, Literal(text))
    ]


async def test_csv_has_a_row_for_each_claim_and_evidence(quick_kb):
    await give(quick_kb, "one", fact("Mill", "founded_by", "Avi Strand", valid_from="1874"))
    await give(quick_kb, "two", fact("Mill", "founded_by", "Avi Strand", valid_from="1874"))
    await give(quick_kb, "three", fact("Mill", "mission", 'To weave,\n"well"', negated=True))
    shown = ("subject", "property", "object", "object_id", "negated", "valid_from", "source_id")
    assert [tuple(row[name] for name in shown) for row in await rows_of(quick_kb)] == [
        ("Mill", "founded_by", "Avi Strand", "avi_strand", "false", "1874", "one"),
        ("Mill", "founded_by", "Avi Strand", "avi_strand", "false", "1874", "two"),
        ("Mill", "mission", 'To weave,\n"well"', "", "true", "", "three"),
    ]


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t", "\r", "\n=", " =", "＝", "'"])
async def test_no_csv_cell_is_a_formula(quick_kb, start):
    text = f"{start}SUM(A1:A9)"
    await quick_kb.ingest(facts=[fact(text, "definition", text)], source_id=text, title=text, approve=True)
    (row,) = await rows_of(quick_kb)
    assert (row["source_id"], row["source_title"]) == (f"'{text}", f"'{text}")
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) or cell[:1].isspace() for cell in row.values())


async def test_a_target_that_cannot_be_written_is_named(quick_kb, tmp_path):
    with pytest.raises(InvalidInput, match=r"cannot write .*missing.*No such file"):
        await quick_kb.export(tmp_path / "missing" / "kb.jsonl")
    with pytest.raises(InvalidInput, match="named like a KB's own files"):
        await quick_kb.export(tmp_path / "kb" / "graph.sqlite")
    with pytest.raises(InvalidInput, match='no format "xml"'):
        await quick_kb.export(tmp_path / "kb.xml", "xml")
