"""The model folder: its format version, its checksums, and saving that never leaves half a model."""

import hashlib
import json
import os
import shutil
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..errors import ModelError
from ..model import Model
from .parts import load_part, save_part

FORMAT = 1
BUNDLED = Path(__file__).parents[1] / "data"

_MANIFEST = "manifest.json"
_NOTICE = "NOTICE.md"
_FORMAT_KEY = "newsense_format"
_PARTS = "model"
_REMEDY = "Copy the model or train it again; for the bundled one, reinstall spacy-newsense."


def load_model(path: Path | str | None = None) -> Model:
    """The model in a folder, or the bundled one. A folder that has not changed is read only once."""
    folder = BUNDLED if path is None else Path(path).expanduser().absolute()
    if not folder.is_dir():
        raise ModelError(f"There is no model folder at {folder}. Give a folder that `newsense train` wrote.")
    stats = [file.stat() for file in [*folder.glob(_MANIFEST), *_part_files(folder)]]
    return _load_once(folder, tuple((stat.st_ino, stat.st_size, stat.st_ctime_ns) for stat in stats))


@lru_cache(maxsize=2)
def _load_once(folder: Path, _stamps: object) -> Model:
    return _load(folder, mapped=True)


def _load(folder: Path, *, mapped: bool) -> Model:
    expected, found = _read_manifest(folder), _checksums(folder)
    for name in sorted(expected.keys() | found.keys()):
        if expected.get(name) != found.get(name):
            fault = "is altered or cut short" if name in found else "is missing"
            raise ModelError(f"The model at {folder} is damaged: {name} {fault}. {_REMEDY}")
    try:
        return load_part(Model, folder, _PARTS, mapped=mapped)
    except (OSError, EOFError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"The model at {folder} is damaged: {error}. {_REMEDY}") from None


def _read_manifest(folder: Path) -> dict[str, str]:
    """The checksum of each file."""
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        number = manifest[_FORMAT_KEY]
        if number == FORMAT:
            return dict(manifest["sha256"])
        is_newer = number > FORMAT
    except FileNotFoundError:
        raise ModelError(
            f"{folder} is not a model: it has no {_MANIFEST}. Give a folder that `newsense train` wrote."
        ) from None
    except (ValueError, KeyError, TypeError):
        is_newer = False
    if is_newer:
        raise ModelError(
            f"The model at {folder} has format {number}, and this release reads format {FORMAT}. "
            "Upgrade spacy-newsense."
        )
    raise ModelError(f"The model at {folder} is damaged: {_MANIFEST} cannot be read. {_REMEDY}")


def _part_files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.glob(f"{_PARTS}.*") if file.suffix in (".npy", ".json"))


def _checksums(folder: Path) -> dict[str, str]:
    checksums = {}
    for path in _part_files(folder):
        with path.open("rb") as file:
            checksums[path.name] = hashlib.file_digest(file, "sha256").hexdigest()
    return checksums


def check_destination(path: Path | str) -> Path:
    """The real folder, unless it holds anything but a model or cannot be swapped for a new one."""
    folder = Path(path).expanduser().resolve()
    manifest = folder / _MANIFEST
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not (is_free or (manifest.is_file() and f'"{_FORMAT_KEY}"'.encode() in manifest.read_bytes())):
        raise ModelError(f"{path} exists and is not a model, so it is left alone. Name a new folder.")
    if Path.cwd().is_relative_to(folder) or os.path.ismount(folder):
        raise ModelError(f"{folder} is in use as a working folder or a mount. Name a new folder inside it.")
    above = next(each for each in folder.parents if each.exists())
    if not (above.is_dir() and os.access(above, os.W_OK)):
        raise ModelError(f"The model cannot be written in {above}. Name a folder in a writable place.")
    return folder


def save_model(model: Model, path: Path | str) -> None:
    """Write a model, or replace one. Other files that were put into its folder stay there."""
    folder = check_destination(path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _replace(folder, model)
    except OSError as error:
        # NumPy reports a short write without its cause.
        raise ModelError(
            f"The model cannot be written to {path}: {error.strerror or 'is the disk full?'}"
        ) from None


def _replace(folder: Path, model: Model) -> None:
    # Beside the folder, because renaming is only atomic within one file system.
    with TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as temporary:
        new, old = Path(temporary) / "new", Path(temporary) / "old"
        own = {_MANIFEST, _NOTICE, *(file.name for file in _part_files(folder))}
        shutil.copytree(
            folder, new, symlinks=True, ignore=lambda place, _: own if Path(place) == folder else ()
        )
        _write(model, new)
        try:
            folder.rename(old)
            new.rename(folder)
        finally:
            if not folder.exists():
                old.rename(folder)


def _write(model: Model, folder: Path) -> None:
    save_part(model, folder, _PARTS)
    (folder / _NOTICE).write_text(model.card.notice, encoding="utf-8")
    manifest = {_FORMAT_KEY: FORMAT, "sha256": _checksums(folder)}
    (folder / _MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")


def model_to_bytes(model: Model) -> bytes:
    """The model's folder as a zip archive, uncompressed and undated so that one model gives one result."""
    buffer = BytesIO()
    with TemporaryDirectory() as temporary, ZipFile(buffer, "w") as archive:
        _write(model, Path(temporary))
        for file in sorted(Path(temporary).iterdir()):
            archive.writestr(ZipInfo(file.name), file.read_bytes())
    return buffer.getvalue()


def model_from_bytes(data: bytes) -> Model:
    with TemporaryDirectory() as temporary:
        try:
            with ZipFile(BytesIO(data)) as archive:
                archive.extractall(
                    temporary, [each for each in archive.infolist() if each.compress_type == ZIP_STORED]
                )
        except (BadZipFile, EOFError, NotImplementedError) as error:
            raise ModelError(
                f"These bytes are not a whole model ({error}). Save the pipeline again."
            ) from None
        return _load(Path(temporary), mapped=False)
