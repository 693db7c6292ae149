"""Usage: python -m kit [amd64|arm64]"""

import sys

from kit.build import build
from kit.target import TARGETS, this_machine

architecture = sys.argv[1] if sys.argv[1:] else this_machine()
if architecture not in TARGETS:
    sys.exit(f"There is no kit for {architecture}; choose from {', '.join(TARGETS)}.")
archive = build(TARGETS[architecture])
print(f"{archive} ({archive.stat().st_size / 1e6:.0f} MB)")
