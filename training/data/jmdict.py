"""Reads JMdict's XML, in the all-languages or the English edition."""

import io
import re
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from spacy_newsense.dictionary.entries import Entry, Sense, Spelling
from spacy_newsense.errors import InputError

from .files import ADVICE, find_file, read_text

# A parser would expand `&v5r;` to a long description. The short code is what stays the same across releases.
_CODE = re.compile(r"&(?!amp;|lt;|gt;|quot;|apos;)([\w-]+);")
_FOREIGN_GLOSS = re.compile(r'<gloss xml:lang="(?!eng")[^<]*</gloss>')
_CREATED = re.compile(r"JMdict created: ([\d-]+)")

# The data's folders. Tatoeba's sense tags follow the first, which is the EDRDG's own file. The second
# is optional: a copy with example sentences, whose priorities, notes and restrictions are approximate.
PUBLISHED, REBUILT = "jmdict", "jmdict_2026"


class Release(NamedTuple):
    date: str  # As in 2020-07-11, or empty.
    entries: list[Entry]  # Those with an English sense, by entry number.


def read_jmdict(data: Path) -> list[Entry]:
    """The EDRDG's file as it stands. `training.dictionary.built` has the entries that the model has."""
    return read_release(data, PUBLISHED).entries


def read_release(data: Path, folder: str) -> Release:
    path = find_file(data, f"{folder}/JMdict*")
    xml = _CODE.sub(r"\1", _FOREIGN_GLOSS.sub("", read_text(path)))
    entries = []
    try:
        for _, element in ElementTree.iterparse(io.BytesIO(xml.encode())):
            if element.tag == "entry":
                entries.append(_entry(element))
                element.clear()
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is damaged or cut short ({error}). {ADVICE}") from None
    if not entries:
        raise InputError(f"{path} holds no JMdict entries. {ADVICE}")
    created = _CREATED.search(xml)
    return Release(created[1] if created else "", sorted(entry for entry in entries if entry.senses))


def _entry(element: Element) -> Entry:
    spellings = tuple(
        Spelling(each.findtext("keb", ""), _texts(each, "ke_pri"), _texts(each, "ke_inf"))
        for each in element.findall("k_ele")
    )
    readings = tuple(
        Spelling(each.findtext("reb", ""), *(_texts(each, tag) for tag in ("re_pri", "re_inf", "re_restr")))
        for each in element.findall("r_ele")
    )
    senses: list[Sense] = []
    for sense in element.findall("sense"):
        if glosses := _texts(sense, "gloss"):
            senses.append(
                Sense(
                    glosses,
                    # A part of speech holds for the later senses too, until one names its own.
                    pos=_texts(sense, "pos") or (senses[-1].pos if senses else ()),
                    misc=_texts(sense, "misc"),
                    fields=_texts(sense, "field") + _texts(sense, "dial"),
                    note="; ".join(_texts(sense, "s_inf")),
                    only_spellings=_texts(sense, "stagk"),
                    only_readings=_texts(sense, "stagr"),
                    references=_texts(sense, "xref") + _texts(sense, "ant"),
                    order=len(senses) + 1,
                )
            )
    return Entry(int(element.findtext("ent_seq", "0")), spellings, readings, tuple(senses))


def _texts(element: Element, tag: str) -> tuple[str, ...]:
    return tuple([child.text for child in element.findall(tag) if child.text])
