"""A JMdict entry and its parts."""

import unicodedata
from typing import NamedTuple


class Spelling(NamedTuple):
    """A way to write an entry, in kanji or in kana."""

    text: str
    priorities: tuple[str, ...] = ()  # Such as ichi1 or nf12. Only common spellings have any.
    notes: tuple[str, ...] = ()  # Such as iK (irregular) or ok (outdated).
    only_spellings: tuple[str, ...] = ()  # For a reading that fits only some of the kanji spellings.


class Sense(NamedTuple):
    glosses: tuple[str, ...]
    pos: tuple[str, ...] = ()
    misc: tuple[str, ...] = ()  # Such as uk (usually in kana), arch or sl.
    fields: tuple[str, ...] = ()  # Subject fields and dialects.
    note: str = ""  # Such as "esp. 観る".
    only_spellings: tuple[str, ...] = ()
    only_readings: tuple[str, ...] = ()
    references: tuple[str, ...] = ()  # Related entries, as in 丸・まる・1. The packed dictionary drops them.

    @property
    def short_gloss(self) -> str:
        return "; ".join(self.glosses[:3])


class Entry(NamedTuple):
    number: int
    spellings: tuple[Spelling, ...]  # With kanji. Empty for a word that has none.
    readings: tuple[Spelling, ...]
    senses: tuple[Sense, ...]  # In English. Sense number n is senses[n - 1].

    @property
    def name(self) -> str:
        """As in `時間(じかん)`, or `もう` without kanji. Several entries can share it."""
        reading = self.readings[0].text
        return f"{self.spellings[0].text}({reading})" if self.spellings else reading

    @property
    def texts(self) -> list[str]:
        """Each distinct spelling and reading, folded."""
        return list(dict.fromkeys(fold(each.text) for each in self.spellings + self.readings))


def fold(text: str) -> str:
    """Sudachi's forms have half-width letters and digits, and JMdict's have full-width ones."""
    return unicodedata.normalize("NFKC", text)
