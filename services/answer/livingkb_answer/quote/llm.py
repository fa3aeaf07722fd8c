"""A second opinion from the LLM, if there is one. It only points at sentences, and the guards still apply."""

import json
import logging
from collections.abc import Sequence
from importlib.resources import files

from pydantic import StrictInt, ValidationError

from livingkb_answer.quote.guards import screening, sentence_guards
from livingkb_answer.quote.passages import CandidatePassage
from livingkb_answer.quote.questions import PassageQuery
from livingkb_contracts.base import Model
from livingkb_models.llm import LLMFailure
from livingkb_runtime.llm import configured_llm
from livingkb_runtime.settings.model import Settings

_PASSAGES = 6

log = logging.getLogger(__name__)


class _Pick(Model):
    passage: StrictInt | None
    sentences: list[StrictInt]


async def picked(
    query: PassageQuery, ranked: Sequence[CandidatePassage], settings: Settings
) -> tuple[CandidatePassage, list[int], list[CandidatePassage]] | None:
    """The passage, its lines that answer, and all the passages that were shown."""
    llm = configured_llm(settings)
    if llm is None:
        return None
    fit = [each for each in ranked if not screening.is_ruled_out(query, each)]
    # An LLM gives no score that could outweigh a doubt.
    passages = [each for each in fit if not screening.is_doubtful(query, each)][:_PASSAGES]
    if not passages:
        return None
    instructions = files(__package__).joinpath("pick_statement.txt").read_text(encoding="utf-8")
    try:
        reply = await llm.complete(instructions, _request(query, passages), _Pick.model_json_schema())
        pick = _Pick.model_validate(reply.data)
    except (LLMFailure, ValidationError) as error:
        log.warning("the LLM picked no statement: %s", error)
        return None
    if pick.passage is None or not 0 <= pick.passage < len(passages):
        return None
    passage = passages[pick.passage]
    lines = [line for line in pick.sentences if 0 <= line < len(passage.lines)]
    if not lines or sentence_guards.objection(query, passage, lines[0]):
        return None
    return passage, lines, passages


def _request(query: PassageQuery, passages: Sequence[CandidatePassage]) -> str:
    numbered = {
        number: {
            "heading": passage.preamble.strip(),
            "sentences": {place: line.text for place, line in enumerate(passage.lines)},
        }
        for number, passage in enumerate(passages)
    }
    return json.dumps({"question": query.text, "passages": numbered}, ensure_ascii=False)
