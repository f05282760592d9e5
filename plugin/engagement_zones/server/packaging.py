"""Packs the built JavaScript bundles as the browser extension and as the PlanarAlly mod."""

import base64
import hashlib
import io
import json
import zipfile
from pathlib import Path
from string import Template

from .. import __version__

ASSETS = Path(__file__).with_name("assets")
_EXTENSION = ASSETS / "extension"


def extension_origin() -> str:
    """Returns the extension's origin. Chromium derives the id from the manifest's key, so it never changes."""
    key = json.loads((_EXTENSION / "manifest.json").read_text("utf-8"))["key"]
    digits = hashlib.sha256(base64.b64decode(key)).hexdigest()[:32]
    return "chrome-extension://" + digits.translate(str.maketrans("0123456789abcdef", "abcdefghijklmnop"))


def _files(folder: Path) -> dict[str, bytes]:
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()
    }


def write_extension(folder: Path) -> None:
    """Writes the unpacked extension into a folder."""
    for name, content in _files(_EXTENSION).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def extension_zip() -> bytes:
    """Returns the extension as a zip file."""
    return _zip(_files(_EXTENSION))


def planarally_mod(sidecar: str) -> bytes:
    """Returns a .pam file whose shim looks for its sidecar at this address."""
    files = _files(ASSETS / "planarally")
    files["mod.toml"] = Template(files["mod.toml"].decode()).substitute(version=__version__).encode()
    files["sidecar-address.js"] = f"export const address = {json.dumps(sidecar)};\n".encode()
    return _zip(files)


def _zip(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            # With no date, the same files give the same bytes. PlanarAlly tells mods apart by their hash.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
