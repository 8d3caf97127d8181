"""Dataclasses to and from NumPy and JSON files. Nothing is pickled, so loading runs no code."""

import json
import math
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import fields, is_dataclass
from io import BytesIO
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Part = TypeVar("Part")
Files = Mapping[str, bytes]  # By name.

_LONGEST_HEADER = 10_000  # Bytes, as NumPy allows.


def files_of(part: Any, name: str, *, without: Container[str] = ()) -> Iterator[tuple[str, bytes]]:
    """Each array as `name.field.npy`, each inner dataclass likewise, and the rest as `name.json`.

    A field is an array, a JSON value, a `Part`, a `Part | None` or a `tuple[Part, ...]`.
    """
    plain = {}
    for field in fields(part):
        value, inner_name = getattr(part, field.name), f"{name}.{field.name}"
        if field.name in without:
            continue
        if isinstance(value, np.ndarray):
            buffer = BytesIO()
            np.save(buffer, value, allow_pickle=False)
            yield f"{inner_name}.npy", buffer.getvalue()
        elif is_dataclass(value):
            yield from files_of(value, inner_name)
        elif isinstance(value, tuple) and all(map(is_dataclass, value)):
            plain[field.name] = len(value)
            for number, item in enumerate(value):
                yield from files_of(item, f"{inner_name}.{number}")
        else:
            plain[field.name] = value
    text = json.dumps(plain, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    yield f"{name}.json", text.encode()


def part_of(kind: type[Part], files: Files, name: str, **given: Any) -> Part:
    """The reverse of `files_of`. The fields that are `given` are not read."""
    return _assembled(kind, name, files.__getitem__, lambda file: array_of(files[file]), given)


def array_of(data: bytes) -> NDArray[Any]:
    """A read-only view of a .npy file's content. `np.load` would copy it."""
    stream = BytesIO(data[:_LONGEST_HEADER])
    np.lib.format.read_magic(stream)
    shape, is_fortran, dtype = np.lib.format.read_array_header_1_0(stream)
    values = np.frombuffer(data, dtype, math.prod(shape), stream.tell())
    return values.reshape(shape, order="F" if is_fortran else "C")


def save_part(part: Any, folder: Path, name: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file, data in files_of(part, name):
        # A new file, since a process may have mapped the old one.
        (folder / file).unlink(missing_ok=True)
        (folder / file).write_bytes(data)


def load_part(kind: type[Part], folder: Path, name: str, *, mapped: bool = True) -> Part:
    """The reverse of `save_part`. Mapped arrays are read-only, and processes share them."""

    def array(file: str) -> NDArray[Any]:
        # A plain view: indexing np.memmap itself costs microseconds a call.
        return np.asarray(np.load(folder / file, mmap_mode="r" if mapped else None, allow_pickle=False))

    return _assembled(kind, name, lambda file: (folder / file).read_bytes(), array, {})


def _assembled(
    kind: type[Part],
    name: str,
    read: Callable[[str], bytes],
    array: Callable[[str], NDArray[Any]],
    given: dict[str, Any],
) -> Part:
    plain = json.loads(read(f"{name}.json"))
    values = dict(given)
    for field, hint in get_type_hints(kind).items():
        if field in given:
            continue
        inner_name = f"{name}.{field}"
        inner = get_args(hint)[0] if get_origin(hint) in (tuple, UnionType) else hint
        is_part = isinstance(inner, type) and is_dataclass(inner)
        if is_part and get_origin(hint) is tuple:
            names = (f"{inner_name}.{number}" for number in range(plain[field]))
            values[field] = tuple(_assembled(inner, each, read, array, {}) for each in names)
        elif field in plain:
            values[field] = plain[field]
        elif is_part:
            values[field] = _assembled(inner, inner_name, read, array, {})
        elif get_origin(hint) is not dict:  # One that an older model lacks takes its default.
            values[field] = array(f"{inner_name}.npy")
    return kind(**values)
