"""The timeline of the cluster, or of one object and related ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from kubecoroner.analysis.browse.kind_names import KindNames, ResourceKind
from kubecoroner.analysis.browse.listing import Listing
from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.database.object_names import check_captured, names_in
from kubecoroner.analysis.database.result import Result
from kubecoroner.analysis.database.sql_text import literal, timestamp
from kubecoroner.analysis.findings import Ref
from kubecoroner.analysis.incidents import troubles
from kubecoroner.analysis.incidents.edits import Edits
from kubecoroner.errors import KubecoronerError
from kubecoroner.wording import first_few

_REF = dict.fromkeys(Ref.__struct_fields__, "VARCHAR")
_ENTRY = {
    **dict.fromkeys(("time", "until"), "TIMESTAMPTZ"),
    **dict.fromkeys(("type", "message"), "VARCHAR"),
    **dict.fromkeys(("ref", "workload"), _REF),
    "warning": "BOOLEAN",
    "count": "BIGINT",
}


@dataclass(frozen=True)
class History:
    database: Database
    target: str | None = None  # KIND/NAME
    namespace: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    warnings: bool = False

    def entries(self, *, everything: bool) -> Result:
        """The columns of the view `timeline`. Unless it is everything, it is made to be read."""
        if self.namespace and not self.target:
            check_captured(
                "namespace", self.namespace, names_in(self.database, "_known_namespaces")
            )
        shown = ["true" if everything else "NOT _is_routine(entry)"]
        if subject := self._subject():
            shown += [f"ref = {subject}", "(type = 'condition' AND ref.kind = 'Pod')"]
        self.database.load("_incident_entries", [*_incident_entries(self.database)], _ENTRY)
        query = f"""
            WITH chosen AS MATERIALIZED (
                FROM (FROM _timeline_entries UNION ALL BY NAME FROM _incident_entries) AS entry
                WHERE {self._condition(subject)} AND ({" OR ".join(shown)})
            )
            SELECT time, type, warning, ref.namespace, ref.kind, ref.name, node, message, count, ref
            FROM {"chosen" if everything else "_without_repeats(chosen)"}
            ORDER BY time, ref, type, message
        """
        return Result.of(self.database.execute(query))

    def _condition(self, subject: str | None) -> str:
        conditions = ["warning" if self.warnings else "true"]
        if self.since:
            conditions.append(f"until >= {timestamp(self.since)}")
        if self.until:
            conditions.append(f"time <= {timestamp(self.until)}")
        if subject:
            units = f"ref.kind = 'Component' AND node_ref(node) = {subject}"
            conditions.append(f"(ref IN (SELECT ref FROM _related_to({subject})) OR {units})")
        elif self.namespace:
            itself = ResourceKind("", "Namespace", namespaced=False).ref("", self.namespace)
            conditions.append(f"(ref.namespace = {literal(self.namespace)} OR ref = {itself})")
        return " AND ".join(conditions)

    def _subject(self) -> str | None:
        """SQL for a reference to the target. A deleted one appears only in the timeline."""
        if not self.target:
            return None
        kind, name = KindNames(self.database).and_name(self.target)
        namespace = self.namespace or "default"
        subject = kind.ref(namespace, name)
        listing = Listing(self.database, kind, namespace, (name,))
        traces = f"SELECT 1 FROM _timeline_entries WHERE {subject} IN (ref, node_ref(node))"
        if listing.missing_names() and not self.database.has_rows(traces):
            raise KubecoronerError(listing.not_found_message())
        return subject


def _incident_entries(database: Database) -> Iterator[dict[str, object]]:
    """The start and the end of each incident that shows without a diagnosis."""
    traced = troubles.traced_troubles(database, with_logs=False)
    recorded = [each for each in troubles.recorded_troubles(database) if each.sure]
    edits = Edits(database)
    for group in (
        *troubles.grouped(troubles.before_recording(database, traced), are_recorded=False),
        *troubles.grouped(recorded, are_recorded=True),
    ):
        subject = group.subjects[0]
        entry = {
            "type": "incident",
            "ref": subject,
            "workload": subject,
            "warning": True,
            "count": 1,
        }
        if group.began:
            edit = edits.just_before(group)
            before = f" Just before, {edit.ref} was {edit.action}" if edit else ""
            message = f"Began: {group.summary}.{before}"
            yield entry | {
                "time": group.began,
                "until": group.ended or group.began,
                "message": message,
            }
        if group.ended and group.ended != group.began:
            yield entry | {
                "time": group.ended,
                "until": group.ended,
                "message": f"Ended: {group.summary}.",
            }


def namespace_of(database: Database, target: str) -> str | None:
    """The one namespace that has this KIND/NAME, or timeline entries about it."""
    kind, name = KindNames(database).and_name(target)
    if not kind.namespaced:
        return None
    listing = Listing(database, kind, None, (name,))
    traces = f"""
        SELECT DISTINCT namespace
        FROM (SELECT unnest(ref) FROM _timeline_entries)
        WHERE {kind.condition} AND name = {literal(name)}
        ORDER BY namespace
    """
    found = listing.namespaces() or [each for (each,) in database.execute(traces).fetchall()]
    if not found:
        raise KubecoronerError(listing.not_found_message())
    if len(found) > 1:
        raise KubecoronerError(f"{target} is in several namespaces: {first_few(found, 8)}. Use -n.")
    return found[0]
