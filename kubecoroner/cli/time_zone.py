"""The option `--timezone`."""

from datetime import UTC, timedelta, timezone, tzinfo
from typing import Annotated

import typer

from kubecoroner.cli import output
from kubecoroner.errors import KubecoronerError
from kubecoroner.moments import Moment
from kubecoroner.time_zones import parse_zone

_SITE = "site"


def _checked(text: str) -> str:
    if text != _SITE:
        try:
            parse_zone(text)
        except ValueError as error:
            raise typer.BadParameter(str(error)) from error
    return text


TimeZone = Annotated[
    str | None,
    typer.Option(
        "--timezone",
        parser=_checked,
        metavar="ZONE",
        help="Show times in this zone: Asia/Shanghai, +08:00, or site for the capture's own.",
    ),
]


def chosen_zone(choice: str | None, bundle: str, site_offset: int | None) -> tzinfo:
    if choice != _SITE:
        return parse_zone(choice or "UTC")
    if site_offset is None:
        output.warn(f"{bundle} does not record its time zone, so times are in UTC. Name the zone.")
        return UTC
    return timezone(timedelta(seconds=site_offset))


def in_chosen_zone(at: Moment | None, choice: str | None) -> Moment | None:
    """It is needed before the bundle is open, and so before the site's zone is known."""
    if at and choice == _SITE and not at.is_absolute:
        raise KubecoronerError("With --timezone site, give --at its offset, as in 03:00+08:00.")
    return at.in_zone(parse_zone(choice)) if at and choice and choice != _SITE else at
