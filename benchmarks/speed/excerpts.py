"""Real sentences and questions with their embeddings, and any number of excerpts made in their likeness."""

import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from livingkb_english.sentences import sentences
from livingkb_knowledge.text.search_terms import terms
from livingkb_runtime.excerpt_encoding import packed_vector, word_code
from livingkb_runtime.settings.model import Settings

PER_SOURCE = 50

_MANUAL = Path(__file__).parents[2] / "docs"
_WITH_TEXT = ("passages_*", "extraction_*")
_QUESTIONS, _SHORTEST = 100, 30
_MOST_SENTENCES, _NOISE = 5, 0.5
# A word that occurs this seldom is a name or the like, and half the time another takes its place.
_RARE, _ZIPF = 3, 1.2


class Made(NamedTuple):
    text: str
    words: bytes
    vector: bytes


@dataclass(frozen=True)
class Corpus:
    # Each under its document's title, as an excerpt is. Those of a document are together.
    sentences: Sequence[str]
    vectors: NDArray[np.int8]
    questions: Sequence[str]

    def real(self) -> Iterator[Made]:
        for text, vector in zip(self.sentences, self.vectors, strict=True):
            yield Made(text, np.sort(_codes(text)).tobytes(), vector.tobytes())

    def made(self, count: int) -> Iterator[Made]:
        """Each mixes one to five sentences. The first ones of a source's excerpts are near each other."""
        chance, codes = np.random.default_rng(0), [_codes(text) for text in self.sentences]
        known, uses = np.unique(np.concatenate(codes), return_counts=True)
        is_rare = [uses[known.searchsorted(own)] <= _RARE for own in codes]
        units = self.vectors / np.linalg.norm(self.vectors, axis=1, keepdims=True).astype(np.float32)
        for done in range(0, count, PER_SOURCE):
            size = min(PER_SOURCE, count - done)
            chosen = chance.integers(len(units), size=(size, _MOST_SENTENCES + 4))
            chosen[:, 0] = (chosen[0, 0] + chance.integers(10, size=size)) % len(units)
            lengths = chance.integers(_MOST_SENTENCES, size=size) + 1
            weights = (np.arange(_MOST_SENTENCES) < lengths[:, None]) / np.sqrt(lengths)[:, None]
            # Differences between real vectors have the covariance of real vectors.
            noise = np.tile([_NOISE / 2, -_NOISE / 2], (size, 2))
            mixed = np.einsum("ij,ijk->ik", np.hstack([weights, noise]).astype(np.float32), units[chosen])
            packed = (mixed * (127 / abs(mixed).max(axis=1, keepdims=True))).round().astype(np.int8)
            parts = [own[:length] for own, length in zip(chosen.tolist(), lengths, strict=True)]
            words = np.concatenate([codes[part] for own in parts for part in own])
            rare = np.concatenate([is_rare[part] for own in parts for part in own])
            swapped = np.flatnonzero(rare & (chance.random(len(rare)) < 0.5))
            words[swapped] = chance.zipf(_ZIPF, len(swapped)).astype("<u4") * np.uint32(2_654_435_761)
            ends = np.cumsum([sum(len(codes[part]) for part in own) for own in parts])
            for own, own_words, vector in zip(parts, np.split(words, ends[:-1]), packed, strict=True):
                text = " ".join(self.sentences[part] for part in own)
                yield Made(text, np.sort(own_words).tobytes(), vector.tobytes())


def corpus_of(data: Path | None, most: int, settings: Settings) -> Corpus:
    """Without the data sets, of the manual, whose headings then stand for questions."""
    documents, questions = _data_sets(data) if data else _manual()
    random.Random(0).shuffle(documents)
    found = {
        f"{title}: {text[start:end]}" if title else text[start:end]: None
        for title, text in documents
        for start, end in sentences(text)
        if end - start >= _SHORTEST
    }
    texts = list(found)[:most]
    vectors = np.frombuffer(b"".join(packed_vector(text, settings) for text in texts), np.int8)
    asked = [each for kind in questions for each in random.Random(0).sample(kind, _QUESTIONS)]
    return Corpus(texts, vectors.reshape(len(texts), -1), asked)


def _data_sets(data: Path) -> tuple[list[tuple[str, str]], list[list[str]]]:
    def rows(pattern: str) -> list[dict[str, Any]]:
        files = sorted(data.glob(f"{pattern}.jsonl"))
        return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]

    documents = [(row["title"] or "", row["text"]) for pattern in _WITH_TEXT for row in rows(pattern)]
    questions = [
        [row["question"] for row in rows("passages_clapnq")],
        [each["question"] for row in rows("passages_xquad") for each in row["questions"]],
        # Nothing answers these, so their best excerpts stand out least.
        [row["question"] for row in rows("questions_webquestions")],
    ]
    return documents, questions


def _manual() -> tuple[list[tuple[str, str]], list[list[str]]]:
    pages = {page.stem: page.read_text(encoding="utf-8") for page in sorted(_MANUAL.rglob("*.md"))}
    documents = [
        (title, " ".join(paragraph.split()))
        for title, text in pages.items()
        for paragraph in re.split(r"\n\n|\n(?=[-|])", text)
    ]
    headings = {each for text in pages.values() for each in re.findall(r"(?m)^#+ (\S+ \S+ .+)", text)}
    return documents, [sorted(headings)]


def _codes(text: str) -> NDArray[np.uint32]:
    return np.array([word_code(term) for term in terms(text)], "<u4")
