"""Replies are rendered as specified, from stored text and templates alone."""

import pytest

from livingkb import LimitExceeded
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, fact, give, values

OPENING = "This is what is known from the KB:"
DEFINITION = "Retting is the soaking of flax until its fibres come loose."
RETTING = {
    "id": "retting",
    "entity_type": "Process",
    "labels": ["Retting", "Water retting"],
    "summary_variants": {
        "standard": "Retting frees flax fibre by controlled rotting.",
        "kid_friendly": "A long bath.",
    },
    "slots": {"definition": DEFINITION, "inputs": ["flax", "water"]},
    "consensus_level": "consensus_high",
    "epistemic_type": "empirical_science",
    "frontier_notes": "Enzymes may shorten it.",
}


async def test_an_answer_has_its_opening_its_field_and_its_consensus(kb):
    await kb.ingest(
        cards=[RETTING], source_id="cards", title="Cards", url="https://example.org/c", approve=True
    )
    reply = await kb.ask("What is retting?")
    assert reply.text == f"{OPENING}\n{DEFINITION}\nConsensus: consensus_high (empirical_science)."
    assert (reply.entity_id, reply.question_intent, reply.answer_fields_used) == (
        "retting",
        "definition",
        ["slots.definition"],
    )
    assert (reply.raw_answer, reply.rendered_answer, reply.frontier_notes) == (DEFINITION, DEFINITION, None)
    stored = [segment.text for segment in reply.segments if segment.origin == "field"]
    assert stored == [DEFINITION, "consensus_high", "empirical_science"]
    assert "".join(segment.text for segment in reply.segments) == reply.text
    (citation,) = reply.citations
    assert (citation.quote, citation.title, citation.url) == (DEFINITION, "Cards", "https://example.org/c")


@pytest.mark.parametrize(
    ("card", "closing"),
    [
        (
            {"consensus_level": "frontier_early"},
            ["Consensus: frontier_early (empirical_science).", "Frontier notes: Enzymes may shorten it."],
        ),
        ({"epistemic_type": None}, ["Consensus: consensus_high."]),
        ({"consensus_level": "unassessed", "frontier_notes": None}, []),
    ],
)
async def test_the_closing_lines_follow_the_consensus(quick_kb, card, closing):
    await quick_kb.ingest(cards=[RETTING | card], approve=True)
    assert (await quick_kb.ask("What is retting?")).text.splitlines()[2:] == closing


async def test_the_three_missing_data_replies(kb):
    await give(kb, "a", fact("Mara Quist", "occupations", "potter"))
    await kb.ingest(
        cards=[{"id": key, "entity_type": "Place", "labels": ["Avik"]} for key in ("east", "west")],
        approve=True,
    )
    replies = [
        await kb.ask(q)
        for q in ("Where was Mara Quist born?", "Where was Tomas Quist born?", "Where is Avik?")
    ]
    assert [(reply.status, reply.text, reply.values, reply.citations) for reply in replies] == [
        ("field_missing", f"{OPENING} We do not yet store place_of_birth for Mara Quist.", [], []),
        ("card_missing", f"{OPENING} We do not have a TopicCard for that entity yet.", [], []),
        (
            "ambiguous",
            "The KB has multiple entities with that name. "
            "Please specify Avik (Place, id east) or Avik (Place, id west).",
            [],
            [],
        ),
    ]


async def test_the_namesake_with_the_higher_consensus_is_preferred_openly(quick_kb):
    rival = RETTING | {"id": "other", "consensus_level": "controversial", "slots": {"definition": "Else."}}
    await quick_kb.ingest(cards=[rival, RETTING], approve=True)
    reply = await quick_kb.ask("What is retting?")
    assert reply.values == [DEFINITION]
    assert reply.text.endswith(reply.notes_for_user) and "highest consensus" in reply.notes_for_user


async def test_a_question_is_normalised(quick_kb):
    await give(quick_kb, "a", fact("Zoë O'Hara", "place_of_birth", "Avik"))
    for question in (
        "where was zoe ohara born",
        "WHERE WAS ZOË O’HARA BORN??",
        "What's Zoë O'Hara's birthplace?",
        '  What is the place of birth of "Zoë O\'Hara"?',
    ):
        assert await values(quick_kb, question) == ["Avik"], question


@pytest.mark.models
async def test_a_harder_question_is_never_answered_as_an_easier_one(quick_kb):
    await quick_kb.ingest(text="Mara Quist was born in Avik.", approve=True)
    await give(quick_kb, "a", fact("Quist", "place_of_birth", "Brea"))
    for question, status in {
        "Where was Mara Quist's husband born?": "field_missing",
        "Where was the mother of Mara Quist born?": "not_understood",
        "Where was Mara Quist not born?": "not_understood",
        "Where was Mara Quist born in 1990?": "not_understood",
        "Where does Mara Quist live?": "field_missing",
        "Where did Mara Quist die?": "field_missing",
        "Where was Tomas Quist born?": "card_missing",
        "?": "card_missing",
    }.items():
        reply = await quick_kb.ask(question)
        assert (reply.status, reply.values) == (status, []), question
    reply = await quick_kb.ask("How tall is Mara Quist?")
    assert (
        reply.text
        == f"{OPENING} We did not understand that question. For Mara Quist we store: place of birth."
    )
    assert [item.text for item in reply.related] == ["Mara Quist was born in Avik."]


@pytest.mark.models
async def test_a_denial_is_no_answer(quick_kb):
    await quick_kb.ingest(text="Ilka Morrow was not born in Tarnwick.", approve=True)
    assert (await quick_kb.ask("Where was Ilka Morrow born?")).status == "field_missing"
    assert (await quick_kb.card("Ilka Morrow")).slots == {}


