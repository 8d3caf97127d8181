"""Mends a rebuilt copy of JMdict with the exact details of an older file of the EDRDG's."""

from spacy_newsense.dictionary.entries import Entry, Spelling

from .matching import match_senses


def with_exact_details(rebuilt: list[Entry], published: list[Entry]) -> list[Entry]:
    exact = {entry.number: entry for entry in published}
    return [_mended(entry, exact[entry.number]) if entry.number in exact else entry for entry in rebuilt]


def _mended(entry: Entry, exact: Entry) -> Entry:
    known = {each.text: each for each in exact.spellings + exact.readings}
    # A word that had no priority may have become common since.
    had_priorities = any(each.priorities for each in known.values())

    def restriction(
        own: tuple[str, ...], older: tuple[str, ...], forms: tuple[Spelling, ...]
    ) -> tuple[str, ...]:
        """The older one says nothing of forms that came later."""
        if not older:
            return own
        texts = [each.text for each in forms]
        return tuple(text for text in texts if (text in older if text in known else text in (own or texts)))

    def form(own: Spelling, is_reading: bool) -> Spelling:
        older = known.get(own.text, own)
        return Spelling(
            own.text,
            older.priorities if had_priorities else own.priorities,
            tuple(dict.fromkeys(own.notes + older.notes)) if is_reading else own.notes,
            restriction(own.only_spellings, older.only_spellings, entry.spellings),
        )

    senses = list(entry.senses)
    if any(sense.only_spellings or sense.only_readings for sense in exact.senses):
        for earlier, later in match_senses(exact.senses, entry.senses).items():
            older, own = exact.senses[earlier], senses[later]
            senses[later] = own._replace(
                only_spellings=restriction(own.only_spellings, older.only_spellings, entry.spellings),
                only_readings=restriction(own.only_readings, older.only_readings, entry.readings),
            )
    spellings = tuple(form(each, False) for each in entry.spellings)
    return Entry(entry.number, spellings, tuple(form(each, True) for each in entry.readings), tuple(senses))
