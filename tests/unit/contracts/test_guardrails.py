"""Each agent's output is checked in code."""

import pytest

from livingkb_contracts import guardrails
from livingkb_contracts.diffs.findings import Findings, Link, Mention
from livingkb_contracts.diffs.parts import Prose, Row, Rows
from livingkb_contracts.diffs.proposals import LinkedPart, ProposedPart
from livingkb_contracts.diffs.review import Decision
from livingkb_contracts.errors import GuardrailViolation, LimitExceeded
from livingkb_contracts.knowledge.claims import Claim, Evidence, Source, Value
from livingkb_contracts.limits import Limits
from livingkb_contracts.ontology.model import default_ontology
from livingkb_contracts.queries.answers import Envelope, Segment
from livingkb_runtime.settings.model import Settings

SOURCE = Source(id="a", version=1)
PROSE = Prose(start=100, text="Sarn moss grows on slate.", passages=[])
ADDRESS = {"diff_id": "d", "attempt": 1, "part": 0, "source": SOURCE}
LINKS = {"ref": Link(id="sarn_moss", label="Sarn moss", new=True)}


def quoted(quote="Sarn moss", **changes):
    fields = {"source_id": "a", "version": 1, "quote": quote, "start": 100, "end": 109, "locator": "line 1"}
    return (Evidence(**fields | changes),)


def findings(evidence=quoted(), property="mission", value="grow", subject="ref", copies=1):  # noqa: B008
    claim = Claim(subject=subject, property=property, object=Value(value=value), evidence=evidence)
    return Findings(entities=[Mention(id="ref", labels=("Sarn moss",))], claims=[claim] * copies)


def extracted(found, content=PROSE, required=True):
    return guardrails.validate_extractor_output(found, content, SOURCE, Limits(), require_provenance=required)


def test_a_claim_whose_quote_is_at_its_offsets_passes():
    assert extracted(findings()) == findings()


@pytest.mark.parametrize(
    ("evidence", "reason"),
    [
        ((), "it has no evidence"),
        (quoted("Made up"), "its quote is not in the source"),
        (quoted(start=101, end=110), "its quote is not in the source"),
        (quoted("", end=100), "its quote is not in the source"),
        ((guardrails.submission_evidence(SOURCE),), "its quote is not in the source"),
        (quoted(source_id="b"), "its evidence points to another source"),
    ],
)
def test_a_claim_that_its_source_does_not_bear_out_is_quarantined(evidence, reason):
    checked = extracted(findings(evidence))
    assert checked.claims == []
    assert [(item.text, item.reason) for item in checked.quarantined] == [
        ("Sarn moss / mission / grow", reason)
    ]


def test_a_quote_from_a_table_must_be_a_whole_cell():
    table = Rows(columns=["name"], name_column=0, rows=[Row(number=2, cells=["Sarn moss"])])
    assert extracted(findings(), table).claims
    assert not extracted(findings(quoted("Sarn")), table).claims


def test_without_required_provenance_the_submission_is_the_evidence(monkeypatch):
    monkeypatch.setenv("REQUIRE_CLAIM_PROVENANCE", "false")
    (claim,) = extracted(findings(()), required=Settings().require_claim_provenance).claims
    assert [(item.source_id, item.locator) for item in claim.evidence] == [("a", "submission")]


@pytest.mark.parametrize(
    ("found", "error", "message"),
    [
        (findings(copies=5_000), LimitExceeded, "LIVINGKB_MAX_PART_ITEMS"),
        (findings(value="x" * 10_001), LimitExceeded, "at line 1 .*LIVINGKB_MAX_VALUE_CHARS"),
        (findings(property="alias", value="x" * 501), LimitExceeded, "LIVINGKB_MAX_LABEL_CHARS"),
        (findings(subject="stranger"), GuardrailViolation, "not listed"),
    ],
)
def test_output_past_a_limit_is_refused_not_trimmed(found, error, message):
    with pytest.raises(error, match=message):
        extracted(found)


def test_the_linker_must_link_every_mention():
    with pytest.raises(GuardrailViolation):
        guardrails.validate_linker_output(LinkedPart(**ADDRESS, findings=findings(), links={}), Limits())


def test_the_writer_may_propose_only_what_is_declared():
    proposed = ProposedPart(**ADDRESS, findings=findings(property="undeclared"), links=LINKS)
    with pytest.raises(GuardrailViolation, match="not declared"):
        guardrails.validate_writer_output(proposed, default_ontology(), Limits())


@pytest.mark.parametrize(
    "decision", [None, Decision(decision="reject", digest="now"), Decision(decision="approve", digest="old")]
)
def test_commit_needs_an_approval_of_the_present_digest(decision):
    with pytest.raises(GuardrailViolation):
        guardrails.validate_commit_output(findings().claims, default_ontology(), decision, "now")


@pytest.mark.parametrize(
    ("text", "message"), [("Stored, and more", "neither stored"), ("Stored", "must cite")]
)
def test_an_answer_is_its_segments_and_cites_its_evidence(text, message):
    segments = [Segment(text="Stored", origin="field", ref="claim:c")]
    with pytest.raises(GuardrailViolation, match=message):
        guardrails.validate_query_output(
            Envelope(status="answered", text=text, segments=segments, revision=1), Limits()
        )
