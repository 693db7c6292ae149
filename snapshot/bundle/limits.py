"""The most that a bundle may hold. Each is several times what the largest cluster needs."""

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.schema import (
    CHANGES,
    COVERAGE,
    FILES,
    LOGS,
    OBJECTS,
    YURTHUB_CACHE,
)

ZIP_MEMBERS = 1000
ZIP_INDEX_BYTES = 4 * 10**6
MANIFEST_BYTES = 32 * 10**6
UNPACKED_BYTES = 20 * 10**9

# Of each table:
FOOTER_BYTES = 32 * 10**6
DECODED_BYTES = 100 * 10**9
ROWS = {
    OBJECTS: 10**7,
    LOGS: 10**9,
    FILES: 10**7,
    YURTHUB_CACHE: 10**8,
    COVERAGE: 10**7,
    CHANGES: 10**8,
}

# Of each row group, since `merge` holds one in memory:
GROUP_ROWS = 4 * 10**6
GROUP_BYTES = 2 * 10**9


class LimitError(KubecoronerError):
    """It may be valid, but it is too large to open safely."""


def enforce(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise LimitError(f"{amount:,} {what}, and the limit is {limit:,}")
