"""A template file is taken as it is, and any wording of a template's question gets that template's answer."""

import json

import pytest

from livingkb import InvalidInput

pytestmark = pytest.mark.models


def template(entity_type, intent, patterns, *slots, **more):
    paths = [slot if "." in slot else f"slots.{slot}" for slot in slots]
    fields = {"entity_type": entity_type, "intent": intent, "patterns": patterns, "field_paths": paths}
    return {"id": f"{entity_type}_{intent}".lower(), "style": "short"} | fields | more


FILE = {
    "meta": {"version": "0.1", "description": "Questions about towns, people and crafts."},
    "templates": [
        template("Place", "headcount", ["What is the population of {name}?"], "population_estimate"),
        template("Place", "setting", ["Where is {name}?"], "country", "region"),
        template("Place", "sights", ["What is {name} known for?"], "notable_features", style="list"),
        template("Place", "weather", ["What is the climate like in {name}?"], "summer", "winter"),
        template("Place", "seat", ["What is the capital of {name}?"], "capital"),
        template("Place", "visiting", ["Is {name} open to visitors?"], "opening_hours"),
        template("Place", "charm", ["Why is {name} special?"], "charms", style="list", fallback_style="list"),
        template("Place", "position", ["Where on the map is {name}?"], "grid_square"),
        template("Person", "simply", ["Explain {name} to a child"], "summary_variants.kid_friendly"),
        template("Person", "whereabouts", ["Where is {name} living now?"], "home", fallback_style="short"),
        template("Process", "limits", ["What are the limitations of {name}?"], "limitations"),
        template("Process", "steps", ["What are the key steps of {name}?"], "stages"),
        template("Person", "introduction", ["Who is {name}?"], "summary_variants.short_answer"),
        template("Person", "origin", ["Where was {name} born?"], "place_of_birth", fallback_style="standard"),
        template("any", "birthday", ["When was {name} born?"], "date_of_birth"),
        template("Person", "family", ["Who are {name}'s children?"], "children", style="list"),
        template("Person", "trade", ["What does {name} do?"], "occupations"),
        template("Process", "meaning", ["What is {name}?"], "definition"),
        template("Process", "mechanism", ["How does {name} work?"], "inputs", "outputs", style="list"),
        template("Process", "needs", ["What does {name} need?"], "inputs", style="list"),
    ],
}
CARDS = [
    {
        "id": "avik",
        "entity_type": "Place",
        "labels": ["Avik"],
        "slots": {
            "population_estimate": "about 12,000",
            "country": "Orland",
            "region": "The Fells",
            "notable_features": ["a tide mill", "a rope walk"],
            "summer": "mild",
            "winter": "wet",
            "opening_hours": "all year",
            "charms": ["its quiet"],
            "grid_square": "K7",
        },
    },
    {"id": "orland", "entity_type": "Place", "labels": ["Orland"], "slots": {"capital": "Brea"}},
    {
        "id": "mara",
        "entity_type": "Person",
        "labels": ["Mara Quist"],
        "summary_variants": {"short_answer": "A potter of Avik.", "kid_friendly": "She makes cups."},
        "slots": {
            "place_of_birth": "Avik",
            "date_of_birth": "1961-03-02",
            "children": ["Ida Quist", "Jon Quist"],
            "occupations": ["potter"],
            "notable_actions": ["rebuilt the kiln"],
        },
    },
    {
        "id": "tomas",
        "entity_type": "Person",
        "labels": ["Tomas Berg"],
        "summary_variants": {"standard": "A ferryman."},
    },
    {
        "id": "retting",
        "entity_type": "Process",
        "labels": ["Retting"],
        "summary_variants": {"short_answer": "A long bath for flax."},
        "slots": {"definition": "The soaking of flax.", "inputs": ["flax", "water"], "outputs": ["fibre"]},
    },
    {
        "id": "scutching",
        "entity_type": "Process",
        "labels": ["Scutching"],
        "slots": {
            "limitations": "dry stalks only",
            "drawbacks": "dust",
            "stages": "break, then beat",
            "main_steps": "beat",
        },
    },
]
# The first of each is the template's own pattern.
WORDINGS = {
    "headcount": [
        "What is the population of Avik?",
        "What is Avik's population?",
        "What's Avik's population like?",
        "what is the population like in avik",
        "Could you tell me what the population of Avik is, please?",
        "Tell me about Avik's population",
        "Describe the population of Avik.",
        "Avik population",
        "How many people live in Avik?",
        "How many inhabitants does Avik have?",
        "What is the population of the town of Avik?",
    ],
    "setting": [
        "Where is Avik?",
        "Where's Avik located?",
        "Do you know where Avik is?",
        "Where is Avik situated?",
        "Where can I find Avik?",
    ],
    "position": ["Where on the map is Avik?", "Where is Avik on a map?"],
    "charm": ["Why is Avik special?", "What makes Avik special?", "What's so special about Avik?"],
    "simply": [
        "Explain Mara Quist to a child",
        "Describe Mara Quist for kids",
        "How would you explain Mara Quist to a kid?",
    ],
    "sights": [
        "What is Avik known for?",
        "What's Avik famous for?",
        "For what is Avik known?",
        "What are Avik's notable features?",
    ],
    "weather": [
        "What is the climate like in Avik?",
        "What's Avik's climate like?",
        "What is the climate of Avik?",
        "Tell me what Avik's climate is like",
    ],
    "visiting": [
        "Is Avik open to visitors?",
        "Do you know if Avik is open to visitors?",
        "Is Avik still open to visitors?",
    ],
    "introduction": [
        "Who is Mara Quist?",
        "Who was Mara Quist?",
        "Tell me about Mara Quist",
        "Tell me who Mara Quist is",
    ],
    "origin": [
        "Where was Mara Quist born?",
        "What is Mara Quist's birthplace?",
        "What's the place of birth of Mara Quist?",
        "In which city was Mara Quist born?",
        "Mara Quist was born where?",
    ],
    "birthday": [
        "When was Mara Quist born?",
        "What is Mara Quist's date of birth?",
        "What year was Mara Quist born?",
    ],
    "family": [
        "Who are Mara Quist's children?",
        "Who are the kids of Mara Quist?",
        "List Mara Quist's children",
    ],
    "meaning": ["What is retting?", "Define retting", "What does retting mean?", "Explain what retting is"],
    "mechanism": [
        "How does retting work?",
        "Can you explain how retting works?",
        "How exactly does retting work?",
    ],
    "needs": [
        "What does retting need?",
        "What does retting require?",
        "What is needed by retting?",
        "What goes into retting?",
    ],
}
HARDER = [
    "What was the population of Avik in 1900?",
    "What was Avik's population like in 1900?",
    "What will Avik's population be like?",
    "What is Avik's student population like?",
    "What is Avik's population density like?",
    "What is the climate like in Avik in spring?",
    "What is the climate like near Avik?",
    "What is Avik not known for?",
    "What is Avik known for abroad?",
    "Is Avik open to visitors on Sundays?",
    "Where was Mara Quist's mother born?",
    "What is Mara Quist's birthplace like?",
    "What is Orland's capital like?",
    "What are Mara Quist's children like?",
    "What is Avik like?",
    "How does retting work in winter?",
    "Why does retting work?",
    "What needs retting?",
    "What does Avik need?",
    "What makes Avik dangerous?",
    "What is Mara Quist's date of birth like?",
    "Explain Mara Quist to an expert",
    # These are the patterns of templates for other types.
    "Explain retting to a child",
    "Where is retting living now?",
]


