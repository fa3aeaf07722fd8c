"""What `reasoning` mode adds after the answer: assumptions, and an LLM's wording, each marked."""

from livingkb_answer.finding.inquiry import Inquiry
from livingkb_answer.finding.outcomes import premises
from livingkb_answer.replying.envelopes import EXTRAPOLATION_SHARE
from livingkb_answer.replying.proofs import proof_lines
from livingkb_answer.replying.rewording import reworded
from livingkb_answer.replying.sentences import Sentences
from livingkb_answer.replying.wording import Text, fixed, plain, reply, wording
from livingkb_contracts.answers import Envelope
from livingkb_contracts.proofs import Assertion
from livingkb_knowledge.inference import Derivation, steps
from livingkb_models.llm import LLM


async def extrapolated(
    envelope: Envelope, goals: list[Assertion], inquiry: Inquiry, llm: LLM | None
) -> Envelope:
    """An LLM's words go in `extrapolation` alone, so that `text` is still all stored or template text."""
    added, changes = reply("nothing_to_add"), {}
    if envelope.truth in ("unknown", "disputed") and (assumed := await _assumed(goals, inquiry)):
        truth, derivation = assumed
        sentences = await Sentences.for_claims([each.as_claim() for each in derivation.flattened()], inquiry)
        share = inquiry.limits.max_reply_chars // EXTRAPOLATION_SHARE // 2
        added = (
            reply(f"assumed_{truth}") + _assumptions(derivation) + proof_lines(derivation, sentences, share)
        )
        changes = {
            "assumed_truth": truth,
            "assumed_proof": steps([derivation], sentences.ontology, sentences.labels),
            "citations": list(
                dict.fromkeys([*envelope.citations, *sentences.citations(premises(derivation))])
            ),
        }
        inquiry.did("assume", truth)
    marked = [plain(added)] if changes else []
    if llm and (changes or envelope.status in ("answered", "quoted")):
        result = "\n".join([envelope.rendered_answer or "", *marked])
        if words := await reworded(llm, result, changes.get("assumed_truth") or envelope.truth, inquiry):
            marked.append(plain(reply("reworded")) + words)
            added = added if changes else reply("see_rewording")
    text = envelope.segments + reply("extrapolation") + added
    whole = {"text": plain(text), "segments": text, "actions": inquiry.actions}
    return envelope.model_copy(update=changes | whole | {"extrapolation": "\n".join(marked) or plain(added)})


async def _assumed(goals: list[Assertion], inquiry: Inquiry) -> tuple[str, Derivation] | None:
    """The closed world denies whatever it does not find, so any other reason comes first."""
    verdicts = [await inquiry.values.reasoner.suppose(goal) for goal in goals]
    settled = [(each.truth, each.derivations()[0]) for each in verdicts if each.truth in ("true", "false")]
    return min(settled, key=lambda each: each[1].rule == "closed_world", default=None)


def _assumptions(derivation: Derivation) -> Text:
    known, text = wording().assumptions, []
    for name in dict.fromkeys(step.rule for step in derivation.flattened() if step.rule in known):
        text += reply("space") + fixed(known[name], f"assumption:{name}")
    return text