@pytest.mark.models
async def test_hedges_and_periods_are_always_shown(quick_kb):
    await quick_kb.ingest(text="Velsin may cause tremor in mice.", approve=True)
    await give(quick_kb, "a", fact("Mill", "headquarters", "Avik", valid_from="1874", valid_to="1901-03"))
    assert (
        await quick_kb.ask("What does Velsin cause?")
    ).raw_answer == "Velsin causes tremor. (qualified: may; in mice)"
    reply = await quick_kb.ask("Where was Mill headquartered?")
    assert reply.raw_answer == "Mill was headquartered in Avik. (from 1874) (until 1901-03)"


async def test_of_two_values_that_agree_the_more_precise_is_given_citing_both(quick_kb):
    await give(quick_kb, "a", fact("Mill", "founded", "1867"))
    await give(quick_kb, "b", fact("Mill", "founded", "7 November 1867"))
    reply = await quick_kb.ask("When was Mill founded?")
    assert (reply.values, [item.source_id for item in reply.citations]) == (["1867-11-07"], ["a", "b"])


@pytest.mark.parametrize(
    ("style", "variant"), [("kid_friendly", "kid_friendly"), ("expert", "standard"), ("short", "standard")]
)
async def test_a_style_picks_its_summary_or_falls_back(quick_kb, style, variant):
    await quick_kb.ingest(cards=[RETTING], approve=True)
    assert await values(quick_kb, "What is water retting?", style=style) == [
        RETTING["summary_variants"][variant]
    ]


async def test_a_question_template_binds_its_fields(quick_kb):
    template = {
        "entity_type": "Process",
        "intent": "needs",
        "field_paths": ["slots.inputs"],
        "notes": "From the card.",
    }
    templates = [
        template | {"id": "list", "patterns": ["What does {name} need?"], "explanation_style": "list"},
        template
        | {
            "id": "back",
            "patterns": ["Why {name}?"],
            "field_paths": ["slots.none"],
            "fallback_style": "kid_friendly",
        },
    ]
    await quick_kb.apply_ontology({"templates": templates}, approve=True)
    await quick_kb.ingest(cards=[RETTING], approve=True)
    reply = await quick_kb.ask("What does retting need?")
    assert (reply.question_intent, reply.raw_answer, reply.notes_for_user) == (
        "needs",
        "- flax\n- water",
        "From the card.",
    )
    fallback = await quick_kb.ask("Why retting?")
    assert fallback.values == ["A long bath."] and "the KB has no needs for Retting." in fallback.text


async def test_a_template_lays_out_a_timeline_or_a_cards_relations(quick_kb):
    paths = ["slots.date_of_death", "slots.notable_actions", "slots.date_of_birth"]
    templates = [
        {"id": "t", "intent": "life", "patterns": ["Life of {name}"], "field_paths": paths}
        | {"explanation_style": "timeline"},
        {"id": "r", "intent": "ties", "patterns": ["Ties of {name}"], "field_paths": ["relations"]},
    ]
    await quick_kb.apply_ontology({"templates": templates}, approve=True)
    slots = {
        "date_of_death": "1852",
        "notable_actions": ["Notes, 1843", "Met him in 1833"],
        "date_of_birth": "1815",
    }
    card = {
        "id": "ada",
        "entity_type": "Person",
        "labels": ["Ada"],
        "slots": slots | {"place_of_birth": "Avik"},
    }
    await quick_kb.ingest(
        cards=[card | {"relations": [{"type": "part_of", "target_id": "retting"}]}, RETTING], approve=True
    )
    assert await values(quick_kb, "Life of Ada") == ["1815", "Met him in 1833", "Notes, 1843", "1852"]
    assert await values(quick_kb, "Ties of Ada") == ["Retting"]


async def test_a_long_answer_says_that_it_is_paged_and_loses_nothing(tmp_path):
    products = [f"product {n}" for n in range(120)]
    async with open_sqlite(tmp_path) as store, agents_on(store, max_reply_chars=500) as kb:
        await give(kb, "a", *(fact("Mill", "products", name) for name in products))
        collected, offset = [], 0
        while offset is not None:
            reply = await kb.ask("What does Mill make?", offset=offset)
            assert len(reply.text) <= 500 and reply.text.endswith("of 120.")
            collected, offset = collected + reply.values, reply.next_offset
    assert collected == products


async def test_a_question_past_the_limit_is_refused_by_name(quick_kb):
    with pytest.raises(LimitExceeded, match="LIVINGKB_MAX_QUESTION_CHARS"):
        await quick_kb.ask("x" * 1_001)


async def test_an_entity_named_like_a_question_does_not_hide_the_answer(quick_kb):
    await give(quick_kb, "a", fact("Orland", "capital", "Brea"), fact("Brea", "is_a", "capital of Orland"))
    assert await values(quick_kb, "What is the capital of Orland?") == ["Brea"]


@pytest.mark.parametrize(
    ("stored", "asked"), [("-5", "5"), ("Cl-", "Cl"), ("C", "C++"), ("Time", "A Time"), ("IT", "it")]
)
async def test_a_name_is_not_taken_for_a_different_one_that_looks_like_it(quick_kb, stored, asked):
    await give(quick_kb, "a", fact(stored, "mission", "wool"))
    assert await values(quick_kb, f"What is the mission of {stored}?") == ["wool"]
    assert await values(quick_kb, f"What is the mission of {asked}?") == []
