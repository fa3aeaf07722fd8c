"""What an import makes by the million, and the models that carry it.

A struct is built, copied and parsed ten times as fast as a pydantic model. Its fields' types are checked when
it is parsed, which every part of a diff is between two agents, and not when it is built.
"""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any, Literal, Self, TypedDict, get_args

import msgspec
from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler, create_model
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

from livingkb_contracts.base import Model


class Struct(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Like a `Model`, it is immutable and closed to unknown fields. It may be a field of one."""

    def model_copy(self, *, update: Mapping[str, Any]) -> Self:
        return msgspec.structs.replace(self, **update)

    def model_dump(self, **options: Any) -> dict[str, Any]:
        """For programs that find one in a reply. `plain` is much quicker."""
        return self._as_model().model_dump(**options)

    def model_dump_json(self, **options: Any) -> str:
        return self._as_model().model_dump_json(**options)

    def _as_model(self) -> Model:
        return _described(type(self)).model_validate(msgspec.structs.asdict(self))

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: Any, _handler: GetCoreSchemaHandler) -> CoreSchema:
        converted = core_schema.no_info_plain_validator_function(partial(_converted, cls))
        return core_schema.json_or_python_schema(
            json_schema=converted,
            python_schema=core_schema.union_schema(
                [core_schema.is_instance_schema(cls), converted], mode="left_to_right"
            ),
            serialization=core_schema.plain_serializer_function_ser_schema(plain),
            ref=f"{cls.__module__}.{cls.__name__}:{id(cls)}",
        )

    @classmethod
    def __get_pydantic_json_schema__(
        cls, _schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return handler(_described(cls).__pydantic_core_schema__)


class Batch(Model):
    """A model with many structs in it, which therefore go to and from JSON without pydantic."""

    def to_json(self) -> bytes:
        return json_of(self)

    @classmethod
    def from_json(cls, data: bytes, extra: Literal["ignore"] | None = None) -> Self:
        """Fields that it does not have are skipped, which costs little."""
        return cls.model_validate(_decoder(cls).decode(data), extra=extra)


def plain(struct: Struct) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(struct, enc_hook=lambda model: model.model_dump(mode="json"))
    return fields


def _encodable(model: Model) -> object:
    return vars(model) if isinstance(model, Batch) else msgspec.Raw(model.to_json())


json_of = msgspec.json.Encoder(enc_hook=_encodable).encode


def _model_from(model: type[Model], fields: Any) -> Model:
    return model.model_validate(fields)


def _converted(struct: type[Struct], fields: Any) -> Struct:
    return msgspec.convert(fields, struct, dec_hook=_model_from)


@cache
def _decoder(batch: type[Batch]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(_shape(batch), dec_hook=_model_from)


def _shape(annotation: Any) -> Any:
    """What msgspec is to parse. It leaves all but structs as plain values, for pydantic to check."""
    if isinstance(annotation, type) and issubclass(annotation, Batch):
        fields = {name: _shape(field.annotation) for name, field in annotation.model_fields.items()}
        return TypedDict(annotation.__name__, fields, total=False)  # type: ignore[operator]
    return annotation if _holds_structs(annotation) else Any


def _holds_structs(annotation: Any) -> bool:
    if inner := get_args(annotation):
        return any(map(_holds_structs, inner))
    return isinstance(annotation, type) and issubclass(annotation, Struct)


@cache
def _described(struct: type[Struct]) -> type[Model]:
    """A model with the same fields, for OpenAPI, AsyncAPI and `model_dump`."""
    fields: dict[str, Any] = {
        field.name: (field.type, ... if field.required else field.default)
        for field in msgspec.structs.fields(struct)
    }
    model = create_model(
        struct.__name__, __base__=Model, __doc__=struct.__doc__, __module__=struct.__module__, **fields
    )
    model.model_rebuild()
    return model
