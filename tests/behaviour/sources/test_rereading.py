"""A changed document: the models see only what is new, and the result is that of a fresh reading."""

import json
import random
import re
from collections import Counter

import pytest

from livingkb_contracts.base import digest
from livingkb_documents import chunking
from livingkb_extractor.prose import documents, models
from livingkb_models.ner import NameFinder
from livingkb_models.nli import Entailment
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, fact, values
from tests.support.llm import llm_endpoint, suggesting

pytestmark = pytest.mark.models

LIVES = [
    ("Mara Quist", "She", "painter", "Oslo", "North Wool Company"),
    ("Oren Talvik", "He", "geologist", "Lima", "Pellam Works"),
    ("Ilka Morrow", "She", "potter", "Paris", "Brightmoor Press"),
]
PAYROLL = "Brightmoor has had Neva Corlis on its payroll since the spring."
EMPLOYED = ("Neva Corlis", "employer", "Brightmoor", PAYROLL)
MOSS = "Moss grew on 2 stones."


def chronicle():
    """Nearly every paragraph needs one before it."""
    paragraphs = []
    for year, (name, pronoun, calling, town, firm) in enumerate(LIVES, start=1901):
        paragraphs += [
            f"## Chapter {year - 1900}",
            f"{name} is a {calling}.",
            f"{pronoun} was born in {town}.",
            f"{pronoun} died in {year + 60}.",
            f"{firm} was founded in {year}.",
            "It is based in Leeds.",
            "If the merger closes:",
            f"- {name} works at {firm}.",
        ]
    return paragraphs + [f"{name.split()[1]} is a writer." for name, *_ in LIVES]


def edited(paragraphs, chance):
    paragraphs, at = list(paragraphs), chance.randrange(len(paragraphs))
    paragraphs.insert(0, f"It rained for {chance.randrange(2, 99)} days.")
    paragraphs.insert(chance.randrange(len(paragraphs)), paragraphs.pop(at))
    paragraphs[chance.randrange(len(paragraphs))] = "Edda Marsh is a chemist."
    return paragraphs


@pytest.fixture
def short_parts(monkeypatch):
    monkeypatch.setattr(chunking, "_CHARS_PER_PART", 120)


@pytest.fixture
def calls(monkeypatch):
    """How often each real model is run."""
    counts = Counter()

    def counted(name, work):
        return lambda *arguments: counts.update([name]) or work(*arguments)

    for owner, name in ((NameFinder, "tag"), (Entailment, "support"), (models, "_parse_of")):
        monkeypatch.setattr(owner, name, counted(name, getattr(owner, name)))
    return counts


@pytest.fixture
def endpoint():
    with llm_endpoint() as endpoint:
        yield endpoint


@pytest.fixture
async def llm_kb(endpoint, tmp_path):
    async with open_sqlite(tmp_path) as store, agents_on(store, **endpoint.settings) as kb:
        yield kb


async def revise(kb, *paragraphs, source_id="doc", **options):
    return await kb.ingest(text="\n\n".join(paragraphs), source_id=source_id, approve=True, **options)


async def said(kb, source_id="doc"):
    """The source's claims and statements with all their evidence, but for its id and version."""
    snapshot = await kb.assembly.graph.snapshot()
    return {
        (claim.id, item.quote, item.start, item.end, item.locator, item.qualifier)
        async for page in snapshot.claims_from(source_id)
        for claim in page
        for item in claim.evidence
        if claim.property not in ("@label", "@likely_type")
    }


async def born_in_oslo(kb):
    snapshot = await kb.assembly.graph.snapshot()
    claims = await snapshot.claims_with("place_of_birth", None, 9)
    labels = await snapshot.labels(claims)
    return [labels[claim.subject] for claim in claims]


async def read_afresh(folder, paragraphs):
    async with open_sqlite(folder) as store, agents_on(store) as kb:
        await revise(kb, *paragraphs)
        return await said(kb)


def sent(endpoint):
    asked = [json.loads(request["messages"][1]["content"]) for request in endpoint.requests]
    endpoint.requests.clear()
    return [passage["text"] for request in asked for passage in request["passages"]]


