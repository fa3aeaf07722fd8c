"""One set of sources, for comparing a run that suffers faults with a clean one."""

from livingkb.cli.commands.demo import SAMPLES
from livingkb_store.sqlite import open_sqlite
from tests.support.agents import agents_on, knowledge

QUESTIONS = [
    "When was Calder Mill founded?",
    "Who founded Calder Mill?",
    "What is fulling?",
    "Where is Firm 17 headquartered?",
    "What is the ledger number of Firm 1499?",
    "Where did Avi Strand die?",
    "Who founded Sarn Foundry?",
]


def write_table(path, rows=1_500):
    """500 cells make a part, so this is a table of twelve parts."""
    lines = (f"Firm {n},Town {n % 40},{1800 + n % 200},L-{n:05}" for n in range(rows))
    path.write_text("\n".join(["Name,Headquarters,Founded,Ledger number", *lines]))
    return path


def sources(folder):
    """The arguments of `ingest` for each source, in the order in which they are approved."""
    return [
        {"path": SAMPLES / "calder_mill.md", "source_id": "mill"},
        {"path": SAMPLES / "fulling.json", "source_id": "fulling"},
        {"path": write_table(folder / "firms.csv"), "source_id": "firms", "type": "Organization"},
    ]


async def answers(kb):
    return [await kb.ask(question) for question in QUESTIONS]


async def clean_run(folder):
    """The knowledge and the answers of an embedded run in which nothing goes wrong."""
    async with open_sqlite(folder / "clean") as store, agents_on(store) as kb:
        for source in sources(folder):
            assert (await kb.ingest(**source, approve=True)).status == "committed"
        replies = await answers(kb)
        assert [reply.status for reply in replies].count("answered") == 5
        return await knowledge(store), replies
