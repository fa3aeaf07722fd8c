"""What an operator sees of a cluster: metrics, alerts, logs and dead letters."""

import json
import subprocess

import httpx
import yaml

import livingkb
from deploy.programs import program
from livingkb.stages import SERVICES
from tests.support import commands
from tests.support.agents import fact
from tests.support.collector import collecting_spans
from tests.support.commands import as_json, until
from tests.support.prometheus import SHIPPED, prometheus

FACTS = [fact("Mill", "headquarters", "Avik")]


def restart(process, **settings):
    process.kill()
    process.environment = process.environment | settings
    process.start()
    process.wait_until_ready()


def test_a_stopped_service_and_a_dead_letter_show_until_they_are_mended(cluster, tmp_path):
    with prometheus(tmp_path, cluster.urls) as query, livingkb.open(cluster.urls["console"]) as kb:

        def alerts(name, label):
            return {labels[label] for labels, _ in query(f'ALERTS{{alertname="{name}"}}')}

        until(lambda: len(query("livingkb_ready == 1")) == len(SERVICES))
        until(lambda: query('livingkb_consumer_lag{service="commit"}'))  # It has the most consumers.
        cluster.processes["linker"].kill()
        diff = kb.ingest(facts=FACTS, wait=False)
        until(lambda: alerts("ServiceDown", "service") == {"linker"})
        until(lambda: query('livingkb_queue_age_seconds{status="received"} > 0'))

        restart(cluster.processes["linker"], LIVINGKB_MAX_MESSAGE_BYTES="10")
        assert kb.wait(diff.diff_id).status == "failed"
        (letter,) = as_json("dead-letters", "list", **cluster.settings)["items"]
        assert (letter["diff_id"], letter["stage"], letter["status"]) == (diff.diff_id, "linker", "failed")
        assert "LIVINGKB_MAX_MESSAGE_BYTES" in letter["reason"]
        until(lambda: query('livingkb_messages_total{stage="linker", outcome="failed"} == 1'))

        restart(cluster.processes["linker"], LIVINGKB_MAX_MESSAGE_BYTES="")
        commands.livingkb("dead-letters", "replay", "--all", **cluster.settings)
        assert kb.wait(diff.diff_id).status == "pending"
        again = commands.livingkb("dead-letters", "replay", letter["id"], expect=1, **cluster.settings)
        assert "is pending by now" in again.stdout
        kb.approve(diff.diff_id)
        assert kb.ask("Where is Mill headquartered?").values == ["Avik"]

        dashboard = json.loads((SHIPPED / "grafana" / "dashboards" / "livingkb.json").read_text())
        for target in (target for panel in dashboard["panels"] for target in panel["targets"]):
            until(lambda target=target: query(target["expr"].replace("$__rate_interval", "5m")))
        until(lambda: not alerts("ServiceDown", "service"))

    entries = [json.loads(line) for line in cluster.processes["linker"].log.read_text().splitlines()]
    (failure,) = (entry for entry in entries if "failed on diff" in entry["message"])
    assert (failure["service"], failure["diff_id"], failure["trace_id"]) == (
        "linker",
        diff.diff_id,
        diff.trace_id,
    )


def test_each_alert_fires_on_its_fault_and_none_on_a_sound_cluster(tmp_path):
    sound = {
        'up{job="livingkb", service="linker"}': "1x60",
        'livingkb_ready{service="linker"}': "1x60",
        'livingkb_consumer_lag{stage="linker"}': "5x60",
        'livingkb_messages_total{stage="linker", outcome="done"}': "0+9x60",
        'livingkb_messages_total{stage="linker", outcome="failed"}': "0x60",
        'livingkb_retries_total{stage="linker"}': "2x60",
        'livingkb_queue_age_seconds{status="approved"}': "20x60",
        'livingkb_queue_age_seconds{status="pending"}': "90000x60",
        'livingkb_answer_seconds_bucket{le="5.0"}': "0+100x60",
        'livingkb_answer_seconds_bucket{le="15.0"}': "0+100x60",
        'livingkb_answer_seconds_bucket{le="+Inf"}': "0+100x60",
    }
    faults = {
        (): {},
        ("ServiceDown",): {'livingkb_ready{service="linker"}': "1x9 stale"},
        ("ReplicaNotReady",): {'livingkb_ready{service="linker", instance="second"}': "0x60"},
        ("StageStalled",): {'livingkb_messages_total{stage="linker", outcome="done"}': "7x60"},
        ("StageRetrying",): {'livingkb_retries_total{stage="linker"}': "0+6x60"},
        ("DeadLetters",): {'livingkb_messages_total{stage="linker", outcome="failed"}': "0x50 1x10"},
        ("WorkIsOld",): {'livingkb_queue_age_seconds{status="approved"}': "4000x60"},
        ("ReviewIsOverdue",): {'livingkb_queue_age_seconds{status="pending"}': "700000x60"},
        ("AnswersAreSlow",): {'livingkb_answer_seconds_bucket{le="5.0"}': "0+90x60"},
    }
    (group,) = yaml.safe_load((SHIPPED / "alerts.yml").read_text())["groups"]
    assert {rule["alert"] for rule in group["rules"]} == {name for names in faults for name in names}
    cases = [
        {
            "interval": "1m",
            "input_series": [{"series": name, "values": each} for name, each in (sound | fault).items()],
            "promql_expr_test": [
                {
                    "expr": 'count by (alertname) (ALERTS{alertstate="firing"})',
                    "eval_time": "60m",
                    "exp_samples": [{"labels": f'{{alertname="{name}"}}', "value": 1} for name in firing],
                }
            ],
        }
        for firing, fault in faults.items()
    ]
    (tmp_path / "cases.yml").write_text(json.dumps({"rule_files": [f"{SHIPPED}/alerts.yml"], "tests": cases}))
    for arguments in (
        ("test", "rules", tmp_path / "cases.yml"),
        ("check", "config", SHIPPED / "prometheus.yml"),
    ):
        done = subprocess.run([program("promtool"), *arguments], capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr


def test_a_text_is_one_trace_with_its_model_and_store_spans(tmp_path):
    with collecting_spans() as (collector, spans):
        settings = {"OTEL_EXPORTER_OTLP_ENDPOINT": collector, "OTEL_SERVICE_NAME": "handbook"}
        with commands.served(tmp_path, **settings) as (_, url), livingkb.open(url) as kb:
            diff = kb.ingest(text="Calder Mill was founded in 1874.", approve=True)
            httpx.get(
                f"{url}/v1/search", params={"q": "a private matter"}, trust_env=False
            ).raise_for_status()
    assert not [span.name for _, span in spans if "private" in str(span) or "/readyz" in span.name]
    own = [(service, span.name) for service, span in spans if span.trace_id.hex() == diff.trace_id]
    assert {service for service, _ in own} == {"handbook"}
    assert {name.split()[0] for _, name in own} >= {"extractor", "model", "store", "decide", "commit"}
