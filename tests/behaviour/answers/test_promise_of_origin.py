"""Every character of a reply is stored text or template text, whatever is stored and whatever is asked."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from livingkb_contracts.queries.answers import AnswerStatus
from livingkb_store.graph.snapshot import Graph
from livingkb_store.sqlite import open_sqlite
from tests.behaviour.answers.test_question_kinds import TRUTHS, UNANSWERED, VALUES
from tests.support.agents import agents_on
from tests.support.audit import audit
from tests.support.world import populate

pytestmark = pytest.mark.models

NAMES = ["Mara Quist", "Avik", "{subject}", "C++", "岚溪镇", "O'Hara, Jr.", "%s {0}", "bird"]
PROPERTIES = [
    "is_a",
    "part_of",
    "spouse",
    "place_of_birth",
    "located_in",
    "has_property",
    "causes",
    "disjoint_with",
]
QUESTIONS = [
    "Where was {a} born?",
    "Who was born in {a}?",
    "How many people were born in {a}?",
    "Where was {a}'s spouse born?",
    "Who is {a} married to?",
    "What do you know about {a}?",
    "What properties does {a} have?",
    "What causes {a}?",
    "Zoom out from {a}",
    "Who is {a}?",
    "How tall is {a} in {b}?",
    "Is {a} a {b}?",
    "Is {a} not {b}?",
    "Is {a} part of {b}?",
    "Was {a} born in {b}?",
]
names = st.sampled_from(NAMES)
facts = st.fixed_dictionaries(
    {"subject": names, "property": st.sampled_from(PROPERTIES), "object": names},
    optional={"negated": st.booleans(), "valid_from": st.just("1990")},
)


@settings(max_examples=25)
@given(
    st.lists(st.lists(facts, min_size=3, max_size=12), min_size=1, max_size=2),
    st.randoms(use_true_random=False),
)
def test_random_knowledge_and_questions(sources, random):
    async def run(folder):
        async with open_sqlite(folder) as store, agents_on(store) as kb:
            for number, given_facts in enumerate(sources):
                await kb.ingest(facts=given_facts, source_id=f"source {number}", approve=True)
            snapshot = await Graph(store.reader).snapshot()
            for question in QUESTIONS:
                about = random.choice(sources[0])
                first, second = random.sample([about["subject"], about["object"]], 2)
                asked = question.format(a=first, b=second)
                await audit(await kb.ask(asked, mode=random.choice(["kb_only", "reasoning"])), snapshot)

    with TemporaryDirectory() as folder:
        asyncio.run(run(Path(folder)))


async def test_every_kind_of_reply(quick_kb):
    await populate(quick_kb)
    text = "# Leave\n\nStaff get 15 days of leave a year. Ask a manager first.\n\n"
    text += "Velsin may cause tremor in mice."
    await quick_kb.ingest(text=text, title="Handbook", approve=True)
    more = ["How many days of leave do staff get?", "Does velsin cause tremor?", "Who is Oren Talvik?"]
    more += ["Why is finishing consensus_mixed?", "Where was Mara Qusit born?", "Who is Zed?"]
    snapshot, statuses = await quick_kb.assembly.graph.snapshot(), set()
    for question in (*VALUES, *TRUTHS, *UNANSWERED[:5], *more):
        reply = await quick_kb.ask(question, mode="reasoning")
        await audit(reply, snapshot)
        statuses.add(reply.status)
    assert statuses == set(get_args(AnswerStatus))
