"""What every Kafka client of ours is given, and its faults as ours."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from aiokafka.errors import (
    GroupAuthorizationFailedError,
    KafkaError,
    MessageSizeTooLargeError,
    TopicAuthorizationFailedError,
)
from faststream.kafka.security import parse_security
from faststream.security import BaseSecurity, SASLPlaintext, SASLScram256, SASLScram512

from livingkb_contracts.errors import TooLarge, Unavailable
from livingkb_runtime.settings.model import Settings

_MECHANISMS = {"PLAIN": SASLPlaintext, "SCRAM-SHA-256": SASLScram256, "SCRAM-SHA-512": SASLScram512}


def security_of(settings: Settings) -> BaseSecurity:
    context = settings.kafka_ssl_context()
    if not (settings.kafka_user and settings.kafka_password):
        return BaseSecurity(context, use_ssl=context is not None)
    password = settings.kafka_password.get_secret_value()
    mechanism = _MECHANISMS[settings.kafka_sasl_mechanism]
    security: BaseSecurity = mechanism(settings.kafka_user, password, context, use_ssl=context is not None)
    return security


def client_options(settings: Settings) -> dict[str, Any]:
    """For aiokafka's own clients."""
    return {"bootstrap_servers": settings.kafka_servers, **parse_security(security_of(settings))}


@contextmanager
def our_faults() -> Iterator[None]:
    try:
        yield
    except MessageSizeTooLargeError as error:
        raise TooLarge("Kafka refused a message as too large; raise the topic's max.message.bytes") from error
    # Passing, like an outage: a right that was withdrawn by mistake must not turn work into dead letters.
    except GroupAuthorizationFailedError as error:
        raise Unavailable(f"Kafka's ACLs must let this user Read its groups: {error}") from error
    except TopicAuthorizationFailedError as error:
        raise Unavailable(f"Kafka's ACLs must let this user Read and Write its topics: {error}") from error
    except (KafkaError, OSError) as error:
        raise Unavailable(f"Kafka is unavailable: {str(error) or 'it did not answer'}") from error
