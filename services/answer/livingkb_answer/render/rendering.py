"""The values of an answer as lines, each after the links that lead to it and before its premises."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf

from livingkb_answer.execute.outcomes import Answer, Shown, premises
from livingkb_answer.render.proofs import premise_lines, proof_lines
from livingkb_answer.render.sentences import Sentences
from livingkb_answer.render.wording import Text, joined, plain, reply
from livingkb_contracts.knowledge.claims import RESERVED, Claim

_PROOF_CHARS = 2_000
_RIVALS_SHOWN = 10


@dataclass(slots=True)
class Renderer:
    answer: Answer
    sentences: Sentences
    # The characters that the other sides of one value's disputes may take. None is no limit.
    rival_room: int | None = None

    def lines(self, shown: Sequence[Shown]) -> Text:
        lines: list[Text] = []
        linked: set[str] = set()
        said = {each.claim.id for item in shown for each in (*item.via, item)}
        said.update([claim.id for item in shown if item.derivation for claim in item.backing])
        for same in _kin(shown):
            via = same[0].via
            if via:
                lines += [self.alone(link) for link in via if link.claim.id not in linked]
                linked.update(link.claim.id for link in via)
            if not same[0].inverse and any(item.disputed for item in same):
                lines.append(disagreement("disputed", _sides(same)))
            lines += self._lines(same)
            if others := _others([*via, *same]):
                lines += self._unsaid(others, said)
        return joined(lines, "line")

    def _unsaid(self, others: list[tuple[str, Shown]], said: set[str]) -> list[Text]:
        lines, left = [], inf if self.rival_room is None else self.rival_room
        for role, other in others:
            if other.claim.id not in said:
                said.add(other.claim.id)
                lines.append(reply(role) + _attributed(other, self.sentences))
                left -= len(plain(reply("line") + lines[-1]))
                if left < 0:
                    return [*lines[:-1], reply("more_rivals")]
        return lines

    def alone(self, item: Shown) -> Text:
        """A line that does not follow "Sources disagree.", and may be about another entity."""
        return self._line(item, named=True, contested=item.disputed)

    def _lines(self, shown: list[Shown]) -> list[Text]:
        template, sentences, first = self.answer.intent.template, self.sentences, shown[0].claim
        if shown[0].inverse:
            return [self.alone(item) for item in shown]
        if template and template.explanation_style != "plain":
            return [reply("bullet") + self._line(item) for item in shown]
        whole_sentences = sentences.is_a_sentence(first) and not self.answer.bare
        if whole_sentences or first.property in RESERVED or any(map(self._needs_a_line, shown)):
            return [self._line(item) for item in shown]
        values = [sentences.value(item.claim) for item in shown]
        if len(values) > 1 and any("," in value[0].text for value in values):
            listed = joined(values, "semicolon")
        else:
            listed = joined(values, "comma", None if self.answer.bare else "and")
        return [sentences.sentence(first, listed, bare=self.answer.bare)]

    def _needs_a_line(self, item: Shown) -> bool:
        remarked = (
            item.disputed
            or item.derivation
            or item.details
            or item.has_ended
            or self.sentences.caveats(item.claim)
        )
        return bool(remarked) or item.claim.negated or self._is_attributed(item)

    def _is_attributed(self, item: Shown) -> bool:
        assessed = self.answer.intent.topic == "why_consensus" and item.claim.property == "consensus_level"
        return assessed or item.disputed

    def _line(self, item: Shown, *, named: bool = False, contested: bool = False) -> Text:
        line = self.sentences.line(
            item.claim, bare=self.answer.bare and not named, named=named, over=item.has_ended
        )
        line += disagreement("contested", _sides([item])) if contested else []
        if item.derivation:
            line += reply("inferred")
            line += self.sentences.attribution(premises(item.derivation)) if item.disputed else []
            line += proof_lines(item.derivation, self.sentences, _PROOF_CHARS, inner=True)
        elif self._is_attributed(item):
            line += self.sentences.attribution(item.backing)
        for same in _kin(item.details):
            for detail in self._lines(same):
                line += reply("line") + reply("indent") + detail
        return line


def disagreement(name: str, sides: Iterable[Claim]) -> Text:
    """The wording of that name, or its form for sides that all come from one source."""
    sources = {source_id for claim in sides for source_id in claim.sources}
    return reply(f"{name}_in_one" if len(sources) == 1 else name)


def _sides(shown: Sequence[Shown]) -> list[Claim]:
    disputed = [each for item in shown if item.disputed for each in (item, *item.rivals)]
    # Without rivals, the other side is a deduction that is not at hand.
    is_whole = len(disputed) > 1
    return [claim for item in disputed for claim in (*item.backing, *item.given)] if is_whole else []


def _others(shown: Sequence[Shown]) -> list[tuple[str, Shown]]:
    """The other sides of their disputes, and then the premises."""
    rivals, given = [], []
    for item in shown:
        for rival in item.rivals[:_RIVALS_SHOWN]:
            rivals.append(("rival", rival))
        for claim in item.given:
            given.append(("given", Shown(claim, [claim])))
    return rivals + given


def _attributed(item: Shown, sentences: Sentences) -> Text:
    return sentences.line(item.claim, named=True, over=item.has_ended) + sentences.attribution(item.backing)


def link_lines(links: Sequence[Shown], sentences: Sentences, room: int) -> Text:
    """The links of a chain that ends in a verdict, or in nothing."""
    sound = [claim for link in links if not link.disputed for claim in link.backing if claim.evidence]
    return premise_lines(sound, sentences, room) + disputed_sides(links, sentences, room)


def disputed_sides(shown: Sequence[Shown], sentences: Sentences, room: int) -> Text:
    """Every side of those that are in dispute, as far as `room` characters go."""
    sides: dict[str, Shown] = {}
    for item in (item for item in shown if item.disputed):
        sides |= {item.claim.id: item} | {other.claim.id: other for _, other in _others([item])}
    text = reply("line") + disagreement("disputed", _sides(shown)) if sides else []
    for side in sides.values():
        line = reply("premise") + _attributed(side, sentences)
        room -= len(plain(line))
        if room < 0:
            return text + reply("more_disputes")
        text += line
    return text


def _kin(shown: Sequence[Shown]) -> list[list[Shown]]:
    """The values that may share a sentence."""
    return [[shown[0]]] if len(shown) == 1 else [list(group) for _, group in groupby(shown, _kinship)]


def _kinship(item: Shown) -> tuple[object, ...]:
    links = tuple(link.claim.id for link in item.via)
    return (
        links,
        item.claim.subject,
        item.claim.property,
        item.inverse,
        item.derivation is None or item.disputed,
    )
