"""A JMdict entry and its parts."""

import re
import unicodedata
from typing import NamedTuple

# JMdict keeps these misspellings only so that a search finds the entry.
_SEARCH_ONLY = frozenset({"sK", "sk"})
# Rare, outdated and irregular forms.
_UNUSUAL = _SEARCH_ONLY | {"rK", "rk", "oK", "ok", "iK", "ik", "io"}
_BRIEF_GLOSS, _LONGEST_GLOSS = 32, 60


class Spelling(NamedTuple):
    """A way to write an entry, in kanji or in kana."""

    text: str
    priorities: tuple[str, ...] = ()  # Such as ichi1 or nf12. Only common spellings have any.
    notes: tuple[str, ...] = ()  # Such as iK (irregular) or ok (outdated).
    only_spellings: tuple[str, ...] = ()  # For a reading that fits only some of the kanji spellings.

    @property
    def is_search_only(self) -> bool:
        return not _SEARCH_ONLY.isdisjoint(self.notes)

    @property
    def is_usual(self) -> bool:
        return _UNUSUAL.isdisjoint(self.notes)


class Sense(NamedTuple):
    glosses: tuple[str, ...]
    pos: tuple[str, ...] = ()
    misc: tuple[str, ...] = ()  # Such as uk (usually in kana), arch or sl.
    fields: tuple[str, ...] = ()  # Subject fields and dialects.
    note: str = ""  # Such as "esp. 観る".
    only_spellings: tuple[str, ...] = ()
    only_readings: tuple[str, ...] = ()
    references: tuple[str, ...] = ()  # Related entries, as in 丸・まる・1. The packed dictionary drops them.
    order: int = 1  # Its place in today's JMdict, from 1, or 0 if JMdict has dropped it.
    is_added: bool = False  # The first release that gave names, the JMdict of 2020, did not have it.

    @property
    def short_gloss(self) -> str:
        """The first glosses, as many as are brief. A long first one loses its asides, and then its end."""
        gloss = self.glosses[0]
        for another in self.glosses[1:3]:
            if len(gloss) + len(another) <= _BRIEF_GLOSS:
                gloss += f"; {another}"
        if len(gloss) > _LONGEST_GLOSS:
            gloss = re.sub(r"\s*\([^()]*\)", "", gloss).strip() or gloss
        if len(gloss) > _LONGEST_GLOSS:
            gloss = gloss[:_LONGEST_GLOSS].rsplit(" ", 1)[0].rstrip(",;") + "…"
        return gloss

    @property
    def is_dropped(self) -> bool:
        return self.order == 0

    @property
    def tags(self) -> list[str]:
        """JMdict's codes for its fields, dialects and usage, such as comp and sl."""
        return [*self.fields, *self.misc]


class Headword(NamedTuple):
    text: str
    reading: str


class NamedSense(NamedTuple):
    """A sense as users meet it. A label of their own has no entry, reading or tags."""

    name: str
    gloss: str
    entry: int = 0
    headword: str | None = None
    reading: str | None = None
    tags: tuple[str, ...] = ()


class Entry(NamedTuple):
    number: int
    spellings: tuple[Spelling, ...]  # With kanji. Empty for a word that has none.
    readings: tuple[Spelling, ...]
    senses: tuple[Sense, ...]  # In English. Sense number n is senses[n - 1], even once it is dropped.
    kept_name: str = ""  # The name that an earlier release gave, if today's spellings would give another.

    @property
    def name(self) -> str:
        """As in `時間(じかん)`, or `もう` without kanji. Several entries can share it."""
        if self.kept_name:
            return self.kept_name
        reading = next((each for each in self.readings if not each.is_search_only), self.readings[0]).text
        spelling = next((each.text for each in self.spellings if not each.is_search_only), None)
        return f"{spelling}({reading})" if spelling else reading

    @property
    def texts(self) -> list[str]:
        """Each distinct spelling and reading, folded."""
        return list(dict.fromkeys(fold(each.text) for each in self.spellings + self.readings))

    @property
    def current_senses(self) -> list[int]:
        """The numbers of the senses that JMdict has today, in its order."""
        numbers = (number for number, sense in enumerate(self.senses, 1) if not sense.is_dropped)
        return sorted(numbers, key=lambda number: self.senses[number - 1].order)

    @property
    def is_dropped(self) -> bool:
        return all(sense.is_dropped for sense in self.senses)

    def headword(self, number: int) -> Headword:
        """How people usually write the entry in the sense with this number, and how that is read."""
        sense = self.senses[number - 1]
        readings = _allowed(self.readings, sense.only_readings)
        spellings = _allowed(self.spellings, sense.only_spellings)
        pairs = [
            (spelling, reading)
            for reading in readings
            for spelling in spellings
            if not spelling.is_search_only and spelling.text in (reading.only_spellings or [spelling.text])
        ]
        if pairs and "uk" not in sense.misc:
            # JMdict lists the commonest first. A note such as "esp. 観る" gives the sense's own spelling.
            spelling, reading = max(
                pairs, key=lambda pair: (sense.note.startswith(f"esp. {pair[0].text}"), pair[0].is_usual)
            )
            if "rK" not in spelling.notes or sense.only_spellings:
                return Headword(spelling.text, reading.text)
        kana = max(readings, key=lambda each: (each.is_usual, bool(each.priorities))).text
        return Headword(kana, kana)


def _allowed(forms: tuple[Spelling, ...], only: tuple[str, ...]) -> list[Spelling]:
    """A dropped sense may be restricted to forms that have gone too."""
    return [each for each in forms if each.text in only] or list(forms)


def fold(text: str) -> str:
    """Sudachi's forms have half-width letters and digits, and JMdict's have full-width ones."""
    return unicodedata.normalize("NFKC", text)
