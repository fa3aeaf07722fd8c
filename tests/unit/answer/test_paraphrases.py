import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.questions.traps import trap_sets
from livingkb_answer.paraphrase import Guess, Paraphrases
from livingkb_answer.paraphrase.lexicon import bank, paraphrase_words, synonyms
from livingkb_answer.paraphrase.words import stem
from livingkb_contracts.ontology.model import Ontology, default_ontology
from livingkb_models.llm import LLMFailure
from livingkb_runtime.settings.model import Settings
from tests.support.llm import completion, llm_endpoint

pytestmark = pytest.mark.models

DEFAULT = default_ontology()
READER = Paraphrases(Settings(model_threads=1))
CASES = [
    pytest.param(case, ontology, id=f"{case.type}-{case.property}")
    for listed in trap_sets()
    for ontology in [listed.whole_ontology()]
    for case in listed.cases
]


def declaring(**properties):
    return DEFAULT.with_declarations(Ontology.model_validate({"properties": properties}).declarations())


async def read(masked, entity_type="Person", ontology=DEFAULT):
    guess = await READER.read(masked, entity_type, ontology)
    return guess and (guess.property, guess.inverse)


@pytest.mark.parametrize(("case", "ontology"), CASES)
async def test_a_paraphrase_is_read_and_a_harder_question_is_not(case, ontology):
    expected = {
        **dict.fromkeys(case.asks, (case.property, False)),
        **dict.fromkeys(case.asks_inverse, (case.property, True)),
        **dict.fromkeys(case.traps + case.other_kinds),
    }
    assert {masked: await read(masked, case.type, ontology) for masked in expected} == expected


async def test_every_declared_and_bundled_wording_is_read_as_its_own_property():
    misread = {}
    for name, declared in DEFAULT.properties.items():
        extras = bank().properties.get(name)
        forward = [*declared.asks, *(extras.asks if extras else ())]
        backward = [*declared.asks_inverse, *(extras.asks_inverse if extras else ())]
        for asks, entity_type, inverse in (
            (forward, declared.of[0], False),
            (backward, declared.value, True),
        ):
            for masked in asks:
                if (found := await read(masked, entity_type)) != (name, inverse):
                    misread[masked] = found
    # An order is no question; the patterns take it.
    assert misread == {"Define {name}": None}


async def test_no_qualifier_is_dropped_wherever_it_stands():
    for question in ("Where was {name} born", "Which country is {name} from", "What job does {name} have"):
        words = question.split()
        assert await read(question)
        for qualifier in (paraphrase_words().qualifiers - {"originally"}) | {"1990", "Tomas"}:
            for at in range(len(words) + 1):
                harder = " ".join([*words[:at], qualifier, *words[at:]])
                assert await read(harder) is None, harder


async def test_what_is_not_stored_is_understood_once_it_is_declared():
    question = "How did {name} die?"
    assert await read(question) is None
    assert await read(question, ontology=declaring(cause_of_death={"of": "Person"})) == (
        "cause_of_death",
        False,
    )
    assert await read(question) is None


async def test_a_changed_declaration_is_followed():
    changed = declaring(place_of_birth={"asks": ["Where was {name} hatched?"]})
    assert await read("In which town was {name} hatched?") is None
    assert await read("In which town was {name} hatched?", ontology=changed) == ("place_of_birth", False)


async def test_a_users_own_property_wins_over_a_bundled_wording():
    ontology = declaring(country_of_origin={"of": "Person"})
    assert await read("{name}'s country of origin") == ("nationalities", False)
    assert await read("{name}'s country of origin", ontology=ontology) == ("country_of_origin", False)


async def test_the_type_settles_a_question_that_fits_two_properties():
    question = "In what year was {name} established?"
    assert await read(question, "Organization") == ("founded", False)
    assert await read(question, "Place") == ("founded_or_incorporated", False)
    assert await read(question, "Person") is None
    assert await read("What city was {name} born in?", "Thing") == ("place_of_birth", False)


async def test_two_properties_that_fit_alike_give_no_guess():
    ontology = declaring(price={"value": "quantity"}, fee={"asks": ["What is the price of {name}?"]})
    assert await read("{name}'s price", ontology=ontology) is None


async def test_the_model_tells_a_place_from_another_qualifier():
    assert await read("Where in Kerala was {name} born?") == ("place_of_birth", False)
    assert await read("Where in captivity was {name} born?") is None


@given(
    st.lists(
        st.sampled_from(
            [*sorted(paraphrase_words().function_words), "{name}", "'s", "born", "city", "é", "?"]
        )
    )
)
async def test_any_jumble_of_words_is_read_or_refused(words):
    guess = await READER.read(" ".join([*words[:4], "{name}", *words[4:]]), "Thing", DEFAULT)
    assert guess is None or guess.property in DEFAULT.properties


