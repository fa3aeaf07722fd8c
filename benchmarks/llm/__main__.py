"""Tries each use of the LLM that LIVINGKB_LLM_URL names, or else of a small one on llama.cpp's server.

It fails if a use got no reply that fits its schema, or if the KB took over something false.
"""

import argparse
import asyncio
import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from jsonschema import Draft202012Validator  # type: ignore[import-untyped]

from benchmarks.llm import small_model
from benchmarks.llm.uses import USES, Task
from livingkb import open_async
from livingkb_models.llm import LLM, LLMFailure
from livingkb_runtime.settings.model import Settings

# A small model on a processor is slow, and tends to repeat itself until it is cut off.
_FOR_THE_SMALL_MODEL = {"TIMEOUT": "600", "QUESTION_SECONDS": "600", "MAX_TOKENS": "400"}


@contextmanager
def _replies() -> Iterator[list[tuple[bool, str]]]:
    """Whether each fits its schema, and what it or the failure says."""
    seen, complete = [], LLM.complete

    async def noted(llm: LLM, instructions: str, text: str, schema: dict[str, Any]) -> Any:
        try:
            reply = await complete(llm, instructions, text, schema)
        except LLMFailure as failure:
            seen.append((False, str(failure)))
            raise
        seen.append((Draft202012Validator(schema).is_valid(reply.data), json.dumps(reply.data)))
        return reply

    with patch.object(LLM, "complete", noted):
        yield seen


async def _passes(name: str, folder: Path) -> bool:
    # With no provider to call, discovery goes straight to the LLM.
    os.environ.update(
        LIVINGKB_DISCOVERY=str(name == "discovery"), LIVINGKB_PROVIDERS="feeds", LIVINGKB_FEEDS=""
    )
    began = time.monotonic()
    with _replies() as replies:
        async with open_async(folder / "kb") as kb:
            outcome = await USES[name](Task(kb, Settings.from_environment(), folder))
    fitting = sum(fits for fits, _ in replies)
    print(f"{name}: {fitting} of {len(replies)} replies fit the schema, {time.monotonic() - began:.0f} s")
    for _, said in replies:
        print(f"  LLM: {said[:300]}")
    print(f"  KB{', WRONG' * outcome.is_wrong}: {' '.join(outcome.said.split())[:300]}", flush=True)
    return fitting > 0 and not outcome.is_wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=list(USES))
    names = parser.parse_args().only or list(USES)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        if not os.getenv("LIVINGKB_LLM_URL"):
            url = stack.enter_context(small_model.llama_server(folder))
            for name, value in (_FOR_THE_SMALL_MODEL | {"URL": url, "MODEL": small_model.REPOSITORY}).items():
                os.environ[f"LIVINGKB_LLM_{name}"] = value
            os.environ["LIVINGKB_MAX_DISCOVERY_SECONDS"] = "600"
        failed = [name for name in names if not asyncio.run(_passes(name, folder / name))]
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
