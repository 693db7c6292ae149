"""What `record` costs while a real API server has five changes a second."""

import subprocess
import time
from pathlib import Path

import kubecoroner
from tests.benchmarks.in_the_lab import create_pods, wire
from tests.benchmarks.measuring import Row
from tests.lab import Lab
from tests.lab.recording import Recorder

PODS = 2000
SECONDS = 30, 300


def record(folder):
    with Lab() as lab:
        create_pods(lab, PODS)
        # With a short --keep, both measurements include the dropping of old history.
        command = lab.command(*wire(lab, "change_pods"))
        with (
            subprocess.Popen(
                command, env=lab.env(), stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
            ) as changes,
            Recorder(lab, "-o", "site.zip", "--keep=10s") as recorder,
        ):
            pid = recorder.process.pid
            process = Path("/proc", Path(f"/proc/{pid}/task/{pid}/children").read_text().strip())
            began, (used_before, _) = time.monotonic(), _usage(process)
            samples = []
            for seconds in SECONDS:
                time.sleep(began + seconds - time.monotonic())
                samples.append(_usage(process))
            changes.stdin.close()
            recorder.finish()
        with kubecoroner.open(lab.folder / "site.zip") as case:
            rate = case.sql("""
                SELECT count(*) / (epoch(max(time)) - epoch(min(time))) FROM object_changes
                WHERE kind = 'Pod' AND time > captured_at() - INTERVAL 10 SECOND
            """).item()
        assert rate > 4.5
    (_, early), (used, late) = samples
    share = (used - used_before) / SECONDS[-1]
    yield Row(
        f"`record` {PODS:,} pods with 5 changes a second, for {SECONDS[-1]} s",
        f"{share:.3f} of a core, {late:.0f} MB; {used_before:.1f} s to start",
        f"after {SECONDS[0]} s: {early:.0f} MB",
        f"{late / early:.2f}x the memory",
        "0.1 of a core, 400 MB, no growth (1.1x)",
        share < 0.1 and late < 400 and late <= 1.1 * early,
    )


def _usage(process):
    """Seconds of processor time so far, and the resident peak in megabytes."""
    user, system = map(int, (process / "stat").read_text().rpartition(")")[2].split()[11:13])
    peak = (process / "status").read_text().partition("VmHWM:")[2].split()[0]
    return (user + system) / 100, int(peak) * 1024 / 1e6
