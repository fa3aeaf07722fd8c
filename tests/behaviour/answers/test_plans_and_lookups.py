"""A plan sees the values that a plain lookup sees: disputed, ended, earlier and inferred ones too."""

from livingkb_contracts.queries import plan as p
from tests.support.agents import fact, give, values
from tests.support.plans import figure, proved, reply_to, rows, where
from tests.support.tables import give_table

TOWNS = "name,population / Avik,100 / Brea,200 / Corvo,300"
TABLE, SIZE = rows("t"), "population_estimate"


def everyone_with(name):
    return p.Follow(property=name, inverse=True)


async def test_a_disputed_value_is_shown_as_disputed_and_goes_into_no_sum(kb, tmp_path):
    await give_table(kb, tmp_path, TOWNS, source_id="t")
    await give(kb, "rival", fact("Corvo", SIZE, 150))
    assert sorted(await values(kb, "What is the population of Corvo?")) == ["150", "300"]
    listed = await proved(kb, p.Follow(of=TABLE, property=SIZE))
    assert sorted(listed.values) == ["100", "150", "200", "300"]
    total = await proved(kb, figure("sum", TABLE, SIZE))
    assert (total.values, total.complete) == (["300"], False)
    assert "Sources disagree" in total.text
    largest = await proved(kb, p.Top(of=TABLE, by=SIZE))
    assert (largest.values, largest.complete) == (["Corvo", "Brea"], False)
    assert {quote.source_id for each in largest.citations for quote in each.evidence} == {"t", "rival"}
    counted = await proved(kb, figure("count", where(TABLE, SIZE, "more", 250)))
    assert counted.values == ["1"]
    assert "disputed" in counted.text
    corvo = p.Follow(of=p.Named(id="Corvo"), property=SIZE)
    assert (await proved(kb, p.Compare(of=corvo, test="more", to=p.Constant(value=250)))).truth == "disputed"


async def test_a_dispute_between_tables_is_not_hidden_by_asking_of_one(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, TOWNS, source_id="t")
    await give_table(quick_kb, tmp_path, "name,population / Avik,900 / Brea,200", "u.csv", source_id="u")
    largest = await proved(quick_kb, p.Top(of=TABLE, by=SIZE))
    assert (largest.values, largest.complete) == (["Avik", "Corvo"], False)
    assert (await proved(quick_kb, figure("sum", TABLE, SIZE))).values == ["500"]


async def test_a_denial_is_no_value_and_disputes_the_one_that_it_denies(kb):
    await give(kb, "a", *(fact(name, "occupations", "potter") for name in ("Ann Ek", "Bo Lund")))
    await give(
        kb, "b", *(fact(name, "occupations", "potter", negated=True) for name in ("Bo Lund", "Cy Day"))
    )
    reply = await proved(kb, where(everyone_with("occupations"), "occupations", "equals", "potter"))
    assert sorted(reply.values) == sorted(await values(kb, "Who is a potter?")) == ["Ann Ek", "Bo Lund"]
    assert "b" in {quote.source_id for each in reply.citations for quote in each.evidence}


async def test_values_that_have_ended_count_only_at_their_time(kb):
    await give(
        kb,
        "a",
        fact("Brightmoor", "ceo", "Ida Voss", valid_from="2012", valid_to="2018"),
        fact("Brightmoor", "ceo", "Tom Rask", valid_from="2019"),
        fact("Corvo", "ceo", "Ann Berg", valid_from="2000"),
        fact("Corvo", "ceo", "Bo Dahl", valid_from="2010"),
        fact("Dunlin", "ceo", "Cy Ek", valid_from="2000", valid_to="2005"),
    )
    chiefs = p.Follow(of=everyone_with("ceo"), property="ceo")
    in_2015 = p.At(of=chiefs, periods=[p.Period(first="2015", last="2015")])
    assert sorted((await proved(kb, chiefs)).values) == await values(kb, "Who is the CEO?")
    assert sorted((await proved(kb, in_2015)).values) == await values(kb, "Who was CEO in 2015?")
    assert (await proved(kb, figure("count", chiefs))).values == ["2"]
    assert (await proved(kb, p.At(of=figure("count", chiefs), time="ever"))).values == ["5"]
    # Only Bo Dahl's start ends Ann Berg's term, and the filter does not ask for him.
    hers = where(p.At(of=everyone_with("ceo"), time="ever"), "ceo", "equals", "Ann Berg")
    assert (await reply_to(kb, hers)).status == "field_missing"
    assert (await proved(kb, p.At(of=hers, time="earlier"))).values == ["Corvo"]


