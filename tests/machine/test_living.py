"""Any sequence of operations, approved in any order, leaves what a simple model leaves."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from livingkb_contracts.diffs.review import Decision
from livingkb_store.neo4j import open_neo4j
from livingkb_store.sqlite import open_sqlite
from tests.machine.model import POINTING, Model, Names, Says
from tests.machine.rig import Rig
from tests.support.agents import fact

SOURCES = ("a", "b", "c")
FIRMS, TOWNS = ("Calder Mill", "Lorne Ferry", "Pellam Works"), ("Avik", "Tarnwick", "Dunmere")
FACTS = [
    *((firm, "industry", f"{trade} of {firm}") for firm in FIRMS for trade in ("wool", "flax")),
    *((firm, POINTING, town) for firm in FIRMS for town in TOWNS),
]
sources = st.sampled_from(SOURCES)
versions = st.lists(st.sampled_from(FACTS), min_size=1, max_size=5, unique=True)
# Which of however many candidates there are when the step is taken.
picks = st.integers(0, 999)
at_once = st.sampled_from([True, True, False])


@dataclass
class Proposal:
    kind: str
    subject: object
    detail: object = None


def pick(candidates, number):
    return candidates[number % len(candidates)] if candidates else None


def knowledge(rows):
    """Whichever facts it was written as."""
    return {row[:4] for row in rows}


class Living(RuleBasedStateMachine):
    def __init__(self, open_store, seen):
        super().__init__()
        self.rig, self.model, self.seen = Rig(open_store), Model(), seen
        self.pending, self.last_given = {}, {}
        self.past = {0: self.model.rows}

    def teardown(self):
        """The audit covers all of history, so once a run is enough."""
        try:
            report = self.call("check")
            assert report.ok, report
        finally:
            self.rig.close()

    def call(self, method, *arguments, **options):
        return self.rig.run(getattr(self.rig.kb, method)(*arguments, **options))

    @initialize(first=versions, second=versions, edit=st.sampled_from([None, "claim", "merge"]), number=picks)
    def begin(self, first, second, edit, number):
        """Hypothesis leaves rules out of whole runs, so a few runs could otherwise miss a kind of edit."""
        self.ingest("a", first, True)
        self.ingest("b", second, True)
        if edit == "claim":
            self.retract_claim(number, True)
        elif edit == "merge":
            self.merge(FIRMS, number, True)

    @rule(source=sources, facts=versions, approve=at_once)
    def ingest(self, source, facts, approve):
        diff = self.call("ingest", facts=[fact(*each) for each in facts], source_id=source)
        self.proposed(diff, Proposal("version", source, facts), approve)

    @rule(source=sources, dropped=picks, added=st.sampled_from(FACTS), approve=at_once)
    def revise(self, source, dropped, added, approve):
        last = self.last_given.get(source, [])
        self.ingest(
            source, [*(each for each in last if each not in (pick(last, dropped), added)), added], approve
        )

    @rule(number=picks, approve=at_once)
    def retract_source(self, number, approve):
        source = pick(sorted(self.last_given), number)
        self.proposed(self.call("retract", source), Proposal("version", source, []), approve)

    @rule(number=picks, approve=at_once)
    def retract_claim(self, number, approve):
        if claim := pick([each for each in self.rig.claims(SOURCES) if each.property == "industry"], number):
            rows = {
                row
                for row in self.model.all(Says)
                if row[1:4] == (claim.subject, "industry", claim.object.value)
            }
            self.proposed(self.call("retract_claims", claim.id), Proposal("claim", rows), approve)

    @rule(names=st.sampled_from([FIRMS, TOWNS]), number=picks, approve=at_once)
    def merge(self, names, number, approve):
        ids = sorted({row.entity for row in self.model.all(Names) if row.name in names})
        if pair := pick([(one, other) for one in ids for other in ids if one != other], number):
            self.proposed(self.call("merge", *pair), Proposal("merge", *pair), approve)

    @rule(number=picks, approve=at_once)
    def split(self, number, approve):
        naming = sorted({(row.entity, row.source) for row in self.model.all(Names)})
        shared = Counter(entity for entity, _ in naming)
        if pair := pick([pair for pair in naming if shared[pair[0]] > 1], number):
            self.proposed(self.call("split", pair[0], sources=pair[1]), Proposal("split", *pair), approve)

    @rule(number=st.integers(0, 3) | picks, approve=at_once)
    def undo(self, number, approve):
        if commit := pick([each for each in reversed(self.model.commits) if not each.undone], number):
            self.proposed(self.call("undo", commit.diff_id), Proposal("undo", commit), approve)

    @rule(number=picks, excluding=st.booleans(), restarting=st.booleans())
    def approve(self, number, excluding, restarting):
        if diff_id := pick(list(self.pending), number):
            self.decide(diff_id, excluding=excluding, restarting=restarting)

    @rule(number=picks)
    def reject(self, number):
        if diff_id := pick(list(self.pending), number):
            assert self.call("reject", diff_id).status == "rejected"
            self.seen["rejected"] += 1
            del self.pending[diff_id]

    @rule(numbers=st.lists(picks, min_size=1, max_size=5))
    def deliver_again(self, numbers):
        for number in numbers:
            self.rig.deliver_again(pick(self.rig.sent, number))

    @rule()
    def restart(self):
        self.rig.restart()

    @invariant()
    def the_graph_is_the_model(self):
        assert knowledge(self.rig.rows(SOURCES)) == knowledge(self.model.all(Says) | self.model.all(Names))

    @rule(number=picks)
    def ask_about_the_past(self, number):
        revision = pick(list(self.past), number)
        then = Model(self.past[revision])
        assert knowledge(self.rig.rows(SOURCES, revision)) == knowledge(then.all(Says) | then.all(Names))
        if named := pick(sorted(row for row in then.all(Names) if row.name in FIRMS), number):
            reply = self.call(
                "ask", f"What is the industry of {named.name}?", as_of=revision, entity_id=named.entity
            )
            said = {row.object for row in then.all(Says) if row[1:3] == (named.entity, "industry")}
            assert set(reply.values) == said

    def proposed(self, diff, proposal, approve):
        if diff.status == "pending":
            self.pending[diff.diff_id] = proposal
            if approve:
                self.decide(diff.diff_id)
        elif diff.status in ("unchanged", "committed") and proposal.kind == "version":
            assert knowledge(self.expected(proposal, ())) == knowledge(self.model.rows)
        else:
            self.refused(diff, proposal)
        if proposal.kind == "version" and proposal.detail:
            self.last_given[proposal.subject] = proposal.detail

    def decide(self, diff_id, excluding=False, restarting=False):
        proposal, diff, excluded = self.pending.pop(diff_id), self.call("diff", diff_id), []
        while diff.status == "pending":
            excluded = self.excludable(diff_id, proposal)[:1] if excluding else []
            decision = Decision(
                decision="approve", digest=diff.digest, exclude=[claim.id for claim in excluded]
            )
            self.rig.run(self.rig.kb.assembly.console.reviews.decide(diff_id, decision))
            if restarting:
                self.rig.restart()
            diff = self.call("wait", diff_id)
        if diff.status != "committed":
            return self.refused(diff, proposal)
        rows = self.expected(proposal, [claim.object.value for claim in excluded])
        source = proposal.subject if proposal.kind == "version" else None
        self.model.commit(
            diff_id, proposal.kind, rows, source, proposal.subject if proposal.kind == "undo" else None
        )
        self.past[diff.revision] = rows
        self.seen[proposal.kind] += 1
        return self.forget_superseded(diff, source)

    def excludable(self, diff_id, proposal):
        stored = (
            {row.object for row in self.model.all(Says, proposal.subject)}
            if proposal.kind == "version"
            else None
        )
        claims = self.call("claims", diff_id) if stored is not None else []
        return [
            claim for claim in claims if claim.property == "industry" and claim.object.value not in stored
        ]

    def expected(self, proposal, excluded):
        model, subject, detail = self.model, proposal.subject, proposal.detail
        match proposal.kind:
            case "version":
                return model.version(
                    subject, detail, excluded, lambda name: self.entity_called(name, subject)
                )
            case "claim":
                return model.retraction(subject & model.rows)
            case "merge":
                return model.moved(self.now(subject), self.now(detail))
            case "split":
                named = {row.entity for row in self.rig.rows([detail]) if type(row) is Names}
                (new_id,) = named - model.entities()
                return model.moved(self.now(subject), new_id, detail)
        assert subject.added <= model.rows and not subject.removed & model.rows
        return model.rows - subject.added | subject.removed

    def refused(self, diff, proposal):
        """Only for a reason that the model knows."""
        if proposal.kind == "undo":
            named = re.search(r"(?:the later diff|undo) (\w{16})", diff.error.reason)
            assert named and named[1] in self.model.could_block(proposal.subject), diff.error
            self.seen["blocked"] += 1
        elif proposal.kind == "claim":
            assert (diff.status, proposal.subject & self.model.rows) == ("unchanged", set())
        elif proposal.kind == "merge":
            ids = {self.now(proposal.subject), self.now(proposal.detail)}
            assert len(ids) == 1 or not ids <= self.model.entities(), diff
        elif proposal.kind == "split":
            naming = {row.source for row in self.model.all(Names) if row.entity == self.now(proposal.subject)}
            assert not naming > {proposal.detail}, diff
        else:
            assert diff.status == "unchanged", diff
            assert knowledge(self.expected(proposal, ())) == knowledge(self.model.rows)

    def forget_superseded(self, committed, source):
        for diff_id, proposal in list(self.pending.items()):
            diff = self.call("diff", diff_id)
            older = (
                proposal.kind == "version" and proposal.subject == source and diff.created < committed.created
            )
            assert diff.status == ("superseded" if older else "pending")
            if older:
                del self.pending[diff_id]

    def entity_called(self, name, source):
        return next(
            (row.entity for row in self.rig.rows([source]) if type(row) is Names and row.name == name), None
        )

    def now(self, entity_id):
        """What an id meant just before the commit that the model is catching up with."""

        async def resolve():
            return await (await self.rig.kb.assembly.graph.snapshot(max(self.past))).entity(entity_id)

        entity = self.rig.run(resolve())
        return entity.id if entity else entity_id


@pytest.mark.parametrize(("adapter", "runs"), [("sqlite", 20), ("neo4j", 5)])
def test_the_kb_agrees_with_the_model(adapter, runs, request, tmp_path):
    seen, numbers = Counter(), count()

    def machine():
        if adapter == "sqlite":
            folder = tmp_path / str(next(numbers))
            return Living(lambda: open_sqlite(folder), seen)
        server = request.getfixturevalue("neo4j")
        server.wipe()
        return Living(lambda: open_neo4j(server.uri, server.auth), seen)

    chosen = settings(
        max_examples=runs * request.config.getoption("--machine-runs"),
        stateful_step_count=40,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    run_state_machine_as_test(machine, settings=chosen)
    print(seen)
    assert seen.keys() >= {"version", "claim", "merge", "split", "undo"}
