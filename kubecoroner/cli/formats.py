"""How the format of an answer is chosen."""

from pathlib import Path
from typing import Literal

import typer

ResultFormat = Literal["table", "csv", "json", "markdown"]
ReportFormat = Literal["text", "markdown", "json", "html"]

_BY_SUFFIX: dict[str, ReportFormat] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
}


def format_option(*aliases: str) -> object:
    return typer.Option("--format", *aliases, help="The result's format.")


def report_format_of(file: Path | None) -> ReportFormat:
    return _BY_SUFFIX.get(file.suffix.lower(), "text") if file else "text"