async def test_a_relation_with_a_period_holds_from_both_ends(quick_kb):
    marriages = [("Piet Aldous", "2001", "2009"), ("Jon Lund", "2014", None)]
    facts = (
        fact("Ida Voss", "spouse", name, valid_from=start, valid_to=end) for name, start, end in marriages
    )
    await give(quick_kb, "a", *facts)
    men = p.Or(of=[p.Named(id=name) for name, _, _ in marriages])
    assert await values(quick_kb, "Who is the spouse of Jon Lund?") == ["Ida Voss"]
    assert (await proved(quick_kb, p.Follow(of=men, property="spouse"))).values == ["Ida Voss"]
    married = where(men, "spouse", "equals", "Ida Voss")
    assert (await proved(quick_kb, married)).values == ["Jon Lund"]
    in_2005 = p.At(of=married, periods=[p.Period(first="2005", last="2005")])
    assert (await proved(quick_kb, in_2005)).values == ["Piet Aldous"]


async def test_a_plan_is_answered_as_of_an_earlier_revision(kb, tmp_path):
    await give_table(kb, tmp_path, TOWNS, source_id="t")
    plans = [figure("sum", TABLE, SIZE), p.Top(of=TABLE, by=SIZE), figure("count", TABLE)]
    first = (await proved(kb, plans[0])).revision
    await give_table(kb, tmp_path, "name,population / Avik,400 / Brea,200", source_id="t")
    second = (await proved(kb, plans[0])).revision
    await kb.retract("t", approve=True)
    assert await values(kb, "What is the population of Avik?", as_of=first) == ["100"]
    assert [(await proved(kb, each, as_of=first)).values for each in plans] == [["600"], ["Corvo"], ["3"]]
    assert [(await proved(kb, each, as_of=second)).values for each in plans] == [["600"], ["Avik"], ["2"]]
    assert (await reply_to(kb, plans[2])).status == "field_missing"


async def test_inferred_values_are_found_and_proved(kb):
    properties = {"tariff": {"value": "quantity"}, "zone": {"value": "Thing"}, "rate": {"value": "quantity"}}
    rules = [{"if": ["?x zone ?z", "?z tariff ?t"], "then": "?x rate ?t"}]
    await kb.apply_ontology({"properties": properties, "rules": rules}, approve=True)
    zones = [fact("Avik", "zone", "North"), fact("Brea", "zone", "North"), fact("Corvo", "zone", "South")]
    await give(kb, "a", *zones, fact("North", "tariff", 5), fact("Corvo", "rate", 3))
    towns = everyone_with("zone")
    assert await values(kb, "What is the rate of Avik?") == ["5"]
    total = await proved(kb, figure("sum", towns, "rate"))
    assert (total.values, len(total.citations)) == (["13"], 4)
    assert sorted((await proved(kb, where(towns, "rate", "more", 4))).values) == ["Avik", "Brea"]
    assert (await proved(kb, where(towns, "rate", "less", 4))).values == ["Corvo"]
    assert sorted((await proved(kb, p.Top(of=towns, by="rate"))).values) == ["Avik", "Brea"]
    assert (await proved(kb, figure("count_distinct", towns, "rate"))).values == ["2"]


async def test_a_filter_follows_a_transitive_property_as_a_lookup_does(quick_kb):
    links = [("Spoke", "Wheel"), ("Wheel", "Cart"), ("Sail", "Boat")]
    await give(quick_kb, "a", *(fact(part, "part_of", whole) for part, whole in links))
    parts = where(everyone_with("part_of"), "part_of", "equals", "Cart")
    assert (await quick_kb.ask("Is Spoke part of Cart?")).truth == "true"
    assert sorted((await proved(quick_kb, parts)).values) == ["Spoke", "Wheel"]
    assert (await proved(quick_kb, figure("count", parts))).values == ["2"]


async def test_tables_are_joined_by_name_and_keep_their_own_columns(quick_kb, tmp_path):
    await give_table(quick_kb, tmp_path, "name,score / Avik,1 / Brea,2 / Corvo,", source_id="t")
    other = "name,score,team / Avik,10,red / Corvo,30,red / Dunlin,40,blue"
    await give_table(quick_kb, tmp_path, other, "u.csv", source_id="u")
    assert (await proved(quick_kb, figure("sum", TABLE, "score"))).values == ["3"]
    assert (await reply_to(quick_kb, where(TABLE, "score", "more", 5))).status == "field_missing"
    assert (await proved(quick_kb, where(TABLE, "team", "equals", "red"))).values == ["Avik", "Corvo"]
    assert (await proved(quick_kb, p.And(of=(TABLE, rows("u"))))).values == ["Avik", "Corvo"]
    assert (await proved(quick_kb, p.Except(of=TABLE, without=rows("u")))).values == ["Brea"]
    assert (await proved(quick_kb, figure("count", where(rows("t", "u"), "score", "more", 5)))).values == [
        "3"
    ]
