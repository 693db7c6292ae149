"""`--help`, with the commands grouped by who uses them."""

from typing import Any

from typer.core import TyperGroup

GROUPS = {
    "For the operator at the site": ("collect", "record", "collect-node", "script"),
    "Before a bundle leaves, and when the answer comes": ("info", "redact", "merge", "reveal"),
    "For the analyst": (
        *("analyze", "import", "verify", "get", "logs", "timeline"),
        *("serve", "sql", "diff", "export"),
    ),
    "For writing queries and rules": ("schema", "rules"),
}


class GroupedCommands(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        for title, names in GROUPS.items():
            room = formatter.width - width - 4
            rows = [(n.ljust(width), self.commands[n].get_short_help_str(room)) for n in names]
            with formatter.section(title):
                formatter.write_dl(rows)
