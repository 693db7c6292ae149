"""The columns of events."""

from kubecoroner.analysis.browse.columns.cells import NAME, Columns, field
from kubecoroner.analysis.browse.object_fields import Fields

TIMES = (
    "series.lastObservedTime",
    "lastTimestamp",
    "firstTimestamp",
    "eventTime",
    "metadata.creationTimestamp",
)


def _object(event: Fields) -> str:
    kind = str(event.get("involvedObject.kind", "")).lower()
    return "/".join([kind, *map(str, event.all("involvedObject.name"))])


def _source(event: Fields) -> str:
    component = event.get("source.component") or event.get("reportingComponent")
    host = event.get("source.host") or event.get("reportingInstance")
    return ", ".join(map(str, filter(None, (component, host))))


COLUMNS: Columns = {
    "LAST SEEN": lambda event: event.age(*TIMES),
    "TYPE": field("type", ""),
    "REASON": field("reason", ""),
    "OBJECT": _object,
    "+SUBOBJECT": field("involvedObject.fieldPath", ""),
    "+SOURCE": _source,
    "MESSAGE": lambda event: str(event.get("message", "")).strip(),
    "+FIRST SEEN": lambda event: event.age("firstTimestamp", "eventTime"),
    "+COUNT": lambda event: event.get("series.count") or event.get("count") or 1,
    "+NAME": NAME["NAME"],
}
