"""Following hops from an entity: "the birthplace of the founder of X"."""

from dataclasses import dataclass, field, replace

from livingkb_answer.execute.kinds import of_kind
from livingkb_answer.execute.outcomes import Shown
from livingkb_answer.execute.periods import sifted, varies
from livingkb_answer.execute.values import Values
from livingkb_answer.parse.readings import Hop
from livingkb_answer.parse.times import EVER, PRESENT, When
from livingkb_answer.resolve.resolution import Names
from livingkb_contracts.knowledge.claims import Value
from livingkb_knowledge.conflicts.slots import by_slot

# Each branch costs reads of its own. Past this many, the answer says that it is incomplete.
_MAX_BRANCHES = 200


@dataclass(frozen=True)
class ChainPlace:
    """An entity that has been reached, and how."""

    entity_id: str
    via: tuple[Shown, ...] = ()
    # The ids of the places that are named as lying in it.
    inside: tuple[str, ...] = ()


@dataclass
class Chain:
    values: Values
    names: Names
    when: When
    places: list[ChainPlace]
    # Where a hop found nothing, and the hop.
    dead_ends: list[tuple[ChainPlace, Hop]] = field(default_factory=list)
    # For each hop taken, whether its values differ from time to time.
    varied: tuple[bool, ...] = ()
    # What is stored for another time, or an unknown one, under the entity that a hop started from.
    untimely: dict[str, list[Shown]] = field(default_factory=dict)
    undecided: int = 0

    def branch(self) -> "Chain":
        return replace(self, dead_ends=list(self.dead_ends), untimely=dict(self.untimely))

    async def follow(self, hops: tuple[Hop, ...]) -> None:
        for hop in hops:
            # A link that a source only thinks possible leads nowhere.
            held = [item for item in await self.take(hop) if item.is_value]
            links = self._meant([item for item in held if not item.hedged])
            reached = {
                item.end: ChainPlace(item.end, (*item.via, replace(item, via=())))
                for item in links
                if item.end
            }
            self.values.omissions.unfollowed |= {
                item.claim.id for item in held if item.hedged and item.end and item.end not in reached
            }
            if not reached and not self.dead_ends:
                self.dead_ends.append((self.places[0], hop))
            self.values.complete &= len(reached) <= _MAX_BRANCHES
            self.places = list(reached.values())[:_MAX_BRANCHES]

    def _meant(self, links: list[Shown]) -> list[Shown]:
        """In "Where was the CEO of X born?" the past is the birth's, and the CEO is the present one."""
        ontology = self.values.snapshot.ontology
        if self.when != EVER or any(
            i.inverse or not ontology.properties[i.claim.property].one for i in links
        ):
            return links
        present = sifted(links, PRESENT, ontology).holding
        held = {item.claim.subject for item in present}
        return present + [item for item in links if item.claim.subject not in held]

    async def take(self, hop: Hop) -> list[Shown]:
        subjects = [] if hop.inverse else [place.entity_id for place in self.places]
        claims = await self.values.snapshot.claims_about(subjects, [hop.property])
        own = {slot[0].subject: slot for slot in by_slot(claims)}
        found, varied = [], False
        for place in self.places:
            if hop.inverse:
                shown = await self._pointing_at(place, hop.property)
            else:
                shown = await self.values.of(
                    place.entity_id, hop.property, own.get(place.entity_id, ()), far=True
                )
            shown = await of_kind(shown, hop, self.values, self.names)
            if varies(hop.property, shown, self.values.snapshot.ontology):
                shown, varied = self._in_time(shown, place), True
            found += [replace(item, via=place.via + item.via) for item in shown]
            if not shown:
                self.dead_ends.append((place, hop))
        self.varied += (varied,)
        return found

    async def _pointing_at(self, place: ChainPlace, name: str) -> list[Shown]:
        shown: list[Shown] = []
        known: set[str | None] = set()
        for entity_id in dict.fromkeys((place.entity_id, *place.inside)):
            found = await self.values.having(name, Value.entity(entity_id), far=True)
            shown += [item for item in found if item.end not in known]
            known.update(item.end for item in found)
        return shown

    def _in_time(self, shown: list[Shown], place: ChainPlace) -> list[Shown]:
        timely = sifted(shown, self.when, self.values.snapshot.ontology)
        self.untimely[place.entity_id] = timely.untimely
        self.undecided += timely.undecided
        return timely.holding
