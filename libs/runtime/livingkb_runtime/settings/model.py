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


class Settings(BaseSettings, Limits, ConnectionSettings, WebSettings):
    model_config = SettingsConfigDict(env_prefix="LIVINGKB_", env_ignore_empty=True, extra="ignore")

    submission_topics: Annotated[tuple[str, ...], NoDecode] = ()
    approval_policy: Path | None = None
    api_key: SecretStr | None = None
    operator_key: SecretStr | None = None
    allowed_hosts: Hosts = ()
    self_approval: bool = True
    session_hours: float = Field(default=12, gt=0, le=24 * 366)
    max_requests_per_minute: PositiveInt | None = None
    log_format: Literal["json", "text"] | None = None
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = "INFO"
    models_dir: Path | None = None
    model_threads: PositiveInt | None = None
    name_finder: bool = True
    entailment_check: bool = True
    llm_url: AnyHttpUrl | None = None
    llm_model: str | None = Field(default=None, validate_default=True)
    llm_api_key: SecretStr | None = None
    llm_timeout: PositiveFloat = 120
    llm_retries: NonNegativeInt = 5
    llm_max_tokens: PositiveInt = 4_000
    # A server waits unless this says otherwise, and a command does not, since a person is waiting for it.
    llm_wait_out_outages: bool = False
    record_gaps: bool = True
    require_claim_provenance: bool = Field(
        default=True,
        validation_alias=AliasChoices("LIVINGKB_REQUIRE_CLAIM_PROVENANCE", "REQUIRE_CLAIM_PROVENANCE"),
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
        return [value.get_secret_value() for _, value in self if isinstance(value, SecretStr)]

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
