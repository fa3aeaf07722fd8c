"""What stands between the bus and an agent: validation, tracing, retries and dead letters."""

import asyncio
import json
import logging
import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import DecodeError
from opentelemetry.trace import StatusCode
from prometheus_client import Counter, Histogram
from pydantic import ValidationError
from tenacity import AsyncRetrying, RetryCallState, wait_exponential

from livingkb_contracts.base import digest
from livingkb_contracts.diffs.sources import DIFF_ID_PATTERN
from livingkb_contracts.errors import InvalidInput, LivingKBError, Unavailable, explain
from livingkb_contracts.limits import Limits
from livingkb_contracts.messages import DEAD_LETTERS, Failed, Message
from livingkb_contracts.validation import clean, parse_json, validated
from livingkb_runtime.bus.port import Bus, BusRecord
from livingkb_runtime.telemetry.tracing import TRACEPARENT, current_traceparent, span

logger = logging.getLogger(__name__)

M = TypeVar("M", bound=Message)

_TRIES_FOR_A_SURPRISE = 3
# After this the record goes back to the bus, to come again: an outage delays work but never fails it.
_PATIENCE_SECONDS = 60
_MAX_REASON_CHARS = 2_000

_HANDLED = Counter("livingkb_messages", "Messages handled", ["stage", "outcome"])
_RETRIES = Counter("livingkb_retries", "Tries that a fault cut short", ["stage"])
# A part of a table takes milliseconds, an LLM minutes, and a large commit an hour.
_BUCKETS = (0.005, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300, 1_200, 3_600)
_SECONDS = Histogram("livingkb_stage_seconds", "Time taken to handle a message", ["stage"], buckets=_BUCKETS)


@dataclass(frozen=True)
class Stage(Generic[M]):
    """An agent, and the kind of message that it takes."""

    name: str
    takes: type[M]
    agent: Callable[[M], Awaitable[Sequence[Message]]]
    # Where it listens, if not on the topic of that kind.
    topic: str | None = None


def encode(message: Message, limits: Limits, traceparent: str | None) -> BusRecord:
    value = message.to_json()
    limits.check("max_message_bytes", len(value), f"a message on {message.topic}")
    headers = {TRACEPARENT: traceparent} if traceparent else {}
    return BusRecord(message.topic, message.diff_id, value, headers, message)


class Consumer(Generic[M]):
    def __init__(self, stage: Stage[M], bus: Bus, limits: Limits, stopping: asyncio.Event) -> None:
        self._stage, self._bus, self._limits, self._stopping = stage, bus, limits, stopping

    def subscribe(self) -> None:
        # From zero, or Prometheus would not see the first one as a rise.
        for outcome in ("done", "failed"):
            _HANDLED.labels(self._stage.name, outcome)
        _RETRIES.labels(self._stage.name)
        _SECONDS.labels(self._stage.name)
        self._bus.subscribe(self._stage.topic or self._stage.takes.topic, self._stage.name, self._deliver)

    async def _deliver(self, record: BusRecord) -> None:
        name = self._stage.name
        with (
            span(name, record.headers.get(TRACEPARENT), record.key[:128]) as current,
            _SECONDS.labels(name).time(),
        ):
            retrying = AsyncRetrying(
                wait=wait_exponential(multiplier=0.1, max=10),
                stop=self._gives_up,
                sleep=self._pause,
                before_sleep=self._note_retry,
                reraise=True,
            )
            try:
                await retrying(self._handle, record)
                _HANDLED.labels(name, "done").inc()
                logger.debug("%s has handled a record of %s", name, record.topic)
            except Unavailable:
                raise
            except Exception as error:
                current.record_exception(error)
                current.set_status(StatusCode.ERROR)
                await self._dead_letter(record, error)
                _HANDLED.labels(name, "failed").inc()

    async def _handle(self, record: BusRecord) -> None:
        replies = await self._stage.agent(self._decode(record))
        await self._bus.publish([encode(reply, self._limits, current_traceparent()) for reply in replies])

    def _decode(self, record: BusRecord) -> M:
        what = f"the record on {record.topic}"
        if self._stage.takes.from_outside:
            return validated(self._stage.takes, parse_json(record.value, self._limits, what), what, "ignore")
        if isinstance(record.message, self._stage.takes):
            return record.message
        try:
            return self._stage.takes.from_json(record.value, "ignore")
        except ValidationError as error:
            raise InvalidInput(f"{what} is not valid: {explain(error.errors())}") from error
        except DecodeError as error:
            raise InvalidInput(f"{what} is not valid: {error}") from error

    def _gives_up(self, state: RetryCallState) -> bool:
        error = _error_of(state)
        if isinstance(error, Unavailable):
            return self._stopping.is_set() or (state.seconds_since_start or 0) > _PATIENCE_SECONDS
        return isinstance(error, LivingKBError) or state.attempt_number >= _TRIES_FOR_A_SURPRISE

    def _note_retry(self, state: RetryCallState) -> None:
        _RETRIES.labels(self._stage.name).inc()
        logger.warning("%s will try again: %s", self._stage.name, _error_of(state))

    async def _pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopping.wait(), seconds)

    async def _dead_letter(self, record: BusRecord, error: Exception) -> None:
        expected = isinstance(error, LivingKBError)
        reason = clean(str(error) if expected else f"{type(error).__name__}: {error}")
        if len(reason) > _MAX_REASON_CHARS:
            reason = f"{reason[:_MAX_REASON_CHARS]}… (the log has the rest)"
        failed = self._failure(record, reason)
        logger.log(
            logging.INFO if expected else logging.ERROR,
            "%s failed on diff %s: %s",
            failed.stage,
            failed.diff_id,
            error,
            exc_info=None if expected else error,
        )
        headers = {"topic": record.topic, "stage": failed.stage, "reason": reason}
        # A topic made by someone else may hold records larger than ours can. Those stay where they are.
        fits = len(record.value) <= self._limits.max_message_bytes
        records = [BusRecord(DEAD_LETTERS, failed.diff_id, record.value if fits else b"", headers)]
        if record.topic != Failed.topic:
            # Not under the configured limit, which may be the very cause. The bus has room for a reason.
            records.append(encode(failed, Limits(), current_traceparent()))
        await self._bus.publish(records)

    def _failure(self, record: BusRecord, reason: str) -> Failed:
        """Name the diff from whatever can still be read of the record."""
        fields: Any = None
        with suppress(ValueError, RecursionError):
            fields = json.loads(record.value)
        fields = fields if isinstance(fields, dict) else {}
        names = (
            fields.get("diff_id"),
            record.key,
            f"unreadable-{digest(record.key, record.value[:4096].hex())}",
        )
        attempt = None if self._stage.takes.from_outside else fields.get("attempt")
        return Failed(
            diff_id=next(
                name for name in names if isinstance(name, str) and re.fullmatch(DIFF_ID_PATTERN, name)
            ),
            attempt=attempt if isinstance(attempt, int) and 0 < attempt < 2**31 else None,
            stage=self._stage.name,
            reason=reason,
        )


def _error_of(state: RetryCallState) -> BaseException | None:
    return state.outcome.exception() if state.outcome else None
