"""The engine against clingo, which is given the rules in their plainest form and derives everything."""

import asyncio
from itertools import product

import clingo
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from livingkb_contracts.knowledge.claims import Value
from livingkb_contracts.knowledge.proofs import UNSTORED, Assertion
from livingkb_knowledge.inference import Reasoner, replay, steps
from tests.support.theories import Theory

NAMES = ["a", "b", "c", "d"]
OWN = ["p", "q"]
PROPERTIES = [*OWN, "is_a", "disjoint_with"]
SEMANTICS = """
transitive(is_a). symmetric(disjoint_with).
inverse(P,Q) :- inverse(Q,P).
opposite(P,Q) :- opposite(Q,P).
holds(yes,X,P,Z) :- transitive(P), holds(yes,X,P,Y), holds(yes,Y,P,Z).
holds(S,Y,P,X) :- symmetric(P), holds(S,X,P,Y).
holds(S,Y,Q,X) :- inverse(P,Q), holds(S,X,P,Y).
holds(no,X,Q,Y) :- opposite(P,Q), holds(yes,X,P,Y).
holds(S,X,P,V) :- inherited(P), holds(yes,X,is_a,K), holds(S,K,P,V).
holds(no,X,is_a,B) :- holds(yes,X,disjoint_with,B).
holds(no,X,is_a,B) :- holds(yes,X,is_a,A), holds(yes,A,disjoint_with,B).
holds(no,X,is_a,B) :- holds(no,X,is_a,C), holds(yes,B,is_a,C).
#show holds/4.
"""

seldom = st.sampled_from([False, False, False, True])
likely_properties = st.sampled_from([*OWN, *OWN, "is_a", "is_a", "disjoint_with"])
pairing = st.sampled_from([None] * 9 + [*OWN, "is_a"])
traits = st.fixed_dictionaries(
    {
        "transitive": st.booleans(),
        "symmetric": seldom,
        "inherited": st.booleans(),
        "inverse_of": pairing,
        "opposite_of": pairing,
    }
)


def triples(terms):
    return st.tuples(seldom, st.sampled_from(terms), likely_properties, st.sampled_from(terms))


@st.composite
def rules(draw):
    conditions = draw(st.lists(triples(["?x", "?y", "?z", "?x", "?y", "a", "d"]), min_size=1, max_size=3))
    variables = sorted({term for _, first, _, last in conditions for term in (first, last) if "?" in term})
    return conditions, draw(triples([*variables, *variables, "b", "d"]))


def written(triple):
    negated, *words = triple
    return " ".join(["not", *words] if negated else words)


def atom(triple):
    negated, *words = triple
    terms = [word[1:].upper() if "?" in word else word for word in words]
    return f"holds({'no' if negated else 'yes'},{','.join(terms)})"


def everything_derivable(facts, declared, user_rules):
    lines = [SEMANTICS, *(f"{atom(fact)}." for fact in facts)]
    lines += [f"{atom(then)} :- {', '.join(map(atom, conditions))}." for conditions, then in user_rules]
    for name, own in declared.items():
        lines += [f"{trait}({name})." for trait, value in own.items() if value is True]
        lines += [f"{trait[:-3]}({name},{value})." for trait, value in own.items() if isinstance(value, str)]
    control = clingo.Control(["--warn=none"])
    control.add("base", [], "\n".join(lines))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        found = [list(map(str, symbol.arguments)) for symbol in next(iter(models)).symbols(shown=True)]
    return {(sign == "no", *words) for sign, *words in found}


def triple_of(derivation):
    said = derivation.assertion
    return said.negated, said.subject.lstrip(UNSTORED), said.property, said.object.value.lstrip(UNSTORED)


def opposite(triple):
    return not triple[0], *triple[1:]


async def ids_in(theory):
    stored = await theory.entities(NAMES)
    return {name: name if name in stored else UNSTORED + name for name in NAMES}


async def compare_verdicts(theory, derivable, name):
    ids, reasoner = await ids_in(theory), Reasoner(theory, 10**7)
    for subject, target in product(NAMES, NAMES):
        goal = (False, subject, name, target)
        asked = Assertion(subject=ids[subject], property=name, object=Value(kind="entity", value=ids[target]))
        verdict = await reasoner.decide(asked)
        sides = (goal in derivable, opposite(goal) in derivable)
        expected = {(1, 0): "true", (0, 1): "false", (0, 0): "unknown", (1, 1): "disputed"}[sides]
        lines = {triple_of(line) for proof in verdict.derivations() for line in proof.flattened()}
        assert lines <= derivable
        if verdict.truth != expected:
            # The only way to differ: a premise is denied, and the verdict shows it and its denial.
            assert (verdict.truth, sum(sides)) == ("disputed", 1)
            assert any(opposite(line) in lines for line in lines)
        for each in (verdict, await reasoner.suppose(asked)):
            await replay(steps(each.derivations(), theory.ontology, {}), theory)


async def compare_findings(theory, derivable, name):
    ids = await ids_in(theory)
    for negated, (subject, target) in product((False, True), [("a", None), (None, "b"), (None, None)]):
        value = target and Value(kind="entity", value=ids[target])
        found = await Reasoner(theory, 10**7).find(subject and ids[subject], name, value, negated=negated)
        same = [each for each in derivable if (each[0], each[2]) == (negated, name)]
        expected = {each for each in same if subject in (None, each[1]) and target in (None, each[3])}
        given_back = set(map(triple_of, found.derivations + found.disputed))
        assert found.complete
        assert given_back <= expected
        assert all(missed[1] == missed[3] for missed in expected - given_back)
        await replay(steps(found.derivations + found.disputed, theory.ontology, {}), theory)


@pytest.mark.slow
@settings(max_examples=120)
@given(
    st.lists(triples(NAMES), min_size=3, max_size=9),
    st.fixed_dictionaries(dict.fromkeys(OWN, traits)),
    st.lists(rules(), max_size=3),
    st.sampled_from(PROPERTIES[:3]),
)
def test_the_engine_derives_what_clingo_derives_and_each_proof_replays(facts, declared, user_rules, name):
    theory = Theory(
        *map(written, facts),
        properties={own: {"value": "Thing"} | fields for own, fields in declared.items()},
        rules=[
            {"if": list(map(written, conditions)), "then": written(then)} for conditions, then in user_rules
        ],
    )
    derivable = everything_derivable(facts, declared, user_rules)
    asyncio.run(compare_verdicts(theory, derivable, name))
    asyncio.run(compare_findings(theory, derivable, name))
