"""A real Prometheus, with the alert rules that are shipped."""

import json
from contextlib import contextmanager
from pathlib import Path

import httpx

from deploy.processes import LOOPBACK, Process, accepts, free_ports
from deploy.programs import program
from tests.support.servers import started

SHIPPED = Path(__file__).parents[2] / "deploy" / "observability"


@contextmanager
def prometheus(folder, urls):
    """A function that gives the series of a query. `urls` are by service."""
    targets = [
        {"targets": [url.removeprefix("http://")], "labels": {"service": name}} for name, url in urls.items()
    ]
    config = {
        "global": {"scrape_interval": "2s", "evaluation_interval": "1s"},
        "rule_files": [str(SHIPPED / "alerts.yml")],
        "scrape_configs": [{"job_name": "livingkb", "static_configs": targets}],
    }
    (folder / "prometheus.yml").write_text(json.dumps(config))
    (port,) = free_ports(1)
    command = [program("prometheus"), f"--config.file={folder}/prometheus.yml"]
    command += [f"--storage.tsdb.path={folder}/series", f"--web.listen-address={LOOPBACK}:{port}"]
    with httpx.Client(base_url=f"http://{LOOPBACK}:{port}", trust_env=False, timeout=60) as http:

        def query(text):
            reply = http.get("/api/v1/query", params={"query": text})
            assert reply.is_success, reply.text
            return [(each["metric"], float(each["value"][1])) for each in reply.json()["data"]["result"]]

        with started(
            Process("prometheus", command, folder, lambda: accepts(port) and http.get("/-/ready").is_success)
        ):
            yield query
