"""What curators have taught the KB about people's questions: synonyms, and pins to approved statements."""

import re
from functools import lru_cache

from livingkb_contracts.knowledge.claims import STATEMENT, Claim
from livingkb_contracts.ontology.model import Ontology
from livingkb_knowledge.names.normalize import loose_key
from livingkb_store.graph.snapshot import Snapshot

Pairs = tuple[tuple[str, str | None], ...]


def with_synonyms(question: str, ontology: Ontology) -> str:
    """Whole words in any case, the longest first. What has been put in is not replaced again."""
    if not ontology.synonyms:
        return question
    pattern, meanings = _synonyms(tuple(ontology.synonyms.items()))
    return pattern.sub(lambda match: meanings[(match.lastindex or 1) - 1] or match[0], question)


async def pinned(question: str, snapshot: Snapshot) -> Claim | None:
    """The statement that the question is pinned to, while it is live. Case and punctuation are forgiven."""
    statement_id = _pins(tuple(snapshot.ontology.pins.items())).get(loose_key(question))
    claims = await snapshot.claims([statement_id]) if statement_id else []
    return next((claim for claim in claims if claim.property == STATEMENT and claim.asserted), None)


@lru_cache(maxsize=8)
def _synonyms(pairs: Pairs) -> tuple[re.Pattern[str], list[str | None]]:
    longest_first = sorted(pairs, key=lambda pair: -len(pair[0]))
    choices = "|".join(f"({_as_pattern(phrase)})" for phrase, _ in longest_first)
    # "C" is no word of "C++", nor "mail" of "e-mail".
    pattern = re.compile(rf"(?<!\w)(?<!\w-)(?:{choices})(?![\w+#]|-\w)", re.IGNORECASE)
    return pattern, [meaning for _, meaning in longest_first]


def _as_pattern(phrase: str) -> str:
    spaced = r"\s+".join(map(re.escape, phrase.split()))
    return re.sub("['’]", "['’]", spaced)


@lru_cache(maxsize=8)
def _pins(pairs: Pairs) -> dict[str, str | None]:
    return {loose_key(question): statement_id for question, statement_id in pairs}
