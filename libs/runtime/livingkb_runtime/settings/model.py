"""Settings, each read from the environment variable LIVINGKB_<NAME>."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AliasChoices,
    AnyHttpUrl,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from livingkb_contracts.admin.senders import NAME, NAME_IN_WORDS
from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits
from livingkb_contracts.messages import Submitted
from livingkb_runtime.settings.connections import ConnectionSettings
from livingkb_runtime.settings.gather import Hosts, WebSettings
from livingkb_runtime.settings.sign_in import SignInSettings
from livingkb_runtime.settings.sync import SyncSettings


class Settings(BaseSettings, Limits, ConnectionSettings, SignInSettings, WebSettings, SyncSettings):
    model_config = SettingsConfigDict(env_prefix="LIVINGKB_", env_ignore_empty=True, extra="ignore")

    submission_topics: Annotated[tuple[str, ...], NoDecode] = Field(
        default=(),
        description="Names of further Kafka topics on which the console takes submissions, separated by "
        "commas. `crm` adds `kb.submitted.crm`.",
    )
    approval_policy: Path | None = Field(
        default=None, description="The path of a policy file, whose rules approve diffs without a reviewer."
    )
    api_key: SecretStr | None = Field(
        default=None, description="The key that the command and the Python client send when they open a URL."
    )
    operator_key: SecretStr | None = Field(
        default=None,
        description="One more reviewer's key for a server, named `operator` and not stored: the way into a "
        "new deployment. 32 or more characters, such as `openssl rand -hex 32` prints.",
    )
    allowed_hosts: Hosts = Field(
        default=(),
        description="The names under which a server is reached, such as a proxy's public name, as `HOST` or "
        "`HOST:PORT`, separated by commas. A request for any other but loopback gets 403. A "
        "server that listens beyond loopback checks this only if it is set.",
    )
    self_approval: bool = Field(
        default=True,
        description="If false, nobody may approve a diff that they sent or asked for. They may still reject "
        "it.",
    )
    session_hours: float = Field(
        default=12, gt=0, le=24 * 366, description="Hours for which a sign-in to the web pages lasts."
    )
    max_requests_per_minute: PositiveInt | None = Field(
        default=None,
        description="Requests a minute for each key or person, and for each address's sign-ins and failures, "
        "counted by each process. Past it, 429 with `Retry-After`. If unset, 6,000, or no limit on a KB "
        "without keys or a provider.",
    )
    log_format: Literal["json", "text"] | None = Field(
        default=None,
        description="How a server writes its log. If unset, `text` on a terminal and `json` otherwise.",
    )
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = Field(
        default="INFO",
        description="The least level of LivingKB's own log entries. `DEBUG` adds one for each message.",
    )
    models_dir: Path | None = Field(
        default=None, description="The folder that downloaded models are kept in. If unset, the user's cache."
    )
    model_threads: PositiveInt | None = Field(
        default=None,
        description="The number of threads that a local model runs on. If unset, one for each core.",
    )
    name_finder: bool = Field(
        default=True, description="Use the model that finds names and their types in prose."
    )
    entailment_check: bool = Field(
        default=True,
        description="Use the model that checks claims against their sentences, finds paraphrases, and "
        "takes a second look at quotes.",
    )
    llm_url: AnyHttpUrl | None = Field(
        default=None,
        description="The address of an OpenAI-compatible API, such as `http://localhost:8080/v1`. Set the "
        "model too. If unset, no LLM is used.",
    )
    llm_model: str | None = Field(
        default=None,
        validate_default=True,
        description="The name of the model at that address. Set the address too.",
    )
    llm_api_key: SecretStr | None = Field(
        default=None,
        description="Sent to the LLM as the bearer token, or as `api-key` if its address has Azure's "
        "`?api-version=`. No `OPENAI_` variable is ever sent.",
    )
    llm_timeout: PositiveFloat = Field(default=120, description="Seconds to wait for one request to the LLM.")
    llm_retries: NonNegativeInt = Field(
        default=5,
        description="How often a request is tried again after a 429, a 5xx or a time-out, with a back-off "
        "that minds `Retry-After`. At most once for a question.",
    )
    llm_question_seconds: PositiveFloat = Field(
        default=30,
        description="Seconds that one question, or one request to gather, waits for the LLM in all. It then "
        "goes on without it.",
    )
    llm_max_tokens: PositiveInt = Field(default=4_000, description="The most tokens in one reply of the LLM.")
    llm_reasoning_tokens: NonNegativeInt = Field(
        default=25_000,
        description="Tokens added to that for a model whose reply was cut off because it reasons.",
    )
    llm_reasoning_effort: str | None = Field(
        default=None,
        description="Sent to the LLM as `reasoning_effort`, such as `low`. If unset, it is not sent.",
    )
    llm_wait_out_outages: bool = Field(
        default=False,
        description="Once the retries are spent, keep trying instead of failing the diff. If unset, a "
        "server does so and a command does not, since a person is waiting for it.",
    )
    record_gaps: bool = Field(
        default=True, description="Record the questions that get no answer, for `livingkb gaps`."
    )
    require_claim_provenance: bool = Field(
        default=True,
        validation_alias=AliasChoices("LIVINGKB_REQUIRE_CLAIM_PROVENANCE", "REQUIRE_CLAIM_PROVENANCE"),
        description="If false, a claim that comes without evidence cites its submission instead of being "
        "quarantined. Also read without the prefix.",
    )

    @field_validator("llm_model")
    @classmethod
    def _goes_with_a_url(cls, model: str | None, info: ValidationInfo) -> str | None:
        if "llm_url" in info.data and (model is None) != (info.data["llm_url"] is None):
            raise ValueError("set both it and LIVINGKB_LLM_URL, or neither")
        return model

    @field_validator("operator_key")
    @classmethod
    def _hard_to_guess(cls, key: SecretStr | None) -> SecretStr | None:
        if key and not re.fullmatch("[!-~]{32,}", key.get_secret_value()):
            raise ValueError("give 32 or more characters and no space, such as `openssl rand -hex 32` prints")
        return key

    @field_validator("submission_topics", mode="before")
    @classmethod
    def _names_between_commas(cls, given: str | tuple[str, ...]) -> tuple[str, ...]:
        names = [name.strip() for name in given.split(",")] if isinstance(given, str) else given
        for name in names:
            if not re.fullmatch(NAME, name):
                raise ValueError(f'"{name[:80]}" is not a name of {NAME_IN_WORDS}')
        return tuple(dict.fromkeys(names))

    @property
    def intake_topics(self) -> list[str]:
        return [Submitted.topic, *(f"{Submitted.topic}.{name}" for name in self.submission_topics)]

    @property
    def secrets(self) -> list[str]:
        values = [*dict(self).values(), *(login.password for login in self.sync_logins.values())]
        return [value.get_secret_value() for value in values if isinstance(value, SecretStr) and value]

    def for_a_server(self) -> Self:
        waits = self.llm_wait_out_outages or "llm_wait_out_outages" not in self.model_fields_set
        return self.model_copy(update={"llm_wait_out_outages": waits})

    @classmethod
    def from_environment(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            problem = error.errors()[0]
            name = str(problem["loc"][0]).upper().removeprefix("LIVINGKB_")
            raise InvalidInput(f"LIVINGKB_{name}: {problem['msg'].removeprefix('Value error, ')}") from error
