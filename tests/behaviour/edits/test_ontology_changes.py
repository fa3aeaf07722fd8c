"""An ontology change shows its effect on stored claims, and is refused where it would orphan them."""

import re
from dataclasses import replace

import pytest

from livingkb import InvalidInput
from livingkb_contracts.ontology.model import Declaration
from livingkb_planning.ontology_impact import inferences
from livingkb_planning.ontology_impact.effects import effects_of
from livingkb_planning.preview.closing_evidence import ClosingEvidence
from tests.support.agents import fact, give, values

SERVICES = {
    "types": {"Service": {"is_a": "Concept"}, "Team": {"is_a": "Organization"}},
    "properties": {
        "owned_by": {"of": "Service", "value": "Organization", "asks": ["Who owns {name}?"]},
        "depends_on": {"value": "Thing"},
        "exposed_to": {"value": "Thing"},
        "tier": {"choices": ["gold", "silver"]},
    },
}
EXPOSURE = {"name": "exposure", "if": ["?s owned_by ?t", "?s depends_on ?d"], "then": "?t exposed_to ?d"}
TIERS = {"id": "tiers", "intent": "tier", "patterns": ["How good is {name}?"], "field_paths": ["slots.tier"]}
OWNED = fact("Billing", "owned_by", "Payments", subject_type="Service", object_type="Team")
GOLD = fact("Billing", "tier", "gold")
CHAIN = [fact("Billing", "depends_on", "Ledger"), fact("Ledger", "depends_on", "Vault")]


def changing(name, **fields):
    return {"properties": {name: fields}}


async def stocked(kb):
    await kb.apply_ontology(SERVICES, approve=True)
    await give(
        kb, "a", OWNED, GOLD, *CHAIN, fact("Billing", "definition", "sends bills", subject_type="Service")
    )


async def notes(kb, change):
    diff = await kb.apply_ontology(change, approve=True)
    assert diff.status == "committed", diff
    return diff.notes


ORPHANING = [
    (
        {"remove": {"properties": "depends_on"}},
        r'"depends_on" is in use \(2 claims, such as “Billing depends on',
    ),
    (
        {"remove": {"types": "Team"}},
        r'"Team" is in use \(1 claim, such as “The type of Payments is Team.” from a',
    ),
    (changing("owned_by", of="Person"), 'no longer apply to Service .*add Service to its "of"'),
    (changing("owned_by", value="text"), "text values and not Team"),
    (changing("owned_by", value="Person"), "Person values and not Team"),
    (changing("tier", choices=[], value="date"), "date values and not text"),
    (changing("tier", choices=["silver"]), "leave out values .*gold"),
    ({"types": {"Service": {"is_a": "Work"}}}, '"definition" would no longer apply to Service'),
    ({"types": {"Team": {"is_a": "Concept"}}}, "Organization values and not Team"),
]


async def test_a_change_that_would_orphan_data_is_refused_at_once_until_the_data_is_gone(kb):
    await stocked(kb)
    for change, reason in ORPHANING:
        with pytest.raises(InvalidInput, match=reason):
            await kb.apply_ontology(change)
    await kb.retract("a", approve=True)
    for change, _ in ORPHANING:
        assert (await kb.apply_ontology(change)).status == "pending"


async def test_a_narrowing_that_the_stored_claims_fit_is_allowed(quick_kb):
    await stocked(quick_kb)
    for change in (changing("tier", choices=["gold"], of="Service"), changing("owned_by", value="Team")):
        assert await notes(quick_kb, change) == []


async def test_the_refusal_holds_if_data_arrives_before_approval(kb):
    await kb.apply_ontology(SERVICES, approve=True)
    removal = await kb.apply_ontology({"remove": {"properties": ["tier"]}})
    await give(kb, "a", GOLD)
    refused = await kb.approve(removal.diff_id)
    assert refused.status == "failed" and '"tier" is in use' in refused.error.reason
    assert "tier" in (await kb.ontology()).properties


async def test_a_removal_must_leave_nothing_dangling(quick_kb):
    await quick_kb.apply_ontology(SERVICES | {"rules": [EXPOSURE], "templates": [TIERS]}, approve=True)
    for change, reason in [
        ({"remove": {"properties": "is_a"}}, "built in"),
        ({"remove": {"types": "Person"}}, "built in"),
        ({"remove": {"rules": "exposur"}}, "not declared; yours are exposure"),
        ({"remove": {"types": "Service"}}, 'needed by the property "owned_by"'),
        ({"remove": {"properties": "depends_on"}}, 'needed by the rule "exposure"'),
        ({"remove": {"properties": "tier"}}, 'needed by the question template "tiers"'),
        ({"remove": {"properties": "tier"}} | changing("tier", one=True), "the same change declares it"),
    ]:
        with pytest.raises(InvalidInput, match=reason):
            await quick_kb.apply_ontology(change)


