"""`spacy_newsense.lookup`: what the model's dictionary says, as plain values."""

from pathlib import Path
from typing import Any

from ..dictionary.entries import Entry, Spelling
from ..dictionary.packed import PackedDictionary
from ..errors import InputError
from ..messages import _
from ..store.folder import load_model
from ..text.tokenizer import tokenize
from ..text.tokens import Form

# JMdict keeps these misspellings only so that a search finds the entry.
_SEARCH_ONLY = {"sK", "sk"}
_ENDINGS = ("助動詞", "助詞-接続助詞")


def lookup(text: str, *, model_path: str | Path | None = None) -> list[dict[str, Any]]:
    """The JMdict entries of a word or an expression, perhaps inflected, or the entry of a sense's name."""
    if not isinstance(text, str):
        raise InputError(_("lookup needs a string, not {value}.").format(value=repr(text)))
    dictionary = load_model(model_path).dictionary
    return [_as_values(dictionary, entry) for entry in _entries(dictionary, text.strip())]


def _entries(dictionary: PackedDictionary, text: str) -> list[Entry]:
    # First, since the name of an entry without kanji is also the reading of others.
    found = dictionary.written(text)
    if not found and (entry := dictionary.named(text)):
        return [entry]
    for spelling in () if found else _dictionary_forms(text):
        if found := dictionary.written(spelling):
            break
    return sorted(found, key=lambda entry: not any(each.priorities for each in entry.readings))


def _dictionary_forms(text: str) -> list[str]:
    """With one ending after another taken off: 腹が立ちました gives 腹が立ちます and 腹が立つ."""
    tokens = tokenize([text])
    forms = [tokens.form(position) for position in range(1, len(tokens) - 1)]
    spellings = []
    while forms:
        last = forms.pop()
        before = "".join(form.surface for form in forms)
        spellings += [before + last.lemma, before + last.norm]
        if not _is_ending(last, forms):
            break
    return spellings


def _is_ending(form: Form, before: list[Form]) -> bool:
    is_auxiliary = form.tag.endswith("非自立可能") and bool(before) and before[-1].tag.startswith(_ENDINGS)
    return form.tag.startswith(_ENDINGS) or form.norm == "為る" or is_auxiliary


def _as_values(dictionary: PackedDictionary, entry: Entry) -> dict[str, Any]:
    return {
        "entry": entry.number,
        "spellings": _shown(entry.spellings),
        "readings": _shown(entry.readings),
        "senses": [
            {
                "sense": dictionary.label(entry, number),
                "glosses": list(sense.glosses),
                "pos": list(sense.pos),
                "tags": [*sense.fields, *sense.misc],
            }
            for number, sense in enumerate(entry.senses, 1)
        ],
    }


def _shown(spellings: tuple[Spelling, ...]) -> list[str]:
    return [each.text for each in spellings if _SEARCH_ONLY.isdisjoint(each.notes)]
