"""Quoting the statement that answers a question, and refusing the one that only looks as if it did."""

import subprocess
import sys

import pytest

from livingkb_answer.quote import Finding, Statements
from livingkb_models.downloads import ModelUnavailable
from livingkb_runtime.settings.model import Settings
from tests.support.agents import agents_on, fact, give
from tests.support.llm import completion, llm_endpoint

pytestmark = pytest.mark.models

VACATION = "Rest matters to us. Every employee gets 22 days of paid vacation a year. Book it in the calendar."
HANDBOOK = f"""# Staff handbook

## Time off

{VACATION}

## Equipment

New employees are given:

* a laptop
* a monitor
* a headset

## Office hours

| Office | Opens | Closes |
|---|---|---|
| Avik | 8:00 | 17:00 |
| Tarnwick | 9:30 | 18:00 |

## Meals

Lunch is served in the canteen at noon.
"""
BUDGET, PART_TIME = "The travel budget is $3,000 a year.", "For part-time staff the travel budget is $1,200."
BORN = "Mara Quist was born in Avik."


async def store_text(kb, text, source_id="text", **options):
    diff = await kb.ingest(text=text, source_id=source_id, statements_only=True, approve=True, **options)
    assert diff.status == "committed", diff
    return diff


async def find(kb, question, statements=None, as_of=None, **options):
    statements = statements or Statements(kb.assembly.settings)
    return await statements.find(question, await kb.assembly.graph.snapshot(as_of), **options)


def keys(finding):
    return [
        each.statement.object.value[start:end]
        for each in finding.quotations
        for start, end in each.key_sentences
    ]


def quoted(finding):
    return [each.statement.object.value for each in finding.quotations]


async def test_a_question_in_other_words_gets_the_whole_statement_and_its_key_sentence(kb):
    await store_text(kb, HANDBOOK)
    finding = await find(kb, "How much PTO do I get?")
    assert quoted(finding) == [VACATION]
    assert keys(finding) == ["Every employee gets 22 days of paid vacation a year."]


async def test_a_passage_in_quite_other_words_answers_if_it_entails_the_answer(quick_kb):
    scale = (
        "At the start of each calendar year, in January, the finance team adjusts the pay scale so that it "
        "keeps up with the market."
    )
    await store_text(quick_kb, f"# Benefits\n\n## Pay\n\n{scale}")
    question = "When is my salary reviewed?"
    assert keys(await find(quick_kb, question)) == [scale]
    assert not (await find(quick_kb, question, Statements(Settings(entailment_check=False)))).quotations
    for other in ("When is my salary published?", "When is my bonus reviewed?"):
        assert not (await find(quick_kb, other)).quotations, other


async def test_a_passage_that_barely_scores_is_refused_if_it_says_nothing_of_the_answer(quick_kb):
    check = "New patients are invited to a health check with a nurse within six weeks."
    leave = "Employees may take up to four days of bereavement leave after the death of a close relative."
    budget = "The learning budget resets every January and does not roll over."
    await store_text(quick_kb, f"## Joining\n\n{check}\n\n## Leave\n\n{leave}\n\n## Learning\n\n{budget}")
    unchecked = Statements(Settings(entailment_check=False))
    for question in ("Is the health check compulsory?", "Is bereavement leave paid?"):
        assert (await find(quick_kb, question, unchecked)).quotations, question
        assert not (await find(quick_kb, question)).quotations, question
    assert keys(await find(quick_kb, "Does the learning budget carry over?")) == [budget]


async def test_a_question_of_yes_or_no_that_names_a_document_is_about_what_it_says(quick_kb):
    rule = "After five years, employees may take a paid sabbatical of twelve weeks."
    await quick_kb.ingest(text=f"# Sabbatical\n\n{rule}", approve=True)
    answer = await quick_kb.ask("Is the sabbatical paid?")
    assert (answer.status, answer.values) == ("quoted", [rule])


async def test_only_what_is_approved_and_live_at_the_revision_is_found(kb):
    statements, question = Statements(kb.assembly.settings), "What is the travel budget?"
    raised = BUDGET.replace("3,000", "4,500")
    pending = await kb.ingest(text=BUDGET, source_id="text", statements_only=True)
    assert await find(kb, question, statements) == Finding([], [])
    await kb.approve(pending.diff_id)
    assert keys(await find(kb, question, statements)) == [BUDGET]
    await store_text(kb, raised)
    assert keys(await find(kb, question, statements)) == [raised]
    await kb.retract("text", approve=True)
    assert await find(kb, question, statements) == Finding([], [])
    assert keys(await find(kb, question, statements, as_of=2)) == [raised]
    assert keys(await find(kb, question, statements, as_of=1)) == [BUDGET]
    await store_text(kb, BUDGET)
    assert keys(await find(kb, question, statements)) == [BUDGET]


