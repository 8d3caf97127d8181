"""`spacy_newsense.lookup`: what the model's dictionary says, as plain values."""

from pathlib import Path
from typing import Any

from ..dictionary.entries import Entry, Spelling
from ..dictionary.packed import PackedDictionary
from ..dictionary.search import search
from ..errors import InputError
from ..messages import _
from ..store.folder import load_model


def lookup(text: str, *, model_path: str | Path | None = None) -> list[dict[str, Any]]:
    """The JMdict entries of a word or an expression, perhaps inflected, or the entry of a sense's name."""
    if not isinstance(text, str):
        raise InputError(_("lookup needs a string, not {value}.").format(value=repr(text)))
    dictionary = load_model(model_path).dictionary
    return [as_values(dictionary, entry) for entry in search(dictionary, text)]


def as_values(dictionary: PackedDictionary, entry: Entry) -> dict[str, Any]:
    """The senses are in today's order, and those that JMdict has dropped come last."""
    senses = sorted(enumerate(entry.senses, 1), key=lambda each: (each[1].is_dropped, each[1].order))
    return {
        "entry": entry.number,
        "spellings": _shown(entry.spellings),
        "readings": _shown(entry.readings),
        "senses": [
            {
                "sense": dictionary.label(entry, number),
                "glosses": list(sense.glosses),
                "pos": list(sense.pos),
                "tags": sense.tags,
                "is_dropped": sense.is_dropped,
            }
            for number, sense in senses
        ],
    }


def _shown(spellings: tuple[Spelling, ...]) -> list[str]:
    return [each.text for each in spellings if not each.is_search_only]
