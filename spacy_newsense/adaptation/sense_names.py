"""Tells a mistyped name of a dictionary sense from a label of the user's own."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher

from ..dictionary.entries import Entry
from ..dictionary.packed import PackedDictionary
from ..errors import InputError
from ..messages import _
from ..text.context import Contexts
from .teaching import SpanLabel, word_at

# Any of a name's marks may be missing.
_LIKE_A_NAME = re.compile(
    r"(?P<spelling>[^():#]+?)(?:\((?P<reading>[^():#]+)\)?)?(?::\d+)?(?P<mark>#*)(?P<number>\d{0,9})"
)


def refuse_mistyped_names(
    dictionary: PackedDictionary, contexts: Contexts, labels: Iterable[SpanLabel]
) -> None:
    """Such a label would be learnt as a new sense, with no gloss or entry, beside the one that was meant."""
    seen = set()
    for label in labels:
        word = word_at(contexts, label)[1]
        if (word, label.sense) in seen or dictionary.labelled(label.sense).entry:
            continue
        seen.add((word, label.sense))
        if meant := _meant(dictionary, word, label.sense):
            message = _(
                "{origin}: no sense is named {label}. Did you mean {meant}? "
                "`newsense info {word}` lists the names. Give a sense of your own a label unlike them."
            )
            raise InputError(
                message.format(origin=label.origin, label=repr(label.sense), meant=meant, word=word)
            )


def _meant(dictionary: PackedDictionary, word: str, label: str) -> str | None:
    """The nearest name, or the range of an entry's names if the label has none of its numbers."""
    typed = "".join(unicodedata.normalize("NFKC", label).replace("♯", "#").split())
    parts = _LIKE_A_NAME.fullmatch(typed)
    if parts is None:
        return None
    spelling, reading, number = parts["spelling"], parts["reading"], parts["number"]
    is_numbered = bool(number and (parts["mark"] or reading))
    own = dictionary.written(word)
    if is_numbered:  # 時間#2, 時問(じかん)#2
        entries = [entry for entry in own if spelling in entry.texts or reading in entry.texts]
        if reading and not entries:
            entries = [entry for entry in dictionary.written(spelling) if reading in entry.texts]
    else:  # 時間(じかん), but neither 時間(枠) nor 時間2
        entries = [entry for entry in own if spelling in entry.texts and reading in entry.texts]
    if not entries:
        return None

    def nearness(entry: Entry) -> tuple[bool, bool, float]:
        has_number = 1 <= int(number or 0) <= len(entry.senses)
        return entry in own, has_number, SequenceMatcher(None, typed, dictionary.name(entry)).ratio()

    entry = max(entries, key=nearness)
    count = len(entry.senses)
    if 1 <= int(number or 0) <= count:
        return dictionary.label(entry, int(number))
    return " … ".join(dict.fromkeys([dictionary.label(entry, 1), dictionary.label(entry, count)]))
