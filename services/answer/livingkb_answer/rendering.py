"""Claims as the lines of an answer. Nothing that weakens or disputes a claim is left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from livingkb_answer.binding import Option
from livingkb_answer.selection import Shown
from livingkb_answer.wording import Text, field, filled, fixed, joined, reply
from livingkb_contracts.claims import Claim, Entity, Source
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.cards import field_text
from livingkb_knowledge.sentences import saying


@dataclass(frozen=True)
class Renderer:
    entity: Entity
    option: Option
    ontology: Ontology
    labels: Mapping[str, str]
    sources: Mapping[str, Source]

    def lines(self, shown: Sequence[Shown]) -> Text:
        lines: list[Text] = []
        for _, group in groupby(shown, lambda item: item.claim.property):
            same = list(group)
            if any(item.disputed for item in same):
                lines.append(reply("disputed"))
            lines += self._lines(same)
        return joined(lines, "line")

    def _lines(self, shown: list[Shown]) -> list[Text]:
        if self.option.layout != "plain":
            return [reply("bullet") + self._line(item) for item in shown]
        first = shown[0].claim
        whole_sentences = self._template(first).strip() == "{object}" and not self._bare
        if whole_sentences or any(item.disputed or self._caveats(item.claim) for item in shown):
            return [self._line(item) for item in shown]
        values = [self._value(item.claim) for item in shown]
        if any("," in value[0].text for value in values):
            return [self._sentence(first, joined(values, "semicolon"))]
        return [self._sentence(first, joined(values, "comma", None if self._bare else "and"))]

    def _line(self, item: Shown) -> Text:
        claim = item.claim
        line = (
            (reply("denied") if claim.negated else [])
            + self._sentence(claim, self._value(claim))
            + self._caveats(claim)
        )
        if item.disputed:
            cited = dict.fromkeys(quote.source_id for each in item.backing for quote in each.evidence)
            titles = [field(self.sources[name].title or name, f"source:{name}") for name in cited]
            line += reply("attributed", source=joined(titles, "semicolon"))
        return line

    @property
    def _bare(self) -> bool:
        """A QuestionTemplate with one field is answered by that field alone."""
        return self.option.intent.template is not None and len(self.option.properties) == 1

    def _template(self, claim: Claim) -> str:
        return (
            "{object}"
            if self._bare
            else saying(claim.property, field_text(claim, self.labels), self.ontology)
        )

    def _sentence(self, claim: Claim, value: Text) -> Text:
        ref, template = f"property:{claim.property}", self._template(claim)
        if template.endswith("{object}.") and value[-1].text.endswith((".", "!", "?")):
            template = template[:-1]
        fills = {
            "subject": name_of(self.entity),
            "object": value,
            "property": fixed(self.ontology.label_of(claim.property), ref),
        }
        return filled(template, ref, fills)

    def _value(self, claim: Claim) -> Text:
        return field(field_text(claim, self.labels), f"claim:{claim.id}")

    def _caveats(self, claim: Claim) -> Text:
        caveats: Text = []
        for name, bound in (("since", "valid_from"), ("until", "valid_to")):
            if date := getattr(claim, bound):
                caveats += reply(name, date=field(date, f"claim:{claim.id}/{bound}"))
        for qualifier in dict.fromkeys(item.qualifier for item in claim.evidence if item.qualifier):
            caveats += reply("qualified", qualifier=field(qualifier, f"claim:{claim.id}/qualifier"))
        return caveats


def name_of(entity: Entity) -> Text:
    return field(entity.label, f"entity:{entity.id}/label")
