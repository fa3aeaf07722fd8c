"""Holding an LLM's suggestion against the source. What fails is quarantined with the reason."""

import re
from collections.abc import Sequence

from livingkb_contracts.diffs.findings import Suggestion
from livingkb_contracts.ontology.model import LITERAL_KINDS
from livingkb_documents.vocabulary import is_non_value
from livingkb_english.morphology import singular
from livingkb_english.sentences import Range
from livingkb_english.tokens import without_possessives
from livingkb_extractor.llm.request import askable
from livingkb_extractor.prose.confidence import confidence
from livingkb_extractor.prose.entailment_filter import hypothesis
from livingkb_extractor.prose.mentions.coreference import Term
from livingkb_extractor.prose.mentions.defined_terms import is_placeholder
from livingkb_extractor.prose.mentions.detect import find_names, tidy_date
from livingkb_extractor.prose.modality.sentence import is_doubted
from livingkb_extractor.prose.paragraphs import Paragraph
from livingkb_extractor.prose.reader import ProseReading
from livingkb_extractor.prose.rules.relation import ExtractedRelation, one_qualifier, text_term
from livingkb_knowledge.names.normalize import words
from livingkb_knowledge.values.literals import read_date

# Nothing but this check stands behind an LLM's claim, so it must be surer than for a rule's.
_SURE = 0.8
_CONTEXT_CHARS = 500
_FUTURE = re.compile(r"\b(?:will|shall|would|going to|plans? to|expected to|set to)\b|['’]ll\b")
_REPORTING = re.compile(
    r"\b(?:sa(?:y|ys|id)|claim(?:s|ed)?|alleg(?:e|es|ed)|believ(?:e|es|ed)|th(?:ink|inks|ought)|wr(?:ites|ote)"
    r"|(?:report|suggest|insist|assert|suspect)(?:s|ed)|(?:argu|stat)(?:es|ed)|t(?:ells|old))"
    r"(?: that\b|,? [\"“]| [A-Z]| (?:he|she|it|they|the)\b)"
    r"|[\"”],? (?:\w+ ){0,4}(?:said|says|wrote|claimed)\b"
)
_WEAKENING = re.compile(
    r"\b(?:may|might|could|possibly|probably|perhaps|no longer|used to|former(?:ly)?)\b"
    r"|^(?:Some|Many|Most|Few)\b|\b(?:[Ii]f|[Uu]nless|until) [^,.;]+"
)
_PLAIN_MARKS = str.maketrans("‘’“”–—", "''\"\"--")


class _Unfounded(Exception):
    pass


def vet(suggestions: Sequence[Suggestion], paragraph: Paragraph, reading: ProseReading) -> None:
    for suggestion in dict.fromkeys(suggestions):
        try:
            start, end = _quoted(suggestion.quote, paragraph)
            relation = _relation(suggestion, paragraph, paragraph.text[start:end], reading)
            if not reading.has(relation, paragraph):
                support = _support(relation, paragraph, start, end, reading)
                reading.add(relation, paragraph, start, end, confidence(relation, support, suggested=True))
        except _Unfounded as reason:
            text = f"{suggestion.subject} / {suggestion.property} / {suggestion.object}"
            locator = paragraph.passage.locator
            reading.builder.quarantine(text[:500], locator, f"the LLM suggested it, but {reason}")


def quoting(quote: str, paragraphs: Sequence[Paragraph]) -> Paragraph | None:
    """The first that holds the quote."""
    quote = _plain(quote)
    return next((each for each in paragraphs if quote and quote in each.text.translate(_PLAIN_MARKS)), None)


def _plain(quote: str) -> str:
    return " ".join(quote.split()).translate(_PLAIN_MARKS)


def _quoted(quote: str, paragraph: Paragraph) -> Range:
    """The whole sentences that hold the quote: "…was born in Brea" may follow "Some claim that"."""
    quote = _plain(quote)
    start = paragraph.text.translate(_PLAIN_MARKS).find(quote)
    if not quote or start < 0:
        raise _Unfounded(f'its quote is not in the source: "{quote[:200]}"')
    held = [(a, b) for a, b in paragraph.sentences if a < start + len(quote) and start < b]
    return held[0][0], held[-1][1]


