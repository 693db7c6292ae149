"""Flattens folders and archives into a list of files.

Nothing is written to disk, since none of it is redacted yet: an archive's members wait in memory,
compressed. So no name in an archive ever chooses a path, and no link is followed.
"""

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import IO, Any, Self

import zstandard

from kubecoroner.encoding import to_text
from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.decryption import open_decrypted
from kubecoroner.snapshot.bundle.encryption import is_encrypted
from kubecoroner.snapshot.bundle.schema import Status
from kubecoroner.wording import format_size

MAX_FILE_BYTES = 2 * 10**9
MAX_WHOLE_BYTES = 10**9  # only a log can be read in parts
MAX_TOTAL_BYTES = 8 * 10**9
MAX_MEMBERS = 200_000
MAX_NESTING = 5

_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": lambda file: gzip.GzipFile(fileobj=file),
    b"\xfd7zXZ\0": lzma.LZMAFile,
    **{b"BZh%d" % level: bz2.BZ2File for level in range(1, 10)},
    b"\x28\xb5\x2f\xfd": partial(
        zstandard.ZstdDecompressor().stream_reader, read_across_frames=True
    ),
}
_DAMAGE = (
    *(OSError, EOFError, RuntimeError, ValueError),
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, zstandard.ZstdError),
)
_ENCRYPTED = "it is encrypted; give this file itself, with --identity"
_UTF8_NAME = 0x800
_BLOCK = 1 << 20
_STEP = 1 << 16  # the most that is lost before the point where a file was cut
_PART_BYTES = 8 << 20
# An entry of several lines ends at an empty one, or its later lines are indented.
_ENTRY_ENDS = (re.compile(rb"\n\r?\n(?=\S)"), re.compile(rb"\n(?=[^\s}])"))


@dataclass(frozen=True)
class InputFile:
    origin: str  # its path as given, through any archives
    modified: datetime | None = None
    parts: Sequence[Callable[[], bytes]] = (bytes,)  # a long file is cut between two lines
    problem: tuple[Status, str] | None = None  # why it cannot be read in full
    size: int = 0

    def read(self) -> bytes:
        if self.size > MAX_WHOLE_BYTES:
            raise _refused(self.origin, f"{format_size(MAX_WHOLE_BYTES)} in a file that is no log")
        return b"".join([part() for part in self.parts])

    @property
    def path(self) -> str:
        """Its path without the endings of its compression and encryption."""
        return re.sub(r"\.(gz|xz|zst|bz2)$", "", self.origin.removesuffix(".age"))


def unpack(paths: Sequence[Path]) -> list[InputFile]:
    unpacker = _Unpacker()
    for path in paths:
        if not path.exists():
            raise KubecoronerError(f"Cannot read {path}: No such file or directory.")
    names = [path.resolve().name for path in paths]
    # Files with the same name, such as a/iptables and b/iptables, keep their folders.
    if len(set(names)) < len(names):
        names = ["/".join(path.resolve().parts[-2:]) for path in paths]
    return [
        entry
        for path, name in zip(paths, names, strict=True)
        for entry in unpacker.on_disk(path.resolve(), name, named=True)
    ]


