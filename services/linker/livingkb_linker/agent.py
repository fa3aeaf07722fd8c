"""kb.extracted in, kb.linked out. The decision itself is `livingkb_knowledge.namesakes.Register.place`."""

from dataclasses import dataclass

from livingkb_contracts.guardrails import validate_linker_output
from livingkb_contracts.limits import Limits
from livingkb_contracts.messages import Extracted, Linked
from livingkb_knowledge.namesakes import Register, identifying_marks, placing_order
from livingkb_store.snapshot import Graph


@dataclass(frozen=True)
class Linker:
    graph: Graph
    limits: Limits

    async def __call__(self, message: Extracted) -> list[Linked]:
        findings, source = message.findings, message.source
        snapshot = await self.graph.snapshot()
        ontology = snapshot.ontology.with_declarations(findings.declarations)
        register = Register(source.id, ontology, findings.entities)
        register.add(await snapshot.candidates(findings.entities, source.id))
        marks = identifying_marks(findings.claims, ontology)
        links = {
            mention.id: register.place(mention, marks.get(mention.id, {}))
            for mention in placing_order(findings.entities)
        }
        linked = Linked(**message.address(), findings=findings, links=links)
        return [validate_linker_output(linked, self.limits)]
