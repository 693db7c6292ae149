"""The columns that kubectl 1.34 shows for each kind."""

from typing import Any

import msgspec

from kubecoroner.analysis.browse.columns import cluster, events, network, storage, workloads
from kubecoroner.analysis.browse.columns.cells import AGE, NAME, Cell, Columns
from kubecoroner.analysis.browse.object_fields import Fields

_AFTER_THE_NAME = cluster.COLUMNS | network.COLUMNS | storage.COLUMNS | workloads.COLUMNS


def columns_of(kind: str, definition: dict[str, Any]) -> Columns:
    """`kind` is like `deployment.apps`. Only a custom resource has a `definition`."""
    if kind == "event":
        return events.COLUMNS
    custom = {
        f"{'+' * bool(column.get('priority'))}{column.get('name')}".upper(): _declared(column)
        for column in definition.get("additionalPrinterColumns", ())
    }
    return NAME | (custom or _AFTER_THE_NAME.get(kind, AGE))


def _declared(column: dict[str, Any]) -> Cell:
    path = str(column.get("jsonPath") or column.get("JSONPath"))

    def cell(item: Fields) -> object:
        value = item.get(path, "")
        if value and column.get("type") == "date":
            return item.age(path)
        return value if isinstance(value, str) else msgspec.json.encode(value).decode()

    return cell
