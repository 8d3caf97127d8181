"""A copy of a pipeline that can be given away."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.language import Language
from spacy.strings import StringStore
from thinc.api import Config

from ..errors import InputError
from ..messages import _
from .component import NewSense

_PRIVATE = {"labels", "corpus"}


def shareable(nlp: Language, *, keep: str | Iterable[str] = ()) -> Language:
    """A copy without the user's labels, corpus and paths, or the words of the texts that it has read.

    `keep` may name "labels", "corpus" or both. spaCy's own `exclude` never reaches a component.
    """
    kept = {keep} if isinstance(keep, str) else set(keep)
    if not kept <= _PRIVATE:
        raise InputError(_('keep takes "labels", "corpus" or both, not {value}.').format(value=repr(keep)))
    ours = {name: each for name, each in nlp.components if isinstance(each, NewSense)}
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        nlp.to_disk(folder, exclude=[*ours, "strings", "config.cfg"])
        for name, component in ours.items():
            component.to_disk(folder / name, exclude=_PRIVATE - kept)
        _needed_strings(nlp).to_disk(folder / "vocab" / "strings.json")
        _without_paths(nlp.config, ours).to_disk(folder / "config.cfg")
        copy = spacy.load(folder)
    copy._path = None
    return copy


def _needed_strings(nlp: Language) -> StringStore:
    """The words that have a vector, and the components' labels. The rest came from the texts."""
    strings = nlp.vocab.strings
    words = [strings[key] for key in getattr(nlp.vocab.vectors, "key2row", ()) if key in strings]
    labels = [label for name, each in nlp.components for label in getattr(each, "labels", ())]
    return StringStore([*words, *labels])


def _without_paths(config: Config, ours: Iterable[str]) -> Config:
    config = config.copy()
    for name in ours:
        config["components"][name]["model_path"] = None
    # `spacy train` records its data there.
    in_use = str([config["nlp"], config["components"]])
    for name in config.get("paths", ()):
        if f"paths.{name}" not in in_use and f"paths:{name}" not in in_use:
            config["paths"][name] = None
    return config
