"""What evidence a rule needs, whether a bundle has it, and how to get it if not."""

import re
from collections.abc import Iterable

from kubecoroner.analysis.database import Database

# Alternatives, of which one is enough: kinds such as `Pod` or `Deployment.apps`, or `logs`.
Need = tuple[str, ...]

_KIND = re.compile(r"[A-Z]\w*(\.[a-z0-9.-]+)?")

_ATTEMPTS = """
    SELECT
        if(source = 'logs', 'logs', concat_ws('.', kind, nullif(api_group, ''))) AS evidence,
        bool_or(status IN ('complete', 'truncated')) AS present,
        bool_or(status = 'forbidden') AS forbidden,
        any_value(detail) AS detail
    FROM coverage
    WHERE source = 'logs' OR (source = 'objects' AND kind IS NOT NULL)
    GROUP BY ALL
"""
_DISCOVERY = """
    SELECT api_group, bool_and(status = 'complete') FROM coverage WHERE source = 'discovery'
        AND target != '/version'
    GROUP BY ALL
"""


def parse_needs(text: str) -> tuple[Need, ...]:
    needs = tuple(tuple(word.strip() for word in need.split("|")) for need in text.split(","))
    for word in (word for need in needs for word in need):
        if word != "logs" and not _KIND.fullmatch(word):
            raise ValueError(f"it needs {word!r}, which is not `logs` or a kind like Job.batch")
    return needs


def describe_needs(needs: Iterable[Need]) -> str:
    return ", ".join(" or ".join(need) for need in needs)


class Holdings:
    """What one bundle holds."""

    def __init__(self, database: Database) -> None:
        self._attempts = {row[0]: row[1:] for row in database.execute(_ATTEMPTS).fetchall()}
        self._discovered: dict[str | None, bool] = dict(database.execute(_DISCOVERY).fetchall())

    def lacking(self, needs: Iterable[Need]) -> str | None:
        """What to collect so that the needs are met, or None if they are."""
        unmet = [need for need in needs if not any(map(self._has, need))]
        return " ".join(map(self._advice, unmet)) or None

    def _has(self, evidence: str) -> bool:
        if evidence in self._attempts:
            return bool(self._attempts[evidence][0])
        # A kind that the API server does not offer has no objects to miss.
        group = evidence.partition(".")[2]
        listed_all = self._discovered.get(None, False) and self._discovered.get(group, True)
        return evidence != "logs" and listed_all

    def _advice(self, need: Need) -> str:
        what = "Logs" if need == ("logs",) else f"{describe_needs([need])} objects"
        _, forbidden, detail = self._attempts.get(need[0], (False, False, None))
        if forbidden:
            return f"{what} were forbidden: run `kubecoroner collect` as a user who may read them."
        reason = f" ({detail})" if detail else ""
        return f"{what} were not collected{reason}: run `kubecoroner collect` with them included."
