import pytest

from livingkb_contracts.errors import InvalidInput, NotFound
from tests.support.agents import clean, values
from tests.support.providers import JULIAN, amount, entity, snak, statement, time

UNKNOWN = {"snaktype": "somevalue"}


async def claims_of(kb, url):
    diff = await kb.ingest(url, approve=True)
    assert (diff.status, diff.declarations) == ("committed", [])
    claims = await kb.claims(diff.diff_id)
    return {(each.property, each.object.label, each.valid_from, each.valid_to) for each in claims}


async def test_an_item_arrives_through_the_ontologys_ids(online_kb, providers):
    for key, label in {"Q5": "human", "Q7": "Avik", "Q8": "weaver"}.items():
        providers.item(key, label)
    known = {"P31": entity("Q5"), "P19": entity("Q7"), "P106": entity("Q8"), "P569": time("+1874-03-21")}
    unusable = {"P345": snak("string", "nm1"), "P20": UNKNOWN, "P26": entity("Q404")}
    url = providers.item(
        "Q1", "Mara Quist", ["M. Q."], **{key: statement(each) for key, each in (known | unusable).items()}
    )
    (source,) = (await online_kb.gather("Mara Quist", approve=True)).fetched_content
    reply = await online_kb.ask("Where was M. Q. born?")
    assert (reply.values, reply.citations[0].url) == (["Avik"], url)
    card = await online_kb.card("Q1")
    assert (card.entity_type, set(card.slots)) == (
        "Person",
        {"is_a", "place_of_birth", "occupations", "date_of_birth"},
    )
    assert (await online_kb.card("Q7")).labels == ["Avik"]
    assert len((await online_kb.diff(source.diff_id)).notes) == 2
    await clean(online_kb)


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        (time("+1874-01-01", 9), "1874"),
        (time("+1874-03-00", 10), "1874-03"),
        (time("+00000000874-00-00", 9, JULIAN), "0874"),
        (time("+1874-01-01", 8), "1870s"),
        (time("+1900-00-00", 7), "19th century"),
        (time("-0044-03-15", 11, JULIAN), "44 BCE"),
        (time("+1642-12-25", 11, JULIAN), "1642-12-25"),
    ],
)
async def test_a_date_keeps_its_precision(online_kb, providers, given, stored):
    await claims_of(online_kb, providers.item("Q1", "Mara Quist", P569=statement(given)))
    reply = await online_kb.ask("When was Mara Quist born?")
    assert (reply.values, "Julian" in reply.text) == ([stored], stored == "1642-12-25")


async def test_ranks_periods_and_hedges_are_respected(online_kb, providers):
    for number, name in enumerate(["Avi", "Brea", "Joss", "Odd", "Wrong", "Lost"], start=2):
        providers.item(f"Q{number}", f"{name} Holt")
    chiefs = [
        statement(entity("Q2"), P580=time("+2001-00-00", 9), P582=time("+2010-06-00", 10)),
        statement(entity("Q3"), "preferred", P580=time("+2010-07-01")),
        statement(entity("Q5")),
        statement(entity("Q6"), "deprecated", P582=time("+1999-00-00", 9)),
        statement(entity("Q7"), P582=UNKNOWN),
    ]
    url = providers.item(
        "Q1", "Calder Mill", P169=chiefs, P571=statement(time("+1801-00-00", 9), P1480=entity("Q9"))
    )
    assert await claims_of(online_kb, url) == {
        ("ceo", "Avi Holt", "2001", "2010-06"),
        ("ceo", "Brea Holt", "2010-07-01", None),
    }
    assert await values(online_kb, "Who is the CEO of Calder Mill?") == ["Brea Holt"]


