"""Every run of morphemes that is written or read as some entry is."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

import numpy as np

from ..arrays import Bools, Ints, Keys, is_new, key_of
from .hashing import shift_of
from .inflection import Ending
from .joints import Change, joints_after
from .morphemes import Morphemes, Role, Script, WordClass
from .table import EntryTable, Usage
from .units import Kind

_MASU, _ZU = (np.uint64(key_of(word)) for word in ("ます", "ず"))
_PARTICLE_SHIFT = np.array(shift_of("が"), dtype=np.uint64)
_AS_WRITTEN = (1 << Ending.NORM) - 1  # Among the bits of `Matches.ways`.
_WAYS = 2 * len(Ending)
_AS_POTENTIAL = 1 << Ending.POTENTIAL | 1 << len(Ending) + Ending.POTENTIAL

Arrays = TypeVar("Arrays", bound=tuple)


class Stems(NamedTuple):
    """Runs of morphemes, perhaps empty, that some text of the dictionary starts with. Shape (stems,)."""

    first: Ints
    next: Ints  # The morpheme after it.
    surface: Keys
    surface_shift: Keys
    sound: Keys
    sound_shift: Keys
    letters: Keys
    script: Ints
    departure: Ints  # 0 for the exact wording, or else a `Change` plus 4 times a `Gap`.
    gap_start: Ints  # Morphemes. Both are 0 for the exact wording.
    gap_end: Ints


class Matches(NamedTuple):
    """A *span* of morphemes with an entry that it can be. Shape (matches,), sorted by span."""

    first: Ints
    last: Ints
    entry: Ints  # Its index in the table.
    row: Ints
    text: Keys  # The hash of what was looked up.
    ways: Ints  # A bit for each `Ending` that matched as written, and then for each that matched as read.
    senses: Keys
    script: Ints
    departure: Ints
    gap_start: Ints
    gap_end: Ints


def chosen(arrays: Arrays, which: Ints | Bools) -> Arrays:
    """The same rows of every array of a named tuple."""
    if which.dtype == bool:
        which = which.nonzero()[0]
    return type(arrays)(*[each[which] for each in arrays])


def matches_in(text: Morphemes, table: EntryTable) -> Matches:
    is_word = text.has(Role.WORD)
    # A space parts two nouns. Before or after hiragana, it is more often a wrapped line.
    is_kana = (text.script & Script.HIRAGANA.value).astype(bool)
    joins = is_word.copy()
    joins[1:] &= (text.start[1:] == text.end[:-1]) | is_kana[1:] | is_kana[:-1]
    words = is_word.nonzero()[0]
    zeros, no_text = np.zeros_like(words), np.zeros(len(words), dtype=np.uint64)
    empty = Stems(
        words,
        words,
        no_text,
        no_text + 1,
        no_text,
        no_text + 1,
        no_text,
        text.script[words] * 0,
        zeros,
        zeros,
        zeros,
    )
    exact = _joined(_grown(empty, text, table, joins))
    bridged = _bridged(exact, text, table)
    stems = _joined([exact, *_grown(bridged, text, table, joins)]) if len(bridged.first) else exact
    return _looked_up(stems, text, table)


def _joined(stems: list[Stems]) -> Stems:
    return Stems(*map(np.concatenate, zip(*stems, strict=True)))


def _grown(stems: Stems, text: Morphemes, table: EntryTable, joins: Bools) -> list[Stems]:
    """These stems and all their continuations."""
    found = [stems]
    while True:
        added = stems.next
        surface = stems.surface + stems.surface_shift * text.surface[added]
        sound = stems.sound + stems.sound_shift * text.sound[added]
        going = (joins[added + 1] & (table.may_go_on(surface) | table.may_go_on(sound))).nonzero()[0]
        if not len(going):
            return found
        stems, added = chosen(stems, going), added[going]
        stems = stems._replace(
            next=added + 1,
            surface=surface[going],
            surface_shift=stems.surface_shift * text.surface_shift[added],
            sound=sound[going],
            sound_shift=stems.sound_shift * text.sound_shift[added],
            letters=stems.letters | text.letters[added],
            script=stems.script | text.script[added],
        )
        found.append(stems)


def _bridged(stems: Stems, text: Morphemes, table: EntryTable) -> Stems:
    """The stems that end in a noun, with the particle that the dictionary would have, up to a predicate."""
    stems = chosen(stems, (stems.next > stems.first) & text.has(Role.NOUN)[stems.next - 1])
    joints = joints_after(text, stems.next - 1)
    stems = chosen(stems, joints.noun)
    stems = stems._replace(
        next=joints.predicate,
        surface=stems.surface + stems.surface_shift * joints.particle,
        surface_shift=stems.surface_shift * _PARTICLE_SHIFT,
        sound=stems.sound + stems.sound_shift * joints.particle,
        sound_shift=stems.sound_shift * _PARTICLE_SHIFT,
        script=stems.script | Script.HIRAGANA.value,
        departure=joints.change + 4 * joints.gap,
        gap_start=joints.gap_start,
        gap_end=joints.predicate,
    )
    return chosen(stems, table.may_go_on(stems.surface) | table.may_go_on(stems.sound))


def _looked_up(stems: Stems, text: Morphemes, table: EntryTable) -> Matches:
    """Each stem with each ending of the morpheme that follows it."""
    endings = text.endings(stems.next)
    is_single = stems.first == stems.next
    # How many morphemes negate the last word otherwise than ない does: ず, ぬ or ませ-ん.
    is_zu = text.word == _ZU
    negation = is_zu[stems.next + 1] + 2 * ((text.word[stems.next + 1] == _MASU) & is_zu[stems.next + 2])
    endings[negation == 0, :, Ending.NEGATIVE] = 0
    endings[~is_single, :, Ending.NORM] = 0
    # After another verb, a verb of its own can be a potential too: 聞き取れる.
    after_verb = ~is_single & (text.word_class[stems.next - 1] == WordClass.VERB.value)
    endings[~(text.has(Role.POTENTIAL)[stems.next] | after_verb), :, Ending.POTENTIAL] = 0
    shifts = np.array([stems.surface_shift, stems.sound_shift]).T[:, :, None]
    hashes = np.array([stems.surface, stems.sound]).T[:, :, None] + shifts * endings
    is_asked = endings != 0
    is_asked[:, 1] &= hashes[:, 1] != hashes[:, 0]
    asked = is_asked.ravel().nonzero()[0]
    hashes = hashes.ravel()[asked]
    hits, row = table.rows_of(hashes)
    stem, way = np.divmod(asked[hits], _WAYS)
    entry, ending, last = table.entries_of(row), way % len(Ending), stems.next[stem]
    senses = table.senses[table.sense_ids[row], _word_classes(text, last, ending, is_single[stem])]
    letters = stems.letters[stem] | text.letters[last]
    is_homophone = (way >= len(Ending)) & (letters & ~table.letters[entry] != 0)
    kept = ((senses != 0) & ~is_homophone).nonzero()[0]
    stem, way, last = stem[kept], way[kept], last[kept]
    matches = Matches(
        stems.first[stem],
        last + negation[stem] * (ending[kept] == Ending.NEGATIVE.value),
        entry[kept],
        row[kept],
        hashes[hits[kept]],
        1 << way,
        senses[kept],
        stems.script[stem] | text.script[last],
        stems.departure[stem],
        stems.gap_start[stem],
        stems.gap_end[stem],
    )
    return _plausible(_merged(matches), text, table)


def _word_classes(text: Morphemes, last: Ints, ending: Ints, is_single: Bools) -> Ints:
    is_surface = ending == Ending.SURFACE.value
    own = text.word_class[last]
    # An inflected form may be listed itself (休み, なさい), but one kana of a verb is never another word.
    is_other_word = is_surface & text.has(Role.INFLECTED)[last] & (text.end[last] - text.start[last] > 1)
    own = np.where(is_other_word & (own != WordClass.FUNCTION.value), WordClass.ANY.value, own)
    longer = np.where(is_surface, WordClass.ANY.value, WordClass.INFLECTING.value)
    return np.where(is_single & (ending != Ending.NEGATIVE.value), own, longer)


def _merged(matches: Matches) -> Matches:
    """One match for each span and entry: the most exact, with all the ways in which it matched."""
    order = ((matches.first << 28) + ((matches.last - matches.first) << 20) + matches.entry).argsort(
        kind="stable"
    )
    starts = is_new(matches.first[order], matches.last[order], matches.entry[order]).nonzero()[0]
    ways = np.bitwise_or.reduceat(matches.ways[order], starts)
    return chosen(matches, order[starts])._replace(ways=ways)


def _plausible(matches: Matches, text: Morphemes, table: EntryTable) -> Matches:
    # A word in kanji that the dictionary lists so is no entry that is listed otherwise (遭う, 会う).
    is_written = matches.ways & _AS_WRITTEN != 0
    span = is_new(matches.first, matches.last).cumsum()
    has_written = np.bincount(span, is_written)[span] > 0
    is_barred = ~is_written & has_written & (matches.script & Script.KANJI.value != 0)
    # What only looks like a potential is none if the dictionary lists it: 売り切れる is not 売り切る.
    is_guess = (matches.ways & ~_AS_POTENTIAL == 0) & ~text.has(Role.POTENTIAL)[matches.last]
    is_barred |= is_guess & (np.bincount(span, ~is_guess)[span] > 0)
    # Words that are an entry as they stand are no other entry with a gap: 手も足も出ない is not 手が出ない.
    has_exact = np.bincount(span, is_written & (matches.departure == 0))[span] > 0
    is_barred |= has_exact & (matches.gap_end > matches.gap_start)
    longer = (matches.first < matches.last).nonzero()[0]
    phrases = chosen(matches, longer)
    listed = table.listed(phrases.row)
    is_expression = listed["kind"] == Kind.EXPRESSION.value
    # Only an expression has room for other words.
    may_depart = is_expression | (
        (listed["kind"] == Kind.GRAMMAR.value) & (phrases.departure == Change.FOCUS.value)
    )
    # A pronoun or an adverb is no noun in kana: そこを突く is not 底を突く.
    is_other_word = (
        ~text.has(Role.NOUN | Role.PREDICATE)[phrases.first] & text.has(Role.PARTICLE)[phrases.first + 1]
    )
    is_other_word &= is_expression & (text.letters[phrases.first] == 0) & ~is_listed_so(phrases, listed)
    is_barred[longer] |= is_other_word | ((phrases.departure > 0) & ~may_depart)
    return chosen(matches, ~is_barred)


def is_listed_so(matches: Matches, listed: Mapping[str, Ints]) -> Bools:
    """Whether the entry is usually written so: in one of its spellings, or in kana if it is a kana word."""
    is_written = matches.ways & _AS_WRITTEN != 0
    in_kana = matches.script & (Script.KANJI | Script.OTHER).value == 0
    is_katakana = listed["script"] & matches.script & Script.KATAKANA.value != 0
    is_kana_word = (listed["usage"] > Usage.KANJI.value) & (listed["script"] & matches.script != 0)
    return is_written & (~in_kana | is_kana_word | is_katakana)
