"""The ontology: the bundled default, with every committed declaration laid over it."""

import builtins
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, StringConstraints, model_validator

from livingkb_contracts.base import Model, digest
from livingkb_contracts.errors import NOT_BLANK, InvalidInput
from livingkb_contracts.knowledge.claims import THING, Value
from livingkb_contracts.ontology.rule_syntax import read_pattern, spelled_out
from livingkb_contracts.package_data import bundled_yaml
from livingkb_contracts.validation import validated

LITERAL_KINDS = frozenset({"text", "date", "quantity", "coordinates"})
Style = Literal["short", "kid_friendly", "standard", "expert"]
CardField = Literal[
    "labels",
    "summary_variants.short_answer",
    "summary_variants.kid_friendly",
    "summary_variants.standard",
    "summary_variants.expert_notes",
    "frontier_notes",
    "consensus_level",
    "epistemic_type",
]
Section = Literal["types", "properties", "rules", "templates", "pins", "synonyms"]


def _needs(placeholder: str) -> AfterValidator:
    def check(pattern: str) -> str:
        if pattern.count(placeholder) != 1:
            raise ValueError(f"must hold {placeholder} exactly once")
        return pattern

    return AfterValidator(check)


def _listed(given: object) -> object:
    return [given] if isinstance(given, str) else given


TypeName = Annotated[str, AfterValidator(lambda name: THING if name == "any" else name)]
TypeNames = Annotated[tuple[TypeName, ...], BeforeValidator(_listed)]
QuestionPattern = Annotated[str, _needs("{name}")]
Phrase = Annotated[str, StringConstraints(pattern=NOT_BLANK, strip_whitespace=True)]
Texts = Annotated[tuple[str, ...], BeforeValidator(_listed)]


class EntityType(Model):
    is_a: TypeName = THING
    distinct: bool = False


class Property(Model):
    of: TypeNames = (THING,)
    value: TypeName = "text"
    label: str | None = None
    one: bool = False
    says: tuple[Annotated[str, _needs("{object}")], ...] = ()
    asks: tuple[QuestionPattern, ...] = ()
    asks_inverse: tuple[QuestionPattern, ...] = ()
    columns: tuple[str, ...] = ()
    field: CardField | None = None
    choices: tuple[str, ...] = ()
    transitive: bool = False
    symmetric: bool = False
    inverse_of: str | None = None
    opposite_of: str | None = None
    inherited: bool = False
    within: Texts = ()
    changes_over_time: bool = False
    identifies: bool = False
    wikidata: str | None = None
    # `of` and `value` are only what is usual: they help to read a source, and prove no type.
    usual_types: bool = False

    @property
    def typed_ends(self) -> set[str]:
        """Which of `of` and `value` name a type that is narrower than Thing."""
        ends = {"of": THING not in self.of, "value": self.value not in {THING, *LITERAL_KINDS}}
        return {end for end, is_typed in ends.items() if is_typed}

    @property
    def proven_owner(self) -> str | None:
        """The type that a claim of this property proves its subject to have."""
        is_proven = not self.usual_types and len(self.of) == 1 and "of" in self.typed_ends
        return self.of[0] if is_proven else None

    @property
    def proves_value(self) -> bool:
        """Whether a claim of this property proves its object to be of the type `value`."""
        return not self.usual_types and "value" in self.typed_ends

    def with_usual_types(self) -> Self:
        return self.model_copy(update={"usual_types": True}) if self.typed_ends else self

    def allows(self, value: Value) -> bool:
        return not self.choices or value.value in self.choices


class Rule(Model):
    name: str | None = Field(default=None, pattern=NOT_BLANK, max_length=200)
    conditions: Texts = Field(alias="if", min_length=1)
    then: str

    @property
    def key(self) -> str:
        """What diffs and proofs call it. A later rule with the same key replaces it."""
        return self.name or digest(self.conditions, self.then)[:8]

    @property
    def text(self) -> str:
        return f"if {' and '.join(self.conditions)} then {self.then}"

    def spelled_out(self, properties: Collection[str]) -> Self:
        conditions = tuple(spelled_out(condition, properties) for condition in self.conditions)
        return self.model_copy(update={"conditions": conditions, "then": spelled_out(self.then, properties)})