class _Unpacker:
    def __init__(self) -> None:
        self._bytes = 0
        self._members = 0

    def on_disk(self, path: Path, origin: str, named: bool = False) -> Iterator[InputFile]:
        """Only a file that the user named is decrypted: a dump may hold other people's."""
        try:
            status = path.lstat()
            if stat.S_ISDIR(status.st_mode):
                for child in sorted(path.iterdir()):
                    yield from self.on_disk(
                        child, f"{origin}/{os.fsencode(child.name).decode(errors='replace')}"
                    )
            elif not stat.S_ISREG(status.st_mode):
                yield _not_a_file(origin)
            else:
                with open_decrypted(path) if named else path.open("rb") as file:
                    yield from self._expand(file, origin, _time(status.st_mtime), depth=0)
        except OSError as error:
            yield InputFile(origin, problem=("failed", error.strerror or str(error)))

    def _expand(
        self, file: IO[bytes], origin: str, modified: datetime | None, depth: int
    ) -> Iterator[InputFile]:
        self._count_member(origin)
        try:
            yield from self._contents(file, origin, modified, depth)
        except _DAMAGE as error:
            yield InputFile(origin, problem=("failed", f"damaged: {error}"))

    def _contents(
        self, file: IO[bytes], origin: str, modified: datetime | None, depth: int
    ) -> Iterator[InputFile]:
        head = file.read(512)
        whole = io.BufferedReader(_Rejoined(head, file))
        decompress = next(
            (d for magic, d in _DECOMPRESSORS.items() if head.startswith(magic)), None
        )
        is_zip, is_tar = head.startswith((b"PK\3\4", b"PK\5\6")), head[257:262] == b"ustar"
        if is_encrypted(head):
            yield InputFile(origin, problem=("skipped", _ENCRYPTED))
        elif not (decompress or is_zip or is_tar):
            yield self._keep_compressed(whole, origin, modified)
        elif depth >= 2 * MAX_NESTING:
            raise _refused(origin, f"{MAX_NESTING} archives inside one another")
        elif decompress:
            yield from self._contents(
                io.BufferedReader(decompress(whole)), origin, modified, depth + 1
            )
        else:
            # A compressed tar counts as one level, like a zip.
            inner = depth - depth % 2 + 2
            if is_tar:
                yield from self._tar(whole, origin, inner)
            else:
                seekable = (
                    file
                    if depth == 0
                    else io.BytesIO(self._keep_compressed(whole, origin, None).read())
                )
                yield from self._zip(seekable, origin, inner)

    def _zip(self, file: IO[bytes], origin: str, depth: int) -> Iterator[InputFile]:
        with zipfile.ZipFile(file) as archive:
            members = [info for info in archive.infolist() if not info.is_dir()]
            if self._members + len(members) > MAX_MEMBERS:
                raise _refused(origin, f"{MAX_MEMBERS:,} files")
            self._check_size(origin, [info.file_size for info in members])
            for info, path in zip(members, _paths_in_zip(members, origin), strict=True):
                name = _inside(origin, path)
                if stat.S_ISLNK(info.external_attr >> 16) or _escapes(path):
                    yield _not_a_file(name)
                    continue
                try:
                    modified = datetime(*info.date_time, tzinfo=UTC) if info.date_time[1] else None
                    with archive.open(info) as member:
                        yield from self._expand(member, name, modified, depth)
                except _DAMAGE as error:
                    yield InputFile(name, problem=("failed", f"damaged: {error}"))

    def _tar(self, file: IO[bytes], origin: str, depth: int) -> Iterator[InputFile]:
        with tarfile.open(fileobj=file, mode="r|", errors="replace") as archive:
            for info in archive:
                name = _inside(origin, info.name)
                self._check_size(name, [info.size])
                if (
                    info.isfile()
                    and not _escapes(info.name)
                    and (member := archive.extractfile(info))
                ):
                    yield from self._expand(member, name, _time(info.mtime), depth)
                    continue
                self._count_member(origin)
                if not info.isdir():
                    yield _not_a_file(name)

    def _keep_compressed(
        self, file: io.BufferedIOBase, origin: str, modified: datetime | None
    ) -> InputFile:
        parts, size, may_cut = [_Part()], 0, True
        problem: tuple[Status, str] | None = None
        try:
            while block := file.read1(_BLOCK):
                if not size:  # in UTF-16, the byte of a line's end is also half of some letters
                    may_cut = not block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
                size += len(block)
                self._check_size(origin, [size])
                if may_cut and parts[-1].size >= _PART_BYTES and (end := _end_of_entry(block)):
                    parts[-1].add(block[:end]).close()
                    parts.append(_Part().add(block[end:]))
                else:
                    parts[-1].add(block)
        except (EOFError, tarfile.ReadError):
            problem = ("truncated", "its end is missing")
        self._bytes += size
        parts[-1].close()
        return InputFile(origin, modified, [each.read for each in parts], problem, size)

    def _count_member(self, origin: str) -> None:
        self._members += 1
        if self._members > MAX_MEMBERS:
            raise _refused(origin, f"{MAX_MEMBERS:,} files")

    def _check_size(self, origin: str, sizes: list[int]) -> None:
        if max(sizes, default=0) > MAX_FILE_BYTES:
            raise _refused(origin, f"{format_size(MAX_FILE_BYTES)} in one file")
        if self._bytes + sum(sizes) > MAX_TOTAL_BYTES:
            raise _refused(origin, f"{format_size(MAX_TOTAL_BYTES)} in all")


class _Rejoined(io.RawIOBase):
    """A stream with the bytes put back that were read to recognise it."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._head.read(len(buffer)) or self._rest.read(min(len(buffer), _STEP))
        buffer[: len(data)] = data
        return len(data)


class _Part:
    def __init__(self) -> None:
        self.size = 0
        self._compressor = zstandard.ZstdCompressor(level=1).compressobj()
        self._held = bytearray()

    def add(self, data: bytes) -> Self:
        self.size += len(data)
        self._held += self._compressor.compress(data)
        return self

    def close(self) -> None:
        self._held += self._compressor.flush()
        del self._compressor  # it takes a megabyte

    def read(self) -> bytes:
        return zstandard.ZstdDecompressor().decompressobj().decompress(self._held)


def _end_of_entry(block: bytes) -> int | None:
    return next((found.end() for end in _ENTRY_ENDS if (found := end.search(block))), None)


def _paths_in_zip(members: list[zipfile.ZipInfo], origin: str) -> list[str]:
    """Python reads a name as cp437 unless it is marked as UTF-8, which many programs never do."""
    unmarked = [each.filename for each in members if not each.flag_bits & _UTF8_NAME]
    # Together they are a better sample. No encoding takes a line end into a character.
    joined = "\n".join(name.replace("\n", " ") for name in unmarked).encode("cp437", "replace")
    names = iter(to_text(joined, f"The list of files in {origin}").split("\n"))
    return [
        each.filename if each.flag_bits & _UTF8_NAME else next(names, each.filename)
        for each in members
    ]


def _inside(archive: str, name: str) -> str:
    parts = name.replace("\\", "/").split("/")
    return "/".join([archive, *(part for part in parts if part not in ("", "."))])


def _escapes(name: str) -> bool:
    return ".." in name.replace("\\", "/").split("/")


def _not_a_file(origin: str) -> InputFile:
    return InputFile(
        origin, problem=("skipped", "links, devices and paths with .. are not followed")
    )


def _refused(origin: str, limit: str) -> KubecoronerError:
    return KubecoronerError(
        f"{origin} is over the limit of {limit}. Unpack it and import only the parts you need."
    )


def _time(seconds: float) -> datetime | None:
    return datetime.fromtimestamp(seconds, UTC) if 0 < seconds < 10**10 else None
