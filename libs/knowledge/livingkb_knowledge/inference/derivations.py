"""What the reasoner returns, and the same as the numbered steps of a proof."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from livingkb_contracts.knowledge.claims import Claim
from livingkb_contracts.knowledge.proofs import Assertion, Step, Truth
from livingkb_contracts.ontology.builtin_rules import ASSUMPTIONS
from livingkb_contracts.ontology.model import Ontology, Rule
from livingkb_knowledge.render.claims import quote_of, sentence_of


# Compared by identity and shown without premises, because either would recurse down a long chain.
@dataclass(frozen=True, eq=False)
class Derivation:
    assertion: Assertion
    rule: str
    claim: Claim | None = None
    premises: tuple["Derivation", ...] = field(default=(), repr=False)
    user_rule: Rule | None = None
    assumed: bool = False

    def flattened(self) -> list["Derivation"]:
        """Premises before conclusions, each once."""
        return flattened([self])

    def as_claim(self) -> Claim:
        """The stored claim if it says just this, and otherwise one without evidence."""
        if self.claim and self.claim.negated == self.assertion.negated:
            return self.claim
        return Claim(**dict(self.assertion))


@dataclass(frozen=True)
class Verdict:
    """When the dispute is over a premise, one of the two derivations concludes the opposite of that premise.

    `caveated` are the claims that bear on the goal but are hedged or hold only for a period.
    """

    truth: Truth
    proof: Derivation | None = None
    disproof: Derivation | None = None
    caveated: list[Claim] = field(default_factory=list)
    exhausted: bool = False

    def derivations(self) -> list[Derivation]:
        return [derivation for derivation in (self.proof, self.disproof) if derivation]


@dataclass(frozen=True)
class Matches:
    """`derivations` are the stored matches in source order, then the undisputed derived ones, nearest first.

    `disputed` are the matches, stored or derived, that something speaks against.
    """

    derivations: list[Derivation]
    complete: bool
    disputed: list[Derivation] = field(default_factory=list)
    caveated: list[Claim] = field(default_factory=list)


def concluded(assertion: Assertion, rule: str, *premises: Derivation) -> Derivation:
    assumed = rule in ASSUMPTIONS or any(premise.assumed for premise in premises)
    return Derivation(assertion, rule, premises=premises, assumed=assumed)


def flattened(derivations: Sequence[Derivation]) -> list[Derivation]:
    done: dict[Derivation, None] = {}
    stack = list(reversed(derivations))
    while stack:
        if waiting := [premise for premise in stack[-1].premises if premise not in done]:
            stack += reversed(waiting)
        else:
            done[stack.pop()] = None
    return list(done)


def entities_of(derivations: Iterable[Derivation]) -> set[str]:
    """The ids whose labels `steps` needs."""
    return {entity for line in flattened(list(derivations)) for entity in line.as_claim().entities}


def steps(derivations: Sequence[Derivation], ontology: Ontology, labels: Mapping[str, str]) -> list[Step]:
    """One proof of all the derivations. A line that several of them share is given once."""
    lines: list[Step] = []
    positions: dict[Derivation, int] = {}
    known: dict[object, int] = {}
    for line in flattened(derivations):
        premises = tuple(positions[premise] for premise in line.premises)
        claim_id = line.claim.id if line.claim else None
        positions[line] = known.setdefault((line.rule, line.assertion, premises, claim_id), len(lines))
        if positions[line] == len(lines):
            step = Step(
                rule=line.rule,
                conclusion=line.assertion,
                premises=premises,
                claim_id=claim_id,
                sentence=sentence_of(line.as_claim(), ontology, labels),
                assumed=line.assumed,
                evidence=tuple(map(quote_of, line.claim.evidence)) if line.claim else (),
                rule_text=line.user_rule.text if line.user_rule else None,
            )
            lines.append(step)
    return lines
