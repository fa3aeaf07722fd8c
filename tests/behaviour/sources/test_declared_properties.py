"""A user's own properties are read by their `says` sentences, with no code and no training."""

from pathlib import Path

import pytest

from tests.behaviour.sources.test_prose import read, triples
from tests.support.agents import values

pytestmark = pytest.mark.models

EXAMPLE = Path(__file__).parents[3] / "examples" / "service_catalogue"
PHARMACY = {
    "properties": {
        "treats": {"says": ["{subject} treats {object}."]},
        "made_by": {"value": "Organization", "says": ["{subject} is manufactured by {object}."]},
        "half_life": {"value": "quantity", "says": ["{subject} has a half-life of {object}."]},
    }
}


async def test_the_service_catalogue_example(quick_kb):
    await quick_kb.apply_ontology(EXAMPLE / "ontology.yaml", approve=True)
    diff = await quick_kb.ingest(EXAMPLE / "services.md", approve=True)
    assert {claim.sentence for claim in await quick_kb.claims(diff.diff_id)} == {
        "billing-api is owned by Payments team.",
        "billing-api is written in Go.",
        "billing-api depends on ledger-db.",
        "billing-api depends on auth-gateway.",
        "billing-api listens on port 8443.",
        "Not true: billing-api depends on mailer-v2.",
        "ledger-db is owned by Storage team.",
        "ledger-db listens on port 5432.",
        "auth-gateway is owned by Identity team.",
        "auth-gateway is written in Rust.",
        "mailer-v2 depends on auth-gateway.",
        "mailer-v2 is owned by Growth team. (qualified: was)",
        "mailer-v2 depends on spool-store. (qualified: If the queue is full)",
    }
    assert await values(quick_kb, "Who owns billing-api?") == ["Payments team"]


@pytest.mark.parametrize("verb", ["outsells", "surpasses", "outlasts", "supersedes"])
async def test_a_comparison_is_no_rewording(quick_kb, verb):
    replaces = {"value": "Thing", "says": ["{subject} replaces {object}."]}
    await quick_kb.apply_ontology({"properties": {"replaces": replaces}}, approve=True)
    # Between two names that nearly match, whether the model can tell which replaces which depends on the CPU.
    other = "Tarn B20" if verb == "supersedes" else "Velmor K410"
    claims = await read(quick_kb, f"The Velmor K411 {verb} the {other}.")
    assert [claim.property for claim in claims] == (["replaces"] if verb == "supersedes" else [])


async def test_what_limits_a_value_is_kept(quick_kb):
    await quick_kb.apply_ontology(PHARMACY, approve=True)
    (claim,) = await read(quick_kb, "Velsin has a half-life of about 80 hours in newborns.")
    assert (claim.object.label, claim.evidence[0].qualifier) == ("80 hours", "about; in newborns")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Velsin treats gout and amber cough.",
            {("Velsin", "treats", "gout"), ("Velsin", "treats", "amber cough")},
        ),
        ("Pellam Labs manufactures Velsin.", {("Velsin", "made_by", "Pellam Labs")}),
        ("Velsin is produced by Pellam Labs.", {("Velsin", "made_by", "Pellam Labs")}),
        (
            "Velsin, which has a half-life of 6 hours, does not treat gout.",
            {("Velsin", "half_life", "6"), ("Velsin", "not treats", "gout")},
        ),
        ("Velsin treats type 2 diabetes.", {("Velsin", "treats", "type 2 diabetes")}),
        ("The half-life of Velsin is 5 hours.", {("Velsin", "half_life", "5")}),
        ("Velsin is manufactured by hand.", set()),
        ("Some say Velsin treats gout.", set()),
        ("Velsin will be manufactured by Pellam Labs.", set()),
        ("Pellam Labs tested Velsin.", set()),
    ],
)
async def test_a_saying_is_found_however_the_sentence_turns(quick_kb, text, expected):
    await quick_kb.apply_ontology(PHARMACY, approve=True)
    assert triples(await read(quick_kb, text)) == expected
