"""Settings, each read from the environment variable LIVINGKB_<NAME>."""

from pathlib import Path
from typing import Self

from pydantic import AliasChoices, Field, PositiveInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from livingkb_contracts.errors import InvalidInput
from livingkb_contracts.limits import Limits


class Settings(BaseSettings, Limits):
    model_config = SettingsConfigDict(env_prefix="LIVINGKB_", env_ignore_empty=True, extra="ignore")

    kafka: str | None = None
    kafka_partitions: PositiveInt = 6
    kafka_replication: PositiveInt = 1
    kafka_prefix: str = ""
    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr | None = None
    models_dir: Path | None = None
    model_threads: PositiveInt | None = None
    name_finder: bool = True
    entailment_check: bool = True
    require_claim_provenance: bool = Field(
        default=True,
        validation_alias=AliasChoices("LIVINGKB_REQUIRE_CLAIM_PROVENANCE", "REQUIRE_CLAIM_PROVENANCE"),
    )

    @classmethod
    def from_environment(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            problem = error.errors()[0]
            name = str(problem["loc"][0]).upper().removeprefix("LIVINGKB_")
            raise InvalidInput(f"LIVINGKB_{name}: {problem['msg']}") from error