async def test_a_question_is_never_search_syntax(kb):
    text = "The D'Orvo++ compiler is maintained by the Tools team."
    await store_text(kb, text)
    assert keys(await find(kb, "Who maintains the D'Orvo++ compiler?")) == [text]
    for question in ('"AND" OR NOT (', "text:* NEAR/2 ^~\\", "?", "", "</s> [SEP] 🙂", "word " * 200):
        assert not (await find(kb, question)).quotations


async def test_a_list_comes_whole_with_its_lead_in_and_a_table_by_its_row(quick_kb):
    await store_text(quick_kb, HANDBOOK)
    assert keys(await find(quick_kb, "What equipment are new employees given?")) == [
        "New employees are given:",
        "* a laptop\n* a monitor\n* a headset",
    ]
    assert keys(await find(quick_kb, "When does the Tarnwick office open?")) == [
        "| Tarnwick | 9:30 | 18:00 |"
    ]


async def test_without_an_answer_only_statements_on_the_topic_are_related(quick_kb):
    await store_text(quick_kb, HANDBOOK)
    for finding in (
        await find(quick_kb, "Can I cash out unused vacation?"),
        await find(quick_kb, "How much PTO do I get?", quote=False),
    ):
        assert not finding.quotations
        assert finding.related[0].object.value == VACATION
    assert await find(quick_kb, "Why do volcanoes erupt?") == Finding([], [])


async def test_the_answer_is_found_deep_in_a_long_statement(quick_kb):
    padding = " ".join(f"Room {number} was painted grey last spring." for number in range(100))
    await store_text(quick_kb, f"{padding} {BUDGET} {padding}")
    assert keys(await find(quick_kb, "What is the travel budget?")) == [BUDGET]


NEAR_MISSES = {
    BORN: (
        "Where was Mara Quist born?",
        "Where was Mara Quist's husband born?",
        "Where does Mara Quist live?",
        "Where did Mara Quist die?",
        "When was Mara Quist born?",
        "Where was Mara Quist not born?",
        "Where was Mara Quist born in 1990?",
        "Where was Tomas Quist born?",
        "where was tomas quist born",
        "where was madonna born",
        "Can you tell me where Mara Quist's husband was born?",
        "Where was Mara Holt born?",
        "Which hospital was Mara Quist born in?",
        "How was Mara Quist born?",
        "Where was Sara Quist born?",
        "What instrument does Mara Quist play?",
    ),
    "Zeolin dust causes amber cough.": (
        "What causes amber cough?",
        "What causes zeolin dust?",
        "What does amber cough cause?",
        "Does amber cough cause zeolin dust?",
    ),
    "Velsin may cause tremor in mice.": ("Does velsin cause tremor?", "Does velsin cause tremor in humans?"),
    "The bridge was built in 1974 and is 240 metres long.": (
        "Was the bridge built in the 1970s?",
        "Was the bridge built in the 1980s?",
        "How high is the bridge?",
        "How often is the bridge painted?",
    ),
    "Customers can return unopened items within 60 days.": (
        "How long do customers have to return unopened items?",
        "Where do customers return items?",
    ),
    "The Pro plan costs $49 a month.": ("How much is the Pro plan?", "How much is the Team plan?"),
    "Amber cough is caused by zeolin dust.": ("What does zeolin dust cause?", "What causes zeolin dust?"),
    "Ilka Morrow was not born in Tarnwick.": (
        "Was Ilka Morrow born in Tarnwick?",
        "Where was Ilka Morrow born?",
    ),
    "Mara Quist's husband was born in Avik.": (
        "Where was Mara Quist's husband born?",
        "Where was Mara Quist born?",
    ),
    f"{BORN} Tomas Quist is a potter. Isa Brenholt died in Dunmere.": (
        "Where did Isa Brenholt die?",
        "Where was Tomas Quist born?",
        "Where was Isa Brenholt born?",
        "Where did Mara Quist die?",
    ),
}


@pytest.mark.parametrize("text", NEAR_MISSES)
async def test_a_statement_answers_its_own_question_and_none_that_is_like_it(quick_kb, text):
    await store_text(quick_kb, text)
    questions = NEAR_MISSES[text]
    assert [each for each in questions if (await find(quick_kb, each)).quotations] == [questions[0]]