def test_a_word_has_one_sense():
    lines = [set(map(stem, line.split())) for line in synonyms().verbs + synonyms().nouns]
    assert sum(map(len, lines)) == len(set().union(*lines))


def test_a_question_in_known_words_loads_no_model():
    script = (
        "import asyncio, sys\n"
        "from livingkb_answer.paraphrase import Paraphrases\n"
        "from livingkb_contracts.ontology.model import default_ontology\n"
        "from livingkb_runtime.settings.model import Settings\n"
        "reader = Paraphrases(Settings())\n"
        "reading = reader.read('What city was {name} born in?', 'Person', default_ontology())\n"
        "print(asyncio.run(reading).property, {'numpy', 'onnxruntime'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "place_of_birth set()\n"


@pytest.fixture
def endpoint():
    with llm_endpoint() as server:
        yield server


async def by_llm(endpoint, masked, name, entity_type="Person", *, inverse=False, unaccounted=()):
    endpoint.replies = [completion({"property": name, "inverse": inverse, "unaccounted_words": unaccounted})]
    reader = Paraphrases(Settings(**endpoint.settings, llm_retries=0))
    return await reader.read_by_llm(masked, entity_type, DEFAULT)


async def test_without_an_llm_there_is_no_guess():
    assert await READER.read_by_llm("Where was {name} born?", "Person", DEFAULT) is None


async def test_an_llm_picks_among_the_properties_of_the_type(endpoint):
    question = "Who did {name} tie the knot with?"
    assert await read(question) is None
    assert await by_llm(endpoint, question, "spouse") == Guess("spouse", inverse=False, by="llm")
    (request,) = endpoint.requests
    named, nothing = request["response_format"]["json_schema"]["schema"]["properties"]["property"]["anyOf"]
    offered = named["enum"]
    assert ("spouse" in offered, named["type"], nothing) == (True, "string", {"type": "null"})
    assert "capital" not in offered
    instructions, data = (message["content"] for message in request["messages"])
    assert question in data
    assert question not in instructions


async def test_an_llm_may_pick_the_inverse(endpoint):
    guess = await by_llm(endpoint, "Who toils at {name}?", "employer", "Organization", inverse=True)
    assert guess == Guess("employer", inverse=True, by="llm")


async def test_a_word_that_the_llm_cannot_account_for_means_no_guess(endpoint):
    assert await by_llm(endpoint, "Who did {name} secretly wed?", "spouse", unaccounted=["secretly"]) is None


@pytest.mark.parametrize(
    ("masked", "name", "entity_type", "inverse"),
    [
        ("Where was {name} born in 1990?", "place_of_birth", "Person", False),
        ("Where was {name} not born?", "place_of_birth", "Person", False),
        ("Where was {name}'s husband born?", "place_of_birth", "Person", False),
        ("Where was the mother of {name} born?", "place_of_birth", "Person", False),
        ("Where was Tomas {name} born?", "place_of_birth", "Person", False),
        ("Where was {name} born and where did she die?", "place_of_birth", "Person", False),
        ("Where was {name} raised?", "place_of_birth", "Person", False),
        ("When was {name} born?", "place_of_birth", "Person", False),
        ("Was {name} born in a town?", "place_of_birth", "Person", False),
        ("Where is {name} buried?", "place_of_death", "Person", False),
        ("How did {name} die?", "place_of_death", "Person", False),
        ("What did {name} die of?", "place_of_death", "Person", False),
        ("What religion is {name}?", "nationalities", "Person", False),
        ("Who was {name}'s first wife?", "spouse", "Person", False),
        ("How many children does {name} have?", "children", "Person", False),
        ("What was the capital of {name}?", "capital", "Place", False),
        ("Which poet was born in {name}?", "place_of_birth", "Place", True),
        ("What does {name} cause?", "causes", "Concept", True),
        ("Where was {name} born?", "capital", "Person", False),
        ("Where was {name} born?", "undeclared", "Person", False),
        ("Where was {name} born?", None, "Person", False),
    ],
)
async def test_an_llm_is_held_to_the_guards(endpoint, masked, name, entity_type, inverse):
    assert await by_llm(endpoint, masked, name, entity_type, inverse=inverse) is None


async def test_a_reply_outside_the_schema_is_a_failure(endpoint):
    endpoint.replies = [completion({"answer": "Warsaw"})]
    with pytest.raises(LLMFailure, match="schema"):
        await Paraphrases(Settings(**endpoint.settings)).read_by_llm(
            "Where was {name} born?", "Person", DEFAULT
        )


async def test_an_irregular_past_tense_does_not_ask_for_the_present_holder():
    asks = ["Who runs {name}?"]
    ontology = declaring(runner={"of": ["Event"], "value": "Person", "changes_over_time": True, "asks": asks})
    assert await read("Who is running {name}?", "Event", ontology) == ("runner", False)
    assert await read("Who ran {name}?", "Event", ontology) is None
