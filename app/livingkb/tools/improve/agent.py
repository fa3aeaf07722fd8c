"""A request and a repository in, a plan and a patch out. Nothing is applied or run."""

import asyncio
import json
from importlib.resources import files
from pathlib import Path

from livingkb.tools.improve.patches import in_the_manner_of, patch_for
from livingkb.tools.improve.repository import python_files, relevant_files
from livingkb_contracts.admin.improve import Improvement
from livingkb_contracts.base import Model
from livingkb_contracts.errors import GuardrailViolation, InvalidInput
from livingkb_contracts.guardrails import validate_improvement_agent_output
from livingkb_contracts.validation import clean, clean_tree, validated
from livingkb_runtime.llm import configured_llm
from livingkb_runtime.settings.model import Settings

_PATHS_LISTED = 500


class _Change(Model):
    path: str
    content: str


class _Reply(Model):
    plan: list[str]
    changes: list[_Change]


async def improve(request: str, repo: Path, settings: Settings) -> Improvement:
    llm = configured_llm(settings, patient=True)
    if llm is None:
        raise InvalidInput("improve needs an LLM: set LIVINGKB_LLM_URL and LIVINGKB_LLM_MODEL")
    if not request.strip():
        raise InvalidInput("the request is empty")
    settings.check("max_value_chars", len(request), "the request")
    if not repo.is_dir():
        raise InvalidInput(f"{repo} is not a folder")
    repo = repo.resolve()
    paths = await asyncio.to_thread(python_files, repo)
    shown = await asyncio.to_thread(relevant_files, repo, paths, request, settings)
    others = [path for path in paths if path not in shown][:_PATHS_LISTED]
    given = json.dumps({"request": clean(request), "files": shown, "other_files": others}, ensure_ascii=False)
    instructions = files(__package__).joinpath("propose_changes.txt").read_text("utf-8")
    data = (await llm.complete(instructions, given, _Reply.model_json_schema())).data
    reply = validated(_Reply, clean_tree(data, settings, "the LLM's reply"), "the LLM's reply")
    changes = _changes(reply, repo, shown, settings)
    count = f"{len(changes)} file{'s' * (len(changes) != 1)}"
    return Improvement(
        improvement_plan=reply.plan,
        proposed_changes=changes,
        patch="".join(patch_for(path, shown.get(path), content) for path, content in changes.items()),
        final_response=f"The patch changes {count}. Nothing was applied or run."
        if changes
        else "No change is proposed.",
    )


def _changes(reply: _Reply, repo: Path, shown: dict[str, str], settings: Settings) -> dict[str, str]:
    named = {change.path.removeprefix("./"): change.content for change in reply.changes}
    if len(named) < len(reply.changes):
        raise GuardrailViolation("the LLM changes one file twice")
    changes = {path: in_the_manner_of(shown.get(path), content) for path, content in sorted(named.items())}
    validate_improvement_agent_output(changes, settings)
    for path in changes.keys() - shown.keys():
        target = repo / path
        if target.resolve() != target or target.is_symlink():
            raise GuardrailViolation(f'the LLM\'s path "{path}" leads through a link')
        if target.exists():
            raise GuardrailViolation(
                f'the LLM rewrites "{path}" without having seen it; name it in the request'
            )
        if any(
            each.is_file() or each.relative_to(repo).as_posix() in changes
            for each in target.parents
            if repo in each.parents
        ):
            raise GuardrailViolation(f'the LLM\'s path "{path}" takes a file for a folder')
    return {path: content for path, content in changes.items() if content != shown.get(path)}
