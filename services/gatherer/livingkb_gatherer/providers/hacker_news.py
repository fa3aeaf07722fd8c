"""The front page of Hacker News, through its search API at Algolia."""

import re
from dataclasses import dataclass

from livingkb_gatherer.providers.api_client import Api, as_documented
from livingkb_gatherer.providers.ports import Headline

_STORIES, _MOST_POINTS = 50, 100_000
_RUBRIC = re.compile(r"^\w+ HN:\s*|\s*(?:\(\d{4}\)|\[\w+\])$")


@dataclass(frozen=True)
class HackerNews:
    api: Api

    async def headlines(self) -> tuple[list[Headline], list[str]]:
        data = await self.api.json("/api/v1/search", {"tags": "front_page", "hitsPerPage": _STORIES})
        with as_documented():
            return [
                Headline(
                    _RUBRIC.sub("", story["title"]),
                    str(story.get("url") or "") or None,
                    "Hacker News",
                    points=min(max(0, int(story.get("points") or 0)), _MOST_POINTS),
                )
                for story in data["hits"][:_STORIES]
                if story.get("title")
            ], []
