"""Each kind of question is answered, and a question that is only partly understood is not."""

import pytest

from livingkb_knowledge.inference import replay
from tests.support.agents import agents_on, fact, give, values
from tests.support.world import populate

VALUES = {
    # Either end of a property
    "Who was born in Avik?": ["Mara Quist", "Isa Brenholt"],
    "Who was born in Orland?": ["Mara Quist", "Tomas Quist", "Isa Brenholt"],
    "Who was born in 1867?": ["Mara Quist"],
    "Who is a potter?": ["Isa Brenholt"],
    "Who are Ines Quist's parents?": ["Mara Quist"],
    "What causes amber cough?": ["zeolin dust"],
    "What are the causes of amber cough?": ["zeolin dust"],
    "What is amber cough's cause?": ["zeolin dust"],
    "Where is Mara Quist's birthplace?": ["Avik"],
    "What is amber cough caused by?": ["zeolin dust"],
    "What are the effects of zeolin dust?": ["amber cough"],
    "Could you tell me where Mara Quist was born?": ["Avik"],
    # A property that has only its name, or one pattern
    "What does Payments own?": ["Checkout"],
    "What does Payments run?": ["Checkout"],
    "Who is the owner of Checkout?": ["Payments"],
    # Derived values
    "Who is Tomas Quist married to?": ["Mara Quist"],
    "What does Checkout depend on?": ["Cart", "Ledger"],
    "Which services depend on Ledger?": ["Cart", "Checkout"],
    "What is Payments exposed to?": ["Cart", "Ledger"],
    # Chains
    "Where was Mara Quist's husband born?": ["Brea"],
    "In which country was Mara Quist born?": ["Orland"],
    "Where was the spouse of the founder of Calder Mill born?": ["Brea"],
    "What is the capital of the country where Isa Brenholt was born?": ["Brea"],
    "Who owns the service that depends on Cart?": ["Payments"],
    "Who owns the services that Checkout depends on?": ["Accounts"],
    # Lists and counts
    "What is in Orland?": ["Brea", "Avik"],
    "What is Brea the capital of?": ["Orland"],
    "Which company has the staff about 300?": ["Calder Mill"],
    "Where is Avik?": ["Orland"],
    "Who is Orlandish?": ["Isa Brenholt"],
    "Which birds can fly?": ["tavrin"],
    "Who works for Calder Mill?": ["Neva Corlis"],
    "Who worked for Calder Mill?": ["Isa Brenholt", "Neva Corlis"],
    "Which potters were born in Avik?": ["Isa Brenholt"],
    "List the people born in Brea": ["Tomas Quist"],
    "List all services": ["Cart", "Checkout", "Ledger"],
    "How many animals are there?": ["3"],
    "How many children does Mara Quist have?": ["2"],
    "How many people work at Calder Mill?": ["about 300"],
    "How many staff does Calder Mill have?": ["about 300"],
    # Topics
    "What do you know about Tomas Quist?": ["Brea", "Mara Quist"],
    "What are the inputs and outputs of fulling?": ["wool", "soap", "dense cloth"],
    "Zoom in on finishing": ["Fulling"],
    "Zoom out from fulling": ["Finishing"],
}
TRUTHS = {
    "Are tavrins animals?": "true",
    "A tavrin is an animal.": "true",
    "Is a tavrin a mammal?": "false",
    "Is a tavrin not a mammal?": "true",
    "Is an animal a tavrin?": "unknown",
    "Does a penguin have feathers?": "true",
    "Can a tavrin fly?": "true",
    "Can penguins fly?": "disputed",
    "Is Isa Brenholt a potter?": "true",
    "Is it true that Isa Brenholt is Orlandish?": "true",
    "Is Isa Brenholt a person?": "unknown",
    "Is Ledger a service?": "true",
    "Was Mara Quist born in Orland?": "true",
    "Was Mara Quist born in Brea?": "unknown",
    "Was Mara Quist born in 1867?": "true",
    "Was Mara Quist born in 1900?": "false",
    "Was Mara Quist born in Avik in 1900?": "unknown",
    "Was Mara Quist's spouse born in Brea?": "true",
    "Was Neva Corlis born in Tarnwick?": "disputed",
    "Was Zed Quist born in Avik?": "unknown",
    "Is Brea the capital of Orland?": "true",
    "Was Brea the capital of Orland?": "unknown",
    "Did Isa Brenholt work for Calder Mill?": "true",
    "Does Isa Brenholt work for Calder Mill?": "unknown",
    "Does Neva Corlis work for Calder Mill?": "true",
    "Does Mara Quist have any children?": "true",
    "Does Isa Brenholt have children?": "unknown",
    "Can zeolin dust cause amber cough?": "true",
    "Is the consensus level of finishing mixed?": "unknown",
    "Is Payments exposed to Ledger?": "true",
    "Does Ledger depend on Checkout?": "unknown",
}
UNANSWERED = [
    "Who was born in Avik in 1990?",
    "Who was not born in Avik?",
    "Who wasn't born in Avik?",
    "Who was born near Avik?",
    "Who else was born in Avik?",
    "Who was born in Avik and lives in Brea?",
    "Which poets were born in Avik?",
    "Which cities are in Orland?",
    "Who was Mara Quist's first child?",
    "Where was Mara Quist's mother born?",
    "Where was Mara Quist's former husband born?",
    "What was the capital of Orland?",
    "What is the weather in Orland?",
    "What was found in 1867?",
    "What French city was Mara Quist born in?",
    "What county was Mara Quist born in?",
    "Where was Neva Corlis born in Germany?",
    "What does Neva Corlis work in?",
    "How many people live in Avik?",
    "How many people died in Avik?",
    "Why is fulling controversial?",
    "Isn't Isa Brenholt a potter?",
    "Are all birds able to fly?",
]


