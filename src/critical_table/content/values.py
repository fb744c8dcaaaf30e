"""Turning typed values into JSON and back, with errors that a person can act on."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, TypeVar, cast

from pydantic import Field, StringConstraints, TypeAdapter, ValidationError

from critical_table.errors import BadInput

T = TypeVar("T")


def between(low: float, high: float | None = None) -> Any:
    """The bounds of a number, as in `Annotated[int, between(1, 6)]`."""
    return Field(ge=low, le=high)


def longest(length: int) -> Any:
    """The bound of a text or a list, as in `Annotated[str, longest(200)]`."""
    return Field(max_length=length)


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Text = Annotated[str, StringConstraints(max_length=10_000)]
Count = Annotated[int, between(0, 1_000_000)]


@cache
def adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)


def dump(value: object) -> Any:
    """A dataclass as JSON-ready data."""
    return adapter(cast(Any, type(value))).dump_python(value, mode="json")


def load(shape: type[T], data: object, what: str = "") -> T:
    """JSON-ready data as a `shape`. The error lists every fault with its key."""
    try:
        return cast(T, adapter(cast(Any, shape)).validate_python(data))
    except ValidationError as error:
        raise BadInput(" ".join(describe(each, what) for each in error.errors()[:10])) from None


def describe(error: Mapping[str, Any], what: str = "") -> str:
    """One validation fault as a sentence."""
    place = ".".join(str(part) for part in (what, *error["loc"]) if part != "")
    if error["type"] == "missing":
        return f"{place} is missing: give it a value."
    message = error["msg"].removeprefix("Value error, ").replace("Input should", "it should").rstrip(".")
    message = message.replace("String should have at least 1 character", "it should not be empty")
    return f"{place or 'The value'} cannot be {repr(error['input'])[:60]}: {message}."
