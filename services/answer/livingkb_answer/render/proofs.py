"""A derivation as the lines of a reply: its stored premises, and then the rules that join them."""

from collections.abc import Sequence

from livingkb_answer.execute.outcomes import premises
from livingkb_answer.render.sentences import Sentences
from livingkb_answer.render.wording import Text, fixed, joined, plain, reply
from livingkb_contracts.knowledge.claims import Claim
from livingkb_contracts.ontology.builtin_rules import ASSUMPTIONS
from livingkb_knowledge.inference import Derivation


def proof_lines(derivation: Derivation, sentences: Sentences, room: int, *, inner: bool = False) -> Text:
    bullet = "inner_premise" if inner else "premise"
    steps = [step for step in derivation.flattened() if not step.claim and step.rule not in ASSUMPTIONS]
    names = dict.fromkeys(step.user_rule.text if step.user_rule else step.rule for step in steps)
    rules = joined([fixed(name, "rule") for name in names], "semicolon")
    closing = (
        reply("line") + (reply("indent") if inner else []) + reply("rules", rules=rules) if names else []
    )
    return premise_lines(premises(derivation), sentences, room - len(plain(closing)), bullet) + closing


def premise_lines(
    claims: Sequence[Claim],
    sentences: Sentences,
    room: int,
    bullet: str = "premise",
    more: str = "more_premises",
) -> Text:
    """As many as fit in `room` characters. Claims that one sentence makes share its line."""
    text: Text = []
    said = set()
    for claim in claims:
        line = reply(bullet) + sentences.premise(claim)
        if plain(line) in said:
            continue
        said.add(plain(line))
        room -= len(plain(line))
        if room < 0:
            return text + reply(bullet) + reply(more)
        text += line
    return text
