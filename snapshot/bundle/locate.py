"""Finds a bundle's members even if it was unzipped, zipped again or encrypted."""

import io
import os
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle import limits
from kubecoroner.snapshot.bundle.decryption import decrypt
from kubecoroner.snapshot.bundle.encryption import is_encrypted
from kubecoroner.snapshot.bundle.manifest import FORMAT, MANIFEST
from kubecoroner.snapshot.bundle.schema import TABLES
from kubecoroner.wording import first_few, format_size

# A damaged header can claim encryption or an unknown compression; zipfile raises RuntimeError.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)
BLOCK = 1 << 20

_TABLES = {table.member for table in TABLES}
_FIRST_NAME = slice(30, 30 + len(MANIFEST))  # where a zip names its first member


class ForeignError(Exception):
    """Says why there is no bundle to be found."""


@dataclass(frozen=True)
class PackageFile:
    name: str  # with forward slashes; only ever compared and shown
    size: int
    open: Callable[[], IO[bytes]]


@dataclass(frozen=True)
class Package:
    members: dict[str, PackageFile]  # the manifest and the tables, as far as they are there
    extras: list[str]


@contextmanager
def open_package(path: Path, scratch: Path) -> Iterator[Package]:
    with ExitStack() as stack:
        entries = _entries(path, scratch, stack)
        extras = []
        if not (roots := _roots(entries)) and (zips := list(filter(_is_zipped_bundle, entries))):
            _refuse_several(path, [each.name for each in zips])
            extras = [each.name for each in entries if each is not zips[0]]
            entries = _zip_entries(stack.enter_context(_temporary_copy(zips[0], scratch)))
            roots = _roots(entries)
        if not roots:
            foreign = any(each.name == MANIFEST for each in entries)
            raise ForeignError(
                f"its {MANIFEST} is from another program" if foreign else f"it has no {MANIFEST}"
            )
        _refuse_several(path, roots)
        if path.is_file() and path.name != MANIFEST:
            limits.enforce(len(entries), limits.ZIP_MEMBERS, "members in the zip")
        names = {roots[0] + name: name for name in (MANIFEST, *_TABLES)}
        members = {names[each.name]: each for each in entries if each.name in names}
        # A second member of the same name is an extra too.
        extras += [each.name for each in entries if members.get(_split(each)[1]) is not each]
        yield Package(members, extras)


def check_free_space(size: int, folder: Path) -> None:
    limits.enforce(size, limits.UNPACKED_BYTES, "bytes to unpack")
    if size > (free := shutil.disk_usage(folder).free):
        raise KubecoronerError(
            f"Unpacking the bundle takes {format_size(size)}, and {folder.parent} has "
            f"{format_size(free)} free. Set TMPDIR to a folder with more free space."
        )


def _entries(path: Path, scratch: Path, stack: ExitStack) -> list[PackageFile]:
    mode = path.stat().st_mode
    if stat.S_ISDIR(mode):
        return _folder_entries(path, depth=2)
    if not stat.S_ISREG(mode):
        raise ForeignError("it is neither a file nor a folder")
    if path.name == MANIFEST:
        return [each for each in _folder_entries(path.parent, 1) if not _is_zipped_bundle(each)]
    whole = PackageFile(str(path), path.stat().st_size, lambda: path.open("rb"))
    if is_encrypted(_head(whole)):
        return _zip_entries(stack.enter_context(_temporary_copy(whole, scratch)))
    return _zip_entries(stack.enter_context(_ShortReads(io.FileIO(path))))


def _folder_entries(folder: Path, depth: int) -> list[PackageFile]:
    entries = []
    for path in sorted(folder.iterdir()):
        status = path.lstat()
        if not stat.S_ISDIR(status.st_mode):
            entries.append(PackageFile(path.name, status.st_size, partial(_open_plain_file, path)))
        elif depth > 1 and os.access(path, os.R_OK | os.X_OK):
            inner = _folder_entries(path, depth - 1)
            entries += [PackageFile(f"{path.name}/{e.name}", e.size, e.open) for e in inner]
        else:
            entries.append(PackageFile(f"{path.name}/", 0, partial(_open_plain_file, path)))
    return entries