@pytest.mark.models
async def test_after_a_removal_the_past_still_reads_and_the_name_starts_afresh(kb, tmp_path):
    await kb.apply_ontology(SERVICES | {"rules": [EXPOSURE], "templates": [TIERS]}, approve=True)
    then = (await give(kb, "a", OWNED, GOLD)).revision
    await give(kb, "a", fact("Billing", "definition", "sends bills"))
    file = tmp_path / "removal.yaml"
    file.write_text(
        "remove: {types: Service, properties: [owned_by, tier], rules: exposure, templates: tiers}"
    )
    diff = await kb.apply_ontology(file, approve=True)
    assert diff.declarations[0].sentence == "Removed type Service (is_a: Concept)"
    assert (await kb.apply_ontology(file)).status == "unchanged"
    for question, answer in (("Who owns Billing?", "Payments"), ("How good is Billing?", "gold")):
        assert (await values(kb, question), await values(kb, question, as_of=then)) == ([], [answer])
    assert (await kb.card("Billing")).slots == {"definition": "sends bills"}
    await give(kb, "b", fact("Billing", "tier", "bronze"))
    assert (await kb.card("Billing")).slots["tier"] == "bronze"


@pytest.mark.parametrize(
    ("said", "change", "shown"),
    [
        (GOLD, {"remove": {"properties": "tier"}}, ["New property tier (of: Thing; value: text)"]),
        (OWNED, {"remove": {"types": "Team"}}, ["New type Team (is_a: Thing)"]),
        (
            OWNED | {"subject_type": "Work"},
            {"remove": {"properties": "owned_by"}},
            ["New property owned_by (of: Work; value: Team)"],
        ),
        (fact("Billing", "depends_on", "1874"), changing("depends_on", value="date"), []),
    ],
)
async def test_a_pending_diff_that_a_change_outdates_is_read_again(quick_kb, said, change, shown):
    await quick_kb.apply_ontology(SERVICES, approve=True)
    waiting, unaffected = [await quick_kb.ingest(facts=[each]) for each in (said, fact("a", "causes", "b"))]
    await quick_kb.apply_ontology(change, approve=True)
    again = await quick_kb.approve(waiting.diff_id)
    assert (again.status, [view.sentence for view in again.declarations]) == ("pending", shown)
    assert [claim.object.kind == "date" for claim in await quick_kb.claims(again.diff_id)] == [not shown]
    assert [(await quick_kb.approve(each.diff_id)).status for each in (again, unaffected)] == [
        "committed"
    ] * 2


async def test_conflicts_that_come_and_go_are_counted(kb):
    await stocked(kb)
    await give(kb, "b", GOLD | {"object": "silver"})
    (raised,) = await notes(kb, changing("tier", one=True))
    assert raised.startswith("This raises 1 conflict") and "gold" in raised and "silver" in raised
    assert len(await kb.conflicts()) == 1
    assert await notes(kb, changing("tier", one=False)) == [raised.replace("raises", "ends")]


async def test_deductions_that_come_and_go_are_counted(kb):
    await stocked(kb)
    assert await notes(kb, {"rules": [EXPOSURE]}) == [
        'This adds 1 deduction of "exposed_to", such as “Payments is exposed to Ledger.”'
    ]
    assert await notes(kb, changing("depends_on", transitive=True)) == [
        'This adds 1 deduction of "depends_on", such as “Billing depends on Vault.”',
        'This adds 1 deduction of "exposed_to", such as “Payments is exposed to Vault.”',
    ]
    (lost,) = await notes(kb, {"remove": {"rules": "exposure"}})
    assert lost.startswith('This ends 2 deductions of "exposed_to"')


async def test_deductions_that_are_too_many_to_draw_are_sampled(quick_kb, monkeypatch):
    monkeypatch.setattr(inferences, "_STEPS", 300)
    monkeypatch.setattr(inferences, "_SAMPLE", 3)
    await quick_kb.apply_ontology(SERVICES, approve=True)
    await give(quick_kb, "a", *(fact(f"a {number}", "depends_on", f"b {number}") for number in range(300)))
    (note,) = await notes(quick_kb, changing("depends_on", symmetric=True))
    assert note.startswith("This adds at least 3 deductions")