@pytest.fixture
async def loaded(quick_kb):
    await quick_kb.apply_ontology(FILE, approve=True)
    await quick_kb.ingest(cards=CARDS, approve=True)
    return quick_kb


async def test_the_list_style_is_a_list_from_a_file_or_a_mapping(quick_kb, tmp_path):
    await quick_kb.ingest(cards=CARDS, approve=True)
    (path := tmp_path / "questions.json").write_text(json.dumps(FILE))
    for given in (path, FILE):
        await quick_kb.apply_ontology(given, approve=True)
        assert (await quick_kb.ask("What is Avik known for?")).raw_answer == "- a tide mill\n- a rope walk"
    sights = next(each for each in (await quick_kb.ontology()).templates if each.intent == "sights")
    assert (sights.style, sights.explanation_style) == ("list", "list")


async def test_a_listed_timeline_stays_a_timeline_and_an_unknown_style_is_refused(quick_kb):
    life = template("Person", "life", ["Life of {name}"], "notable_actions", explanation_style="timeline")
    await quick_kb.apply_ontology({"templates": [life | {"style": "list"}]}, approve=True)
    assert (await quick_kb.ontology()).templates[-1].explanation_style == "timeline"
    with pytest.raises(InvalidInput, match="style"):
        await quick_kb.apply_ontology({"templates": [life | {"style": "table"}]})


