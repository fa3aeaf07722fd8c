"""A claim as a sentence gives it, before it is checked and written down."""

from dataclasses import dataclass

from livingkb_extractor.prose.mentions.coreference import Term


@dataclass(frozen=True)
class ExtractedRelation:
    subject: Term
    property: str
    object: Term
    negated: bool = False
    qualifier: str | None = None
    # Its rule accounted for every word that could alter it, so an entailment check has nothing to add.
    literal: bool = False
    # The `says` sentence that it was read by.
    wording: str | None = None
    valid_from: str | None = None
    valid_to: str | None = None

    def __str__(self) -> str:
        return f"{self.subject.label} / {'not ' * self.negated}{self.property} / {self.object.label}"


def one_qualifier(*remarks: str | None) -> str | None:
    return "; ".join(filter(None, remarks)) or None


def text_term(text: str, written: str | None = None) -> Term:
    return Term(text, written or text, "noun")
