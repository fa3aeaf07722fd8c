"""Goal-directed inference over one revision of the graph, with proofs that a separate checker replays.

A `Reasoner` runs a `Search`, which applies the `Rulebook`'s clauses to the `Facts` that it reads and notes
every reason for every atom. `shortest_proof` picks the proofs, and `conflicts` looks for what speaks
against their premises.
"""

from livingkb_contracts.ontology.builtin_rules import RULE_NAMES
from livingkb_knowledge.inference.atoms import term_of
from livingkb_knowledge.inference.constants import entities_called, unstored_id
from livingkb_knowledge.inference.derivations import Derivation, Matches, Verdict, entities_of, steps
from livingkb_knowledge.inference.knowledge import Knowledge
from livingkb_knowledge.inference.proof_checker.replay import replay
from livingkb_knowledge.inference.reasoner import Reasoner
from livingkb_knowledge.inference.rules.rulebook import can_be_derived
from livingkb_knowledge.inference.shortest_proof import stored_proof

__all__ = [
    "RULE_NAMES",
    "Derivation",
    "Knowledge",
    "Matches",
    "Reasoner",
    "Verdict",
    "can_be_derived",
    "entities_called",
    "entities_of",
    "replay",
    "steps",
    "stored_proof",
    "term_of",
    "unstored_id",
]
