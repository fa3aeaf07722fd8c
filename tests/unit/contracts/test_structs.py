"""Structs: their ids, and their way through JSON and through pydantic."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from msgspec import DecodeError
from pydantic import ValidationError

from livingkb_contracts.base import digest, quick_digest
from livingkb_contracts.diffs.findings import Findings, Link, LinkQuestion, Mention, Quarantined
from livingkb_contracts.diffs.proposals import ProposedPart
from livingkb_contracts.knowledge.claims import Claim, Entity, Evidence, Record, Source, Value

PARTS = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2**40) | st.text(st.characters()),
    lambda inner: st.lists(inner).map(tuple),
    max_leaves=8,
)
CELL = Evidence(source_id="a", version=1, quote="Avik", locator="row 2", headings=("Mills",), confidence=0.5)
CLAIM = Claim(
    subject="m", property="town", object=Value.entity("t"), record=Record(key="k"), evidence=(CELL,)
)
QUESTION = LinkQuestion(
    id="q", mention="Avik", entity_id="avik_2", candidates=[Entity(id="avik")], suggested="new", reason="why"
)
PART = ProposedPart(
    diff_id="d",
    attempt=1,
    part=0,
    source=Source(id="a", version=1),
    findings=Findings(
        entities=[Mention(id="m", labels=("Mill",))],
        claims=[CLAIM],
        quarantined=[Quarantined(text="x", reason="y")],
    ),
    links={"t": Link(id="avik_2", label="Avik", new=True, question=QUESTION)},
)


@given(PARTS)
@example(("\x7f", "\x1f\b", 'a, "b": c', "\\", ()))
@example("\ud800")
def test_the_quick_hash_is_the_hash(part):
    assert quick_digest("a", part) == digest("a", part)


def test_a_changed_claim_has_another_id():
    assert CLAIM.id != CLAIM.model_copy(update={"subject": "n"}).id
    assert CLAIM.id == CLAIM.model_copy(update={"evidence": ()}).id


def test_a_part_is_the_same_json_with_pydantic_and_without():
    assert PART.to_json() == PART.model_dump_json().encode()
    assert ProposedPart.from_json(PART.to_json()) == ProposedPart.model_validate_json(PART.to_json()) == PART


@pytest.mark.parametrize("wrong", [b'"quote":7', b'"quote":"Avik","colour":"red"', b'"stance":"supports"'])
def test_a_part_with_a_wrong_field_is_refused(wrong):
    spoilt = PART.to_json().replace(b'"quote":"Avik"', wrong)
    with pytest.raises(DecodeError):
        ProposedPart.from_json(spoilt)
    with pytest.raises(ValidationError):
        ProposedPart.model_validate_json(spoilt)


def test_a_struct_in_a_reply_is_dumped_as_a_model_is():
    value = Value(kind="quantity", value="3")
    assert value.model_dump() == {"kind": "quantity", "value": "3", "unit": None}
    assert value.model_dump_json(exclude_none=True) == '{"kind":"quantity","value":"3"}'
    assert Entity(id="avik", labels=("Avik",)).model_dump(include={"labels"}) == {"labels": ("Avik",)}