async def test_only_a_new_paragraph_meets_the_models_or_the_reviewer(kb, short_parts, calls):
    first = await revise(kb, *chronicle())
    assert (first.progress.total > 5, first.counts.reused_passages) == (True, 0)
    calls.clear()
    diff = await revise(kb, "Joss Emberly was born in Bergen.", *chronicle())
    assert calls == {"tag": 1, "_parse_of": 1, "support": 1}
    assert [claim.object.label for claim in await kb.claims(diff.diff_id)] == ["Bergen"]
    counts = diff.counts
    assert (counts.statements, counts.reused_passages) == (1, len(chronicle()) - len(LIVES))
    assert counts.withdrawn + counts.withdrawn_names + counts.quarantined + counts.link_questions == 0
    (citation,) = (await kb.ask("Where was Mara Quist born?")).citations
    assert (citation.quote, citation.locator) == ("She was born in Oslo.", "line 7")


async def test_moving_the_cuts_between_parts_changes_nothing(quick_kb, monkeypatch, calls):
    await revise(quick_kb, *chronicle())
    calls.clear()
    for size in (1, 70, 150, 400):
        monkeypatch.setattr(chunking, "_CHARS_PER_PART", size)
        diff = await revise(quick_kb, *chronicle())
        assert (diff.status, diff.progress.total > 1) == ("unchanged", True)
    assert not calls


async def test_a_revision_equals_a_fresh_reading_of_the_uncut_text(quick_kb, monkeypatch, tmp_path):
    paragraphs, chance = chronicle(), random.Random(5)
    for number in range(3):
        with monkeypatch.context() as patch:
            patch.setattr(chunking, "_CHARS_PER_PART", 120)
            await revise(quick_kb, *paragraphs)
        if number:
            assert await said(quick_kb) == await read_afresh(tmp_path / str(number), paragraphs)
        paragraphs = edited(paragraphs, chance)


async def test_an_extractor_that_has_lost_its_place_catches_up(quick_kb, short_parts, monkeypatch, calls):
    await revise(quick_kb, *chronicle())
    monkeypatch.setattr(documents, "_MOST_BOOKMARKS", 0)
    calls.clear()
    assert (await quick_kb.reextract("doc")).status == "unchanged"
    assert not calls


@pytest.mark.parametrize(
    ("before", "after", "passage"),
    [
        ("Mara Quist is a painter.", "Ilka Morrow is a painter.", "She was born in Oslo."),
        ("Mara Quist is a painter.", "Ilka Quist is a painter.", "Quist was born in Oslo."),
        ("## Mara Quist", "## Ilka Morrow", "She was born in Oslo."),
        ("# Mara Quist\n\n## Life", "# Ilka Morrow\n\n## Life", "She was born in Oslo."),
        ("The register shows:", "Some claim the following:", "- Mara Quist was born in Oslo."),
        ("## Facts", "## Myths", "Mara Quist was born in Oslo."),
    ],
)
async def test_an_unchanged_passage_follows_its_context(quick_kb, monkeypatch, before, after, passage):
    monkeypatch.setattr(chunking, "_CHARS_PER_PART", 1)
    await revise(quick_kb, before, passage)
    assert await born_in_oslo(quick_kb) == ["Mara Quist"]
    await revise(quick_kb, after, passage)
    assert await born_in_oslo(quick_kb) == re.findall(r"Ilka \w+", after)


async def test_the_memo_is_the_sources_own_and_grows_only_with_new_text(quick_kb):
    async def shelves():
        return [page.shelf for page in await quick_kb.assembly.diff_repo.records.pages("read/", limit=9)]

    paragraphs = ["Mara Quist was born in Oslo.", "Oren Talvik was born in Lima."]
    await revise(quick_kb, *paragraphs)
    (shelf,) = await shelves()
    await revise(quick_kb, *reversed(paragraphs))
    assert await shelves() == [shelf]
    assert shelf.startswith(f"read/{digest('doc')}/")
    assert (await revise(quick_kb, *paragraphs, source_id="other")).counts.reused_passages == 0


