"""The topics that the KB lacks."""

from typing import Literal

from pydantic import Field

from livingkb_contracts.base import Model
from livingkb_contracts.gather.search import Score, Shortfall, Words

TOPICS_SHOWN = 20
Signal = Literal["gaps", "mentions", "feeds", "hacker_news"]


class Reason(Model):
    signal: Signal
    text: Words
    url: str | None = None


class ScoutedDomain(Model):
    domain: Words
    score: Score
    # The card that the topic has, if it has one.
    entity_id: str | None = None
    reasons: list[Reason] = Field(min_length=1)


class Scouting(Model):
    """The topics that the KB lacks, the most wanted first, each with its score and reasons."""

    scouting_results: list[ScoutedDomain]
    partial: bool = False
    shortfalls: list[Shortfall] = []
    final_response: str
