"""Arguments that several commands share."""

from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer

from kubecoroner.moments import Moment
from kubecoroner.wording import parse_duration, parse_size


def duration(text: str) -> timedelta:
    try:
        return parse_duration(text)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error


def moment(text: str) -> Moment:
    try:
        return Moment.parse(text)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error


def _size(text: str) -> int:
    try:
        return parse_size(text)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error


def _use_identities(context: typer.Context, files: list[str] | None) -> list[str] | None:
    if files:
        from kubecoroner.snapshot.bundle.decryption import using_identities

        context.find_root().with_resource(using_identities(files, "--identity"))
    return files


Bundle = Annotated[Path, typer.Argument(metavar="BUNDLE", help="A bundle, such as site.zip.")]
Bundles = Annotated[list[Path], typer.Argument(metavar="BUNDLE...", help="One bundle, or many.")]
NewBundle = Annotated[
    Path, typer.Option("--output", "-o", metavar="OUT", help="The bundle to write.")
]
At = Annotated[
    Moment | None,
    typer.Option(
        "--at",
        parser=moment,
        metavar="TIME",
        help="The cluster as it was then: 03:00, or RFC 3339.",
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Replace the output if it exists.")]
MaxSize = Annotated[
    int | None,
    typer.Option(parser=_size, metavar="SIZE", help="Cut logs until the bundle fits: 25MB."),
]
Anonymize = Annotated[
    Path | None,
    typer.Option(
        "--anonymize",
        metavar="MAP",
        help="Replace host names, domains and addresses. MAP is made if new, and stays with you.",
    ),
]
Hide = Annotated[
    list[str] | None,
    typer.Option("--hide", metavar="WORD", help="With --anonymize, replace this too. Repeatable."),
]
EncryptTo = Annotated[
    list[str] | None,
    typer.Option(
        "--encrypt-to",
        metavar="KEY",
        help="Encrypt to an age or ssh public key, or a file of them. Repeatable.",
    ),
]
# A command only declares this. Whatever it opens is then decrypted with these keys.
Identity = Annotated[
    list[str] | None,
    typer.Option(
        "--identity",
        metavar="FILE",
        callback=_use_identities,
        help="A private key, for encrypted input. Repeatable. Default: $KUBECORONER_IDENTITY.",
    ),
]
Note = Annotated[
    str | None, typer.Option(metavar="TEXT", help="A note for the analyst, kept in the bundle.")
]
Redact = Annotated[
    list[str] | None,
    typer.Option(
        "--redact", metavar="REGEX", help="Redact matches, or their group `value`. Repeatable."
    ),
]
RedactFile = Annotated[
    list[Path] | None,
    typer.Option("--redact-file", metavar="FILE", help="Patterns for --redact, one per line."),
]
NoRedact = Annotated[
    bool, typer.Option("--no-redact", help="Keep credentials, except for the values of Secrets.")
]
Profiles = Annotated[
    list[Path] | None,
    typer.Option(
        "--profile",
        metavar="FILE",
        help="Add the collectors and redactors of a troubleshoot spec. Repeatable.",
    ),
]
AllowExec = Annotated[
    bool,
    typer.Option("--allow-exec", help="Let the profile run commands, copy files and call URLs."),
]
NodeName = Annotated[
    str | None, typer.Option(metavar="NAME", help="The node's name, if the one found is wrong.")
]
RuleFolders = Annotated[
    list[Path] | None,
    typer.Option(
        "--rules",
        metavar="DIR",
        help="A folder of your own rules, signatures and views. Repeatable.",
    ),
]
