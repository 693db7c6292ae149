"""How a mistake on the command line is worded."""

from typing import Any

import typer
from typer.core import TyperCommand


class PlainCommand(TyperCommand):
    """Drops the label that pydantic puts before typer's own words for a bad value."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except typer.BadParameter as error:
            error.message = error.message.removeprefix("Value error, ")
            raise
