"""What is made on first use. A small deck spends half of its time starting, and uses little."""

import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from typing import Any, AnyStr, TypeVar, cast

T = TypeVar("T")
_compile = re.compile
_IN_A_FUNCTION = 1  # `inspect.CO_OPTIMIZED`


class Registry(Mapping[str, T]):
    """Things by name. Each is given as `module.name` within a package, and imported when used."""

    def __init__(self, package: str, homes: Mapping[str, str]) -> None:
        self._package, self._homes = package, homes
        self._found: dict[str, T] = {}

    def __getitem__(self, key: str) -> T:
        if key not in self._found:
            module, _, name = f"{self._package}.{self._homes[key]}".rpartition(".")
            self._found[key] = getattr(import_module(module), name)
        return self._found[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._homes)

    def __len__(self) -> int:
        return len(self._homes)


class _Pattern:
    __class__ = re.Pattern  # type: ignore[assignment]  # so the functions of `re` take it

    def __init__(self, source: Any, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, value := getattr(_compile(self._source, self._flags), name))
        return value

    def __reduce__(self) -> tuple[object, ...]:
        return lazy_pattern, (self._source, self._flags)


def lazy_pattern(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """For a pattern that a module keeps. Compiling one takes up to 2 ms, and few are ever used."""
    return cast(re.Pattern[AnyStr], _Pattern(source, flags))


def make_patterns_lazy(*packages: str) -> None:
    """Those that these packages compile on import. It is only for ppgen's own process."""
    lazy = frozenset(packages)

    def compile(pattern: Any, flags: int = 0) -> Any:
        caller = sys._getframe(1)
        is_import = not caller.f_code.co_flags & _IN_A_FUNCTION
        if is_import and caller.f_globals.get("__name__", "").partition(".")[0] in lazy:
            return lazy_pattern(pattern, flags)
        return _compile(pattern, flags)

    re.compile = compile


class _Module:
    def __init__(self, name: str) -> None:
        vars(self)["__name__"] = name

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(self.__name__), name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(import_module(self.__name__), name, value)


@contextmanager
def postponing(package: str, module: str) -> Iterator[None]:
    """Within it, `from package import module` gives a stand-in that imports it on first use."""
    names, stand_in = vars(import_module(package)), _Module(f"{package}.{module}")
    names.setdefault(module, stand_in)
    try:
        yield
    finally:
        if names.get(module) is stand_in:
            del names[module]
