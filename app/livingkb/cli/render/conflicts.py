"""The sides of a conflict on the terminal."""

from collections.abc import Iterable

from livingkb.cli.render.output import excerpt, say
from livingkb_contracts.diffs.review import ClaimView
from livingkb_contracts.knowledge.claims import Source

_QUOTES_SHOWN = 5


def say_side(claim: ClaimView, sources: Iterable[Source], title: str = "-") -> None:
    """One claim of a conflict, with its quotes and who wrote them."""
    credits = {source.id: _credit(source) for source in sources}
    say(f"      {title} {excerpt(claim.sentence)}  [{claim.id}]")
    for quote in claim.evidence[:_QUOTES_SHOWN]:
        credit = credits.get(quote.source_id, quote.source_id)
        say(f"        “{excerpt(quote.quote)}” ({excerpt(credit)}, {quote.locator})", dim=True)
    if len(claim.evidence) > _QUOTES_SHOWN:
        say(f"        … and {len(claim.evidence) - _QUOTES_SHOWN:,} more quotes", dim=True)


def _credit(source: Source) -> str:
    # A file without a heading has its name for a title.
    title = None if source.id.endswith(source.title or "") else source.title
    details = filter(None, (title, " and ".join(source.authors), str(source.year or "")))
    return ", ".join((source.id, *details))
