"""What follows from a test's folder, fixtures and parameters: its markers, its worker and its turn."""

_BY_FOLDER = dict.fromkeys(("system", "browser", "machine"), ("models", "slow"))
_BY_FIXTURE = {"kafka": "kafka", "three_brokers": "kafka", "neo4j": "neo4j", "chromium": "browser"}
_BY_FIXTURE |= dict.fromkeys(("oidc", "postgres", "s3", "git", "tinyproxy"), "slow")
_SERVERS = ("kafka", "neo4j")


def implied_markers(item):
    return {
        *_BY_FOLDER.get(item.path.parent.name, ()),
        *(_BY_FIXTURE[name] for name in item.fixturenames if name in _BY_FIXTURE),
        # A fixture that runs on each adapter in turn asks for the server that its parameter names.
        *_words_in_parameters(item).intersection(_SERVERS),
    }


def shared_server(item):
    """The session's server that the test uses, if any.

    The cluster's tests go with Kafka, and so get a second Neo4j: one worker could not do them as well as
    every repeat on Neo4j before the other workers ran out of tests.
    """
    used = {*item.fixturenames, *_words_in_parameters(item)}
    return next((name for name in (*_SERVERS, "three_brokers", "postgres", "s3") if name in used), None)


def longest_first(item):
    """A sort key by which no worker is left with a long test at the end. It keeps each folder's order."""
    return item.path.parent.name not in _BY_FOLDER


def _words_in_parameters(item):
    given = item.callspec.params.values() if hasattr(item, "callspec") else ()
    return {value for value in given if isinstance(value, str)}
