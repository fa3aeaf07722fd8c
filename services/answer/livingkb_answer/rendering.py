"""Claims as the lines of an answer. Nothing that weakens or disputes a claim is left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, groupby

from livingkb_answer.binding import Option
from livingkb_answer.wording import Text, field, filled, fixed, joined, reply
from livingkb_contracts.claims import Claim, Entity, Source
from livingkb_contracts.ontology import Ontology
from livingkb_knowledge.cards import field_text, in_source_order
from livingkb_knowledge.conflicts import clash, same_value
from livingkb_knowledge.entities import labels_of
from livingkb_knowledge.sentences import saying


@dataclass(frozen=True)
class Finding:
    """One value to show, and the claims that bear it out: its own, and less precise ones."""

    claim: Claim
    backing: list[Claim]
    disputed: bool


@dataclass(frozen=True)
class Renderer:
    entity: Entity
    option: Option
    ontology: Ontology
    entities: Mapping[str, Entity]
    sources: Mapping[str, Source]

    @cached_property
    def labels(self) -> dict[str, str]:
        return labels_of(self.entities)

    def findings(self, claims: Sequence[Claim]) -> list[Finding]:
        found = []
        for name in self.option.properties:
            found += self._findings([claim for claim in in_source_order(claims) if claim.property == name])
        if self._layout == "timeline":
            found.sort(key=lambda finding: finding.claim.valid_from or "")
        return found

    def lines(self, findings: Sequence[Finding]) -> Text:
        lines: list[Text] = []
        for _, group in groupby(findings, lambda finding: finding.claim.property):
            same = list(group)
            if any(finding.disputed for finding in same):
                lines.append(reply("disputed"))
            lines += self._lines(same)
        return joined(lines, "line")

    @property
    def _layout(self) -> str:
        template = self.option.intent.template
        return template.explanation_style if template else "plain"

    def _findings(self, claims: list[Claim]) -> list[Finding]:
        single = bool(claims) and self.ontology.properties[claims[0].property].one
        denials = [claim for claim in claims if claim.negated]
        pairs = (
            combinations(claims, 2) if single else ((claim, denial) for denial in denials for claim in claims)
        )
        disputed = {
            claim.id for pair in pairs if clash(*pair, self.ontology, self.entities) for claim in pair
        }
        findings: list[Finding] = []
        for claim in claims:
            if not claim.asserted and claim.id not in disputed:
                continue
            twin = (
                next((n for n, other in enumerate(findings) if self._agree(claim, other.claim)), None)
                if single
                else None
            )
            if twin is None:
                findings.append(Finding(claim, [claim], claim.id in disputed))
            else:
                other = findings[twin]
                precise = max(other.claim, claim, key=lambda each: len(field_text(each, self.labels)))
                findings[twin] = Finding(
                    precise, [*other.backing, claim], other.disputed or claim.id in disputed
                )
        return findings

    def _agree(self, first: Claim, second: Claim) -> bool:
        unremarkable = not (first.negated or second.negated or self._caveats(first) or self._caveats(second))
        return unremarkable and same_value(first, second, self.entities)

    def _lines(self, findings: list[Finding]) -> list[Text]:
        if self._layout != "plain":
            return [reply("bullet") + self._line(finding) for finding in findings]
        first = findings[0].claim
        whole_sentences = self._template(first).strip() == "{object}" and not self._bare
        if whole_sentences or any(finding.disputed or self._caveats(finding.claim) for finding in findings):
            return [self._line(finding) for finding in findings]
        values = [self._value(finding.claim) for finding in findings]
        if any("," in value[0].text for value in values):
            return [self._sentence(first, joined(values, "semicolon"))]
        return [self._sentence(first, joined(values, "comma", None if self._bare else "and"))]

    def _line(self, finding: Finding) -> Text:
        claim = finding.claim
        line = (
            (reply("denied") if claim.negated else [])
            + self._sentence(claim, self._value(claim))
            + self._caveats(claim)
        )
        if finding.disputed:
            cited = dict.fromkeys(item.source_id for each in finding.backing for item in each.evidence)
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
