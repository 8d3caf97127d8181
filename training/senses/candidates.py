"""Which JMdict senses a Sudachi form can have, and what speaks for each before its context is seen."""

import math
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from spacy_newsense.arrays import Bools, Floats, Ints
from spacy_newsense.dictionary.entries import Entry, Sense, Spelling, fold
from spacy_newsense.text.kana import KANJI, KATAKANA, to_hiragana
from spacy_newsense.text.tokens import Form

from .dictionary import Dictionary, SenseId

IRREGULAR = frozenset(("iK", "sK"))
RARE = frozenset(("arch", "obs", "obsc", "rare"))
SLANG = frozenset(("sl", "m-sl", "net-sl", "vulg", "X"))
_MARKED = frozenset(("chn", "dated", "poet", "derog", "hist", "litf", "fem", "male", "joc"))
_BOUND = frozenset(("suf", "n-suf", "pref", "n-pref", "ctr", "aux", "aux-v", "aux-adj", "prt"))
_ADVERBIAL = frozenset(("adv", "adv-to", "n-adv", "n-t", "conj", "int", "exp"))
_NO_FIT = -9.0


class Writing(NamedTuple):
    """All of a form that bears on its entry. The inflections of a word share it."""

    lemma: str
    norm: str
    tag: str
    sound: str  # The lemma's reading according to Sudachi, in hiragana.

    @classmethod
    def of(cls, form: Form) -> "Writing":
        reading = form.reading
        if form.tag.startswith(("動詞", "形容詞")):
            # Sudachi reads the inflected form, so the lemma's ending replaces the surface's.
            sizes = range(len(form.surface) + 1)
            stem = max(size for size in sizes if form.lemma.startswith(form.surface[:size]))
            reading = reading[: len(reading) - len(form.surface) + stem] + form.lemma[stem:]
        return cls(fold(form.lemma), form.norm, form.tag, to_hiragana(reading))


class Fit(NamedTuple):
    """How a writing and a sense agree."""

    other_reading: float
    minor_reading: float
    minor_spelling: float
    minor_spelling_of_common: float
    kana_for_kanji: float
    other_norm: float
    unlisted_kana: float
    unlisted_for_kana: float  # Katakana for emphasis, as in アリ and マジ.
    listed_katakana: float
    kanji_for_kana: float
    kana_for_kana: float
    spelling_notes: float
    barred_reading: float
    part_of_speech: float


class Standing(NamedTuple):
    """What the dictionary says of how common a sense is."""

    priority: float
    rank: float
    first: float
    rare: float
    slang: float
    marked: float
    field: float
    abbreviation: float
    glosses: float
    siblings: float


class Candidates(NamedTuple):
    senses: list[SenseId]
    forms: Sequence[Form]  # Commonest first.
    writing_of: Ints  # (forms,)
    possible: Bools  # (writings, senses)
    fits: Floats  # (writings, senses, len(Fit)) Zero for a word of one sense.


def candidates(forms: Sequence[Form], dictionary: Dictionary, seen: Sequence[Entry] = ()) -> Candidates:
    """The senses of one word's forms. Labels have `seen` some entries, which count if the spelling allows."""
    numbered: dict[Writing, int] = {}
    writing_of = np.array([numbered.setdefault(Writing.of(form), len(numbered)) for form in forms])
    found = [
        entries_for(writing, dictionary)
        | {each.number for each in seen if writing.lemma in each.texts or _is_potential(writing, each)}
        for writing in numbered
    ]
    entries = [dictionary.entries[number] for number in sorted(set().union(*found))]
    senses = [SenseId(entry.number, n) for entry in entries for n in range(1, len(entry.senses) + 1)]
    possible = np.array([[sense.entry in numbers for sense in senses] for numbers in found], dtype=bool)
    fits = np.zeros((*possible.shape, len(Fit._fields)), dtype=np.float32)
    if len(senses) > 1:
        for row, (writing, numbers) in enumerate(zip(numbered, found, strict=True)):
            if numbers:
                own = (entry for entry in entries if entry.number in numbers)
                fits[row, possible[row]] = [fit for entry in own for fit in _fits(writing, entry)]
    possible &= fits[:, :, Fit._fields.index("part_of_speech")] > _NO_FIT
    return Candidates(senses, forms, writing_of, possible, fits)


