"""The closing summary of a command that wrote a bundle."""

import sys
import textwrap

from kubecoroner.cli.output import terminal_width, warn
from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle import schema
from kubecoroner.snapshot.bundle.gaps import summarize_gaps
from kubecoroner.snapshot.bundle.writer import Written
from kubecoroner.terminal import printable
from kubecoroner.wording import counted, format_size

_MAX_GAPS = 15
_NOUNS = {
    schema.OBJECTS: "object",
    schema.CHANGES: "recorded version",
    schema.LOGS: "log line",
    schema.FILES: "file",
    schema.YURTHUB_CACHE: "yurthub cache file",
}


def print_summary(written: Written) -> None:
    """What is missing goes to stderr. What belongs in the ticket goes to stdout, last."""
    for reason in {capture.partial for capture in written.manifest.captures if capture.partial}:
        print(f"This bundle is partial: {reason}.", file=sys.stderr)
    if any(capture.unredacted for capture in written.manifest.captures):
        warn(
            "This bundle is NOT redacted: only the values of Secrets were removed. "
            "Run `kubecoroner redact` on it before you share it."
        )
    if gaps := summarize_gaps(written.coverage):
        print("Not collected in full:", file=sys.stderr)
        for gap in gaps[:_MAX_GAPS]:
            print(_indented(printable(str(gap))), file=sys.stderr)
        if len(gaps) > _MAX_GAPS:
            print(f"  and {len(gaps) - _MAX_GAPS} more; `info` lists them", file=sys.stderr)
    members = written.manifest.members
    rows = {noun: members[t.member].rows for t, noun in _NOUNS.items() if t.member in members}
    # A capture of an API server that gave no objects must not look like a good one.
    from_api = any(capture.source == "api" for capture in written.manifest.captures)
    shown = [noun for noun, count in rows.items() if count or (from_api and noun == "object")]
    contents = ", ".join(counted(rows[noun], noun) for noun in shown)
    print(f"Wrote {written.path}: {contents or 'no evidence'}")
    if written.encrypted_to:
        print(f"Encrypted with age, to {counted(written.encrypted_to, 'key')}")
    print(f"Size     {format_size(written.size)} ({written.size:,} bytes)")
    print(f"SHA-256  {written.sha256}")
    if written.exceeds:
        raise KubecoronerError(
            f"Even with no logs the bundle is {format_size(written.size)}, more than --max-size "
            f"{format_size(written.exceeds)}, so it is in {written.path} instead. Increase "
            "the limit, or collect less with -n or --exclude-kind; `info` shows what is in it."
        )


def _indented(line: str) -> str:
    """Wrapped between words on a terminal. Elsewhere it stays one line, for grep."""
    if not sys.stderr.isatty():
        return f"  {line}"
    return textwrap.fill(
        line,
        terminal_width(),
        initial_indent="  ",
        subsequent_indent="    ",
        break_on_hyphens=False,
    )
