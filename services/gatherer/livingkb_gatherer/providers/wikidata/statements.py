"""Which of an item's statements become facts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from livingkb_contracts.base import Model
from livingkb_contracts.diffs.sources import Fact
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.knowledge.claims import ALIAS, THING
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology
from livingkb_contracts.package_data import bundled_yaml
from livingkb_gatherer.providers.wikidata import values

# "mul" holds the names that are the same in every language.
LANGUAGES = ("en", "mul")
_INSTANCE_OF, _SUBCLASS_OF, _PARENT_TAXON = "P31", "P279", "P171"
_START, _END, _POINT = "P580", "P582", "P585"
_COORDINATES = "P625"


class _Vocabulary(Model):
    types: dict[str, frozenset[str]]
    hedges: dict[str, str]
    endings: dict[str, str]


@cache
def _vocabulary() -> _Vocabulary:
    return _Vocabulary.model_validate(bundled_yaml(__package__, "vocabulary.yaml"))


def label_of(entity: Any) -> str | None:
    labels = entity.get("labels") or {}
    return next((labels[language]["value"] for language in LANGUAGES if language in labels), None)


class Item:
    def __init__(self, entity: Any, ontology: Ontology) -> None:
        self._entity, self._ontology = entity, ontology
        self.label = label_of(entity) or ""
        if not self.label:
            raise InvalidInput(f"{entity['id']} has no English name")
        # Wikibase writes an empty mapping as a list.
        self._claims: dict[str, list[Any]] = entity.get("claims") or {}
        self._type = self._stated_type()
        self._left_out = Counter[str]()
        self._chosen = {key: self._choose(key) for key in self._claims}

    def referred_to(self) -> list[str]:
        snaks = (statement["mainsnak"] for chosen in self._chosen.values() for statement in chosen)
        return sorted(set(filter(None, map(values.referred_to, snaks))))

    def facts(self, labels: Mapping[str, str]) -> Iterator[tuple[str, Fact]]:
        """Each with its locator. `labels` are those of the items that are `referred_to`."""
        subject = {"subject": self.label, "subject_id": self._entity["id"], "subject_type": self._type}
        for key, statements in self._chosen.items():
            for number, statement in enumerate(statements, start=1):
                if fields := self._fields(key, statement, labels):
                    yield f"{key}, statement {number}", Fact(**subject, **fields)
        aliases = self._entity.get("aliases") or {}
        names = dict.fromkeys(each["value"] for language in LANGUAGES for each in aliases.get(language, ()))
        for number, name in enumerate(filter(str.strip, names), start=1):
            yield f"alias {number}", Fact(**subject, property=ALIAS, object=name)

    def notes(self) -> list[str]:
        """Call after `facts`. The counts are left out, or any edit of the item would make a new version."""
        return [f"Some statements are left out: {reason}." for reason in sorted(+self._left_out)]

    def _stated_type(self) -> str | None:
        statements = (each for each in self._claims.get(_INSTANCE_OF, ()) if each["rank"] != "deprecated")
        classes = {values.referred_to(each["mainsnak"]) for each in statements}
        return next((name for name, known in _vocabulary().types.items() if classes & known), None)

    def _property(self, key: str) -> str | None:
        # What has coordinates is seldom an organisation, though it has an inception too.
        likely = self._type or ("Place" if _COORDINATES in self._claims else THING)
        name = self._ontology.by_wikidata_id(key, likely)
        if name is None and key == _SUBCLASS_OF:
            name = self._ontology.by_wikidata_id(_INSTANCE_OF, likely)
        elif name and key == _INSTANCE_OF and self._ontology.properties[name].transitive:
            # Fido is a dog, and "dog" is an instance of "taxon", but Fido is no taxon.
            name = None if self._claims.keys() & {_SUBCLASS_OF, _PARENT_TAXON} else name
        return name if name and self._ontology.applies(name, likely) else None

    def _choose(self, key: str) -> list[Any]:
        """Those of the best rank, and those of a lower rank that say when they held."""
        statements, name = self._claims[key], self._property(key)
        if name is None:
            self._left_out["the ontology declares no property for them"] += 1
            return []
        best = "preferred" if any(each["rank"] == "preferred" for each in statements) else "normal"
        dating = {_END, _POINT} if self._ontology.properties[name].one else {_END}
        ranked = [
            each
            for each in statements
            if each["rank"] == best or (each["rank"] == "normal" and dating & _qualifiers(each).keys())
        ]
        plain = [each for each in ranked if not _vocabulary().hedges.keys() & _qualifiers(each).keys()]
        self._left_out["they are deprecated, or others are preferred"] += len(statements) - len(ranked)
        self._left_out["a qualifier hedges or narrows them"] += len(ranked) - len(plain)
        return plain

    def _fields(self, key: str, statement: Any, labels: Mapping[str, str]) -> dict[str, Any] | None:
        name, snak = self._property(key) or "", statement["mainsnak"]
        value, period = values.spelled(snak, labels), self._period(key, name, statement)
        if value is None or period is None:
            self._left_out["their value is unknown or has no English name, or their time is unclear"] += 1
            return None
        is_item = snak["datavalue"]["type"] == "wikibase-entityid"
        takes_entity = self._ontology.properties[name].value not in LITERAL_KINDS
        object_id = values.referred_to(snak) if is_item and takes_entity else None
        return {"property": name, "object": value, "object_id": object_id, **period}

    def _period(self, key: str, name: str, statement: Any) -> dict[str, str | None] | None:
        """None if it has ended at a time that cannot be given, for it would then seem to hold still."""
        start, end, point = (_time_of(statement, each) for each in (_START, _END, _POINT))
        if (_has_ended(statement) and end is None) or (start and end and end < start[: len(end)]):
            return None
        if self._ontology.properties[name].one and not (start or end):
            # Of a series of readings, such as censuses, the preferred or else the latest one stands.
            newest = max(self._chosen[key], key=lambda each: (each["rank"], _time_of(each, _POINT) or ""))
            since = _time_of(newest, _POINT)
            # One that is not known to be earlier would seem to end it, or to hold beside it.
            if statement is not newest and since and not (point and point < since):
                return None
            start, end = point, None if statement is newest else point
        return {"valid_from": start, "valid_to": end}


def _qualifiers(statement: Any) -> dict[str, list[Any]]:
    return statement.get("qualifiers") or {}


def _has_ended(statement: Any) -> bool:
    snaks = (snak for key in _vocabulary().endings for snak in _qualifiers(statement).get(key, ()))
    return any(snak["snaktype"] != "novalue" for snak in snaks)


def _time_of(statement: Any, key: str) -> str | None:
    return next(map(values.bound, _qualifiers(statement).get(key, ())), None)