def entries_for(writing: Writing, dictionary: Dictionary) -> set[int]:
    """The numbers of the entries that can be written so."""

    def written(text: str) -> list[Entry]:
        entries = dictionary.written(text)
        return [each for each in entries if any(_pos_fit(writing.tag, s.pos) > _NO_FIT for s in each.senses)]

    lemma = writing.lemma
    by_lemma, by_norm = written(lemma), written(writing.norm)
    # A potential verb (読める) is no spelling of its verb, but it is a form of it.
    inflected = [entry for entry in by_norm if lemma != writing.norm and _is_potential(writing, entry)]
    if KANJI.search(lemma):
        regular = [each for each in by_lemma if IRREGULAR.isdisjoint(_notes(each, lemma))]
        entries = inflected + (regular or by_lemma or _read_as(writing, by_norm))
    else:
        # Kana fit every homophone, so only Sudachi's choice and those that are met in kana count.
        homophones = [*by_lemma, *(written(to_hiragana(lemma)) if KATAKANA.fullmatch(lemma) else [])]
        chosen = [entry for entry in by_norm if entry in homophones] or inflected or by_norm
        entries = chosen + [each for each in homophones if _is_met_in_kana(each, writing)] or by_lemma
    return {entry.number for entry in entries}


def standing(entry: Entry, number: int) -> Standing:
    sense = entry.senses[number - 1]
    return Standing(
        _priority(entry),
        math.log(number),
        number == 1,
        not RARE.isdisjoint(sense.misc),
        not SLANG.isdisjoint(sense.misc),
        not _MARKED.isdisjoint(sense.misc),
        bool(sense.fields),
        "abbr" in sense.misc,
        math.log(len(sense.glosses)),
        math.log(len(entry.senses)),
    )


def _fits(writing: Writing, entry: Entry) -> list[Fit]:
    in_kanji = bool(KANJI.search(writing.lemma))
    spelling = _named(entry.spellings, writing.lemma) or _named(entry.spellings, writing.norm)
    listed = _named(entry.readings, writing.lemma)
    reading = listed or next(
        (each for each in entry.readings if to_hiragana(each.text) == writing.sound), None
    )
    if reading is None and _is_potential(writing, entry):
        reading = entry.readings[0]
    other = reading is None or bool(
        spelling and spelling.text not in (reading.only_spellings or [spelling.text])
    )
    minor = bool(in_kanji and spelling and spelling is not entry.spellings[0] and not spelling.priorities)
    return [
        Fit(
            other_reading=other,
            minor_reading=bool(reading and reading is not entry.readings[0] and not reading.priorities),
            minor_spelling=minor,
            # A rare spelling of a common word has none of that word's commonness.
            minor_spelling_of_common=minor * _priority(entry),
            kana_for_kanji=not in_kanji and not _is_usually_kana(entry),
            other_norm=spelling is None and bool(KANJI.search(writing.norm)),
            unlisted_kana=not in_kanji and listed is None,
            unlisted_for_kana=not in_kanji and listed is None and _is_usually_kana(entry),
            listed_katakana=bool(KATAKANA.fullmatch(writing.lemma) and listed is entry.readings[0]),
            kanji_for_kana=in_kanji and "uk" in sense.misc,
            kana_for_kana=not in_kanji and ("uk" in sense.misc or not entry.spellings),
            spelling_notes=_spelling_fit(spelling.text, sense, entry) if in_kanji and spelling else 0.0,
            barred_reading=bool(reading and reading.text not in (sense.only_readings or [reading.text])),
            part_of_speech=_pos_fit(writing.tag, sense.pos),
        )
        for sense in entry.senses
    ]


