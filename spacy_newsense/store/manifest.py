"""A model's manifest: the version of its format, and a checksum of each file."""

import json
from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from ..errors import ModelError
from ..messages import N_, _
from .parts import Files

FORMAT = 3
MANIFEST = "manifest.json"
FORMAT_KEY = "newsense_format"


class Manifest(NamedTuple):
    format: int
    checksums: dict[str, str]

    @classmethod
    def of(cls, files: Files) -> "Manifest":
        return cls(FORMAT, {name: sha256(files[name]).hexdigest() for name in sorted(files)})

    @classmethod
    def read(cls, data: bytes, place: str) -> "Manifest":
        try:
            values = json.loads(data)
            number = values[FORMAT_KEY]
            if number <= FORMAT:
                checksums = dict(values["sha256"])
                # Never a path: a model may come from anyone.
                if number >= 1 and not any(set(name) & set("/\\:\0") for name in checksums):
                    return cls(number, checksums)
                raise ValueError
        except (ValueError, KeyError, TypeError):
            raise damaged(place, _("{file} cannot be read").format(file=MANIFEST)) from None
        message = _(
            "The model at {place} has format {number}, and this release reads formats up to {newest}. "
            "Upgrade spacy-newsense."
        )
        raise ModelError(message.format(place=place, number=number, newest=FORMAT))

    @property
    def sheet(self) -> str | None:
        """The name of the file with the labelled rows."""
        return next((name for name in self.checksums if name.endswith(".csv")), None)

    def to_bytes(self) -> bytes:
        return json.dumps({FORMAT_KEY: self.format, "sha256": self.checksums}, indent=1).encode()

    def verified(self, read: Callable[[str], bytes], place: str, *, unless: str | None = None) -> Files:
        """The content of each file."""
        files = {}
        for name, checksum in self.checksums.items():
            if name == unless:
                continue
            try:
                files[name] = data = read(name)
            except (FileNotFoundError, KeyError):
                raise damaged(place, _("{file} is missing").format(file=name)) from None
            if sha256(data).hexdigest() == checksum:
                continue
            if name != self.sheet:
                raise damaged(place, _("{file} is altered or cut short").format(file=name))
            # git changes the line ends of a text file on Windows.
            if sha256(data.replace(b"\r\n", b"\n")).hexdigest() != checksum:
                raise ModelError(_(_EDITED).format(file=name, place=place))
        return files


_EDITED = N_("{file} has changed since the model learnt it. Learn it again: newsense train {place}")


def damaged(place: str, fault: str) -> ModelError:
    message = _(
        "The model at {place} is damaged: {fault}. "
        "Copy the model or train it again with --replace; for the bundled one, reinstall spacy-newsense."
    )
    return ModelError(message.format(place=place, fault=fault))