@pytest.fixture
async def world(quick_kb):
    await populate(quick_kb)
    return quick_kb


@pytest.mark.models
async def test_each_kind_of_question_is_answered_with_a_proof_that_replays(kb):
    await populate(kb)
    replies = {question: await kb.ask(question) for question in (*VALUES, *TRUTHS)}
    assert {question: replies[question].values for question in VALUES} == VALUES
    assert {question: replies[question].truth for question in TRUTHS} == TRUTHS
    snapshot = await kb.assembly.graph.snapshot()
    for question, reply in replies.items():
        assert reply.proof or reply.truth in (None, "unknown"), question
        if reply.proof:
            await replay(reply.proof, snapshot)


@pytest.mark.models
async def test_what_is_not_accounted_for_is_not_answered(world):
    assert {question: await values(world, question) for question in UNANSWERED} == {q: [] for q in UNANSWERED}


async def test_a_chain_shows_its_links_and_where_it_ends_early(world):
    reply = await world.ask("Where were the founders of Calder Mill born?")
    assert reply.text.splitlines()[1:] == [
        "Calder Mill was founded by Mara Quist.",
        "Mara Quist was born in Avik.",
        "We do not yet store place_of_birth for Avi Strand.",
    ]
    miss = await world.ask("Where did Mara Quist's spouse die?")
    assert (miss.status, miss.entity_id, miss.question_intent) == (
        "field_missing",
        "tomas_quist",
        "place_of_death",
    )


@pytest.mark.models
async def test_a_chain_does_not_pass_through_a_hedge(quick_kb):
    await quick_kb.ingest(text="Velsin may cause tremor.", approve=True)
    await give(quick_kb, "a", fact("tremor", "causes", "fall"))
    assert await values(quick_kb, "What are the effects of tremor?") == ["fall"]
    assert await values(quick_kb, "What does the effect of velsin cause?") == []


async def test_a_list_marks_what_is_disputed_and_a_count_says_how_many(world):
    assert "(sources disagree)" in (await world.ask("Who was born in Tarnwick?")).text
    reply = await world.ask("How many people were born in Tarnwick?")
    assert reply.raw_answer.startswith("The KB holds 1. Of these, 1 may not hold, or not now.")


async def test_a_list_that_passes_the_budget_says_so(store):
    async with agents_on(store, max_reasoning_steps=5) as kb:
        await give(kb, "a", *(fact(f"Person {n}", "place_of_birth", "Avik") for n in range(9)))
        reply = await kb.ask("How many people were born in Avik?")
    assert "The KB holds at least 5." in reply.text and "there may be more" in reply.text


async def test_a_miss_says_what_the_card_can_answer(world):
    reply = await world.ask("Where did Isa Brenholt die?")
    assert (
        reply.notes_for_user
        == "For Isa Brenholt we store: place of birth, occupation, nationality, employer."
    )
    assert (await world.ask("Who died in Avik?")).text.endswith("anything of the form “… died in Avik.”")


