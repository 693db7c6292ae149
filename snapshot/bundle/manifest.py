"""manifest.json: what a bundle is, where its evidence came from, and its checksums."""

from datetime import UTC, datetime
from secrets import token_hex
from typing import Annotated, Any

from msgspec import Struct, field

from kubecoroner.snapshot.bundle.schema import FORMAT_1_TABLES, TABLES, Table

MANIFEST = "manifest.json"
FORMAT = "kubecoroner-bundle"
FORMAT_VERSION = 2  # the newest; only a recording needs it
WHILE_RECORDING = "while_recording"  # among the options of a node's capture that `record` began


class Cluster(Struct, kw_only=True):
    """Which cluster the evidence is from. Any field may be unknown."""

    uid: Annotated[str | None, "The UID of the `kube-system` namespace."] = None
    ca_sha256: Annotated[str | None, "SHA-256 of the cluster CA's certificate, in DER."] = None
    service_uid: Annotated[str | None, "The UID of the Service `default/kubernetes`."] = None


class Redaction(Struct, frozen=True):
    """A count of removed values."""

    reason: Annotated[str, "What the values were recognised as."]
    place: Annotated[str, "The kind or table in which they stood."]
    count: Annotated[int, "How many were replaced."]


def _local_utc_offset() -> int:
    offset = datetime.now(UTC).astimezone().utcoffset()
    return int(offset.total_seconds()) if offset else 0


class Capture(Struct, kw_only=True):
    """One collection from one source."""

    id: Annotated[str, "Random; every row names its capture by it."] = field(
        default_factory=lambda: token_hex(6)
    )
    source: Annotated[str, "`api`, `node`, `import` or `record`."]
    node: Annotated[str | None, "The node, if the source is one."] = None
    cluster: Annotated[Cluster, "The cluster that this source belongs to."] = field(
        default_factory=Cluster
    )
    started: Annotated[datetime, "Its start, by the collector's clock."] = field(
        default_factory=lambda: datetime.now(UTC)
    )
    ended: Annotated[datetime | None, "Its end, by the collector's clock."] = None
    time_inferred: Annotated[bool, "Whether these times were inferred from the evidence."] = False
    time_unknown: Annotated[bool, "Whether no evidence has a date, so a file's was used."] = False
    utc_offset: Annotated[int | None, "The site's time zone, in seconds east of UTC."] = field(
        default_factory=_local_utc_offset
    )
    clock_offset: Annotated[
        float | None, "Seconds by which the source's clock was ahead of the collector's."
    ] = None
    partial: Annotated[str | None, "Why it was stopped early, if it was."] = None
    options: Annotated[dict[str, Any], "The options that limited what was collected."] = {}
    redaction_key: Annotated[str | None, "The id of the key used for its redaction markers."] = None
    redactions: Annotated[list[Redaction], "What was removed from it."] = []
    unredacted: Annotated[bool, "Whether `--no-redact` left credentials in it."] = False
    anonymized: Annotated[str | None, "The id of the map, if `--anonymize` was used."] = None


class Member(Struct, frozen=True):
    """A table's file in the archive."""

    rows: Annotated[int, "Its number of rows."]
    size: Annotated[int, "Its size in bytes."]
    sha256: Annotated[str, "Its SHA-256."]


class Manifest(Struct, kw_only=True):
    """The top level."""

    format: Annotated[str, f"Always `{FORMAT}`."] = FORMAT
    format_version: Annotated[int, "2 if it holds a recording, and otherwise 1."] = 1
    tool_version: Annotated[str, "The release that wrote the bundle."]
    note: Annotated[str | None, "The operator's `--note`."] = None
    cluster: Annotated[Cluster, "The cluster's identity, from all the captures."]
    captures: Annotated[list[Capture], "The captures."]
    members: Annotated[dict[str, Member], "The tables, by file name."]

    @property
    def tables(self) -> tuple[Table, ...]:
        return tables_of(self.format_version)


def tables_of(format_version: int) -> tuple[Table, ...]:
    return FORMAT_1_TABLES if format_version == 1 else TABLES
