"""Where a reader writes down what it finds in one part."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from pydantic import JsonValue

from livingkb_contracts.base import quick_digest
from livingkb_contracts.diffs.findings import Findings, Mention, Quarantined
from livingkb_contracts.knowledge.claims import (
    ALIAS,
    EXTERNAL_ID,
    LABEL,
    LIKELY_TYPE,
    PLACE_HINT,
    PLACE_KIND,
    RESERVED,
    THING,
    TYPE,
    Claim,
    Evidence,
    Source,
    Value,
)
from livingkb_contracts.ontology.model import LITERAL_KINDS, Declaration, Ontology
from livingkb_documents.vocabulary import is_non_value, is_status
from livingkb_knowledge.entities import merged
from livingkb_knowledge.names.likeness import Kind
from livingkb_knowledge.names.normalize import exact_key, slug
from livingkb_knowledge.names.words import vocabulary
from livingkb_knowledge.resolution.places import PLACE, place_kind, place_words
from livingkb_knowledge.values.literals import read_value, with_remark


class FindingsBuilder:
    def __init__(self, source: Source, ontology: Ontology) -> None:
        self.source = source
        # The stored ontology, with what has been declared here.
        self.ontology = ontology
        self._mentions: dict[str, Mention] = {}
        self._claims: list[Claim] = []
        self._declarations: dict[str, Declaration] = {}
        self._quarantined: list[Quarantined] = []
        self._notes: dict[str, None] = {}
        self.llm_tokens = 0
        self.reused_passages = 0

    def findings(self) -> Findings:
        return Findings(
            entities=list(self._mentions.values()),
            claims=self._claims,
            declarations=list(self._declarations.values()),
            quarantined=self._quarantined,
            notes=list(self._notes),
            llm_tokens=self.llm_tokens,
            reused_passages=self.reused_passages,
        )

    @property
    def claim_count(self) -> int:
        return len(self._claims)

    def describes(self, subject: str, *, since: int) -> bool:
        """Whether a claim after the first `since` gives the subject's label or one of its values."""
        return any(
            claim.subject == subject and (claim.property == LABEL or claim.property not in RESERVED)
            for claim in self._claims[since:]
        )

    def evidence(self, quote: str, locator: str, **details: Any) -> Evidence:
        return Evidence(
            source_id=self.source.id, version=self.source.version, quote=quote, locator=locator, **details
        )

    def mention(
        self,
        name: str | None,
        evidence: Evidence,
        type_name: str = THING,
        *,
        stated: bool = False,
        external_id: str | None = None,
        wanted_id: str | None = None,
        standalone: bool = False,
        marks: Sequence[str] = (),
        keys: Sequence[str] = (),
        id_keys: Sequence[str] = (),
        place_kind: str | None = None,
        nameless: bool = False,
    ) -> str:
        """Note an entity, with claims for whatever is new about its identity, and return its ref.

        Mentions of one name whose identifying `marks` differ are left for the linker to join or part.
        """
        label = " ".join((name or "").split())
        if wanted_id or external_id:
            ref = quick_digest(wanted_id, external_id)
        else:
            ref = quick_digest(exact_key(label), type_name, stated, *marks, *filter(None, [place_kind]))
        before = self._mentions.get(ref)
        seen = Mention(
            id=ref,
            type=type_name,
            type_stated=stated and type_name != THING,
            labels=(label,) if label else (),
            external_ids=(external_id,) if external_id else (),
            wanted_id=wanted_id,
            standalone=standalone or bool(before and before.standalone),
            keys=tuple(keys),
            id_keys=tuple(id_keys),
            nameless=nameless,
        )
        if before is None or not (before.labels or label == ""):
            self._name(ref, LABEL, label, evidence)
        elif label and exact_key(label) not in map(exact_key, before.labels):
            self._name(ref, ALIAS, label, evidence)
        if type_name != THING and (
            before is None or (before.type, before.type_stated) != (type_name, stated)
        ):
            self._name(ref, TYPE if stated else LIKELY_TYPE, type_name, evidence)
        if before is None and external_id:
            self._name(ref, EXTERNAL_ID, external_id, evidence)
        if before is None and place_kind:
            self._name(ref, PLACE_KIND, place_kind, evidence)
        self._mentions[ref] = (
            replace(merged(before, seen, self.ontology), standalone=seen.standalone) if before else seen
        )
        return ref

    def claim(
        self, subject: str, property_name: str, target: Value, evidence: Evidence, **details: Any
    ) -> None:
        self.add(
            Claim(subject=subject, property=property_name, object=target, evidence=(evidence,), **details)
        )

    def add(self, claim: Claim) -> None:
        if claim.property == ALIAS and claim.object.kind == "text" and not claim.negated:
            mention = self._mentions[claim.subject]
            labels = tuple(dict.fromkeys((*mention.labels, claim.object.value)))
            self._mentions[claim.subject] = replace(mention, labels=labels)
        self._claims.append(claim)

    def value(self, text: str, property_name: str, evidence: Evidence, subject: str = "") -> Value:
        """`text` as the kind of value that the property takes. `subject` is the ref of what has it."""
        kind = self.ontology.properties[property_name].value
        if kind not in LITERAL_KINDS:
            return self.entity(text, property_name, evidence, subject)
        value = read_value(text, kind)
        if value.kind != kind:
            self.note(
                f'Some values of "{property_name}" do not read as {kind} values, and are kept as written.'
            )
        return value

    def entity(
        self,
        name: str,
        property_name: str,
        evidence: Evidence,
        subject: str,
        header: str = "",
        hints: Sequence[Evidence] = (),
    ) -> Value:
        """`name` as a value of the property. A cell has a `header`, and `hints` quote where it lies."""
        type_name, kind = self.ontology.properties[property_name].value, None
        if PLACE in self.ontology.lineage(type_name):
            kind = next(filter(None, map(place_kind, (header, property_name, type_name))), None)
        # The capitals of two countries are two places, whatever they are called.
        marks = [subject] if subject and property_name in place_words().containing else []
        marks += sorted(exact_key(hint.quote) for hint in hints)
        known = len(self._mentions)
        ref = self.mention(name, evidence, type_name, marks=marks, place_kind=kind)
        for hint in hints if len(self._mentions) > known else ():
            self._name(ref, PLACE_HINT, hint.quote.strip(), hint)
        return Value.entity(ref)

    def names_nothing(self, text: str, property_name: str) -> bool:
        """Whether it is a placeholder or a status, where the property takes a person, a place or the like."""
        kind, text = self.ontology.properties[property_name].value, text.strip()
        # Under "Children", 2 is nobody's name.
        is_a_count = kind == Kind.PERSON.value and (
            text.isdigit() or text.lower() in vocabulary().number_words
        )
        return kind not in {THING, *LITERAL_KINDS} and (is_a_count or is_non_value(text) or is_status(text))

    def figure_in(self, text: str, property_name: str) -> tuple[str, str | None]:
        """The text and its remark apart, if that leaves the date or quantity that the property takes."""
        kind, (figure, remark) = self.ontology.properties[property_name].value, with_remark(text.strip())
        is_figure = remark and kind in ("date", "quantity") and read_value(figure, kind).kind == kind
        return (figure, remark) if is_figure else (text, None)

    def type_called(self, name: str, parent: str = THING) -> str:
        """The declared type of that name, which is proposed if there is none."""
        name = " ".join(name.split())
        if name in self.ontology.types:
            return name
        if known := next(
            (known for known in self.ontology.types if exact_key(known) == exact_key(name)), None
        ):
            return known
        name = name.capitalize() if name in LITERAL_KINDS else name
        self.declare(Declaration(section="types", name=name, fields={"is_a": parent}))
        return name

    def find_property(self, name: str, owner: str = THING) -> str | None:
        properties = self.ontology.properties
        if name in properties:
            return name
        return self.ontology.by_wikidata_id(name, owner) or (slug(name) if slug(name) in properties else None)

    def is_undeclared_wikidata_id(self, name: str) -> bool:
        return bool(re.fullmatch(r"P\d+", name)) and self.find_property(name) is None

    def property_called(self, name: str, owner: str, value: str = "text", *, stated: bool = True) -> str:
        """The property of that name, proposed if there is none, and extended if `owner` cannot have it."""
        found = self.find_property(name)
        if found and (not stated or self.ontology.applies(found, owner)):
            return found
        fields: dict[str, JsonValue] = {"of": [owner]}
        if found is None:
            found, fields["value"] = slug(name), value
            label = " ".join(name.replace("_", " ").split())
            label = label.lower() if label == label.capitalize() else label
            if label != found.replace("_", " "):
                fields["label"] = label
        if earlier := self._declarations.get(f"properties:{found}"):
            fields = earlier.fields | {"of": [*self.ontology.properties[found].of, owner]}
        self.declare(Declaration(section="properties", name=found, fields=fields))
        return found

    def declare(self, declaration: Declaration) -> None:
        self._declarations[declaration.id] = declaration
        self.ontology = self.ontology.with_declarations([declaration])

    def quarantine(self, text: str, locator: str, reason: str) -> None:
        self._quarantined.append(Quarantined(text=text, locator=locator, reason=reason))

    def note(self, text: str) -> None:
        self._notes[text] = None

    def _name(self, ref: str, property_name: str, text: str, evidence: Evidence) -> None:
        if text:
            self._claims.append(
                Claim(subject=ref, property=property_name, object=Value(value=text), evidence=(evidence,))
            )
