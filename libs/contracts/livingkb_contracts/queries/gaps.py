"""A question that the KB could not answer."""

from datetime import datetime

from livingkb_contracts.base import Model
from livingkb_contracts.queries.answers import AnswerStatus, Related

GAPS_PER_PAGE = 50


class Unanswered(Model):
    """The question is in its latest wording. `entity_id` is the entity that it was taken to be about."""

    question: str
    count: int
    status: AnswerStatus
    entity_id: str | None
    intent: str | None
    first_asked: datetime
    last_asked: datetime


class Gap(Unanswered):
    """A question that has no answer yet, how often it was asked, and statements it might be pinned to."""

    id: str
    related: list[Related] = []