async def test_new_wordings_and_parents_are_shown_with_an_example(quick_kb):
    await stocked(quick_kb)
    reworded, unread = await notes(quick_kb, changing("owned_by", says=["{object} runs {subject}."]))
    assert reworded.endswith("“Billing is owned by Payments.” becomes “Payments runs Billing.”")
    assert "1 source" in unread and "livingkb reextract --all" in unread
    assert await notes(quick_kb, {"types": {"Service": {"is_a": "Process"}}}) == [
        "This moves 1 entity of the type Service, such as “Billing”, from Concept to Process."
    ]


async def test_what_an_import_declares_costs_no_read(quick_kb):
    await stocked(quick_kb)
    snapshot = await quick_kb.assembly.graph.snapshot()
    derived = [
        Declaration(section="types", name="Mill", fields={"is_a": "Organization"}),
        Declaration(section="properties", name="looms", fields={"of": ["Mill"], "value": "quantity"}),
        Declaration(section="properties", name="owned_by", fields={"of": ["Mill"]}),
    ]
    after = snapshot.ontology.with_declarations(derived)
    effects = await effects_of(after, replace(snapshot, reader=None), ClosingEvidence("table"))
    assert (effects.notes, effects.orphanings) == ([], [])


async def undone(kb, diff):
    undoing = await kb.undo(diff.diff_id, approve=True)
    assert undoing.status == "committed", undoing.error
    return undoing


async def test_a_change_or_a_removal_is_undone_and_redone(kb):
    await kb.apply_ontology(SERVICES | {"rules": [EXPOSURE], "templates": [TIERS]}, approve=True)
    before = await kb.ontology()
    for change in (
        changing("tier", choices=["gold"], one=True),
        {"types": {"Service": {"is_a": "Work"}}, "rules": [EXPOSURE | {"then": "?d exposed_to ?t"}]},
        {"remove": {"rules": "exposure", "templates": "tiers", "properties": "tier", "types": "Team"}},
    ):
        diff = await kb.apply_ontology(change, approve=True)
        after = await kb.ontology()
        undoing = await undone(kb, diff)
        assert await kb.ontology() == before != after
        redoing = await undone(kb, undoing)
        assert await kb.ontology() == after
        await undone(kb, redoing)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (changing("tier", choices=["gold", "bronze"]), GOLD | {"object": "bronze"}),
        ({"types": {"Guild": {}}}, fact("Weavers", "causes", "cloth", subject_type="Guild")),
        (changing("motto"), fact("Billing", "motto", "Pay up")),
        ({"remove": {"properties": "tier"}}, GOLD | {"object": "bronze"}),
    ],
)
async def test_an_undo_is_refused_if_data_that_needs_the_change_arrives_before_approval(
    quick_kb, change, said
):
    await quick_kb.apply_ontology(SERVICES, approve=True)
    diff = await quick_kb.apply_ontology(change, approve=True)
    undoing = await quick_kb.undo(diff.diff_id)
    later = await give(quick_kb, "a", said)
    ontology = await quick_kb.ontology()
    refused = await quick_kb.approve(undoing.diff_id)
    assert (undoing.status, refused.status) == ("pending", "failed")
    assert f"the later diff {later.diff_id}" in refused.error.reason
    assert await quick_kb.ontology() == ontology


async def test_no_narrowing_passes_if_data_arrives_before_approval(quick_kb):
    await quick_kb.apply_ontology(SERVICES, approve=True)
    waiting = [await quick_kb.apply_ontology(change) for change, _ in ORPHANING]
    await stocked(quick_kb)
    for diff, (_, reason) in zip(waiting, ORPHANING, strict=True):
        refused = await quick_kb.approve(diff.diff_id)
        assert refused.status == "failed" and re.search(reason, refused.error.reason)


async def test_an_undo_cannot_bring_back_claims_that_no_longer_fit(quick_kb):
    await stocked(quick_kb)
    retraction = await quick_kb.retract("a", approve=True)
    for change, _ in ORPHANING:
        narrowing = await quick_kb.apply_ontology(change, approve=True)
        refused = await quick_kb.undo(retraction.diff_id)
        assert refused.status == "failed", change
        assert f"the later diff {narrowing.diff_id}" in refused.error.reason
        await undone(quick_kb, narrowing)
    await undone(quick_kb, retraction)
    assert await values(quick_kb, "Who owns Billing?") == ["Payments"]


async def test_a_pending_diff_is_read_again_once_its_property_is_undone(quick_kb):
    declaring = await quick_kb.apply_ontology(changing("depends_on", value="date"), approve=True)
    waiting = await quick_kb.ingest(facts=[fact("Billing", "depends_on", "1874")])
    await undone(quick_kb, declaring)
    again = await quick_kb.approve(waiting.diff_id)
    assert (again.status, waiting.counts.declarations, again.counts.declarations) == ("pending", 0, 1)
