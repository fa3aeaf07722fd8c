"""Reading a decision's corrections against the claims that they correct."""

from collections.abc import Hashable

from livingkb_contracts.base import digest
from livingkb_contracts.diffs.findings import CorrectedValue, Link, Mention
from livingkb_contracts.diffs.parts import written
from livingkb_contracts.diffs.review import Decision
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import RESERVED, THING, Claim, Value
from livingkb_contracts.limits import Limits
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology
from livingkb_knowledge.decisions.corrections import corrections_in, is_correction, literal_for
from livingkb_knowledge.names.normalize import exact_key
from livingkb_knowledge.render.claims import tells_its_row
from livingkb_knowledge.resolution.apply_links import corrected, resolved
from livingkb_store.graph.snapshot import Snapshot
from livingkb_store.records.diff_record import DiffRecord
from livingkb_store.records.diffs import DiffRepository


async def corrected_values(
    decision: Decision, record: DiffRecord, diff_repo: DiffRepository, snapshot: Snapshot, limits: Limits
) -> list[CorrectedValue]:
    """Raises InvalidInput if a correction is of no claim in the diff, or does not fit its property."""
    limits.check("max_part_items", len(decision.corrections), "the list of corrections")
    texts = {each.claim_id: written(each.object).strip() for each in decision.corrections}
    if len(texts) < len(decision.corrections):
        raise InvalidInput("a claim is corrected twice")
    if both := sorted(texts.keys() & decision.exclude):
        raise InvalidInput(f'the claim "{both[0][:200]}" is both left out and corrected')
    seen = await diff_repo.adjustments(record.diff_id, record.digest).get(0)
    hidden, values, found = set(seen.hidden), [], set()
    turned_down = hidden.union(texts, decision.exclude)
    # What is turned down, and what the corrections say, each as `_said` gives it.
    out: set[Hashable] = set()
    said: dict[Hashable, str] = {}
    async for part in diff_repo.parts(record):
        links = corrected(part.links, seen.links)
        ontology = snapshot.ontology.with_declarations(part.findings.declarations)
        # A diff that came back shows its corrections in the place of what the source says.
        originals = {new.id: old for old, new in corrections_in(part)}
        out |= {exact_key(link.label) for link in links.values() if link.id in turned_down}
        for claim in part.findings.claims:
            shown = resolved(claim, links).id
            # An earlier correction may be given again.
            if shown in turned_down and not is_correction(claim):
                out.add(_said(claim, claim.object, links, None))
            is_listed = shown not in hidden or claim in originals.values()
            if shown in texts and is_listed and claim.property not in RESERVED:
                found.add(shown)
                original = originals.get(claim.id, claim)
                value = await _read(texts[shown], original, links, ontology, snapshot, limits)
                is_own = value.value == original.object
                if not is_own:
                    name = value.mention.label if value.mention else None
                    said |= {_said(claim, value.value, links, name): value.text}
                    said |= {exact_key(name): value.text} if name else {}
                choices = {"keep_sentence": shown in decision.keep_sentences, "taken_back": is_own}
                values += [] if is_own and original is claim else [value.model_copy(update=choices)]
    if missing := sorted(texts.keys() - found):
        raise InvalidInput(f'cannot correct "{missing[0][:200]}": the diff proposes no claim with that id')
    if both := sorted(said[key] for key in said.keys() & out):
        raise InvalidInput(
            f'cannot correct a claim to "{both[0][:200]}", which is itself left out or corrected'
        )
    return values


def _said(claim: Claim, value: Value, links: dict[str, Link], name: str | None) -> Hashable:
    """The claim with that value, and with a name in the place of an entity that is not linked yet."""
    target = exact_key(name or links[value.value].label) if value.kind == "entity" else value
    return links[claim.subject].id, claim.property, claim.record, claim.negated, target


async def _read(
    text: str, claim: Claim, links: dict[str, Link], ontology: Ontology, snapshot: Snapshot, limits: Limits
) -> CorrectedValue:
    if tells_its_row(claim):
        raise InvalidInput(
            f"the {ontology.label_of(claim.property)} tells this row from the others, "
            "so correct it in the table and add that again"
        )
    if literal := literal_for(text, claim, ontology):
        limits.check("max_value_chars", len(text), "the corrected value")
        return CorrectedValue(claim_id=claim.id, text=text, value=literal[0], remark=literal[1])
    limits.check("max_label_chars", len(text), "the corrected name")
    proposed = links.get(claim.object.value) if claim.object.kind == "entity" else None
    if proposed and text in (proposed.id, proposed.label):
        return CorrectedValue(claim_id=claim.id, text=text, value=claim.object)
    kind, chosen = ontology.properties[claim.property].value, await snapshot.entity(text)
    chosen = chosen if chosen and text not in chosen.labels else None
    label = chosen.label if chosen else " ".join(text.split())
    mention = Mention(
        id=digest("corrected", exact_key(label), kind, chosen and chosen.id),
        type=THING if kind in LITERAL_KINDS else kind,
        labels=(label,),
        wanted_id=chosen.id if chosen else None,
    )
    return CorrectedValue(claim_id=claim.id, text=label, value=Value.entity(mention.id), mention=mention)
