"""Dataclasses to and from NumPy and JSON files. Nothing is pickled, so loading runs no code."""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

import numpy as np

Part = TypeVar("Part")


def save_part(part: Any, folder: Path, name: str) -> None:
    """Write each array as `name.field.npy`, each inner dataclass likewise, and the rest as `name.json`."""
    folder.mkdir(parents=True, exist_ok=True)
    plain = {}
    for field in fields(part):
        value, inner_name = getattr(part, field.name), f"{name}.{field.name}"
        if isinstance(value, np.ndarray):
            np.save(folder / f"{inner_name}.npy", value, allow_pickle=False)
        elif is_dataclass(value):
            save_part(value, folder, inner_name)
        elif isinstance(value, tuple) and all(map(is_dataclass, value)):
            plain[field.name] = len(value)
            for number, item in enumerate(value):
                save_part(item, folder, f"{inner_name}.{number}")
        else:
            plain[field.name] = value
    text = json.dumps(plain, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    (folder / f"{name}.json").write_text(text, encoding="utf-8")


def load_part(kind: type[Part], folder: Path, name: str, *, mapped: bool = True) -> Part:
    """The reverse of `save_part`. Mapped arrays are read-only, and processes share them.

    A field is an array, a JSON value, a `Part`, a `Part | None` or a `tuple[Part, ...]`.
    """
    plain = json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))
    values: dict[str, Any] = {}
    for field, hint in get_type_hints(kind).items():
        inner_name = f"{name}.{field}"
        inner = get_args(hint)[0] if get_origin(hint) in (tuple, UnionType) else hint
        is_part = isinstance(inner, type) and is_dataclass(inner)
        if is_part and get_origin(hint) is tuple:
            names = (f"{inner_name}.{number}" for number in range(plain[field]))
            values[field] = tuple(load_part(inner, folder, each, mapped=mapped) for each in names)
        elif field in plain:
            values[field] = plain[field]
        elif is_part:
            is_newer = name == "model" and not (folder / f"{inner_name}.json").exists()
            source = Path(__file__).parents[1] / "data" if is_newer else folder
            values[field] = load_part(inner, source, inner_name, mapped=mapped)
        else:
            array = np.load(
                folder / f"{inner_name}.npy", mmap_mode="r" if mapped else None, allow_pickle=False
            )
            # A plain view: indexing np.memmap itself costs microseconds a call.
            values[field] = np.asarray(array)
    return kind(**values)
