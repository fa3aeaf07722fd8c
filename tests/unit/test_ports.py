"""The ports that `make cluster`, the tests and the benchmarks give to servers."""

import json
import socket
import sys

import pytest

from deploy import cluster
from deploy.processes import LOOPBACK, accepts, free_ports


def any_port():
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can hold a port for another process")
def test_a_port_is_given_to_nobody_else_before_its_server_starts_or_while_it_is_down():
    ports = free_ports(50)
    for port in ports[:25]:
        assert not accepts(port)
        socket.create_server((LOOPBACK, port)).close()
    assert {any_port() for _ in range(5_000)}.isdisjoint(ports)


def test_no_other_part_of_a_cluster_is_given_the_consoles_port(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "free_ports", lambda count: list(range(40_000, 40_000 + count)))
    ports = cluster.choose_ports(tmp_path, 40_003)
    assert ports["console"] == 40_003
    assert len(set(ports.values())) == len(ports)


def test_a_cluster_keeps_its_ports_but_for_those_now_taken(tmp_path):
    before = cluster.choose_ports(tmp_path, *free_ports(1))
    with socket.create_server((LOOPBACK, before["linker"])):
        after = cluster.choose_ports(tmp_path, before["answer"])
    assert {name for name in before if after[name] != before[name]} == {"console", "answer", "linker"}
    assert len(set(after.values())) == len(after)
    assert json.loads((tmp_path / "ports.json").read_text())["answer"] == after["answer"]
