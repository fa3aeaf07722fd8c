"""Small theories in memory, for tests of inference that need no store."""

from livingkb_contracts.knowledge.claims import Claim, Entity, Evidence, Value
from livingkb_contracts.knowledge.proofs import Assertion
from livingkb_contracts.ontology.model import LITERAL_KINDS, Ontology, default_ontology
from livingkb_contracts.ontology.rule_syntax import read_pattern
from livingkb_contracts.ontology.validation import check_ontology
from livingkb_knowledge.inference import Reasoner, replay, steps
from livingkb_knowledge.values.literals import read_value, value_key


class Theory:
    """Stands in for a snapshot. Claims are written as a rule's conditions are: "not rex is_a cat"."""

    def __init__(self, *claims, **declarations):
        change = Ontology.model_validate(declarations).as_change_to(default_ontology())
        self.ontology = default_ontology().with_declarations(change.declarations())
        check_ontology(self.ontology)
        self.stored, self.types, self.claims_read, self.reads = {}, {}, 0, 0
        self._about, self._with = {}, {}
        for claim in claims:
            self.add(claim)

    def assertion(self, text):
        pattern = read_pattern(text)
        declared = self.ontology.properties.get(pattern.property)
        kind, written = declared.value if declared else "text", pattern.object.text
        target = read_value(written, kind) if kind in LITERAL_KINDS else Value(kind="entity", value=written)
        return Assertion(
            subject=pattern.subject.text, property=pattern.property, object=target, negated=pattern.negated
        )

    def add(self, text, source="notes", qualifier=None, stance="supports", **period):
        place = {"source_id": source, "version": 1, "locator": str(len(self.stored))}
        evidence = Evidence(quote=text, qualifier=qualifier, stance=stance, **place)
        claim = Claim(**dict(self.assertion(text)), **period)
        earlier = self.stored.get(claim.id, claim).evidence
        self.stored[claim.id] = claim.model_copy(update={"evidence": (*earlier, evidence)})
        self._about.setdefault(claim.subject, set()).add(claim.id)
        self._with.setdefault(value_key(claim.object), set()).add(claim.id)
        return self

    async def decide(self, text, budget=50_000, *, suppose=False):
        """The verdict, once its proofs have been replayed."""
        reasoner, goal = Reasoner(self, budget), self.assertion(text)
        verdict = await (reasoner.suppose(goal) if suppose else reasoner.decide(goal))
        await replay(steps(verdict.derivations(), self.ontology, reasoner.labels), self)
        return verdict

    async def truth(self, text, **options):
        return (await self.decide(text, **options)).truth

    async def claims(self, ids):
        return [self.stored[claim_id] for claim_id in ids if claim_id in self.stored]

    async def claims_about(self, subjects, properties=None):
        claims = await self.claims({each for subject in subjects for each in self._about.get(subject, ())})
        return self._counted([c for c in claims if properties is None or c.property in properties])

    async def claims_with(self, property_name, objects, limit):
        keys = self._with if objects is None else set(map(value_key, objects))
        claims = await self.claims([each for key in sorted(keys) for each in sorted(self._with.get(key, ()))])
        return self._counted([claim for claim in claims if claim.property == property_name][:limit])

    async def entities(self, ids):
        known = (name for name in ids if name in self._about or f"entity:{name}" in self._with)
        return {name: Entity(id=name, labels=(name,), type=self.types.get(name, "Thing")) for name in known}

    async def named(self, names):
        return {name: [entity] for name, entity in (await self.entities(names)).items()}

    def _counted(self, claims):
        self.reads += 1
        self.claims_read += len(claims)
        return claims
