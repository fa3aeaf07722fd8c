"""kb.extracted in, kb.linked out. The decisions themselves are in `livingkb_knowledge`.

`namesakes.Register.place` decides by name, external id, type and identifying properties, here, for one part.
`lookalikes.Lookalikes.question` asks about names that are only similar. It has to know what else the source
names, so the commit service calls it once all the parts are in.
"""

from dataclasses import dataclass

from livingkb_contracts.guardrails import validate_linker_output
from livingkb_contracts.limits import Limits
from livingkb_contracts.messages import Extracted, Linked
from livingkb_knowledge.resolution.exact import ExactResolver, placing_order
from livingkb_knowledge.resolution.identifiers import marks_in
from livingkb_store.graph import candidate_search
from livingkb_store.graph.snapshot import Graph


@dataclass(frozen=True)
class Linker:
    graph: Graph
    limits: Limits

    async def __call__(self, message: Extracted) -> list[Linked]:
        findings, source = message.findings, message.source
        snapshot = await self.graph.snapshot()
        ontology = snapshot.ontology.with_declarations(findings.declarations)
        register = ExactResolver(source.id, ontology, findings.entities)
        register.add(await candidate_search.namesakes(snapshot, findings.entities, source.id))
        marks = await candidate_search.surrounded(snapshot, marks_in(findings, ontology))
        links = {
            mention.id: register.place(mention, marks.get(mention.id, {}))
            for mention in placing_order(findings.entities)
        }
        linked = Linked(**message.address(), findings=findings, links=links)
        return [validate_linker_output(linked, self.limits)]