@pytest.mark.parametrize("between", [" ", "\n\n"], ids=["one paragraph", "two"])
@pytest.mark.parametrize("sentences", [(BUDGET, PART_TIME), (PART_TIME, BUDGET)], ids=["after", "before"])
async def test_an_exception_is_never_given_alone(quick_kb, between, sentences):
    await store_text(quick_kb, between.join(sentences))
    for question in "What is the travel budget?", "How much can staff spend on travel?":
        assert keys(await find(quick_kb, question)) == list(sentences)
    assert keys(await find(quick_kb, "What is the travel budget for part-time staff?")) == [PART_TIME]
    assert not keys(await find(quick_kb, "What is the travel budget for contractors?"))


async def test_an_exception_in_the_next_paragraph_is_quoted_too(quick_kb):
    exception = "This does not apply during the first six months."
    await store_text(quick_kb, f"{BUDGET}\n\n{exception}\n\nLunch is at noon.")
    assert quoted(await find(quick_kb, "What is the travel budget?")) == [BUDGET, exception]


async def test_an_exception_that_answers_comes_with_its_rule(quick_kb):
    rule, exception = "Anyone may borrow the van.", "In winter, use is limited to two days a week."
    await store_text(quick_kb, f"# The van\n\n{rule}\n\n{exception}")
    assert quoted(await find(quick_kb, "How many days a week can I use the van?")) == [rule, exception]


async def test_a_source_that_says_otherwise_is_quoted_too_and_one_that_agrees_is_not(quick_kb):
    await store_text(quick_kb, BUDGET)
    await store_text(quick_kb, "Our travel budget is $3,000 a year.", "echo")
    assert len(quoted(await find(quick_kb, "What is the travel budget?"))) == 1
    await store_text(quick_kb, "The travel budget is $2,500 a year.", "rival")
    figures = " ".join(keys(await find(quick_kb, "What is the travel budget?")))
    assert "$3,000" in figures
    assert "$2,500" in figures


async def test_the_llm_may_pick_what_the_local_models_pass_over_and_its_faults_cost_nothing(quick_kb):
    text = "Bicycles go in the shed. Animals must stay outside the office."
    await store_text(quick_kb, text)
    question = "Would my ferret be a problem at the office?"
    assert not (await find(quick_kb, question)).quotations
    with llm_endpoint() as endpoint:
        statements = Statements(Settings(**endpoint.settings))
        endpoint.replies = [completion({"passage": 0, "sentences": [1]})]
        assert keys(await find(quick_kb, question, statements)) == ["Animals must stay outside the office."]
        assert not keys(await find(quick_kb, "How many animals stay outside the office?", statements))
        for reply in (
            (500, "down", {}),
            completion("Yes, bring it."),
            completion({"passage": 7, "sentences": [0]}),
            completion({"passage": 0, "sentences": [-1]}),
            completion({"passage": None, "sentences": []}),
        ):
            endpoint.replies = [reply]
            assert not (await find(quick_kb, question, statements)).quotations


async def test_a_model_that_cannot_be_fetched_is_named_and_only_statements_need_one(store, tmp_path):
    (blocked := tmp_path / "a file").touch()
    async with agents_on(store, models_dir=blocked / "models") as kb:
        await give(kb, "facts", fact("Mara Quist", "place_of_birth", "Avik"))
        assert await find(kb, "What is the travel budget?") == Finding([], [])
        diff = await kb.ingest(text=BUDGET, statements_only=True, approve=True)
        assert diff.status == "failed"
        assert "cannot download the sentence encoder" in diff.error.reason
    async with agents_on(store) as kb:
        await kb.retry(diff.diff_id)
        assert keys(await find(kb, "What is the travel budget?")) == [BUDGET]
        with pytest.raises(ModelUnavailable, match="LIVINGKB_MODELS_DIR"):
            await find(kb, "What is the travel budget?", Statements(Settings(models_dir=blocked / "models")))


@pytest.mark.parametrize(
    ("told", "refused", "answered"),
    [
        ("Some claim that Ilka Morrow was born in Brea.", "Where was Ilka Morrow born?", None),
        ("Dara Finn mentored Eli Stroud.", "Who did Eli Stroud mentor?", "Who did Dara Finn mentor?"),
        ("Acme acquired Borel in 2005.", "Why did Acme acquire Borel?", "When did Acme acquire Borel?"),
        (
            "Joss Emberly once ran Calder Mill. Calder Mill was founded in 1874.",
            "Who founded Calder Mill?",
            "Who ran Calder Mill?",
        ),
    ],
)
async def test_hearsay_a_missing_doer_and_a_missing_reason_are_no_answer(quick_kb, told, refused, answered):
    await store_text(quick_kb, told)
    assert not (await find(quick_kb, refused)).quotations
    assert answered is None or quoted(await find(quick_kb, answered)) == [told]


def test_importing_the_package_loads_no_numpy():
    code = "import sys, livingkb_answer.quote; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