def _spelling_fit(spelling: str, sense: Sense, entry: Entry) -> float:
    if spelling not in (sense.only_spellings or [spelling]):
        return -5.0
    if sense.note.startswith(("esp.", "usu.")) or sense.only_spellings:
        if spelling in sense.note or sense.only_spellings:
            return 0.0 if spelling == entry.spellings[0].text else 2.0
        return -1.0 * any(other.text in sense.note for other in entry.spellings)
    return 0.0


@cache
def _pos_fit(tag: str, pos: tuple[str, ...]) -> float:
    is_verb = any(
        each.startswith(("v1", "v2", "v4", "v5", "vs-", "vk", "vz", "vr", "vn", "aux-v")) for each in pos
    )
    is_adjective = any(each in ("adj-i", "adj-ix", "adj-ku", "adj-shiku", "aux-adj") for each in pos)
    if tag.startswith(("動詞", "形容詞")):
        return 0.0 if (is_verb if tag.startswith("動詞") else is_adjective) else _NO_FIT
    if (is_verb or is_adjective) and not any(each.startswith(("n", "adj-n", "adv")) for each in pos):
        return _NO_FIT
    if tag.startswith("名詞-数詞"):
        return 0.0 if "num" in pos else -2.0
    if "助数詞" in tag and "ctr" in pos:
        return 0.5
    if _BOUND.issuperset(pos):
        return -4.0 if tag.startswith(("副詞", "形状詞")) else -1.0
    if tag.startswith("副詞"):
        return 0.0 if _ADVERBIAL.intersection(pos) else -2.0
    if tag.startswith("形状詞"):
        return 0.0 if any(each.startswith(("adj", "adv")) for each in pos) else -2.0
    if "副詞可能" not in tag and _ADVERBIAL.issuperset(pos):
        return -1.0
    return 0.0


def _priority(entry: Entry) -> float:
    marks = {mark for each in entry.spellings + entry.readings for mark in each.priorities}
    # nf01 holds the 500 commonest words of a newspaper, and nf48 the last of 24,000.
    band = min((int(mark[2:]) for mark in marks if mark.startswith("nf")), default=48)
    common = not marks.isdisjoint(("ichi1", "news1", "spec1", "gai1"))
    return 1.5 * bool(marks) + common + (48 - band) / 48


def _read_as(writing: Writing, entries: list[Entry]) -> list[Entry]:
    """For a spelling that JMdict lacks: the entries with a reading that its kana allow."""
    pattern = re.compile(".+".join(map(re.escape, KANJI.split(to_hiragana(writing.lemma)))))
    fitting = [each for each in entries if any(pattern.fullmatch(to_hiragana(r.text)) for r in each.readings)]
    return fitting or entries


def _is_potential(writing: Writing, entry: Entry) -> bool:
    lemma, reading = writing.lemma, entry.readings[0].text
    ending = dict(zip("えけげせてねべめれ", "うくぐすつぬぶむる", strict=True)).get(lemma[-2:-1])
    if not (ending and writing.tag.startswith("動詞") and reading.endswith(ending)):
        return False
    return lemma[:-2] + ending in entry.texts


def _notes(entry: Entry, text: str) -> tuple[str, ...]:
    spelling = _named(entry.spellings, text)
    return spelling.notes if spelling else ()


def _named(spellings: Sequence[Spelling], text: str) -> Spelling | None:
    return next((each for each in spellings if fold(each.text) == text), None)


def _is_met_in_kana(entry: Entry, writing: Writing) -> bool:
    """Common verbs and nouns of one kanji are. All nouns would bring dozens of Chinese homophones."""
    listed = _named(entry.readings, writing.lemma)
    reading = listed or _named(entry.readings, to_hiragana(writing.lemma))
    if reading is None or not (reading.priorities or reading is entry.readings[0] or writing.lemma >= "ァ"):
        return False
    if _is_usually_kana(entry):
        return True
    if writing.lemma >= "ァ" and listed is not None:
        return True
    is_short = len("".join(KANJI.findall(entry.spellings[0].text))) == 1
    return bool(reading.priorities) and (is_short or writing.tag.startswith(("動詞", "形容詞")))


def _is_usually_kana(entry: Entry) -> bool:
    return not entry.spellings or any("uk" in sense.misc for sense in entry.senses)
