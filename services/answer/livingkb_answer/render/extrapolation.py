"""What `reasoning` mode adds after the answer: assumptions, and an LLM's wording, each marked."""

from functools import partial

from livingkb_answer.context import QuestionContext
from livingkb_answer.execute.outcomes import premises
from livingkb_answer.render.envelopes import EXTRAPOLATION_SHARE
from livingkb_answer.render.proofs import proof_lines
from livingkb_answer.render.rewording import reworded
from livingkb_answer.render.sentences import Sentences
from livingkb_answer.render.wording import Text, fixed, plain, reply, wording
from livingkb_contracts.knowledge.proofs import Assertion
from livingkb_contracts.ontology.builtin_rules import CLOSED_WORLD
from livingkb_contracts.queries.answers import Envelope
from livingkb_english import sentences
from livingkb_knowledge.inference import Derivation, steps
from livingkb_knowledge.render.claims import object_label
from livingkb_knowledge.text.search_terms import terms
from livingkb_models.llm import LLM


async def extrapolated(
    envelope: Envelope, goals: list[Assertion], context: QuestionContext, llm: LLM | None
) -> Envelope:
    """An LLM's words go in `extrapolation` alone, so that `text` is still all stored or template text."""
    added, changes = reply("nothing_to_add"), {}
    is_open = envelope.truth in ("unknown", "disputed")
    assumed = await context.run(partial(_assumed, goals, context)) if is_open else None
    if assumed and not await _is_spoken_of(assumed[1], envelope, context):
        truth, derivation = assumed
        sentences = await Sentences.for_claims([each.as_claim() for each in derivation.flattened()], context)
        share = context.limits.max_reply_chars // EXTRAPOLATION_SHARE // 2
        added = (
            reply(f"assumed_{truth}") + _assumptions(derivation) + proof_lines(derivation, sentences, share)
        )
        cited = {citation.claim_id for citation in envelope.citations}
        uncited = (claim for claim in premises(derivation) if claim.id not in cited)
        changes = {
            "assumed_truth": truth,
            "assumed_proof": steps([derivation], sentences.ontology, sentences.labels),
            "citations": [*envelope.citations, *sentences.citations(uncited)],
        }
        context.did("assume", truth)
    marked = [plain(added)] if changes else []
    if llm and (changes or envelope.status in ("answered", "quoted")):
        result = "\n".join([envelope.rendered_answer or "", *marked])
        if words := await reworded(llm, result, changes.get("assumed_truth") or envelope.truth, context):
            marked.append(plain(reply("reworded")) + words)
            added = added if changes else reply("see_rewording")
    text = envelope.segments + reply("extrapolation") + added
    whole = {"text": plain(text), "segments": text, "actions": context.actions}
    return envelope.model_copy(update=changes | whole | {"extrapolation": "\n".join(marked) or plain(added)})


def with_discovery(envelope: Envelope, discovered: Envelope, context: QuestionContext) -> Envelope:
    """What nobody has approved goes in `extrapolation` alone, as an LLM's words do."""
    sources = dict.fromkeys(each.url or each.title or each.source_id for each in discovered.citations)
    lines = [
        plain(reply("discovered")),
        discovered.rendered_answer or "",
        *(plain(reply("discovered_in")) + each for each in sources),
    ]
    text = envelope.segments + reply("extrapolation") + reply("see_discovery")
    whole = {"text": plain(text), "segments": text, "actions": context.actions}
    return envelope.model_copy(
        update=whole | {"extrapolation": "\n".join(lines), "assumed_truth": discovered.truth}
    )


async def _assumed(goals: list[Assertion], context: QuestionContext) -> tuple[str, Derivation] | None:
    """The closed world denies whatever it does not find, so any other reason comes first."""
    verdicts = [await context.values.reasoner.suppose(goal) for goal in goals]
    settled = [(each.truth, each.derivations()[0]) for each in verdicts if each.truth in ("true", "false")]
    return min(settled, key=lambda each: each[1].rule == CLOSED_WORLD, default=None)


async def _is_spoken_of(derivation: Derivation, envelope: Envelope, context: QuestionContext) -> bool:
    """The world is not closed where a sentence that gave no claim names both ends: "Birds often fly"."""
    if derivation.rule != CLOSED_WORLD or not envelope.related:
        return False
    goal, claims = derivation.as_claim(), premises(derivation)
    labels = await context.snapshot.labels([goal, *claims])
    target = set(terms(object_label(goal, labels))[-1:])
    subjects = [set(terms(labels.get(key, key))) for claim in claims for key in claim.entities]
    quoted = {item.quote for claim in claims for item in claim.evidence}
    written = (
        each.text[start:end] for each in envelope.related for start, end in sentences.sentences(each.text)
    )
    unread = (sentence for sentence in written if sentence not in quoted)
    return any(
        target <= said and any(subject <= said for subject in subjects)
        for said in map(set, map(terms, unread))
    )


def _assumptions(derivation: Derivation) -> Text:
    known, text = wording().assumptions, []
    for name in dict.fromkeys(step.rule for step in derivation.flattened() if step.rule in known):
        text += reply("space") + fixed(known[name], f"assumption:{name}")
    return text
