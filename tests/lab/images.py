"""Container images made of the host's static busybox, so that nothing is ever pulled."""

import hashlib
import io
import json
import shutil
import subprocess
import tarfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from tests.lab.programs import SYSTEM_PATH
from tests.lab.sandbox import PROGRAM_PATH
from tests.lab.settings import REGISTRY

PAUSE = f"{REGISTRY}/pause:3.10"
BUSYBOX = f"{REGISTRY}/busybox:1.35"

_ELF_MACHINE_OFFSET = 18
_ELF_MACHINES = {"amd64": 0x3E, "arm64": 0xB7, "arm": 0x28}


def archive(names: Sequence[str], architecture: str) -> bytes:
    """An image for each name, in the format of `docker save`."""
    layer = _layer(architecture)
    files = {"layer.tar": layer}
    manifest = []
    for index, name in enumerate(names):
        config = {
            "architecture": architecture,
            "os": "linux",
            "config": {
                "Cmd": ["/bin/sleep", "infinity"],
                "Env": [f"PATH={PROGRAM_PATH}:{SYSTEM_PATH}"],
                # Gives each image an id of its own; the runtime would take them for aliases.
                "Labels": {"name": name},
            },
            "rootfs": {
                "type": "layers",
                "diff_ids": [f"sha256:{hashlib.sha256(layer).hexdigest()}"],
            },
        }
        files[f"{index}.json"] = json.dumps(config).encode()
        manifest.append({"Config": f"{index}.json", "RepoTags": [name], "Layers": ["layer.tar"]})
    return _tar(files | {"manifest.json": json.dumps(manifest).encode()}, links={})


@cache
def _layer(architecture: str) -> bytes:
    busybox = shutil.which("busybox", path=SYSTEM_PATH)
    assert busybox
    program = bytearray(Path(busybox).read_bytes())
    program[_ELF_MACHINE_OFFSET] = _ELF_MACHINES[architecture]
    applets = subprocess.check_output([busybox, "--list"], text=True).split()
    links = {f"bin/{applet}": "busybox" for applet in applets if applet != "busybox"}
    # With these, a pod that mounts the node's /usr can run the node's programs.
    links |= {"lib": "usr/lib", "lib64": "usr/lib64"}
    return _tar({"bin/busybox": bytes(program)}, links)


def _tar(files: Mapping[str, bytes], links: Mapping[str, str]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(content), 0o755
            tar.addfile(member, io.BytesIO(content))
        for name, target in links.items():
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, target
            tar.addfile(member)
    return buffer.getvalue()
