"""The first line of a report. It says "No fault found" only of evidence that was understood."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.findings import SEVERITIES, Evidence, Finding, Ref, Report, Verdict
from kubecoroner.snapshot.bundle.gaps import was_not_understood
from kubecoroner.snapshot.bundle.schema import Coverage
from kubecoroner.wording import counted, first_few

_MOST_EVIDENCE = 5
_IS_A_PASTE = "SELECT 1 WHERE _is_short_paste() AND EXISTS (FROM _bundle.logs)"
_FIRST_QUESTION = "Ask for the output of `kubectl get nodes,daemonsets,pods -A -o wide`"

# A burst is left out, because a healthy cluster logs many while it starts. An application's
# failing calls are not, if they have lasted half a minute and reach the capture.
_IN_LOGS = """
    SELECT
        ref, coalesce(workload, ref) AS owner, count, time IS NOT NULL AS dated, proof AS evidence
    FROM _log_errors
    WHERE ongoing IS NOT false
        AND coalesce(level IN ('error', 'fatal'), true)
        AND if(time IS NULL, count >= 5, _still_repeats(recent_ages) OR (
            namespace != 'kube-system' AND len(recent_ages) >= 5
            AND (_is_call_failure(known.kind) OR known.kind = 'read-only')
            AND list_max(recent_ages) - list_min(recent_ages) >= 0.5
            AND list_min(recent_ages) <= 0.25
        ))
"""
_IN_COMMANDS = """
    SELECT
        coalesce(pod, thing_ref('File', path)) AS ref, coalesce(workload, ref) AS owner,
        1 AS count, true AS dated, proof AS evidence
    FROM _typed_calls
"""
_IN_EVENTS = """
    SELECT ref, ref AS owner, count, true AS dated, proof AS evidence
    FROM _object_errors
    WHERE ongoing
        AND known.kind IS DISTINCT FROM 'harmless'
        AND count >= 5
        AND last_seen - first_seen >= INTERVAL 2 MINUTES
"""
_COMPLETE = "ref.api_group || ref.kind || ref.name || evidence.source || evidence.detail != ''"
# Like a rule's `given`, each key spares a bundle the views that it has no use for.
_LASTING_ERRORS = {
    "SELECT 1 FROM _bundle.logs": _IN_LOGS,
    "SELECT 1 FROM files WHERE probe = 'text'": _IN_COMMANDS,
    "SELECT 1 FROM events WHERE type = 'Warning' AND count >= 5": _IN_EVENTS,
}


class _LastingError(Struct, frozen=True):
    ref: Ref
    owner: Ref
    count: int
    dated: bool
    evidence: Evidence


def judge(database: Database, report: Report, silenced: Sequence[Finding]) -> Verdict:
    present = _of_the_present(database, report, silenced)
    if not report.incidents:
        return present
    earlier = counted(len(report.incidents), "earlier incident")
    return replace(present, summary=f"{present.summary} {earlier}.")


def _of_the_present(database: Database, report: Report, silenced: Sequence[Finding]) -> Verdict:
    imports = "FROM coverage WHERE source = 'import' AND status != 'complete' ORDER BY target"
    unread = [row for row in database.rows(imports, Coverage) if was_not_understood(row)]
    roots = Counter(finding.severity for finding in report.findings if not finding.caused_by)
    if faults := [each for each in SEVERITIES[:2] if roots[each]]:
        total = counted(sum(roots[each] for each in faults), "root cause")
        tally = ", ".join(f"{roots[each]} {each}" for each in faults)
        summary = _sentences(f"{total}: {tally}", _files_not_understood(unread))
        return Verdict("critical" if roots["critical"] else "warning", summary)
    errors = _lasting_errors(database, silenced)
    if (too_little := _too_little(report)) or unread or errors:
        files = f"{_files_not_understood(unread)} ({_names(unread)})" if unread else ""
        ask = _FIRST_QUESTION if not report.site.pods and database.has_rows(_IS_A_PASTE) else ""
        summary = _sentences(too_little or "No root cause found", files, _going_on(errors), ask)
        return Verdict("unknown", summary, _not_yet_shown(errors, report))
    found = f"No {'other ' if silenced else ''}fault found"
    parts = [
        f"{found} by {counted(report.rules_checked, 'rule')}",
        f"{len(report.not_run)} could not run" if report.not_run else "",
        f"{counted(len(silenced), 'finding')} silenced" if silenced else "",
    ]
    return Verdict("healthy", _sentences("; ".join(filter(None, parts))))


def _sentences(*texts: str) -> str:
    return " ".join(f"{text}." for text in texts if text)


def _too_little(report: Report) -> str:
    checked, unchecked = report.rules_checked, len(report.not_run)
    if not checked:
        return "Nothing could be judged: the bundle does not have the data that the rules need"
    if unchecked > checked:
        total = checked + unchecked
        return f"Too little evidence to judge: only {checked} of {total} rules could run"
    if not (report.site.nodes or report.site.pods):
        return "Too little evidence to judge: the bundle has no Nodes and no Pods"
    return ""


def _files_not_understood(files: list[Coverage]) -> str:
    verb = "were" if files[1:] else "was"
    return f"{counted(len(files), 'file')} {verb} not understood" if files else ""


def _names(files: list[Coverage]) -> str:
    """Shortest first, since some tools name a file after a whole command line."""
    names = dict.fromkeys(row.target.rpartition("/")[2] for row in files)
    return first_few(sorted(names, key=len), shown=2)


def _lasting_errors(database: Database, silenced: Sequence[Finding]) -> list[_LastingError]:
    accepted = {ref for finding in silenced for ref in (finding.subject, *finding.affected)}
    errors = [
        error
        for given, select in _LASTING_ERRORS.items()
        if database.has_rows(given)
        for error in database.rows(f"FROM ({select}) WHERE {_COMPLETE}", _LastingError)
    ]
    errors.sort(key=lambda each: (not each.dated, -each.count, each.ref, each.evidence.source))
    return [error for error in errors if not {error.ref, error.owner} & accepted]


def _going_on(errors: list[_LastingError]) -> str:
    if not errors:
        return ""
    dated = [error for error in errors if error.dated]
    owners = first_few(list(dict.fromkeys(str(each.owner) for each in dated or errors)), shown=2)
    return f"Errors go on in {owners}" if dated else f"Errors of unknown age repeat in {owners}"


def _not_yet_shown(errors: list[_LastingError], report: Report) -> list[Evidence]:
    """The most frequent error of each owner, unless a finding already quotes it."""
    first: dict[Ref, Evidence] = {}
    for error in errors:
        first.setdefault(error.owner, error.evidence)
    quoted = {piece for finding in report.findings for piece in finding.evidence}
    return [piece for piece in first.values() if piece not in quoted][:_MOST_EVIDENCE]