class QuestionTemplate(Model):
    """A question, in one or more wordings, and the fields of a card that answer it."""

    id: str
    entity_type: TypeName = THING
    intent: str
    patterns: tuple[QuestionPattern, ...] = Field(min_length=1)
    field_paths: tuple[str, ...] = Field(min_length=1)
    style: Literal[Style, "list"] = "short"
    fallback_style: Literal[Style, "list"] | None = None
    explanation_style: Literal["plain", "list", "timeline"] = "plain"
    notes: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _list_style_is_a_layout(cls, given: object) -> object:
        """A timeline is a list already, so it keeps its order."""
        if not isinstance(given, dict) or given.get("style") != "list":
            return given
        is_plain = given.get("explanation_style") in (None, "plain")
        return given | {"explanation_style": "list"} if is_plain else given

    @property
    def is_bundled(self) -> bool:
        """Whether it comes with LivingKB, and has not been replaced."""
        return any(each.id == self.id and each == self for each in default_ontology().templates)


class Declaration(Model):
    """One change to the ontology.

    A person's own (`explicit`) overwrites the fields that it gives. One that an agent derived from a
    column or a slot only fills a gap: it adds a missing name, or lets a property apply to more types.
    """

    section: Section
    name: str
    fields: dict[str, JsonValue]
    explicit: bool = False
    removed: bool = False

    @builtins.property
    def id(self) -> str:
        return f"{self.section}:{self.name}"

    def needs(self) -> set[str]:
        """The ids of the declarations that this one refers to."""
        if self.removed:
            return set()
        fields: dict[str, Any] = self.fields
        types = [*fields.get("of", ()), *(fields.get(key) for key in ("is_a", "value", "entity_type"))]
        triples = [*fields.get("if", ()), fields["then"]] if self.section == "rules" else []
        properties = [fields.get("inverse_of"), fields.get("opposite_of"), *fields.get("within", ())]
        properties += [read_pattern(triple).property for triple in triples]
        return {f"types:{name}" for name in types if name and name not in LITERAL_KINDS} | {
            f"properties:{name}" for name in properties if name
        }


class Removals(Model):
    """Rules are given by their key, and templates by their id."""

    types: Texts = ()
    properties: Texts = ()
    rules: Texts = ()
    templates: Texts = ()

    def declarations(self) -> list[Declaration]:
        return [
            Declaration(section=section, name=name, fields={}, explicit=True, removed=True)
            for section, names in self
            for name in dict.fromkeys(names)
        ]


