"""The lab's command line: `python -m tests.lab record` and `python -m tests.lab shell`."""

import argparse
import os
import signal
import subprocess
import sys

from tests.lab import VERSIONS, Lab, LabError, recording, scenarios, unavailable


def record(arguments: argparse.Namespace) -> int:
    if reason := unavailable():
        raise LabError(reason)
    if unknown := set(arguments.scenarios) - set(scenarios.names()):
        raise LabError(f"no scenario {min(unknown)}; choose from {', '.join(scenarios.names())}")
    for name in arguments.scenarios or scenarios.names():
        # Whoever names a scenario wants it, and gets the lab's error instead.
        if not arguments.scenarios and (reason := scenarios.unavailable(name)):
            print(f"Skipping {name}: {reason}", file=sys.stderr)
            continue
        print(f"Recording {name}", file=sys.stderr)
        sample = recording.record(name)
        print(f"{sample.relative_to(recording.REPOSITORY)}: {sample.stat().st_size:,} bytes")
    return 0


def shell(arguments: argparse.Namespace) -> int:
    options = {"version": arguments.version} if arguments.version else {}
    command = arguments.command or [os.environ.get("SHELL", "sh")]
    name = arguments.scenario
    with scenarios.planted(name, **options) if name else Lab(**options) as lab:
        # From here on Ctrl-C is for the command. The lab ends when that does.
        signal.signal(signal.SIGINT, lambda *_: None)
        return subprocess.call(lab.command(*command), env=lab.env())


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.lab")
    commands = parser.add_subparsers(required=True)

    recorder = commands.add_parser("record", help="record sample bundles afresh")
    recorder.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="default: all")
    recorder.set_defaults(action=record)

    opener = commands.add_parser("shell", help="run a shell or a command in a new lab")
    opener.add_argument("--version", choices=VERSIONS)
    opener.add_argument("--scenario", choices=scenarios.names())
    opener.add_argument("command", nargs="*", metavar="COMMAND", help="after --; default: a shell")
    opener.set_defaults(action=shell)

    arguments = parser.parse_args()
    try:
        return int(arguments.action(arguments))
    except LabError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    sys.exit(main())
