"""Checks what was read from a JSON file against a dataclass, with pydantic.

Every command reads the settings and the model cards, so this uses pydantic's core, and only once there is a file to
check: its models take four times as long to import.
"""

from collections.abc import Collection
from dataclasses import MISSING, Field, fields
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, get_args, get_origin

if TYPE_CHECKING:
    from pydantic_core import CoreSchema, SchemaValidator


def one_of(names: Collection[str]) -> dict[str, Any]:
    """The metadata of a field that must hold one of these names."""
    return {"one_of": names}


def _schema(annotation: Any) -> "CoreSchema":
    from pydantic_core import core_schema

    if isinstance(annotation, UnionType):
        (kind,) = set(get_args(annotation)) - {NoneType}
        return core_schema.nullable_schema(_schema(kind))
    kind = get_origin(annotation) or annotation
    if issubclass(kind, Enum):
        return core_schema.enum_schema(kind, list(kind))
    return {"type": kind.__name__, "strict": True}  # pydantic knows bool, int, float, str, list and dict by name


def _field_schema(field: Field[Any], forgiving: bool) -> Any:
    from pydantic_core import core_schema

    names = field.metadata.get("one_of")
    schema = core_schema.literal_schema(list(names)) if names else _schema(field.type)
    if forgiving:
        schema = core_schema.with_default_schema(schema, on_error="omit")
    return core_schema.typed_dict_field(schema, required=field.default is field.default_factory is MISSING)


@cache
def _validator(kind: Any, forgiving: bool) -> "SchemaValidator":
    from pydantic_core import SchemaValidator, core_schema

    schemas = {field.name: _field_schema(field, forgiving) for field in fields(kind)}
    return SchemaValidator(core_schema.typed_dict_schema(schemas, extra_behavior="ignore" if forgiving else "forbid"))


def validated[T](kind: type[T], values: object, forgiving: bool = False) -> T:
    """Raises ValueError, naming each wrong field. If `forgiving`, such a field takes its default instead."""
    from pydantic_core import ValidationError

    try:
        return kind(**_validator(kind, forgiving).validate_python(values))  # type: ignore[arg-type]
    except ValidationError as error:
        problems = (": ".join([*map(str, problem["loc"]), problem["msg"]]) for problem in error.errors())
        raise ValueError("; ".join(problems)) from error
