"""Runs the real `collect` command in the lab."""

import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from tests.lab import Lab
from tests.lab.sandbox import Argument
from tests.snapshot.bundles import Contents

Environment = Mapping[str, Argument | None]


@dataclass(frozen=True)
class Run:
    process: subprocess.CompletedProcess[str]
    output: Path

    @cached_property
    def bundle(self) -> Contents:
        assert self.process.returncode == 0, self.process.stderr
        return Contents.of(self.output)

    @property
    def gap_lines(self) -> list[str]:
        """What the closing summary says is missing."""
        _, _, gaps = self.process.stderr.partition("Not collected in full:\n")
        return [line.strip() for line in gaps.splitlines()]

    @property
    def error(self) -> str:
        """The message of a run that failed as the contract says: exit 2, and nothing left."""
        assert self.process.returncode == 2, self.process.stderr
        assert "Traceback" not in self.process.stderr
        assert self.process.stdout == ""
        assert list(self.output.parent.iterdir()) == []
        return self.process.stderr.partition("Error: ")[2]


def collect(
    lab: Lab, *options: Argument, env: Environment | None = None, output: Path | None = None
) -> Run:
    output = output or Path(tempfile.mkdtemp(dir=lab.folder), "site.zip")
    command = [sys.executable, "-m", "kubecoroner", "collect", "-o", output, *options]
    return Run(lab.run(*command, env=env, check=False), output)


@cache
def default_run(lab: Lab) -> Run:
    """An administrator's run with no options, made once for each lab."""
    return collect(lab)
