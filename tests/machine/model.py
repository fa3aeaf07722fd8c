"""What a KB should hold, as one set of plain tuples. An undo takes back the difference that a commit made."""

from dataclasses import dataclass, field
from typing import NamedTuple

POINTING = "headquarters"


class Says(NamedTuple):
    source: str
    subject: str
    property: str
    object: str
    # The subject and the object as the source wrote them. Two facts that merges make alike are still two.
    written: tuple = ()

    @property
    def entities(self):
        return {self.subject, self.object} if self.property == POINTING else {self.subject}

    def renamed(self, old, new):
        subject = new if self.subject == old else self.subject
        return self._replace(subject=subject, object=new if self.object == old else self.object)


class Names(NamedTuple):
    source: str
    entity: str
    name: str

    def renamed(self, old, new):
        return self._replace(entity=new) if self.entity == old else self


class Declined(NamedTuple):
    source: str
    # Each text value belongs to one name, so it stands for its fact.
    value: str


@dataclass
class Commit:
    diff_id: str
    kind: str
    added: frozenset
    removed: frozenset
    sources: set
    undoes: "Commit | None" = None
    undone: bool = False


@dataclass
class Model:
    rows: frozenset = frozenset()
    commits: list = field(default_factory=list)
    # Names whose entity a merge or a split has concerned. For the others, a name is simply an entity.
    tangled: set = field(default_factory=set)

    def all(self, kind, source=None):
        return {row for row in self.rows if type(row) is kind and source in (None, row.source)}

    def entities(self):
        return {row.entity for row in self.all(Names)}

    def version(self, source, facts, excluded, entity_for):
        """The rows after a version. `entity_for` is asked only where the name could mean several entities."""
        declined = self.all(Declined, source) | {Declined(source, value) for value in excluded}
        before = {row.name: row.entity for row in self.all(Names, source)}
        rows = set(self.rows - self.all(Says, source) - self.all(Names, source)) | declined

        def named(name):
            entity = before.get(name) or self._entity_called(name, source, entity_for)
            rows.add(Names(source, entity, name))
            return entity

        for subject, property, value in facts:
            if Declined(source, value) not in declined:
                ends = named(subject), named(value) if property == POINTING else value
                rows.add(Says(source, ends[0], property, ends[1], (subject, value)))
        return frozenset(rows)

    def _entity_called(self, name, source, entity_for):
        holders = {row.entity for row in self.all(Names) if row.name == name}
        if name in self.tangled or len(holders) > 1:
            return entity_for(name)
        former = {
            row for each in self.commits for row in each.added if type(row) is Names and row.name == name
        }
        if holders or not former:
            return next(iter(holders), name.lower().replace(" ", "_"))
        # The id of an entity that is gone comes back only to a source that named it.
        entity = entity_for(name)
        assert Names(source, entity, name) in former or entity not in {row.entity for row in former}
        return entity

    def retraction(self, claims):
        rows = self.rows - claims | {Declined(row.source, row.object) for row in claims}
        used = {(row.source, entity) for row in rows if type(row) is Says for entity in row.entities}
        return frozenset(row for row in rows if type(row) is not Names or (row.source, row.entity) in used)

    def moved(self, old, new, source=None):
        """The rows after a merge, or after one source's part is split off."""
        self.tangled |= {row.name for row in self.all(Names) if row.entity in (old, new)}
        moving = self.all(Says, source) | self.all(Names, source)
        return self.rows - moving | {row.renamed(old, new) for row in moving}

    def commit(self, diff_id, kind, rows, source=None, undoes=None):
        sources = {row.source for row in rows ^ self.rows} | ({source} if source else set())
        sources |= undoes.sources if undoes else set()
        self.commits.append(Commit(diff_id, kind, rows - self.rows, self.rows - rows, sources, undoes))
        self.rows, undone = rows, True
        while undoes:
            undoes.undone, undone, undoes = undone, not undone, undoes.undoes

    def later_than(self, commit):
        return self.commits[self.commits.index(commit) + 1 :]

    def could_block(self, commit):
        """The ids of the later commits that have anything to do with it."""
        return {
            later.diff_id
            for later in self.later_than(commit)
            if later.sources & commit.sources or later.kind in ("merge", "split", "undo")
        }