async def test_why_a_consensus_holds_is_its_source_its_notes_and_its_evidence(world):
    reply = await world.ask("Why is the consensus on finishing mixed?")
    assert (
        reply.raw_answer.splitlines()[0]
        == "The consensus level of Finishing is consensus_mixed. (source: cards, citing Wool, A. Lind, 1999)"
    )
    assert "Methods vary." in reply.text and "Evidence: Wool; A. Lind; 1999" in reply.text


async def test_zooming_shows_the_flows_of_the_next_level(world):
    assert (await world.ask("Zoom in on finishing")).raw_answer.splitlines() == [
        "Fulling is part of Finishing.",
        "  The inputs of Fulling: wool and soap.",
        "  The outputs of Fulling: dense cloth.",
    ]


async def test_a_proof_too_long_for_a_reply_is_cut_in_the_text_alone(store):
    async with agents_on(store, max_reply_chars=1_000) as kb:
        await give(kb, "a", *(fact(f"kind {n}", "is_a", f"kind {n + 1}") for n in range(60)))
        reply = await kb.ask("Is kind 0 a kind 60?")
    assert reply.truth == "true" and "The other premises are in the proof." in reply.text
    assert sum(step.rule == "stored" for step in reply.proof) == 60


async def test_a_place_that_the_kb_cannot_check_is_said_to_be_unchecked(quick_kb):
    await give(quick_kb, "a", fact("Mara Quist", "place_of_birth", "Avik"))
    question = "What French city was Mara Quist born in?"
    assert "The KB cannot tell whether" in (await quick_kb.ask(question)).text
    await give(quick_kb, "b", fact("Avik", "country", "France"))
    assert (await quick_kb.ask(question)).text.endswith("\nMara Quist was born in Avik.")


async def test_only_a_known_other_value_makes_a_no(quick_kb):
    await quick_kb.apply_ontology({"properties": {"licence": {"one": True}}}, approve=True)
    await give(quick_kb, "a", fact("Cart", "licence", "Apache 2.0"), fact("Shop", "licence", "MIT"))
    asked = {"MIT": "false", "Apache": "unknown", "Apache 2.0 today": "unknown", "good": "unknown"}
    assert {text: (await quick_kb.ask(f"Is the licence of Cart {text}?")).truth for text in asked} == asked


async def test_the_present_tense_takes_the_current_value(quick_kb):
    await give(
        quick_kb,
        "a",
        fact("Orland", "capital", "Avik", valid_from="1949", valid_to="1990"),
        fact("Orland", "capital", "Brea", valid_from="1990"),
        fact("Avik", "population_estimate", 5),
        fact("Brea", "population_estimate", 7),
    )
    assert await values(quick_kb, "What is the capital of Orland?") == ["Brea"]
    assert await values(quick_kb, "What is the population of the capital of Orland?") == ["7"]
    truths = [(await quick_kb.ask(f"Is {name} the capital of Orland?")).truth for name in ("Brea", "Avik")]
    assert truths == ["true", "unknown"]


async def test_an_inherited_rival_of_the_one_value_is_not_given(quick_kb):
    await quick_kb.apply_ontology({"properties": {"colour": {"one": True, "inherited": True}}}, approve=True)
    colours = (fact("sparrow", "colour", "brown"), fact("Tweety", "colour", "yellow"))
    await give(quick_kb, "a", fact("Tweety", "is_a", "sparrow"), *colours)
    reply = await quick_kb.ask("What is the colour of Tweety?")
    assert reply.values == ["yellow"] and "The source disagrees with itself." in reply.text
    found = await quick_kb.query("Tweety", "colour", infer=True)
    assert [item.object.value for item in found.items] == ["yellow"]


async def test_a_name_alone_gives_a_property_its_questions(quick_kb):
    names = ("acquired", "taller_than", "sibling_of", "calls")
    rules = [{"if": "?x taller_than ?y", "then": "?x is_a giant"}]
    await quick_kb.apply_ontology(
        {"properties": {n: {"value": "Thing"} for n in names}, "rules": rules}, approve=True
    )
    await give(quick_kb, "a", *(fact("Ann Lee", name, "Cy Day") for name in names))
    for question in ("Who acquired Cy Day?", "Who is taller than Cy Day?", "Who is Cy Day's sibling?"):
        assert await values(quick_kb, question) == ["Ann Lee"], question
    assert (await quick_kb.ask("Is Ann Lee a giant?")).raw_answer.startswith(
        "Yes.\n- Ann Lee is taller than Cy Day."
    )
    assert await values(quick_kb, "What is Cy Day called?") == []