async def test_what_was_quarantined_is_not_reviewed_again(quick_kb):
    facts = [fact("Calder Mill", "P99999", "x"), fact("Calder Mill", "founded", 1874)]
    counts = []
    for more in ("wool", "silk", "flax"):
        facts.insert(0, fact("Calder Mill", "industry", more))
        counts.append((await quick_kb.ingest(facts=facts, source_id="a", approve=True)).counts.quarantined)
    assert counts == [1, 0, 0]
    moved = await quick_kb.ingest(facts=reversed(facts), source_id="a")
    assert (moved.status, "--reconsider" in moved.notes[0]) == ("unchanged", True)
    again = await quick_kb.reextract("a", reconsider=True)
    (item,) = await quick_kb.items(again.diff_id, "quarantined")
    assert (again.status, "P99999" in item.text) == ("pending", True)


async def test_the_llm_is_asked_only_about_the_new_paragraph(llm_kb, endpoint, short_parts):
    paragraphs = [f"Moss grew on {number} stones." for number in range(2, 9)]
    endpoint.replies = [suggesting(EMPLOYED), suggesting()]
    await revise(llm_kb, PAYROLL, *paragraphs)
    assert len(sent(endpoint)) == 8
    diff = await revise(llm_kb, "Snow fell all week.", *paragraphs, PAYROLL)
    assert sent(endpoint) == ["Snow fell all week."]
    assert (diff.counts.claims, diff.counts.withdrawn, diff.counts.reused_passages) == (0, 0, 8)
    (citation,) = (await llm_kb.ask("Where does Neva Corlis work?")).citations
    assert (citation.quote, citation.locator) == (PAYROLL, "line 17")


async def test_the_llm_is_shown_what_a_pronoun_needs_and_asked_again_when_that_changes(llm_kb, endpoint):
    potter, hired = "Neva Corlis is a potter.", "Brightmoor has had her on its payroll since the spring."
    await revise(llm_kb, potter, MOSS)
    sent(endpoint)
    endpoint.replies = [suggesting((*EMPLOYED[:3], hired))]
    await revise(llm_kb, potter, hired, MOSS)
    assert sent(endpoint) == [potter, hired]
    assert await values(llm_kb, "Who works at Brightmoor?") == ["Neva Corlis"]
    endpoint.replies = [suggesting(("Isa Brenholt", *EMPLOYED[1:3], hired))]
    await revise(llm_kb, "Isa Brenholt is a potter.", hired, MOSS)
    assert sent(endpoint) == ["Isa Brenholt is a potter.", hired]
    assert await values(llm_kb, "Who works at Brightmoor?") == ["Isa Brenholt"]


async def test_the_llm_is_asked_again_for_a_new_property(llm_kb, endpoint):
    await revise(llm_kb, PAYROLL)
    await llm_kb.reextract("doc")
    assert sent(endpoint) == [PAYROLL]
    await llm_kb.ingest(facts=[fact("Brightmoor", "motto", "Onward")], approve=True)
    await llm_kb.reextract("doc")
    assert sent(endpoint) == [PAYROLL]


async def test_confidence_is_highest_word_for_word_and_absent_from_what_is_copied(llm_kb, endpoint):
    endpoint.replies = [suggesting(EMPLOYED)]
    await revise(llm_kb, f"Birds are animals. Mara Quist was born in Oslo. She died in Lima. {PAYROLL}")
    await llm_kb.ingest(facts=[fact("Calder Mill", "founded", 1874)], source_id="facts", approve=True)
    snapshot = await llm_kb.assembly.graph.snapshot()
    sure = {
        claim.property: claim.evidence[0].confidence
        for source_id in ("doc", "facts")
        async for page in snapshot.claims_from(source_id)
        for claim in page
    }
    assert 1 == sure["is_a"] >= sure["place_of_birth"] > sure["place_of_death"] > sure["employer"] > 0.6
    assert sure["@statement"] is sure["founded"] is None