async def test_a_place_has_its_own_properties_its_latest_count_and_units(online_kb, providers):
    area = {"properties": {"area": {"of": "Place", "value": "quantity", "wikidata": "P2046"}}}
    await online_kb.apply_ontology(area, approve=True)
    providers.item("Q2", "square kilometre")
    url = providers.item(
        "Q1",
        "Avik",
        P571=statement(time("+1500-00-00", 9)),
        P625=statement(snak("globecoordinate", {"latitude": 60.5, "longitude": -1.25})),
        P1082=[
            statement(amount(f"+{count}"), P585=time(f"+{year}-00-00", 9))
            for count, year in ((950, 2021), (800, 2011))
        ],
        P2046=statement(amount("+12.5", "Q2")),
    )
    assert await claims_of(online_kb, url) == {
        ("founded_or_incorporated", "1500", None, None),
        ("coordinates", "60.5,-1.25", None, None),
        ("population_estimate", "950", "2021", None),
        ("population_estimate", "800", "2011", "2011"),
        ("area", "12.5 square kilometre", None, None),
    }
    assert await values(online_kb, "How many people live in Avik?") == ["950"]


async def test_what_a_class_is_an_instance_of_is_not_passed_on_to_its_members(online_kb, providers):
    providers.item("Q2", "taxon")
    providers.item("Q3", "mammal")
    url = providers.item("Q1", "dog", P31=statement(entity("Q2")), P279=statement(entity("Q3")))
    assert await claims_of(online_kb, url) == {("is_a", "mammal", None, None)}


async def test_many_labels_are_fetched_in_batches(online_kb, providers):
    for number in range(2, 62):
        providers.item(f"Q{number}", f"Prize {number}")
    url = providers.item(
        "Q1", "Mara Quist", P166=[statement(entity(f"Q{number}")) for number in range(2, 62)]
    )
    assert len(await claims_of(online_kb, url)) == 60


async def test_an_item_that_is_missing_nameless_or_empty_is_refused(online_kb, providers):
    with pytest.raises(InvalidInput, match="no English name"):
        await online_kb.ingest(providers.item("Q1", None))
    with pytest.raises(InvalidInput, match="no usable statement"):
        await online_kb.ingest(url := providers.item("Q2", "Avik"))
    with pytest.raises(NotFound, match="no item Q23"):
        await online_kb.ingest(f"{url}3")


@pytest.mark.parametrize(("rank", "current"), [("preferred", "100"), ("normal", "200")])
async def test_one_reading_of_a_series_is_the_present_one(online_kb, providers, rank, current):
    counts = [
        statement(amount("+100"), rank, P585=time("+2010-00-00", 9)),
        statement(amount("+200"), P585=time("+2020-00-00", 9)),
        statement(amount("+50")),
    ]
    await claims_of(online_kb, providers.item("Q1", "Avik", P1082=counts))
    assert await values(online_kb, "How many people live in Avik?") == [current]


ENDINGS = {
    "P12506": time("+2010-00-00", 9),
    "P3416": entity("Q9"),
    "P1534": entity("Q9"),
    "P1264": entity("Q9"),
    "P2032": UNKNOWN,
}


@pytest.mark.parametrize("qualifier", ENDINGS)
async def test_a_statement_that_has_ended_in_any_way_is_not_current(online_kb, providers, qualifier):
    for number, name in enumerate(["Avi", "Brea", "Joss", "Odd"], start=2):
        providers.item(f"Q{number}", f"{name} Holt")
    ended = {qualifier: ENDINGS[qualifier]}
    chiefs = [
        statement(entity("Q2"), **ended),
        statement(entity("Q3"), P580=time("+2001-00-00", 9), **ended),
        statement(entity("Q4"), P582=time("+1999-00-00", 9), **ended),
        statement(entity("Q5"), P580=time("+2011-00-00", 9), **{qualifier: {"snaktype": "novalue"}}),
    ]
    assert await claims_of(online_kb, providers.item("Q1", "Calder Mill", P169=chiefs)) == {
        ("ceo", "Joss Holt", None, "1999"),
        ("ceo", "Odd Holt", "2011", None),
    }
    assert await values(online_kb, "Who is the CEO of Calder Mill?") == ["Odd Holt"]
