"""The reply that quotes a statement: whole, since one sentence of it could mislead."""

from collections.abc import Sequence

from livingkb_answer.finding.inquiry import Inquiry
from livingkb_answer.replying.envelopes import envelope
from livingkb_answer.replying.sentences import Sentences
from livingkb_answer.replying.wording import Text, field, joined, plain, reply
from livingkb_answer.statements import Quotation
from livingkb_contracts.answers import Envelope


async def quoted(quotations: Sequence[Quotation], inquiry: Inquiry) -> Envelope:
    statements = [each.statement for each in quotations]
    sentences = await Sentences.for_claims(statements, inquiry)
    text = reply("opening")
    for quotation in quotations:
        text += _quotation(quotation, sentences)
    whole = "\n".join(statement.object.value for statement in statements)
    return envelope(
        inquiry,
        "quoted",
        text,
        values=[
            each.statement.object.value[start:end] for each in quotations for start, end in each.key_sentences
        ],
        entity_id=statements[0].subject,
        question_intent="statement",
        raw_answer=whole,
        rendered_answer=plain(text[1:]).strip(),
        citations=sentences.citations(statements),
    )


def _quotation(quotation: Quotation, sentences: Sentences) -> Text:
    statement, ref = quotation.statement, f"claim:{quotation.statement.id}"
    whole, evidence = statement.object.value, statement.evidence[0]
    title = sentences.title(evidence.source_id)
    headings = [field(heading, f"{ref}/heading") for heading in evidence.headings if heading != plain(title)]
    named = [title] if sentences.sources[evidence.source_id].title or not headings else []
    text = reply("quoted", place=joined([*named, *headings], "heading")) + field(whole, ref)
    keys = [field(whole[start:end], f"{ref}/{start}-{end}") for start, end in quotation.key_sentences]
    if " ".join(map(plain, keys)).split() != whole.split():
        text += [segment for key in keys for segment in reply("key_sentence", sentence=key)]
    return text
