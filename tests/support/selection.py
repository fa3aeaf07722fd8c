"""Which tests use Neo4j, and which of them only repeat what also runs on SQLite."""

from collections import Counter, defaultdict


def needs_neo4j(item):
    return "neo4j" in item.fixturenames or "neo4j" in _parameters(item).values()


def repeats_beyond(most, items):
    """Each behaviour file keeps `most` repeats, with a case of every test before a second case of any."""
    cases, by_file = Counter(), defaultdict(list)
    for item in items:
        if item.path.parent.name == "behaviour" and _parameters(item).get("open_store") == "neo4j":
            cases[item.function] += 1
            by_file[item.path].append((cases[item.function], item))
    return {item for found in by_file.values() for _, item in sorted(found, key=lambda each: each[0])[most:]}


def _parameters(item):
    given = item.callspec.params if hasattr(item, "callspec") else {}
    return {name: value for name, value in given.items() if isinstance(value, str)}
