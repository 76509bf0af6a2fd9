"""Named tuples as JSON objects, and back."""

from typing import Any, TypeVar, get_args, get_origin

T = TypeVar("T")


def stored(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {name: stored(part) for name, part in value._asdict().items()}
    return [stored(part) for part in value] if isinstance(value, list) else value


def restored(kind: type[T], value: Any) -> T:
    """Raises TypeError unless every field has its stated type, or is absent and has a default."""
    result: T = _restored(kind, value)
    return result


def _restored(kind: Any, value: Any) -> Any:
    if get_origin(kind) is list and isinstance(value, list):
        return [_restored(get_args(kind)[0], part) for part in value]
    if hasattr(kind, "_fields") and isinstance(value, dict):
        value = kind._field_defaults | value
        return kind(*(_restored(of, value.get(name)) for name, of in kind.__annotations__.items()))
    if type(None) in get_args(kind):
        return None if value is None else _restored(get_args(kind)[0], value)
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}")
    return value
