"""The generated reference: current, complete, and true of a real server."""

import inspect
import json
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from jsonschema import Draft202012Validator

import livingkb
from deploy.reference import REFERENCE, commands, documents, methods, parameters
from livingkb_contracts.messages import TOPICS
from livingkb_contracts.package_data import bundled_yaml
from livingkb_runtime.settings.model import Settings
from tests.support.agents import fact
from tests.support.commands import served

OPENAPI, ASYNCAPI = (
    json.loads((REFERENCE / f"{name}.json").read_bytes()) for name in ("openapi", "asyncapi")
)
OPERATIONS = {
    f"{method} {path}": operation
    for path, operations in OPENAPI["paths"].items()
    for method, operation in operations.items()
}


def check(example, schema, document):
    Draft202012Validator(schema | {"components": document["components"]}).validate(example)


async def test_the_documents_are_current():
    for path, text in (await documents()).items():
        assert path.read_text(encoding="utf-8") == text, f"{path.name} is out of date: run `make reference`"


def is_a_sentence(text):
    return bool(text) and len(text.split()) > 1 and text.strip().endswith(".")


@pytest.mark.parametrize("name", livingkb.__all__)
def test_an_exported_name_and_its_methods_have_docstrings(name):
    exported = getattr(livingkb, name)
    members = {name: exported} | (methods(exported) if inspect.isclass(exported) else {})
    assert [key for key, member in members.items() if not is_a_sentence(member.__doc__)] == []


def test_the_blocking_api_has_every_method_of_the_async_one():
    assert methods(livingkb.KB).keys() == methods(livingkb.AsyncKB).keys() > {"ask", "ingest", "approve"}


def test_every_command_and_option_has_help():
    helps = {path: command.help for path, command in commands()}
    helps |= {
        f"{path} {each.name}": each.help for path, command in commands() for each in parameters(command)
    }
    assert {"livingkb keys create", "livingkb keys create role"} < helps.keys()
    assert [name for name, text in helps.items() if not is_a_sentence(text)] == []


def test_every_setting_has_a_description():
    assert [
        name for name, field in Settings.model_fields.items() if not is_a_sentence(field.description)
    ] == []


@pytest.mark.parametrize("name", [name for name in OPERATIONS if "/v1/" in name])
def test_an_operation_is_described_with_valid_examples(name):
    operation = OPERATIONS[name]
    assert operation["description"]
    assert {"401", "403", "422", "429"} <= set(operation["responses"])
    for body in (operation.get("requestBody", {}), *operation["responses"].values()):
        if content := body.get("content", {}).get("application/json"):
            named = [each["value"] for each in content.get("examples", {}).values()]
            for example in named or [content["example"]]:
                check(example, content["schema"], OPENAPI)


def test_every_topic_has_a_schema_that_its_examples_fit():
    assert set(ASYNCAPI["channels"]) == set(TOPICS)
    messages = [
        message for channel in ASYNCAPI["channels"].values() for message in channel["messages"].values()
    ]
    examples = [
        (each["payload"], message["payload"]) for message in messages for each in message.get("examples", ())
    ]
    assert (len(examples), all(message["payload"] for message in messages)) == (4, True)
    for example, schema in examples:
        check(example, schema, ASYNCAPI)


def test_schemathesis_finds_no_server_error_and_no_undescribed_reply(tmp_path, request):
    with served(tmp_path / "kb") as (_, url):
        # So that the examples' names lead somewhere.
        body = {"facts": [fact("Calder Mill", "founded", "1874")], "source_id": "mill.md"}
        diff_id = httpx.post(f"{url}/v1/sources?wait=100", json=body, timeout=120).json()["diff_id"]
        decision = {"decision": "approve", "digest": httpx.get(f"{url}/v1/diffs/{diff_id}").json()["digest"]}
        httpx.post(f"{url}/v1/diffs/{diff_id}/decision?wait=100", json=decision, timeout=120)
        # `wait` would only slow it down. Fetches are left out, since they would go to made-up hosts.
        (tmp_path / "schemathesis.toml").write_text('[parameters]\n"query.wait" = 0\n')
        checks = (
            "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
        )
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{url}/openapi.json",
            "--checks",
            checks,
        ]
        command += [
            "--phases",
            "examples,fuzzing",
            "--generation-deterministic",
            "--exclude-path",
            "/v1/fetches",
        ]
        command += ["--max-examples", str(8 * request.config.getoption("--fuzz-runs"))]
        command += ["--suppress-health-check", "all"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-6_000:]
    assert f"Tested: {len(OPERATIONS) - 1}" in done.stdout
    assert "Traceback" not in (tmp_path / "kb" / "serve.log").read_text()


def test_each_example_belongs_to_a_schema():
    known = OPENAPI["components"]["schemas"].keys() | ASYNCAPI["components"]["schemas"].keys()
    assert bundled_yaml("livingkb_contracts", "examples.yaml").keys() <= known