class Ontology(Model):
    """What the KB can say and understand: types, properties, rules, question templates, pins and synonyms.

    The same model describes a change to it, which holds only what is added, replaced or removed.
    """

    types: dict[str, EntityType] = {}
    properties: dict[str, Property] = {}
    rules: tuple[Rule, ...] = ()
    templates: tuple[QuestionTemplate, ...] = ()
    # A question and its statement's id; a word and its meaning. In a change, None removes the entry.
    pins: dict[Phrase, Phrase | None] = {}
    synonyms: dict[Phrase, Phrase | None] = {}
    # Only a change has this.
    remove: Removals | None = Field(default=None, exclude_if=lambda removals: removals is None)

    @model_validator(mode="before")
    @classmethod
    def _without_meta(cls, given: object) -> object:
        """`meta` is a template file's description of itself."""
        if isinstance(given, dict) and "meta" in given:
            return {key: value for key, value in given.items() if key != "meta"}
        return given

    def own_templates(self) -> list[QuestionTemplate]:
        """Those that people gave, the latest first, which is the order in which they override."""
        return [template for template in reversed(self.templates) if not template.is_bundled]

    def lineage(self, type_name: str) -> list[str]:
        """The type, then its ancestors up to Thing."""
        line = [type_name]
        while (entry := self.types.get(line[-1])) and entry.is_a not in line:
            line.append(entry.is_a)
        return line if line[-1] == THING else [*line, THING]

    def related(self, first: str, second: str) -> bool:
        """Whether two types are the same, or one is a kind of the other."""
        return first in self.lineage(second) or second in self.lineage(first)

    def applies(self, property_name: str, type_name: str) -> bool:
        """Whether an entity of that type may have the property."""
        return any(self.related(owner, type_name) for owner in self.properties[property_name].of)

    def by_wikidata_id(self, wikidata_id: str, type_name: str = THING) -> str | None:
        """Types may each have a property with that id. If the type does not decide, the last stands."""
        names = [name for name, declared in self.properties.items() if declared.wikidata == wikidata_id]
        return max(reversed(names), key=lambda name: self.applies(name, type_name), default=None)

    def mirrors(self, property_name: str) -> list[str]:
        """The properties that say the same with subject and object swapped. Either may declare that."""
        own = self.properties.get(property_name) or Property()
        return [
            name
            for name, other in self.properties.items()
            if name == own.inverse_of
            or other.inverse_of == property_name
            or (name == property_name and own.symmetric)
        ]

    def opposites(self, property_name: str) -> list[str]:
        """The properties that are declared the opposite of this one, in either direction."""
        own = self.properties.get(property_name) or Property()
        return [
            name
            for name, other in self.properties.items()
            if name == own.opposite_of or other.opposite_of == property_name
        ]

    def label_of(self, property_name: str) -> str:
        """A property in words: its label, or else its name with spaces."""
        declared = self.properties.get(property_name)
        return (declared and declared.label) or property_name.lstrip("@").replace("_", " ")

    def declarations(self) -> Iterator[Declaration]:
        """This ontology as a person's changes to another."""
        entries: list[tuple[Section, str, Model]] = [
            *(("types", name, entry) for name, entry in self.types.items()),
            *(("properties", name, entry) for name, entry in self.properties.items()),
            *(("rules", rule.key, rule) for rule in self.rules),
            *(("templates", template.id, template) for template in self.templates),
        ]
        for section, name, entry in entries:
            fields = entry.model_dump(mode="json", exclude_unset=True)
            yield Declaration(section=section, name=name, fields=fields, explicit=True)
        for question, statement_id in self.pins.items():
            yield Declaration(section="pins", name=question, fields={"to": statement_id}, explicit=True)
        for word, meaning in self.synonyms.items():
            yield Declaration(section="synonyms", name=word, fields={"to": meaning}, explicit=True)
        if self.remove:
            yield from self.remove.declarations()

    def with_declarations(self, declarations: Iterable[Declaration]) -> Self:
        """A copy of this ontology with those changes made."""
        if not (declarations := list(declarations)):
            return self
        types, properties = dict(self.types), dict(self.properties)
        rules = {rule.key: rule for rule in self.rules}
        templates = {template.id: template for template in self.templates}
        sections: dict[str, dict[str, Any]] = {
            "types": types,
            "properties": properties,
            "rules": rules,
            "templates": templates,
            "pins": dict(self.pins),
            "synonyms": dict(self.synonyms),
        }
        for declaration in declarations:
            name, what = declaration.name, declaration.id
            if declaration.removed:
                sections[declaration.section].pop(name, None)
            elif declaration.section == "types":
                types[name] = validated(EntityType, _laid_over(types.get(name), declaration), what)
            elif declaration.section == "properties":
                properties[name] = _property_after(properties.get(name), declaration)
            elif declaration.section == "rules":
                rules[name] = validated(Rule, declaration.fields, what)
            elif declaration.section == "templates":
                templates[name] = validated(QuestionTemplate, declaration.fields, what)
            else:
                sections[declaration.section][name] = declaration.fields.get("to")
        return type(self)(
            types=types,
            properties=properties,
            rules=tuple(rules.values()),
            templates=tuple(templates.values()),
            pins={question: target for question, target in sections["pins"].items() if target},
            synonyms={word: meaning for word, meaning in sections["synonyms"].items() if meaning},
        )

    def as_change_to(self, stored: "Ontology") -> Self:
        """This ontology with its rules as they will be stored."""
        names = Counter(rule.name for rule in self.rules if rule.name)
        if repeated := [name for name, count in names.items() if count > 1]:
            raise InvalidInput(f'two rules are named "{repeated[0]}"')
        properties = stored.properties.keys() | self.properties.keys()
        return self.model_copy(update={"rules": tuple(rule.spelled_out(properties) for rule in self.rules)})


def _property_after(existing: Property | None, declaration: Declaration) -> Property:
    """Types are certain only once a person has given all of them."""
    declared = validated(Property, _laid_over(existing, declaration), declaration.id)
    if not declaration.explicit:
        return declared if existing else declared.with_usual_types()
    given = declaration.fields.keys()
    if declared.usual_types and "usual_types" not in given and given >= declared.typed_ends:
        return declared.model_copy(update={"usual_types": False})
    return declared


def _laid_over(existing: Model | None, declaration: Declaration) -> dict[str, Any]:
    if existing is None:
        return declaration.fields
    current = existing.model_dump(mode="json", exclude_unset=True)
    if declaration.explicit:
        return current | declaration.fields
    if isinstance(existing, Property):
        current["of"] = list(dict.fromkeys(existing.of + Property.model_validate(declaration.fields).of))
    return current


@cache
def default_ontology() -> Ontology:
    bundled = Ontology.model_validate(bundled_yaml(__package__, "default_ontology.yaml"))
    properties = {name: declared.with_usual_types() for name, declared in bundled.properties.items()}
    return bundled.model_copy(update={"properties": properties})
