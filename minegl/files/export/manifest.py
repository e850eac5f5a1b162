"""How an export's files are known again: by its manifest.json, which has their checksums, and by a mark."""

import hashlib
import json
from pathlib import Path
from typing import Any, TypeAlias

from PIL import Image

Manifest: TypeAlias = dict[str, Any]

MANIFEST = "manifest.json"
FORMAT = {"format": "minegl blendmaps", "version": 1}
FINE_VERSION = 2  # for a world whose blend_scale is above 1, which a reader of version 1 would get wrong
MARK = b"mnGL"
"""The name of an empty private chunk in every exported PNG. Other programs ignore it."""


def write_manifest(path: Path, manifest: Manifest) -> None:
    manifest = FORMAT | manifest
    path.write_text(json.dumps(manifest | {"checksum": _checksum(manifest)}, indent=1) + "\n", newline="\n")


def read_manifest(folder: Path) -> Manifest | None:
    """A folder's manifest, or None unless it has one that is just as an export wrote it."""
    try:
        manifest: Manifest = json.loads((folder / MANIFEST).read_bytes())
        is_known = manifest["format"] == FORMAT["format"] and manifest["version"] in (1, FINE_VERSION)
        intact = manifest.pop("checksum") == _checksum(manifest) and is_known
        names = [Path(name) for name in (*manifest["files"], *manifest.get("unfinished", ()))]
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
    leaves_the_folder = any(name.anchor or ".." in name.parts for name in names)
    return manifest if intact and not leaves_the_folder else None


def is_manifest(path: Path) -> bool:
    """Whether a file is an export's manifest, even a damaged one. Other JSON may have the same name."""
    try:
        return path.name == MANIFEST and str(FORMAT["format"]).encode() in path.read_bytes()
    except OSError:
        return False


def export_holding(path: Path) -> Path | None:
    """The folder of the export whose manifest lists this file."""
    path = path.resolve()
    for folder in path.parents[:3]:  # The deepest are in bundle/walls/.
        if (manifest := read_manifest(folder)) and path.relative_to(folder).as_posix() in manifest["files"]:
            return folder
    return None


def is_exported(path: Path, image: Image.Image) -> bool:
    """Whether an image has the mark, or a manifest lists it."""
    return (MARK, b"") in getattr(image, "private_chunks", []) or export_holding(path) is not None


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _checksum(manifest: Manifest) -> str:
    return hashlib.sha256(json.dumps(manifest, sort_keys=True).encode()).hexdigest()
