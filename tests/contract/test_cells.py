"""What both adapters must give to plans."""

from livingkb_contracts.knowledge.claims import LABEL, STATEMENT, TYPE, Evidence, Record, Source, Value
from livingkb_knowledge.values.measures import DAYS
from livingkb_store.graph.reader import Cell, CellFilter, Holder, Range
from tests.contract.test_graph import change, claim, closing, evidence

SCORES = CellFilter("score")


def score(subject, number, unit=None, source_id="a", **more):
    value = Value(kind="quantity", value=number, unit=unit)
    return claim(subject, "score", value, evidence(source_id), **more)


def cell(subject, name, value, locator, source_id="a", stance="supports", **more):
    cited = Evidence(source_id=source_id, version=1, quote="q", locator=locator, stance=stance)
    return claim(subject, name, value, cited, **more)


async def found(store, wanted, at=1):
    return sorted(each.value for each in await store.reader.cells(wanted, at, 99))


async def test_every_field_of_a_cell_comes_back(store):
    length, cited = Value(kind="quantity", value="4.5", unit="km"), evidence(qualifier="about")
    record = Record(key="k", cells=(("year", "1874"),))
    full = claim("m'); --", "length", length, cited, valid_from="1874", valid_to="1901", record=record)
    await store.writer.apply(change(1, full))
    said = (full.id, full.subject, "length", "quantity", "4.5", "km", "m", 4500, "1874", "1901")
    for wanted in (CellFilter("length"), CellFilter(subjects=[full.subject]), CellFilter(sources=["a"])):
        assert await store.reader.cells(wanted, 1, 9) == [Cell(*said, True, "a", "line 1", "about", False)]


async def test_cells_pass_every_test_that_is_given(store):
    day = claim("eli", "score", Value(kind="date", value="1874"))
    texts = [claim("dag", "score", "not run"), claim(), claim("mara", STATEMENT, "Mara ran.")]
    numbers = [
        score("ann", "-2"),
        score("bo", "3.5"),
        score("cy", "7", source_id="b"),
        score("fay", "3", "km"),
    ]
    await store.writer.apply(change(1, day, *texts, *numbers))
    assert await found(store, SCORES) == ["-2", "1874", "3", "3.5", "7", "not run"]
    assert await found(store, CellFilter(subjects=["mara", "ann", "ann", "nobody"])) == ["-2", "potter"]
    assert await found(store, CellFilter("score", ["bo", "cy"], ["b"])) == ["7"]
    assert await found(store, CellFilter(sources=["b"])) == ["7"]
    assert await found(store, CellFilter("score", [])) == []
    for among in (SCORES, CellFilter("score", ["ann", "bo", "cy", "dag", "eli", "fay"])):
        assert await found(store, among._replace(targets=["7", "not run", "potter"])) == ["7", "not run"]
        assert await found(store, among._replace(containing="t ru")) == ["not run"]
        assert await found(store, among._replace(span=Range("", -2, 3.5))) == ["-2", "3.5"]
        assert await found(store, among._replace(span=Range("", low=0))) == ["3.5", "7"]
        assert await found(store, among._replace(span=Range(DAYS))) == ["1874"]
        assert await found(store, among._replace(off_scale="")) == ["1874", "3", "not run"]


async def test_a_limit_keeps_the_first_cells_by_claim_or_by_number(store):
    claims = [score("ann", "10"), score("bo", "-2"), score("cy", "9.5"), claim("dag", "score", "none")]
    await store.writer.apply(change(1, *claims))

    async def first(limit, **order):
        return [each.value for each in await store.reader.cells(SCORES, 1, limit, **order)]

    assert await first(3) == [each.object.value for each in sorted(claims, key=lambda each: each.id)][:3]
    assert await first(9, descending=True) == ["10", "9.5", "-2", "none"]
    assert await first(9, descending=False) == ["-2", "9.5", "10", "none"]
    assert await first(2, descending=True) == ["10", "9.5"]