def _relation(
    suggestion: Suggestion, paragraph: Paragraph, quote: str, reading: ProseReading
) -> ExtractedRelation:
    ontology = reading.builder.ontology
    if suggestion.property not in askable(ontology):
        raise _Unfounded(f'the property "{suggestion.property[:100]}" is not declared')
    kind, value = ontology.properties[suggestion.property].value, str(suggestion.object).strip()
    if max(len(suggestion.subject), len(value)) > reading.models.settings.max_label_chars:
        raise _Unfounded("its subject or value is too long (LIVINGKB_MAX_LABEL_CHARS)")
    if is_non_value(value) or (kind not in LITERAL_KINDS and is_placeholder(value)):
        raise _Unfounded(f'"{value}" stands for a missing value')
    written = _date_in(value, quote) if kind == "date" else value if holds(quote, value) else None
    is_named = kind not in LITERAL_KINDS and reading.cast.knows(value) and holds(quote, value.split()[-1])
    if not (written or is_named):
        raise _Unfounded(f'its quote does not support it: "{value}" is not in it')
    names = [
        name.text for name in find_names(quote, reading.models.tag_names(quote)) if holds(name.text, value)
    ]
    if kind in ("Place", "Organization") and names and not any(holds(value, name) for name in names):
        raise _Unfounded(f'its quote does not support it: it says "{names[0]}"')
    context = " ".join([reading.builder.source.title or "", *paragraph.headings, paragraph.text])
    if not (holds(context, suggestion.subject) or reading.cast.knows(suggestion.subject)):
        raise _Unfounded(f'its quote does not support it: the text does not name "{suggestion.subject}"')
    target = text_term(tidy_date(written) if written and kind == "date" else value, written)
    return ExtractedRelation(
        _term(suggestion.subject, paragraph, reading),
        suggestion.property,
        target if kind in LITERAL_KINDS else _term(value, paragraph, reading),
        suggestion.negated,
        _qualifier(suggestion, quote),
    )


def _support(
    relation: ExtractedRelation, paragraph: Paragraph, start: int, end: int, reading: ProseReading
) -> float:
    quote = premise = paragraph.text[start:end]
    stands = all(
        ok
        for (first, _), ok in zip(paragraph.sentences, paragraph.asserted, strict=True)
        if start <= first < end
    )
    if not stands or is_doubted(quote) or _FUTURE.search(quote) or _REPORTING.search(quote):
        raise _Unfounded("its quote reports, doubts or foretells, and does not assert")
    if not holds(quote, relation.subject.written):
        # The subject is a pronoun or a surname, so the check needs what came before.
        topic = paragraph.headings[-1] if paragraph.headings else reading.builder.source.title or ""
        earlier = paragraph.preceding + paragraph.text[:start]
        premise = f"{topic}. {earlier[-_CONTEXT_CHARS:]}{quote}"
    support = reading.models.entails(premise, hypothesis(relation, reading.builder.ontology))
    if support < _SURE:
        raise _Unfounded(f'its quote does not support it: "{quote[:300]}"')
    return support


def _qualifier(suggestion: Suggestion, quote: str) -> str | None:
    """The LLM's, if those are the quote's words, and any plain hedge that it left out."""
    given = suggestion.qualifier if suggestion.qualifier and suggestion.qualifier in quote else ""
    missed = [hedge for hedge in _WEAKENING.findall(quote) if hedge not in given]
    return one_qualifier(*missed, given)


def _term(name: str, paragraph: Paragraph, reading: ProseReading) -> Term:
    name = " ".join(name.split())
    if name.islower() and not reading.cast.knows(name):
        return Term(singular(name), name, "noun")
    # The cast has read on to the end of the part, and may have met a namesake since.
    here = [each.referent for each in paragraph.namings if name in (each.name.text, each.label)]
    referent = here[0] if here else reading.cast.meet(name, "other")
    if referent is None:
        raise _Unfounded(f'"{name}" could be either of two in the text')
    return Term(referent.label, name, referent.kind, referent)


def holds(text: str, phrase: str) -> bool:
    whole, part = (
        " ".join(
            singular(word) for word in words(re.sub(r"(?<=\d),(?=\d{3})", "", without_possessives(each)))
        )
        for each in (text, phrase)
    )
    return bool(part) and f" {part} " in f" {whole} "


def _date_in(value: str, quote: str) -> str | None:
    """The quote's own date, so that "1874" never becomes 1 January."""
    wanted = read_date(tidy_date(value))
    dates = (name.text for name in find_names(quote, []) if name.kind == "date")
    return next(
        (text for text in dates if wanted and (read_date(tidy_date(text)) or "").startswith(wanted)), None
    )
