"""How Kafka and Neo4j are reached."""

import ssl
from typing import Literal

from pydantic import Field, FilePath, PositiveInt, SecretStr, ValidationInfo, field_validator

from livingkb_contracts.base import Model
from livingkb_contracts.errors import InvalidInput


class ConnectionSettings(Model):
    kafka: str | None = None
    kafka_partitions: PositiveInt = 6
    kafka_replication: PositiveInt | None = None
    kafka_prefix: str = ""
    kafka_tls: bool = False
    kafka_ca_file: FilePath | None = None
    kafka_cert_file: FilePath | None = None
    kafka_sasl_mechanism: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] = "SCRAM-SHA-512"
    kafka_user: str | None = None
    kafka_password: SecretStr | None = Field(default=None, validate_default=True)
    neo4j_uri: str | None = None
    neo4j_user: str = "neo4j"
    neo4j_password: SecretStr | None = None
    neo4j_ca_file: FilePath | None = None

    @field_validator("kafka_password")
    @classmethod
    def _goes_with_a_user(cls, password: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if (password is None) != (info.data.get("kafka_user") is None):
            raise ValueError("set both it and LIVINGKB_KAFKA_USER, or neither")
        return password

    @property
    def kafka_servers(self) -> list[str]:
        if not self.kafka:
            raise InvalidInput("set LIVINGKB_KAFKA to the brokers' addresses, such as localhost:9092")
        return self.kafka.split(",")

    def kafka_ssl_context(self) -> ssl.SSLContext | None:
        """A certificate's file implies TLS. The broker's certificate and name are always checked."""
        if not (self.kafka_tls or self.kafka_ca_file or self.kafka_cert_file):
            return None
        try:
            context = ssl.create_default_context(cafile=self.kafka_ca_file)
            if self.kafka_cert_file:
                context.load_cert_chain(self.kafka_cert_file)
        except OSError as error:
            raise InvalidInput(
                f"cannot use LIVINGKB_KAFKA_CA_FILE or LIVINGKB_KAFKA_CERT_FILE: {error}"
            ) from error
        return context

    @property
    def neo4j_auth(self) -> tuple[str, str] | None:
        return (self.neo4j_user, self.neo4j_password.get_secret_value()) if self.neo4j_password else None