async def test_a_cell_is_contested_if_anything_might_dispute_it(store):
    refuted = claim("bo", "score", Value(kind="quantity", value="2"), evidence("b", stance="refutes"))
    rows = [score("eli", key, record=Record(key=key, cells=())) for key in "78"]
    rivals = [score("cy", "3"), score("cy", "4", negated=True), score("dag", "5"), score("dag", "6")]
    await store.writer.apply(change(1, score("ann", "1"), score("bo", "2"), *rivals, *rows))
    await store.writer.apply(change(2, refuted, source=Source(id="b", version=1)))

    async def contested(at, one):
        cells = await store.reader.cells(SCORES._replace(one=one), at, 99)
        among = SCORES._replace(one=one, subjects={each.subject for each in cells})
        assert await store.reader.cells(among, at, 99) == cells
        return {each.subject for each in cells if each.is_contested}

    assert await contested(1, one=False) == {"cy"}
    assert await contested(2, one=False) == {"bo", "cy"}
    assert await contested(2, one=True) == {"bo", "cy", "dag"}


async def test_each_row_gives_one_cell_and_its_name_if_it_has_one(store):
    first, second, third = (f'sheet "Q1", row {number} (Ann "A" Ek), column' for number in (2, 3, 4))
    name = cell("ann", LABEL, "Ann", f'{first} "name"')
    later = [cell("ann", "team", "red", f'{second} "team"'), cell("ann", "kit", "old", f'{second} "kit"')]
    others = [
        cell("ann", "team", "red", f'{first} "team"'),
        cell("ann", TYPE, "Person", f'{third} "name"'),
        cell("ann", "team", "blue", f'{third} "team"', negated=True),
        cell("ann", "kit", "new", f'{third} "kit"', stance="refutes"),
        cell("bo", "team", "red", 'row 2, column "team"', "b"),
    ]
    await store.writer.apply(change(1, name, *later, *others))

    async def marks(sources, subjects, limit=99):
        return sorted((c.locator, c.value) for c in await store.reader.row_cells(sources, subjects, 1, limit))

    ann = [(c.evidence[0].locator, c.object.value) for c in (name, min(later, key=lambda each: each.id))]
    assert await marks(["a"], None) == await marks(None, ["ann"]) == await marks(["a"], ["ann", "bo"]) == ann
    assert await marks(["a", "b"], None) == [('row 2, column "team"', "red"), *ann]
    assert len(await marks(["a", "b"], None, 2)) == 2


async def test_holders_give_one_value_for_each_property_and_key(store):
    potters = [claim(), claim("ilka", value="Potter")]
    await store.writer.apply(change(1, *potters, claim(property="hobby"), score("ann", "3")))
    holders = await store.reader.holders(["score", "occupations", "score"], ["potter", "3", "3", "none"], 1)
    spelling = min(potters, key=lambda each: each.id).object.value
    assert holders == [
        Holder("occupations", "potter", "text", spelling),
        Holder("score", "3", "quantity", "3"),
    ]
    assert await store.reader.holders([], ["3"], 1) == await store.reader.holders(["score"], [], 1) == []


async def test_reads_follow_a_retraction_and_forget_what_is_erased(store):
    reader, kept = store.reader, score("bo", "2", source_id="b")
    withdrawn = [score("ann", "1"), score("bo", "2")]
    await store.writer.apply(change(1, *withdrawn))
    await store.writer.apply(change(2, kept, source=Source(id="b", version=1)))
    await store.writer.apply(change(3, source=Source(id="a", version=2), closing=closing(*withdrawn)))

    async def held(at):
        reads = [await reader.row_cells(*each, at, 9) for each in ((["a", "b"], None), (None, ["ann", "bo"]))]
        for wanted in (SCORES, CellFilter(subjects=["ann", "bo"]), CellFilter(sources=["a", "b"])):
            reads.append(await reader.cells(wanted, at, 9))
        (cells,) = {tuple(sorted(each.source_id + each.value for each in cells)) for cells in reads}
        return cells, [each.value for each in await reader.holders(["score"], ["1", "2"], at)]

    assert await held(0) == ((), [])
    assert await held(1) == (("a1", "a2"), ["1", "2"])
    assert await held(2) == (("a1", "a2", "b2"), ["1", "2"])
    assert await held(3) == (("b2",), ["2"])
    changed = [await reader.sources_changed(*span) for span in ((0, 1), (1, 2), (2, 3), (0, 3), (3, 3))]
    assert changed == [["a"], ["b"], ["a"], ["a", "b"], []]

    await store.writer.erase(Source(id="a", version=2), 3)
    assert [await held(at) for at in (1, 2, 3)] == [((), []), (("b2",), ["2"]), (("b2",), ["2"])]
    assert await reader.sources_changed(0, 3) == ["b"]
