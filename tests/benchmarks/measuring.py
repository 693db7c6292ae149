"""Times whole processes, and words the results."""

import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

PRODUCT = str(Path(sys.executable).with_name("kubecoroner"))
RUNS = int(os.environ.get("RUNS", "3"))


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # resident, at the peak of its largest process
    output: str

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


@dataclass(frozen=True)
class Row:
    work: str
    ours: object
    beside: str
    result: str
    target: str
    met: bool

    def __str__(self):
        verdict = f"{self.target}: {'met' if self.met else '**missed**'}"
        return f"| {self.work} | {self.ours} | {self.beside} | {self.result} | {verdict} |"


def costs(*commands, runs=RUNS, lab=None):
    """The median time and the highest peak of each. They take turns, so noise hits all alike."""
    rounds = [[_once(command, lab) for command in commands] for _ in range(runs)]
    return [
        Cost(
            statistics.median(run.seconds for run in each),
            max(run.megabytes for run in each),
            each[-1].output,
        )
        for each in zip(*rounds, strict=True)
    ]


def shell(script):
    return ["bash", "-o", "pipefail", "-ec", script]


def _once(command, lab):
    # GNU time, since a child of this large process would start with its peak.
    with tempfile.NamedTemporaryFile("r") as report:
        timed = ["/usr/bin/time", "--format=%e %M", f"--output={report.name}", *map(str, command)]
        if lab:
            done = lab.run(*timed, timeout=1800, check=False)
        else:
            done = subprocess.run(timed, capture_output=True, text=True)
        assert done.returncode == 0, f"{command} failed:\n{done.stderr}"
        seconds, kibibytes = report.read().split()
    return Cost(float(seconds), int(kibibytes) * 1024 / 1e6, done.stdout)
