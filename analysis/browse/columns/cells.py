"""The kinds of cell that several tables have."""

from collections.abc import Callable, Iterable

from kubecoroner.analysis.browse.object_fields import Fields

Cell = Callable[[Fields], object]
# A heading that starts with + is shown only by `-o wide`.
Columns = dict[str, Cell]

NONE = "<none>"
UNKNOWN = "<unknown>"
UNSET = "<unset>"


def joined(values: Iterable[object], empty: str = NONE, most: int | None = None) -> str:
    words = [str(value) for value in values]
    more = f" + {len(words) - most} more..." if most and len(words) > most else ""
    return ",".join(words[:most]) + more or empty


def field(at: str, empty: str = NONE, most: int | None = None) -> Cell:
    return lambda item: joined(item.all(at), empty, most)


def number(at: str) -> Cell:
    return lambda item: item.number(at)


def flag(at: str, default: bool = False) -> Cell:
    return lambda item: "true" if item.get(at, default) else "false"


def size(*places: str) -> Cell:
    return lambda item: sum(len(item.pairs(at)) + len(item.each(at)) for at in places)


def labels(at: str) -> Cell:
    return lambda item: joined(f"{key}={value}" for key, value in item.pairs(at).items())


def selector(at: str) -> Cell:
    def term(expression: Fields) -> str:
        key, operator = expression.get("key"), str(expression.get("operator")).lower()
        bare = {"exists": f"{key}", "doesnotexist": f"!{key}"}
        return bare.get(operator, f"{key} {operator} ({joined(expression.all('values[*]'))})")

    def cell(item: Fields) -> str:
        equal = [f"{key}={value}" for key, value in item.pairs(f"{at}.matchLabels").items()]
        return joined(sorted([*equal, *map(term, item.each(f"{at}.matchExpressions"))]))

    return cell


def path(*parts: str, empty: str = NONE) -> Cell:
    """The fields that are set, with slashes between them."""
    return lambda item: "/".join(str(v) for part in parts for v in item.all(part) if v) or empty


NAME: Columns = {"NAME": field("metadata.name")}
AGE: Columns = {"AGE": lambda item: item.age("metadata.creationTimestamp")}
CREATED: Columns = {"CREATED AT": field("metadata.creationTimestamp", UNKNOWN)}
