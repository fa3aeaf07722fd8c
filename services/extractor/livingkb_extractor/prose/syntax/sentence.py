"""A parsed sentence, with the way from each of its tokens back to the text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spacy.tokens import Doc, Token

from livingkb_english.sentences import Range
from livingkb_extractor.prose.mentions.detect import NameSpan
from livingkb_extractor.prose.models import Models
from livingkb_extractor.prose.syntax.parse_fixes import repair
from livingkb_extractor.prose.syntax.parser_input import OutlinePiece, outline


@dataclass(frozen=True)
class Sentence:
    text: str
    # All of them, those in brackets too.
    names: list[NameSpan]
    doc: Doc
    # For each token, where it stands in `text`.
    ranges: list[Range]
    named: dict[int, NameSpan]
    # It stands in a text that tells its reader what to do.
    directive: bool = False

    def name(self, token: Token) -> NameSpan | None:
        return self.named.get(token.i)

    def written(self, first: Token, last: Token | None = None) -> str:
        return self.text[self.ranges[first.i][0] : self.ranges[(first if last is None else last).i][1]]

    def phrase(self, head: Token) -> str:
        return self.written(head.left_edge, head.right_edge).strip(" ,.;")


def parse(
    texts: Sequence[tuple[str, list[NameSpan]]], models: Models, *, directive: bool = False
) -> Iterator[Sentence]:
    """`texts` pairs each sentence with its names."""
    english = models.english
    outlines = [
        list(outline(text, names, english)) or [OutlinePiece(text, (0, len(text)))] for text, names in texts
    ]
    docs = models.parse([[piece.word for piece in pieces] for pieces in outlines])
    for (text, names), pieces, doc in zip(texts, outlines, docs, strict=True):
        for token, piece in zip(doc, pieces, strict=True):
            token.lemma_ = piece.lemma or token.lemma_.lower()
        named = {index: piece.name for index, piece in enumerate(pieces) if piece.name}
        repair(doc, named)
        yield Sentence(text, names, doc, [piece.place for piece in pieces], named, directive)


def children(token: Token, *dependencies: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in dependencies]


def listed_with(first: Token) -> list[Token]:
    """`first` and the words listed after it, but not those that are set against it."""
    listed = [first, *(other for other in first.conjuncts if other.i > first.i)]
    joiners = {joiner.lower_ for token in listed for joiner in children(token, "cc")}
    against = joiners & {"but", "not", "rather"}
    return [first] if against else [word for word in listed if not children(word, "neg")]


def is_alternative(word: Token) -> bool:
    """Of "born in Brea or Avik", neither is a fact."""
    joiners = (joiner for each in (word, *word.conjuncts) for joiner in children(each, "cc"))
    return any(joiner.lower_ in ("or", "nor") for joiner in joiners) or (
        word.dep_ == "pobj" and is_alternative(word.head)
    )
