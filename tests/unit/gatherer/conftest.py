import pytest


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    """These tests make up names and addresses, of which a developer's own proxy must hear nothing."""
    monkeypatch.setenv("no_proxy", "*")
