"""Records a scenario as a sample bundle, with the real collector."""

import io
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from secrets import token_hex
from typing import Self

import pyarrow.parquet

from tests.lab import programs, scenarios
from tests.lab.cluster import Lab
from tests.lab.sandbox import Argument, LabError

REPOSITORY = Path(__file__).resolve().parents[2]
MAX_BYTES = 1_000_000

_PRODUCT = (sys.executable, "-m", "kubecoroner")
_ENVIRONMENT = {"KUBECONFIG": "/etc/kubernetes/admin.conf", "PYTHONPATH": str(REPOSITORY)}


class Recorder:
    """`kubecoroner record` in the lab. It is recording once it has been entered."""

    def __init__(self, lab: Lab, *options: Argument) -> None:
        self._lab = lab
        self._output = lab.folder / f"record-{token_hex(4)}.txt"
        self._read = 0
        with self._output.open("w") as output:
            self.process = subprocess.Popen(
                lab.command(*_PRODUCT, "record", *options),
                env=lab.env(_ENVIRONMENT),
                stdout=output,
                stderr=output,
            )

    def __enter__(self) -> Self:
        self.expect("Recording ")
        time.sleep(1)  # a recording starts at a whole second
        return self

    def __exit__(self, *_exception: object) -> None:
        self.signal(signal.SIGKILL)
        self.process.wait()

    @property
    def printed(self) -> str:
        return self._output.read_text()

    def expect(self, text: str) -> None:
        """Wait until it prints this, after what was last expected."""

        def is_there() -> bool:
            assert text in self.printed[self._read :] or self.process.poll() is None, self.printed
            return text in self.printed[self._read :]

        self._lab.wait(f"record to print {text!r}", is_there)
        self._read = self.printed.index(text, self._read) + len(text)

    def signal(self, number: int) -> None:
        self._lab.send_signal(self.process, number)

    def finish(self) -> None:
        time.sleep(4)  # for it to see that the API server still answers
        self.signal(signal.SIGTERM)
        assert self.process.wait(300) == 0, self.printed


def record(name: str) -> Path:
    """Replace the scenario's sample bundle, unless the new one is unfit to publish."""
    sample = REPOSITORY / "sample-bundles" / f"{name}.zip"
    scenario = scenarios.load(name)
    with scenarios.planted(name) as lab:
        options = [
            "-o",
            sample.name,
            "--note",
            scenario.NOTE,
            *["--with-node"] * scenario.WITH_NODE,
        ]
        if events := getattr(scenario, "while_recording", None):
            with Recorder(lab, *options) as recorder:
                events(lab)
                recorder.expect("Recording ")
                recorder.finish()
        else:
            lab.run(*_PRODUCT, "collect", *options, env=_ENVIRONMENT)

        bundle = lab.folder / sample.name
        _check(bundle, private=[REPOSITORY, Path.home(), programs.home(), lab.folder])
        shutil.copyfile(bundle, sample)
    return sample


def _check(bundle: Path, private: list[Path]) -> None:
    if (size := bundle.stat().st_size) >= MAX_BYTES:
        raise LabError(f"{bundle.name} takes {size:,} bytes; a sample stays under {MAX_BYTES:,}")
    for member, text in _contents(bundle):
        for path in private:
            if f"{path}/" in text:
                raise LabError(f"{member} in {bundle.name} names {path}, a path of this machine")


def _contents(bundle: Path) -> Iterator[tuple[str, str]]:
    with zipfile.ZipFile(bundle) as archive:
        for member in archive.namelist():
            content = archive.read(member)
            if member.endswith(".parquet"):
                yield member, str(pyarrow.parquet.read_table(io.BytesIO(content)).to_pydict())
            else:
                yield member, content.decode(errors="replace")
