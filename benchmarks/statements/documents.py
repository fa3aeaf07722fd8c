"""Questions about encyclopedia articles, about a handbook, and about a single sentence."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from benchmarks.reading.scoring import Part, scratch_kb
from benchmarks.statements.scoring import Tally, is_in, json_lines, one_in_values, own_sets


class _Asked(BaseModel):
    question: str
    answer: str
    answerable: bool


class _Article(BaseModel):
    title: str
    text: str
    questions: list[_Asked]


class _Labelled(BaseModel):
    question: str
    must_contain: str | None


def xquad(data: Path, part: Part) -> Iterator[tuple[str, Tally]]:
    """Every article is in the KB, whichever are asked about."""
    articles = list(map(_Article.model_validate_json, json_lines(data / "passages_xquad.jsonl")))
    tally = Tally()
    with scratch_kb() as kb:
        for article in articles:
            kb.ingest(text=article.text, title=article.title, approve=True)
        for number, article in enumerate(articles):
            for asked in article.questions if is_in(part, number) else ():
                tally.ask(kb, asked.question, [asked.answer] if asked.answerable else [], one_in_values(2))
    yield "xquad", tally


def handbook(data: Path, part: Part) -> Iterator[tuple[str, Tally]]:
    """All of `questions_handbook` was tuned on."""
    given, own = Tally(), Tally()
    with scratch_kb() as kb:
        for path in sorted((data / "handbook").rglob("*.md")):
            kb.ingest(path, approve=True)
        for row in map(_Labelled.model_validate_json, json_lines(data / "questions_handbook.jsonl")):
            given.ask(kb, row.question, [row.must_contain] if row.must_contain else [])
        for questions in own_sets("questions", part):
            for question, phrases in questions.items():
                own.ask(kb, question, phrases)
    yield "questions_handbook", given
    yield "own handbook questions", own


def near_misses(_: Path, part: Part) -> Iterator[tuple[str, Tally]]:
    tally = Tally()
    for case in (case for cases in own_sets("near_misses", part) for case in cases):
        with scratch_kb() as kb:
            kb.ingest(text=case["text"], statements_only=True, approve=True)
            for question in case["answers"]:
                tally.ask(kb, question, [case["text"]])
            for question in case["not"]:
                tally.ask(kb, question, [])
    yield "near misses", tally
