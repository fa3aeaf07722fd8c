"""`make reference`: write the generated pages of docs/reference/ from the code."""

import ast
import asyncio
import inspect
import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer
from pydantic import BaseModel

import livingkb
from livingkb.cli.application import application
from livingkb.embedded import open_embedded
from livingkb.http_app import Site
from livingkb_contracts.limits import Limits
from livingkb_runtime.bus import asyncapi
from livingkb_runtime.http.router import ROLE
from livingkb_runtime.settings.connections import ConnectionSettings
from livingkb_runtime.settings.gather import WebSettings
from livingkb_runtime.settings.model import Settings
from livingkb_runtime.settings.sign_in import SignInSettings
from livingkb_runtime.settings.sync import SyncSettings

REFERENCE = Path(__file__).parents[1] / "docs" / "reference"

_SIGNATURE_WIDTH = 100

Json = dict[str, Any]


async def documents() -> dict[Path, str]:
    with TemporaryDirectory() as scratch:
        async with open_embedded(Path(scratch), Settings()) as kb:
            openapi = Site(kb, "console").app(kb.healthy).openapi()
    texts = {
        "cli.md": _page("Command line", "the commands' help", _cli()),
        "settings.md": _page("Settings", "the `Settings` model", _settings()),
        "http.md": _page("HTTP API", "the routes", _http(openapi)),
        "python.md": _page("Python API", "the docstrings", _python()),
        "openapi.json": json.dumps(openapi, indent=1, ensure_ascii=False),
        "asyncapi.json": json.dumps(asyncapi.describe(), indent=1, ensure_ascii=False),
    }
    return {REFERENCE / name: text + "\n" for name, text in texts.items()}


