"""Earlier incidents, in the words that every format shares."""

import shlex

from kubecoroner.analysis.findings import Incident, Report
from kubecoroner.time_zones import offset_name, rfc3339
from kubecoroner.wording import counted

HEADING = "Earlier incidents"

_MOST_SHOWN = 8
_EVIDENCE_SHOWN = 2


def shown(report: Report) -> list[Incident]:
    """The newest of those with a cause, and then of the others, in their own order."""
    ranked = sorted(enumerate(report.incidents), key=lambda each: (bool(each[1].causes), each[0]))
    return [incident for _, incident in sorted(ranked[-_MOST_SHOWN:], key=lambda each: each[0])]


def left_out(report: Report) -> str:
    more = len(report.incidents) - _MOST_SHOWN
    return f"`--format json` has {counted(more, 'more incident')}." if more > 0 else ""


def title(incident: Incident) -> str:
    return f"{period(incident)}: {incident.summary}."


def period(incident: Incident) -> str:
    began, ended = incident.began, incident.ended
    if began and ended and began != ended:
        end = f"{ended:%H:%M:%S}" if ended.date() == began.date() else f"{ended:%F %T}"
        return f"{began:%F %T} to {end} {offset_name(ended)}"
    time = began or ended
    assert time
    word = "At" if began and ended else "From" if began else "Until"
    return f"{word} {time:%F %T} {offset_name(time)}"


def causes(incident: Incident) -> list[str]:
    # A rule's words, such as "for 2 minutes", count from the time that it was run for.
    label = f"Cause, as of {incident.worst_moment:%T}" if incident.findings else "Cause"
    return [f"{label}: {each}" for each in incident.causes] or ["No cause was found."]


def quotes(incident: Incident) -> list[tuple[str, str]]:
    """Each a source and its words."""
    change = incident.change
    notes = [each for each in incident.evidence if each.source == "the recording"]
    others = [each for each in incident.evidence if each not in notes]
    pieces = [*others[: _EVIDENCE_SHOWN * max(len(incident.findings), 1)], *notes]
    before = [(f"just before, {change.source}", change.detail)] if change else []
    return before + [(piece.source, piece.detail) for piece in pieces]


def command(incident: Incident, bundle: str) -> str | None:
    """For the whole report of its worst moment."""
    if not incident.worst_moment:
        return None
    path = shlex.quote(f"./{bundle}" if bundle.startswith("-") else bundle)
    return f"kubecoroner analyze {path} --at {rfc3339(incident.worst_moment, 'seconds')}"
