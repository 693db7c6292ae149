"""`make bench`: the product beside what people use today. It prints a Markdown table."""

import argparse
import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

from tests.benchmarks import growth, importing, in_the_lab, joins, offline, recording
from tests.lab import unavailable
from tests.support.command import ROOT

IN_THE_LAB = (in_the_lab.pods, in_the_lab.logs, in_the_lab.budget, recording.record)
OTHERS = (
    growth.growth,
    offline.samples,
    offline.fleet,
    offline.limit,
    offline.shapes,
    offline.search,
    joins.joins,
    joins.html,
    importing.files,
    importing.aliases,
    importing.journal,
)


def main():
    benchmarks = {each.__name__: each for each in (*IN_THE_LAB, *OTHERS)}
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(benchmarks))
    names = parser.parse_args().names or benchmarks
    if unknown := set(names) - set(benchmarks):
        parser.error(f"no benchmark {min(unknown)}; choose from {', '.join(benchmarks)}")
    for folder in ("kubecoroner", "analysis", "snapshot"):  # as an installation has them
        compileall.compile_dir(ROOT / folder, quiet=1)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Work | kubecoroner | Beside | Result | Target |\n" + "| --- " * 5 + "|", flush=True)
    for name in names:
        if benchmarks[name] in IN_THE_LAB and (reason := unavailable()):
            print(f"Skipping {name}: {reason}", file=sys.stderr)
            continue
        with tempfile.TemporaryDirectory(prefix="bench-") as folder:
            for row in benchmarks[name](Path(folder)):
                print(row, flush=True)


if __name__ == "__main__":
    main()