async def test_every_wording_gets_the_templates_answer_and_intent(loaded):
    wrong = {}
    for intent, questions in WORDINGS.items():
        expected = (await loaded.ask(questions[0])).text
        for question in questions:
            reply = await loaded.ask(question)
            if (reply.status, reply.question_intent, reply.text) != ("answered", intent, expected):
                wrong[question] = (reply.status, reply.question_intent, reply.text)
    assert wrong == {}


async def test_a_question_that_asks_for_more_is_not_answered(loaded):
    replies = {question: await loaded.ask(question) for question in HARDER}
    assert {question: reply.text for question, reply in replies.items() if reply.status == "answered"} == {}


async def test_a_rewording_is_missing_or_falls_back_as_the_pattern_does(loaded):
    for pattern, reworded, status in [
        ("What is the population of Orland?", "What's Orland's population like?", "field_missing"),
        ("What is the population of Orland?", "How many people live in Orland?", "field_missing"),
        ("What is the population of Orland?", "Tell me about Orland's population", "field_missing"),
        ("Why is Orland special?", "What makes Orland special?", "field_missing"),
        ("Where was Tomas Berg born?", "What is Tomas Berg's birthplace?", "answered"),
    ]:
        expected, reply = await loaded.ask(pattern), await loaded.ask(reworded)
        assert (reply.status, reply.question_intent) == (status, expected.question_intent)
        assert reply.text == expected.text
    assert (await loaded.ask("Where in France was Tomas Berg born?")).status != "answered"


async def test_another_question_about_a_templates_field_keeps_its_own_answer(loaded):
    for question, intent, values in [
        ("What country is Avik in?", "country", ["Orland"]),
        ("Who was born in Avik?", "place_of_birth", ["Mara Quist"]),
        ("What are the drawbacks of scutching?", "drawbacks", ["dust"]),
        ("What are the main steps of scutching?", "main_steps", ["beat"]),
        ("What did Mara Quist do?", "notable_actions", ["rebuilt the kiln"]),
        ("What are the outputs of retting?", "outputs", ["fibre"]),
        ("Tell me about retting", "identity_overview", ["A long bath for flax."]),
    ]:
        reply = await loaded.ask(question)
        assert (reply.question_intent, reply.values) == (intent, values), question


async def test_a_count_of_a_templates_values_is_not_its_list(loaded):
    reply = await loaded.ask("How many children does Mara Quist have?")
    assert reply.values == ["2"]
    assert reply.question_intent != "family"


async def test_the_plan_of_a_reworded_question_names_the_template(loaded):
    reply = await loaded.ask("What is Avik's population like?")
    assert (reply.plan.op, reply.plan.template) == ("card", "place_headcount")


async def test_the_past_tense_of_a_pattern_gets_no_present_figure(quick_kb):
    dwellers = template("Place", "dwellers", ["How many souls live in {name}?"], "population_estimate")
    await quick_kb.apply_ontology({"templates": [dwellers]}, approve=True)
    await quick_kb.ingest(cards=CARDS, approve=True)
    assert (await quick_kb.ask("How many souls are living in Avik?")).question_intent == "dwellers"
    assert (await quick_kb.ask("How many souls lived in Avik?")).status != "answered"


async def test_a_style_chooses_the_summary_of_a_reworded_question(loaded):
    reply = await loaded.ask("Describe Mara Quist", style="kid_friendly")
    assert (reply.question_intent, reply.values) == ("introduction", ["She makes cups."])