def _page(title: str, source: str, blocks: Iterable[str]) -> str:
    notice = f"<!-- Written by `make reference` from {source}. Change the code, not this page. -->"
    return "\n\n".join(filter(None, [f"# {title}", notice, *blocks]))


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [" | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in row) for row in rows]
    heading = [" | ".join(header), " | ".join("---" for _ in header)]
    return "\n".join(f"| {line} |" for line in heading + lines) if lines else ""


def _codes(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _link(heading: str) -> str:
    anchor = re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
    return f"[`{heading}`](#{anchor})"


# The command line


def commands(group: Any = None, path: str = "livingkb") -> Iterator[tuple[str, Any]]:
    """Each command and subcommand, with the words that call it."""
    for name, command in getattr(group or typer.main.get_command(application()), "commands", {}).items():
        yield f"{path} {name}", command
        yield from commands(command, f"{path} {name}")


def parameters(command: Any) -> list[Any]:
    return [each for each in command.params if not each.hidden]


def _cli() -> Iterator[str]:
    yield "`livingkb COMMAND --help` prints the same. Results go to stdout, and messages to stderr."
    groups: dict[str, list[tuple[str, Any]]] = {}
    panel = ""
    for path, command in commands():
        panel = command.rich_help_panel if path.count(" ") == 1 else panel
        groups.setdefault(panel, []).append((path, command))
    rows = [(name, ", ".join(_link(path) for path, _ in group)) for name, group in groups.items()]
    yield _table(("group", "commands"), ((name, links.replace("`livingkb ", "`")) for name, links in rows))
    for name, group in groups.items():
        yield f"## {name}"
        for path, command in group:
            listed = parameters(command)
            arguments = [_cli_name(each) for each in listed if each.param_type_name == "argument"]
            usage = [path, *arguments, *(["[OPTIONS]"] if len(listed) > len(arguments) else [])]
            if hasattr(command, "commands"):
                usage.append("[COMMAND]" if command.invoke_without_command else "COMMAND")
            yield from (f"### {path}", f"```text\n{' '.join(usage)}\n```", inspect.cleandoc(command.help))
            yield _table(("parameter", "meaning"), ((f"`{_cli_name(p)}`", _cli_help(p)) for p in listed))


def _cli_name(parameter: Any) -> str:
    value = str(parameter.metavar or parameter.name.upper()).strip("[].…")
    if parameter.param_type_name == "argument":
        return (value if parameter.required else f"[{value}]") + ("..." if parameter.nargs == -1 else "")
    return ", ".join([*parameter.opts, *parameter.secondary_opts]) + (
        "" if parameter.is_flag else f" {value}"
    )


def _cli_help(parameter: Any) -> str:
    words = [parameter.help]
    if choices := parameter.type_descriptor.choices:
        words.append(f"One of {_codes(choices)}.")
    if parameter.default and not getattr(parameter, "is_flag", False):
        words.append(f"Default: `{parameter.default}`.")
    return " ".join(words)


# Settings


def _settings() -> Iterator[str]:
    yield "```text\nLIVINGKB_LOG_LEVEL=DEBUG livingkb serve\n```"
    yield (
        "Each setting is an environment variable, and one that is empty counts as unset. Two more say which "
        "KB a command or `livingkb.open()` uses when none is named: `LIVINGKB_URL`, a server's address, "
        "or else `LIVINGKB_DIR`, a folder (`./.livingkb` by default)."
    )
    sections: dict[str, Iterable[str]] = {
        "Single sign-on": SignInSettings.model_fields,
        "Kafka and Neo4j": ConnectionSettings.model_fields,
        "Fetching and gathering": WebSettings.model_fields,
        "Synced sources": SyncSettings.model_fields,
        "Limits": Limits.model_fields,
    }
    schemas = Settings.model_json_schema(by_alias=False)["properties"]
    grouped = {name for names in sections.values() for name in names}
    general = [name for name in Settings.model_fields if name not in grouped]
    for title, names in ({"Access, review, logs and models": general} | sections).items():
        yield f"## {title}"
        yield _table(("variable", "default", "meaning"), (_setting(name, schemas[name]) for name in names))


def _setting(name: str, schema: Json) -> tuple[str, str, str]:
    field = Settings.model_fields[name]
    match field.default:
        case None | "" | ():
            default = ""
        case bool():
            default = str(field.default).lower()
        case int() | float():
            default = f"{field.default:,}"
        case tuple():
            default = _codes(field.default)
        case _:
            default = f"`{field.default}`"
    choices = [choice for each in schema.get("anyOf", [schema]) for choice in each.get("enum", ())]
    meaning = f"{field.description}" + (f" One of {_codes(choices)}." if choices else "")
    return f"`LIVINGKB_{name.upper()}`", default, meaning


# HTTP


def _http(openapi: Json) -> Iterator[str]:
    yield (
        "Send a key or an access token as `Authorization: Bearer SECRET`. Each route names the least role "
        "that may call it: `reader`, then `contributor`, then `reviewer`. "
        "A KB without keys or single sign-on answers on loopback only, and "
        "needs none. [`openapi.json`](openapi.json) has every schema in full, with examples, and "
        "[`asyncapi.json`](asyncapi.json) has the Kafka topics."
    )
    groups: dict[str, dict[str, Json]] = {}
    for path, methods in openapi["paths"].items():
        for method, operation in methods.items():
            groups.setdefault(operation["tags"][0], {})[f"{method.upper()} {path}"] = operation
    yield _table(
        ("route", "least role", "what it does"),
        (
            (_link(route), operation[ROLE], _summary(operation))
            for group in groups.values()
            for route, operation in group.items()
        ),
    )
    for tag, group in groups.items():
        yield f"## {tag.capitalize()}"
        for route, operation in group.items():
            yield f"### {route}"
            yield from _operation(operation, openapi["components"]["schemas"])


def _summary(operation: Json) -> str:
    return str(operation.get("description") or operation["summary"])


def _operation(operation: Json, schemas: Json) -> Iterator[str]:
    status, reply = next(iter(operation["responses"].items()))
    kind = reply.get("content", {}).get("application/json", {}).get("schema", {})
    returned = f" with {_type(kind)}" if kind.keys() & {"$ref", "anyOf"} else ""
    yield f"{_summary(operation)} Least role: {operation[ROLE]}. Replies {status}{returned}."
    yield _table(
        ("query parameter", "type", "default", "meaning"),
        (
            (*_field(each["name"], each["schema"], each["required"]), each.get("description", ""))
            for each in operation.get("parameters", ())
            if each["in"] == "query"
        ),
    )
    bodies = operation.get("requestBody", {}).get("content", {})
    for schema, media_types in groupby(bodies, lambda media_type: bodies[media_type].get("schema", {})):
        opening = f"Body: {_codes(media_types)}."
        for form in schema.get("anyOf", [schema]):
            yield from _body(opening, schemas[form["$ref"].rpartition("/")[2]] if "$ref" in form else form)
            opening = "Or:"


def _body(opening: str, schema: Json) -> Iterator[str]:
    yield f"{opening} {schema.get('description', '')}".strip()
    fields, required = schema.get("properties", {}), schema.get("required", ())
    yield _table(("field", "type", "default"), (_field(n, s, n in required) for n, s in fields.items()))


def _field(name: str, schema: Json, required: bool) -> tuple[str, str, str]:
    default = schema.get("default")
    shown = "" if default in (None, "", [], {}) else f"`{json.dumps(default)}`"
    return f"`{name}`", _type(schema), "required" if required else shown


def _type(schema: Json) -> str:
    if schema.get("$ref", "").endswith("/Plan"):
        return "a [plan](plans.md)"
    if "$ref" in schema:
        return "`{}`".format(re.sub(r"^Page_(\w+)_$", r"Page[\1]", schema["$ref"].rpartition("/")[2]))
    if "enum" in schema:
        return _codes(schema["enum"])
    if "anyOf" in schema:
        return " or ".join(
            dict.fromkeys(_type(each) for each in schema["anyOf"] if each.get("type") != "null")
        )
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    return "file" if schema.get("format") == "binary" else str(schema.get("type", "any"))


# Python


def methods(cls: type) -> dict[str, Any]:
    """The public methods and properties that LivingKB itself gives a class."""
    return {
        name: member
        for owner in cls.__mro__
        if owner.__module__.startswith("livingkb")
        for name, member in vars(owner).items()
        if not name.startswith(("_", "model_"))
        and (inspect.isfunction(member) or inspect.isdatadescriptor(member))
    }


def _python() -> Iterator[str]:
    exported = {name: getattr(livingkb, name) for name in livingkb.__all__}
    classes = {name: each for name, each in exported.items() if inspect.isclass(each)}
    yield "Every name with a heading here is imported from `livingkb`, or is a method of `KB` and `AsyncKB`."
    yield (
        "In the signatures, a `Location` is a path or a URL, and a `Moment` is a revision's number, a date, "
        "a datetime, or one of those as text."
    )
    yield "## Opening a KB"
    for name in ("open", "open_async"):
        yield from _function(f"livingkb.{name}", exported[name])
    for name in ("KB", "AsyncKB"):
        yield from (f"### {name}", _doc(exported[name]))
    yield "## Methods"
    listed = methods(livingkb.KB)
    yield ", ".join(_link(f"kb.{name}") for name in sorted(listed))
    for name, method in listed.items():
        yield from _function(f"kb.{name}", method)
    yield "## Models"
    yield "They are pydantic models, so `model_dump()` gives a dict and `model_dump_json()` JSON."
    for name, model in classes.items():
        if issubclass(model, BaseModel):
            fields = "\n".join(f"{key}: {_annotation(model, key)}" for key in model.model_fields)
            yield from (f"### {name}", _doc(model), f"```text\n{fields}\n```")
    yield "## Errors"
    yield _table(
        ("error", "subclass of", "HTTP status", "meaning"),
        (
            (f"`{name}`", f"`{error.__mro__[1].__name__}`", str(error.http_status), _doc(error))
            for name, error in classes.items()
            if issubclass(error, livingkb.LivingKBError)
        ),
    )


def _doc(documented: Any) -> str:
    return inspect.cleandoc(documented.__doc__)


@cache
def _source(definition: Any) -> Any:
    """Annotations are shown as they are written: evaluated, they read differently in each Python version."""
    return ast.parse(textwrap.dedent(inspect.getsource(definition))).body[0]


def _function(name: str, function: Any) -> Iterator[str]:
    node = _source(function)
    spec, defaults = node.args, inspect.signature(function).parameters

    def shown(argument: ast.arg, stars: str = "") -> str:
        default = defaults[argument.arg].default
        value = "" if default is inspect.Parameter.empty else f" = {default!r}"
        return f"{stars}{argument.arg}: {ast.unparse(argument.annotation or ast.Name('Any'))}{value}"

    listed = [shown(each) for each in (*spec.posonlyargs, *spec.args) if each.arg != "self"]
    listed += ["*", *map(shown, spec.kwonlyargs)] if spec.kwonlyargs else []
    listed += [shown(spec.kwarg, "**")] if spec.kwarg else []
    returned = ast.unparse(node.returns).replace("Iterator[", "ContextManager[")
    signature = f"{name}({', '.join(listed)}) -> {returned}"
    if len(signature) > _SIGNATURE_WIDTH:
        signature = f"{name}(\n" + "".join(f"    {each},\n" for each in listed) + f") -> {returned}"
    yield from (f"### {name}", f"```text\n{signature}\n```", _doc(function))


def _annotation(model: type[BaseModel], field: str) -> str:
    owner = next(each for each in model.__mro__ if field in inspect.get_annotations(each))
    declared = (node for node in _source(owner).body if isinstance(node, ast.AnnAssign))
    return next(ast.unparse(node.annotation) for node in declared if ast.unparse(node.target) == field)


if __name__ == "__main__":
    for path, text in asyncio.run(documents()).items():
        path.write_text(text, encoding="utf-8")
