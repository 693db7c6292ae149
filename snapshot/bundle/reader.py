"""Opens a bundle by copying its known members into a private folder."""

import hashlib
import zipfile
import zlib
from pathlib import Path

import msgspec

from kubecoroner import __version__
from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.manifest import FORMAT, FORMAT_VERSION, MANIFEST, Manifest
from kubecoroner.snapshot.bundle.schema import TABLES

_MAX_MANIFEST_BYTES = 64 << 20
# A damaged header can claim encryption or an unknown compression; zipfile raises RuntimeError.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, msgspec.DecodeError)


class NotABundleError(KubecoronerError):
    """It is something else, rather than a damaged bundle."""


class _Signature(msgspec.Struct):
    """The part of the manifest that every format version keeps."""

    format: str
    format_version: int


def unpack(bundle: Path, folder: Path) -> Manifest:
    """Copy each table to `folder` under its member name, checking it against the manifest."""
    if bundle.is_dir():
        raise _not_a_bundle(bundle, "it is a folder")
    try:
        with zipfile.ZipFile(bundle) as archive:
            manifest = _read_manifest(bundle, archive)
            for table in TABLES:
                _extract(archive, manifest, table.member, folder)
            return manifest
    except OSError as error:
        raise KubecoronerError(f"Cannot read {bundle}: {error.strerror or error}.") from error
    except _DAMAGE as error:
        if not _starts_like_a_zip(bundle):
            raise _not_a_bundle(bundle, "it is no zip file") from error
        cause = error if zipfile.is_zipfile(bundle) else "its end is missing"
        raise KubecoronerError(
            f"{bundle} is damaged: {cause}. Compare its SHA-256 with the sender's."
        ) from error


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _read_manifest(bundle: Path, archive: zipfile.ZipFile) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise _not_a_bundle(bundle, f"it has no {MANIFEST}")
    with archive.open(MANIFEST) as member:
        text = member.read(_MAX_MANIFEST_BYTES)
    try:
        signature = msgspec.json.decode(text, type=_Signature)
    except msgspec.ValidationError:
        signature = None
    if signature is None or signature.format != FORMAT:
        raise _not_a_bundle(bundle, f"its {MANIFEST} is another program's")
    if signature.format_version > FORMAT_VERSION:
        raise KubecoronerError(
            f"{bundle} has format version {signature.format_version}, and kubecoroner "
            f"{__version__} reads up to {FORMAT_VERSION}. Upgrade kubecoroner."
        )
    return msgspec.json.decode(text, type=Manifest)


def _extract(archive: zipfile.ZipFile, manifest: Manifest, name: str, folder: Path) -> None:
    expected = manifest.members.get(name)
    if expected is None or name not in archive.namelist():
        raise zipfile.BadZipFile(f"{name} is missing")
    digest = hashlib.sha256()
    with archive.open(name) as member, (folder / name).open("wb") as copy:
        while copy.tell() <= expected.size and (block := member.read(1 << 20)):
            digest.update(block)
            copy.write(block)
    if digest.hexdigest() != expected.sha256:
        raise zipfile.BadZipFile(f"{name} does not match its checksum")


def _starts_like_a_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"PK"


def _not_a_bundle(path: Path, reason: str) -> NotABundleError:
    return NotABundleError(f"{path} is not a kubecoroner bundle: {reason}.")
