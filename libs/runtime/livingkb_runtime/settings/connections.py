"""How Kafka and Neo4j are reached."""

import ssl
from typing import Literal

from pydantic import Field, FilePath, PositiveInt, SecretStr, ValidationInfo, field_validator

from livingkb_contracts.base import Model
from livingkb_contracts.errors import InvalidInput


class ConnectionSettings(Model):
    kafka: str | None = Field(
        default=None, description="The brokers' addresses, separated by commas, such as `localhost:9092`."
    )
    kafka_partitions: PositiveInt = Field(
        default=6,
        description="Partitions of each topic that LivingKB creates. Topics that exist are left as they are.",
    )
    kafka_replication: PositiveInt | None = Field(
        default=None,
        description="Replicas of each topic that LivingKB creates. If unset, 3, or as many as there are "
        "brokers up if that is fewer.",
    )
    kafka_prefix: str = Field(
        default="",
        description="Goes before the name of every topic and group, so that several KBs can share a cluster.",
    )
    kafka_tls: bool = Field(
        default=False,
        description="Use TLS, trusting the system's authorities. The broker's certificate and name are "
        "always checked.",
    )
    kafka_ca_file: FilePath | None = Field(
        default=None,
        description="Use TLS, trusting the authorities in this PEM file instead of the system's.",
    )
    kafka_cert_file: FilePath | None = Field(
        default=None, description="Use TLS, with the client's certificate and key from this PEM file."
    )
    kafka_sasl_mechanism: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] = Field(
        default="SCRAM-SHA-512", description="How the user and password are sent to Kafka."
    )
    kafka_user: str | None = Field(default=None, description="The user for SASL. Set the password too.")
    kafka_password: SecretStr | None = Field(
        default=None, validate_default=True, description="The password for SASL. Set the user too."
    )
    neo4j_uri: str | None = Field(
        default=None,
        description="The database's address, such as `bolt://localhost:7687` or `neo4j://…`. Use "
        "`bolt+s://` or `neo4j+s://` for TLS.",
    )
    neo4j_database: str | None = Field(
        default=None,
        description="The database's name. If unset, `neo4j`, or the user's home database where they have "
        "none of that name, as on Aura.",
    )
    neo4j_user: str = Field(default="neo4j", description="The user to sign in to Neo4j as.")
    neo4j_password: SecretStr | None = Field(
        default=None, description="That user's password. Without one, LivingKB does not authenticate."
    )
    neo4j_ca_file: FilePath | None = Field(
        default=None, description="Use TLS, trusting the authorities in this PEM file."
    )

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
