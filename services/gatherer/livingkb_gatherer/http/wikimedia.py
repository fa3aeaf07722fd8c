"""Wikimedia counts a client's requests to all its sites together, and allows few without a contact."""

import logging

import httpx

from livingkb_gatherer.http.pacing import Allowance

_DOMAINS = (
    *("wikipedia", "wikidata", "wikimedia", "wiktionary", "wikibooks", "wikinews", "wikiquote"),
    *("wikisource", "wikiversity", "wikivoyage", "wikifunctions", "mediawiki"),
)
_WITHOUT_CONTACT, _WITH_CONTACT = 10, 200
_ADVICE = f"Wikimedia allows {_WITHOUT_CONTACT} requests a minute until you set LIVINGKB_FETCH_CONTACT"

logger = logging.getLogger(__name__)


class WikimediaLimit:
    def __init__(self, contact: str | None) -> None:
        self._has_contact = bool(contact)
        self._allowance = Allowance(_WITH_CONTACT if contact else _WITHOUT_CONTACT)

    async def wait_for(self, url: httpx.URL) -> None:
        if not _is_wikimedia(url):
            return
        if self._allowance.wait >= 5 and (advice := self.advice_on(url)):
            logger.warning("waiting %.0f s: %s", self._allowance.wait, advice)
        await self._allowance.take()

    def advice_on(self, url: httpx.URL) -> str | None:
        return _ADVICE if _is_wikimedia(url) and not self._has_contact else None


def _is_wikimedia(url: httpx.URL) -> bool:
    *others, top = url.host.rstrip(".").split(".")
    return top == "org" and bool(others) and others[-1] in _DOMAINS
