"""Taking a purged source's quotes and names out of the pages of another diff.

What that diff's own source says is left alone.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from livingkb_contracts.base import Model, digest
from livingkb_contracts.diffs.edits import Edit, Merge, Split, Undo
from livingkb_contracts.diffs.findings import NEW_ENTITY, Link, LinkQuestion
from livingkb_contracts.diffs.parts import Editing, OntologyChange, SourcePart
from livingkb_contracts.diffs.proposals import ProposedPart
from livingkb_contracts.diffs.review import (
    ClaimView,
    Conflict,
    Decision,
    Quote,
    Review,
    StatementView,
    Subject,
    Target,
)
from livingkb_contracts.knowledge.claims import LINEAGE, Entity, Source
from livingkb_contracts.messages import Committed
from livingkb_contracts.ontology.model import Declaration
from livingkb_contracts.structs import Struct
from livingkb_planning.purge.exclusive_claims import Losses
from livingkb_store.records.diffs import Adjustments, Withdrawn

M = TypeVar("M", bound=Model | Struct)
End = TypeVar("End", Subject, Target)

PURGED = "[purged]"


@dataclass(frozen=True)
class Redactor:
    losses: Losses
    # A diff that is half applied needs its entities' ids.
    keep_ids: bool = False

    def text(self, text: str) -> str:
        # Piece by piece, so that doing it again changes nothing.
        return PURGED.join(self.losses.phrases.replaced(piece, PURGED) for piece in text.split(PURGED))

    def titled(self, source: Source, kind: str) -> Source:
        """The title of a merge or a split names its entities."""
        names_entities = kind in ("merge", "split")
        return _with(source, title=self.text(source.title)) if names_entities and source.title else source

    def decision(self, decision: Decision) -> Decision:
        return _with(
            decision,
            note=decision.note and self.text(decision.note),
            exclude=self._items(decision.exclude),
            keep_sentences=self._items(decision.keep_sentences),
            resolutions={self._id(name): self._id(choice) for name, choice in decision.resolutions.items()},
        )

    def source_part(self, part: SourcePart) -> SourcePart:
        match content := part.content:
            case Editing():
                return SourcePart(content=_with(content, edit=self._edit(content.edit)))
            case OntologyChange():
                return SourcePart(
                    content=_with(content, declarations=self._declarations(content.declarations))
                )
        return part

    def proposed(self, part: ProposedPart) -> ProposedPart:
        edit, declarations = part.findings.edit, self._declarations(part.findings.declarations)
        return _with(
            part,
            source=self.titled(part.source, edit.kind) if edit else part.source,
            findings=_with(part.findings, edit=edit and self._edit(edit), declarations=declarations),
            links=self._links(part.links),
        )

    def adjustments(self, page: Adjustments) -> Adjustments:
        return _with(
            page,
            links=self._links(page.links),
            hidden=self._items(page.hidden),
            unchanged=self._items(page.unchanged),
        )

    def review(self, review: Review) -> Review:
        return _with(
            review,
            conflicts=list(map(self._conflict, review.conflicts)),
            link_questions=list(map(self._question, review.link_questions)),
            declarations=[view for view in review.declarations if not self.losses.unpins(view.declaration)],
            notes=list(map(self.text, review.notes)),
            left_out=self._items(review.left_out),
            kept_sentences=self._items(review.kept_sentences),
        )

    def withdrawn(self, page: Withdrawn) -> Withdrawn:
        return _with(
            page,
            claims=list(map(self._claim, page.claims)),
            names=list(map(self._claim, page.names)),
            statements=list(map(self._statement, page.statements)),
        )

    def announcement(self, page: Committed) -> Committed:
        staying = (each for each in page.entity_ids if each not in self.losses.entity_ids)
        return _with(page, entity_ids=list(map(self._id, staying)))

    def _id(self, entity_id: str) -> str:
        """An entity's id spells its name."""
        lost = entity_id in self.losses.entity_ids and entity_id != NEW_ENTITY and not self.keep_ids
        return (
            f"purged_{digest(entity_id)[:8]}"
            if lost
            else self.losses.renaming.entities.get(entity_id, entity_id)
        )

    def _items(self, ids: list[str]) -> list[str]:
        return [self._id(self._claim_id(item)) for item in ids]

    def _claim_id(self, claim_id: str) -> str:
        return self.losses.renaming.claims.get(claim_id, claim_id)

    def _label(self, entity_id: str, label: str) -> str:
        lost = (entity_id, label) in self.losses.names or entity_id in self.losses.entity_ids
        return self.losses.labels.get(entity_id, PURGED) if lost else label

    def _declarations(self, declarations: list[Declaration]) -> list[Declaration]:
        return [each for each in declarations if not self.losses.unpins(each)]

    def _edit(self, edit: Edit) -> Edit:
        if isinstance(edit, Merge):
            return _with(edit, entity=self._id(edit.entity), into=self._id(edit.into))
        if isinstance(edit, Split):
            edit = _with(edit, entity=self._id(edit.entity))
        return (
            edit
            if isinstance(edit, Undo)
            else _with(edit, claim_ids=list(map(self._claim_id, edit.claim_ids)))
        )

    def _links(self, links: Mapping[str, Link]) -> dict[str, Link]:
        return {ref: self._link(link) for ref, link in links.items()}

    def _link(self, link: Link) -> Link:
        if link.question:
            link = _with(link, question=self._question(link.question))
        # A new entity's id and label come from the diff's own source.
        return link if link.new else _with(link, id=self._id(link.id), label=self._label(link.id, link.label))

    def _question(self, question: LinkQuestion) -> LinkQuestion:
        return _with(
            question,
            id=self._id(question.id),
            candidates=list(map(self._entity, question.candidates)),
            suggested=self._id(question.suggested),
            reason=self.text(question.reason),
        )

    def _entity(self, entity: Entity) -> Entity:
        return _with(
            entity,
            id=self._id(entity.id),
            labels=tuple(dict.fromkeys(self._label(entity.id, label) for label in entity.labels)),
            external_ids=tuple(
                key for key in entity.external_ids if (entity.id, key) not in self.losses.names
            ),
        )

    def _conflict(self, conflict: Conflict) -> Conflict:
        proposed, stored = self._claim(conflict.proposed), self._claim(conflict.stored)
        premises = list(map(self._claim, conflict.premises))
        blanked = any(view.sentence == PURGED for view in (proposed, stored, *premises))
        return _with(
            conflict,
            reason=PURGED if blanked else self.text(conflict.reason),
            proposed=proposed,
            stored=stored,
            premises=premises,
            sources=[each for each in conflict.sources if not self.losses.covers(each.id, each.version)],
        )

    def _claim(self, view: ClaimView) -> ClaimView:
        quotes = self._quotes(view.evidence)
        is_lineage = (
            view.property in LINEAGE and {view.subject.id, view.object.value} & self.losses.entity_ids
        )
        if not quotes or is_lineage:
            return _blank(view)
        # The mentions are those of the first quote.
        reworded = quotes[0] != view.evidence[0]
        subject, target = self._end(view.subject, reworded), self._end(view.object, reworded)
        sentence = view.sentence
        if (subject.label, target.label) != (view.subject.label, view.object.label):
            sentence = self.text(
                sentence.replace(view.subject.label, subject.label).replace(view.object.label, target.label)
            )
        if target.id:
            target = _with(target, value=target.label)
        return _with(
            view,
            id=self._claim_id(view.id),
            sentence=sentence,
            subject=subject,
            object=target,
            evidence=quotes,
        )

    def _end(self, end: End, reworded: bool) -> End:
        label = self._label(end.id, end.label) if end.id else end.label
        mention = label if reworded or end.mention == end.label else end.mention
        return _with(end, id=end.id and self._id(end.id), label=label, mention=mention)

    def _statement(self, view: StatementView) -> StatementView:
        if quotes := self._quotes(view.evidence):
            return _with(view, entity_ids=list(map(self._id, view.entity_ids)), evidence=quotes)
        evidence = [_blank_quote(view.evidence[0])]
        return _with(view, text=PURGED, headings=[], entity_ids=[], evidence=evidence)

    def _quotes(self, quotes: list[Quote]) -> list[Quote]:
        return [quote for quote in quotes if not self.losses.covers(quote.source_id, quote.version)]


def _blank(view: ClaimView) -> ClaimView:
    return ClaimView(
        id=view.id,
        sentence=PURGED,
        subject=Subject(id=PURGED, label=PURGED, mention=PURGED),
        property=view.property,
        object=Target(id=None, label=PURGED, value=PURGED, mention=PURGED, kind="text"),
        negated=False,
        valid_from=None,
        valid_to=None,
        evidence=[_blank_quote(quote) for quote in view.evidence[:1]],
    )


def _blank_quote(quote: Quote) -> Quote:
    return Quote(
        source_id=quote.source_id,
        version=quote.version,
        quote="",
        start=None,
        end=None,
        locator=PURGED,
        qualifier=None,
    )


def _with(model: M, **fields: Any) -> M:
    return cast(M, model.model_copy(update=fields))
