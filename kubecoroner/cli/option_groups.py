"""Lets commands share a group of options, which typer cannot do by itself."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from functools import wraps
from typing import Any


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """A parameter whose type is a dataclass stands for that one's fields, each an option."""

    @wraps(command)
    def run(**values: Any) -> None:
        _call(command, values)

    flat = [each.replace(kind=each.KEYWORD_ONLY) for each in _options(command)]
    run.__dict__["__signature__"] = inspect.Signature(flat)
    run.__annotations__ = {each.name: each.annotation for each in flat}
    return run


def _options(taker: Any) -> Iterator[inspect.Parameter]:
    for each in inspect.signature(taker).parameters.values():
        yield from _options(each.annotation) if is_dataclass(each.annotation) else [each]


def _call(taker: Any, values: dict[str, Any]) -> Any:
    arguments = {
        name: _call(each.annotation, values) if is_dataclass(each.annotation) else values[name]
        for name, each in inspect.signature(taker).parameters.items()
    }
    return taker(**arguments)