def _open_plain_file(path: Path) -> IO[bytes]:
    if not stat.S_ISREG(path.lstat().st_mode):
        raise ValueError("it is a link or a special file")
    return path.open("rb")


class _ShortReads(io.BufferedReader):
    """zipfile reads a zip's index whole, however large it is."""

    def read(self, size: int | None = -1, /) -> bytes:
        limits.enforce(size or 0, limits.ZIP_INDEX_BYTES, "bytes in the zip's index")
        return super().read(size)


def _zip_entries(file: IO[bytes]) -> list[PackageFile]:
    head = file.read(_FIRST_NAME.stop)
    try:
        archive = zipfile.ZipFile(file)
    except limits.LimitError as error:
        if _starts_like_a_bundle(head):
            raise
        raise ForeignError("it has too many members") from error
    except DAMAGE as error:
        if not head.startswith(b"PK"):
            raise ForeignError("it is not a zip file") from error
        raise zipfile.BadZipFile(
            error if zipfile.is_zipfile(file) else "its end is missing"
        ) from error
    entries = [
        PackageFile(
            info.filename.replace("\\", "/"), info.file_size, partial(_open_member, archive, info)
        )
        for info in archive.infolist()
    ]
    return [each for each in entries if each.size or not each.name.endswith("/")]


def _open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    # zipfile puts no bound on what the other methods expand to.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("its compression method is not supported")
    if info.flag_bits & 1:
        raise ValueError("it is encrypted")
    if info.header_offset < 0:
        raise ValueError("its start is missing")
    return archive.open(info)


@contextmanager
def _temporary_copy(entry: PackageFile, scratch: Path) -> Iterator[IO[bytes]]:
    check_free_space(entry.size, scratch)
    with entry.open() as source, tempfile.TemporaryFile(dir=scratch) as copy:
        if is_encrypted(_head(entry)):
            decrypt(entry.name, source, copy)
        else:
            shutil.copyfileobj(source, copy, BLOCK)
        copy.seek(0)
        with _ShortReads(io.FileIO(copy.fileno(), closefd=False)) as file:
            yield file


def _roots(entries: list[PackageFile]) -> list[str]:
    """The folders with our manifest or, should that be damaged, with most of our tables."""
    places = [(*_split(each), each) for each in entries]
    tables = Counter(folder for folder, name, _ in places if name in _TABLES)
    roots = {folder for folder, count in tables.items() if count >= len(TABLES) / 2} | {
        folder
        for folder, name, entry in places
        if name == MANIFEST and f'"{FORMAT}"'.encode() in _head(entry)
    }
    return [""] if "" in roots else sorted(roots)


def _split(entry: PackageFile) -> tuple[str, str]:
    folder, slash, name = entry.name.rpartition("/")
    return folder + slash, name


def _head(entry: PackageFile) -> bytes:
    try:
        with entry.open() as file:
            return file.read(4096)
    except (*DAMAGE, OSError):
        return b""


def _is_zipped_bundle(entry: PackageFile) -> bool:
    if not entry.name.lower().endswith((".zip", ".zip.age")):
        return False
    head = _head(entry)
    return _starts_like_a_bundle(head) or is_encrypted(head)


def _starts_like_a_bundle(head: bytes) -> bool:
    """One that was zipped again may start with a table, or with a folder."""
    names_a_table = any(name.encode() in head for name in _TABLES)
    return head.startswith(b"PK") and (names_a_table or head[_FIRST_NAME] == MANIFEST.encode())


def _refuse_several(path: Path, names: list[str]) -> None:
    if len(names) > 1:
        raise KubecoronerError(f"{path} contains several bundles ({first_few(names)}); give one.")
