"""Results that a search asks for again and again, kept on the object that they are about."""

from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar


class HasMemo(Protocol):
    memo: dict[Hashable, Any]


Owner = TypeVar("Owner", bound=HasMemo)
P = ParamSpec("P")
T = TypeVar("T")


def remembered(function: Callable[Concatenate[Owner, P], T]) -> Callable[Concatenate[Owner, P], T]:
    """Unlike a global cache, it keeps nothing of a question or a schema that is gone."""

    @wraps(function)
    def recalled(owner: Owner, /, *arguments: P.args, **options: P.kwargs) -> T:
        key = (function, arguments, *options.items())
        try:
            result: T = owner.memo[key]
        except KeyError:
            result = owner.memo[key] = function(owner, *arguments, **options)
        return result

    return recalled


def listed(
    function: Callable[Concatenate[Owner, P], Iterable[T]],
) -> Callable[Concatenate[Owner, P], tuple[T, ...]]:
    """As `remembered`, for a generator."""

    @wraps(function)
    def whole(owner: Owner, /, *arguments: P.args, **options: P.kwargs) -> tuple[T, ...]:
        return tuple(function(owner, *arguments, **options))

    return remembered(whole)
