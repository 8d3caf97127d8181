"""A model as a folder or as bytes. Either holds only what the bundled model lacks."""

import mmap
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from functools import lru_cache
from io import BytesIO
from itertools import chain, count
from pathlib import Path
from typing import cast
from zipfile import ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..errors import ModelError, cause_of
from ..messages import _
from ..model import Additions, Model
from ..readers.labels import Sheet
from . import BUNDLED, format1, format2
from .manifest import MANIFEST, Manifest, damaged
from .parts import Files, files_of, part_of
from .replacing import destination, replace_files
from .sheet import SHEET, rows_of, sheet_of

_NOTICE = "NOTICE.md"
_WORTH_MAPPING = 500_000  # Bytes. A mapping keeps its file open.
_BASE, _ADDITIONS = "model", "additions"
_BASE_PARTS = [field.name for field in fields(Model) if field.name not in (_ADDITIONS, "bundled")]


def load_model(path: Path | str | None = None) -> Model:
    """The model in a folder, or the bundled one. A folder that has not changed is read only once."""
    folder = BUNDLED if path is None else Path(path).expanduser().absolute()
    if not folder.is_dir():
        message = _("There is no model folder at {path}. Give a folder that `newsense train` wrote.")
        raise ModelError(message.format(path=folder))
    return _load_bundled(folder) if folder == BUNDLED else _load_once(folder, _stamps(folder))


def load_to_train(folder: Path) -> tuple[Model, Path | None]:
    """The model without its rows, and the sheet of those rows, which its user may have edited."""
    if not (folder / MANIFEST).is_file() or (sheet := _manifest_in(folder).sheet) is None:
        return load_model(folder), None
    return _load_once(folder, _stamps(folder), sheet), folder / sheet


def sheet_in(folder: Path) -> Path | None:
    name = _manifest_in(folder).sheet
    return None if name is None else folder / name


def _stamps(folder: Path) -> object:
    stamps = []
    for file in folder.iterdir():
        with suppress(OSError):  # A link to nothing, or a file that has just gone.
            stat = file.stat()
            stamps.append((stat.st_ino, stat.st_size, stat.st_ctime_ns))
    return frozenset(stamps)


@lru_cache(maxsize=1)
def _load_bundled(folder: Path) -> Model:
    model = _load(folder)
    return replace(model, bundled=model)


@lru_cache(maxsize=2)
def _load_once(folder: Path, _stamps: object, unless: str | None = None) -> Model:
    return _load(folder, unless)


def _load(folder: Path, unless: str | None = None) -> Model:
    manifest = _manifest_in(folder)
    read = _mapped if folder == BUNDLED else Path.read_bytes
    return _opened(manifest, lambda name: read(folder / name), str(folder), unless)


def _mapped(file: Path) -> bytes:
    """Only the pages in use then take memory, and workers share them.

    A user's model is read instead, since its files may be overwritten while it runs.
    """
    if file.suffix != ".npy" or file.stat().st_size < _WORTH_MAPPING:
        return file.read_bytes()
    with file.open("rb") as stream:
        return cast(bytes, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ))


def _manifest_in(folder: Path) -> Manifest:
    try:
        return Manifest.read((folder / MANIFEST).read_bytes(), str(folder))
    except FileNotFoundError:
        message = _("{path} is not a model: it has no {file}. Give a folder that `newsense train` wrote.")
        raise ModelError(message.format(path=folder, file=MANIFEST)) from None
    except OSError as error:
        raise _unreadable(str(folder), error) from None


def _opened(manifest: Manifest, read: Callable[[str], bytes], place: str, unless: str | None = None) -> Model:
    try:
        files = manifest.verified(read, place, unless=unless)
        if place == str(BUNDLED):
            for data in files.values():  # The checksums have touched every page.
                if isinstance(data, mmap.mmap) and hasattr(mmap, "MADV_DONTNEED"):
                    data.madvise(mmap.MADV_DONTNEED)
            return part_of(Model, files, _BASE, additions=Additions(), bundled=None)
        if manifest.format == 1:
            return format1.migrated(files, manifest.checksums, load_model(), place)
        rows = rows_of(files[manifest.sheet]) if manifest.sheet and not unless else ()
        additions = part_of(Additions, files, _ADDITIONS, rows=rows)
        if manifest.format == 2 and format2.has_own_base(files):
            return format2.migrated(files, additions, load_model(), place)
        lacking = [part for part in _BASE_PARTS if f"{_BASE}.{part}.json" not in files]
        bundled = load_model().bundled if lacking else None
        borrowed = {part: getattr(bundled, part) for part in lacking}
        return part_of(Model, files, _BASE, additions=additions, bundled=bundled, **borrowed)
    except ModelError:
        raise
    except OSError as error:
        raise _unreadable(place, error) from None
    except KeyError as error:
        raise damaged(place, _("{file} is missing").format(file=error.args[0])) from None
    except (ValueError, TypeError, IndexError) as error:
        raise damaged(place, str(error)) from None


def _unreadable(place: str, error: OSError) -> ModelError:
    message = _("The model at {place} cannot be read: {cause}")
    return ModelError(message.format(place=place, cause=cause_of(error)))


def save_model(model: Model, path: Path | str) -> None:
    """Write a model, or replace one. Other files that were put into its folder stay there."""
    with destination(path) as folder:
        write_model(model, folder)


def write_model(model: Model, folder: Path, earlier: Sheet | None = None) -> None:
    """Into a `destination` that the caller holds. What the user added to the `earlier` sheet stays."""
    own: set[str] = set()
    with suppress(ModelError):
        own.update(_manifest_in(folder).checksums)
    # A labels.csv that is the user's own keeps its name.
    names = chain([SHEET], (SHEET.replace(".", f"-{number}.") for number in count(2)))
    free = (name for name in names if not (folder / name).exists())
    sheet = next(chain((name for name in own if name.endswith(".csv")), free))
    replace_files(folder, own, _files(model, sheet, earlier))


def _files(model: Model, sheet: str, earlier: Sheet | None = None) -> Files:
    borrowed = [part for part in _BASE_PARTS if model.borrows(part)]
    files = dict(files_of(model, _BASE, without=[*borrowed, _ADDITIONS, "bundled"]))
    files.update(files_of(model.additions, _ADDITIONS, without=["rows"]))
    if model.additions.rows or (earlier and earlier.rows):
        files[sheet] = sheet_of(model.additions.rows, earlier)
    return files | {MANIFEST: Manifest.of(files).to_bytes(), _NOTICE: model.card.notice.encode()}


def model_to_bytes(model: Model | None) -> bytes:
    """The model's folder as a zip archive, uncompressed and undated so that one model gives one result."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in sorted(_files(model, SHEET).items()) if model else ():
            archive.writestr(ZipInfo(name), data)
    return buffer.getvalue()


def model_from_bytes(data: bytes) -> Model | None:
    """None if the bytes were written without a model."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            if not archive.namelist():
                return None
            stored = (each for each in archive.infolist() if each.compress_type == ZIP_STORED)
            files = {each.filename: archive.read(each) for each in stored}
            manifest = files[MANIFEST]
    except (BadZipFile, EOFError, NotImplementedError, KeyError, ValueError, RuntimeError) as error:
        message = _("These bytes are not a whole model ({cause}). Save the pipeline again.")
        raise ModelError(message.format(cause=error)) from None
    return _opened(Manifest.read(manifest, "<bytes>"), files.__getitem__, "<bytes>")
