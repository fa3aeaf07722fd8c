"""What the services would be given, as Compose itself reads the file. That needs no Docker engine."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from deploy.processes import LOOPBACK, free_ports
from deploy.programs import program
from livingkb.stages import SERVICES
from tests.support.sites import served

pytestmark = pytest.mark.slow

SECRETS = {f"LIVINGKB_{name}": "s" * 32 for name in ("OPERATOR_KEY", "KAFKA_PASSWORD", "NEO4J_PASSWORD")}


def services(folder, in_the_shell):
    shutil.copy(Path(__file__).parents[2] / "docker-compose.yml", folder)
    command = [program("docker-compose"), "config", "--format", "json"]
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), **in_the_shell}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


def test_any_setting_in_the_env_file_reaches_every_service_and_credentials_only_the_gatherer(tmp_path):
    general = {"LIVINGKB_MAX_FETCH_BYTES": "1000", "LIVINGKB_LOG_LEVEL": "DEBUG", "HTTPS_PROXY": "proxy:3128"}
    written = SECRETS | general | {"LIVINGKB_SYNC_CREDENTIALS": "{}", "LIVINGKB_MODELS_DIR": "/home/mara"}
    (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in written.items()))
    given = {name: service.get("environment", {}) for name, service in services(tmp_path, {}).items()}
    for name in SERVICES:
        assert given[name].items() >= (general | {"LIVINGKB_MODELS_DIR": "/opt/models"}).items()
    assert [name for name in given if given[name].get("LIVINGKB_SYNC_CREDENTIALS")] == ["gatherer"]
    assert "LIVINGKB_OPERATOR_KEY" not in given["kafka"] | given["neo4j"]


def test_the_shell_will_do_without_an_env_file_and_the_health_check_takes_no_proxy(tmp_path, site):
    console = services(tmp_path, SECRETS)["console"]
    assert console["environment"].items() >= SECRETS.items()
    check = [sys.executable, "-c", console["healthcheck"]["test"][-1].replace(f"{LOOPBACK}:8000", site.host)]
    environment = {"HTTP_PROXY": f"http://{LOOPBACK}:{free_ports(1)[0]}"}
    for status in (200, 503):
        site.pages["/readyz"] = served("", status=status)
        done = subprocess.run(check, env=environment, capture_output=True, check=False)
        assert (done.returncode == 0) == (status == 200)
