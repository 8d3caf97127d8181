"""Finds in JMdict what `Misspellings` knows: irregular spellings, set phrases and the sounds of kanji."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from spacy_newsense.dictionary.entries import Entry, Spelling
from spacy_newsense.text.kana import HIRAGANA, KANJI, KATAKANA, to_hiragana
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.misspellings import (
    FIRST_KANJI,
    KANJI_COUNT,
    LONGEST_STEM,
    Misspellings,
    blanked_keys,
    running_sums,
)
from spacy_newsense.typos.ngrams import KeyFilter, ngram_keys

_IRREGULAR = frozenset(["iK", "sK", "ik", "sk"])
_IDIOMATIC = frozenset(["yoji", "id", "proverb"])
_DISUSED = frozenset(["arch", "obs", "obsc", "rare"])
_KANJI = re.compile("[\u4e00-\u9fff]")
_STEM = re.compile("[\u4e00-\u9fff].*[\u4e00-\u9fff々]")
# Writers differ in these with no error: long vowels, small kana, and ヴ.
_LOANWORD_VARIANTS = str.maketrans("ァィゥェォヴ", "アイウエオブ", "ー・")
_LEAST_USES = 30  # For a short word that JMdict does not call common.
_RIGHT_USES_FOR_EACH_WRONG = 12
_STRAY_USES = 3
_EVERYDAY_KANJI = 1500
_SMALL_VOWELS = frozenset("ぁぃぅぇぉ")  # They are casual on purpose.


def misspellings_of(entries: Sequence[Entry], surfaces: Counter[str], seen: KeyFilter) -> Misspellings:
    sounds = _sounds(entries)
    numbers = {
        sound: number
        for number, sound in enumerate(sorted({*(s for own in sounds.values() for s in own)}), 1)
    }
    table = np.zeros((KANJI_COUNT, 2), dtype=np.uint16)
    for kanji, own in sounds.items():
        table[ord(kanji) - FIRST_KANJI, : len(own[:2])] = [numbers[sound] for sound in own[:2]]
    blanks = {
        (stem, place, numbers[sound]): strength
        for stem, reading, strength in sorted(_phrases(entries, surfaces, seen), key=lambda each: each[2])
        for place, kanji in enumerate(stem)
        for sound in sounds.get(kanji, ())
        if sound in reading
    }
    letters = np.array([[*map(ord, stem.ljust(LONGEST_STEM, "\0"))] for stem, _, _ in blanks]).reshape(
        -1, LONGEST_STEM
    )
    places, sound_numbers = np.array([each[1:] for each in blanks], dtype=np.int64).reshape(-1, 2).T
    right = letters[np.arange(len(letters)), places]
    keys = blanked_keys(running_sums(letters)[:, -1], right, places, sound_numbers)
    order = np.argsort(keys, kind="stable")
    strengths = np.array(list(blanks.values()), dtype=np.uint8)
    irregular = _unused_variants(entries, surfaces, seen) | _irregular(entries, surfaces)
    return Misspellings(irregular, table, keys[order], right[order].astype(np.uint16), strengths[order])


def right_stems(entries: Sequence[Entry]) -> list[str]:
    return sorted(
        {stem for entry in entries for each in _regular(entry.spellings) if (stem := _stem(each.text))}
    )


def set_phrases(entries: Sequence[Entry]) -> list[str]:
    """The first spellings of idioms and of common long words."""
    chosen = (
        each for each in entries if each.spellings and (each.spellings[0].priorities or _is_idiom(each))
    )
    return sorted({each.spellings[0].text for each in chosen if len(_stem(each.spellings[0].text)) > 2})


def _is_idiom(entry: Entry) -> bool:
    return "exp" in entry.senses[0].pos or any(_IDIOMATIC.intersection(each.misc) for each in entry.senses)


def _regular(spellings: Sequence[Spelling]) -> list[Spelling]:
    return [each for each in spellings if _IRREGULAR.isdisjoint(each.notes)]


def _stem(text: str) -> str:
    found = _STEM.search(text)
    return found[0] if found and len(found[0]) <= LONGEST_STEM else ""


def _unvoiced(reading: str) -> str:
    return re.sub("[\u3099\u309a]", "", unicodedata.normalize("NFD", to_hiragana(reading)))


def _phrases(
    entries: Sequence[Entry], surfaces: Counter[str], seen: KeyFilter
) -> Iterator[tuple[str, str, int]]:
    """The stem, the reading and the strength of each spelling that people really write."""
    others = []
    for entry in entries:
        regular = _regular(entry.spellings)
        if (
            not regular
            or not (stem := _stem(regular[0].text))
            or not _DISUSED.isdisjoint(entry.senses[0].misc)
        ):
            continue
        reading, first = _unvoiced(entry.readings[0].text), regular[0]
        is_common = bool(first.priorities) or surfaces[first.text] >= _LEAST_USES
        is_idiom = len(stem) > 2 and _is_idiom(entry)
        if is_common or is_idiom:
            yield stem, reading, 1 + is_common + is_idiom
        elif len(stem) > 2:
            others.append((stem, reading, 1))
    tokens = tokenize(stem for stem, _, _ in others)
    sizes = np.diff(tokens.text_ends, prepend=0) - 1
    ends_seen = [seen.has(keys[tokens.text_ends - 1]) for keys in ngram_keys(tokens)]
    is_seen = np.where(sizes > 2, ends_seen[1], ends_seen[0] & (sizes == 2))
    yield from (each for each, known in zip(others, is_seen, strict=True) if known or surfaces[each[0]] > 1)


def _sounds(entries: Sequence[Entry]) -> dict[str, list[str]]:
    """Each kanji's readings, the commonest first, from the words of two kanji and the kanji's own entries."""
    words = [
        (each.text, _unvoiced(entry.readings[0].text), 1 + 3 * bool(each.priorities))
        for entry in entries
        for each in entry.spellings[:2]
        if _KANJI.match(each.text)
    ]
    pairs = [each for each in words if len(each[0]) == 2 and _KANJI.match(each[0][1])]
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    # Every cut of a word's reading gets a vote. Then each word votes only for the cut that the others favour.
    for text, reading, _ in pairs:
        for cut in _cuts(reading):
            votes[text[0]][reading[:cut]] += cut
            votes[text[1]][reading[cut:]] += len(reading) - cut
    sounds: dict[str, Counter[str]] = defaultdict(Counter)
    for text, reading, weight in pairs:
        if cuts := _cuts(reading):
            cut = max(cuts, key=lambda each: votes[text[0]][reading[:each]] * votes[text[1]][reading[each:]])
            sounds[text[0]][reading[:cut]] += weight
            sounds[text[1]][reading[cut:]] += weight
    for text, reading, weight in words:
        ending = _unvoiced(text[1:])
        if len(text) <= 3 and reading.endswith(ending) and reading != ending:
            sounds[text[0]][reading.removesuffix(ending)] += weight
    return {kanji: [sound for sound, _ in own.most_common(6)] for kanji, own in sounds.items()}


def _cuts(reading: str) -> list[int]:
    return [cut for cut in range(1, len(reading)) if reading[cut] not in "ゃゅょっんー"]


def _irregular(entries: Sequence[Entry], surfaces: Counter[str]) -> dict[str, str]:
    regular = {each.text for entry in entries for each in _regular(entry.spellings + entry.readings)}
    found = {}
    for entry in entries:
        in_kana = not entry.spellings or surfaces[entry.readings[0].text] >= _LEAST_USES
        for spellings in (entry.spellings, entry.readings * in_kana):
            right = [each.text for each in _regular(spellings)]
            for wrong in (each.text for each in spellings if each.text not in regular and len(each.text) > 1):
                if right and all(_differs(wrong, each) for each in right):
                    meant = max(right, key=lambda each: (len(set(wrong) & set(each)), surfaces[each]))
                    if surfaces[meant] > _RIGHT_USES_FOR_EACH_WRONG * max(surfaces[wrong] - _STRAY_USES, 0):
                        found[wrong] = meant
    return found


def _unused_variants(entries: Sequence[Entry], surfaces: Counter[str], seen: KeyFilter) -> dict[str, str]:
    """JMdict lists some misspellings with no mark. They differ in one kanji, and the corpora shun them."""
    uses: Counter[str] = Counter()
    for surface, count in surfaces.items():
        uses.update(dict.fromkeys(_KANJI.findall(surface), count))
    # A rare kanji is an old or a learned form, and is chosen on purpose.
    everyday = {kanji for kanji, _ in uses.most_common(_EVERYDAY_KANJI)}
    first_spellings = {entry.spellings[0].text for entry in entries if entry.spellings}
    found = {
        each.text: meant
        for entry in entries
        for each in entry.spellings[1:]
        if surfaces[meant := entry.spellings[0].text] >= _LEAST_USES
        and surfaces[each.text] <= _STRAY_USES * (surfaces[meant] > _LEAST_USES * _STRAY_USES)
        and not (each.priorities or each.notes or each.text in first_spellings)
        and len(each.text) == len(meant) > 1
        and KANJI.fullmatch(each.text + meant)
        and sum(map(str.__ne__, each.text, meant)) == 1
        and "々" not in each.text + meant
        and everyday.issuperset(set(each.text) - set(meant))
    }
    tokens = tokenize(found)
    is_split = np.diff(tokens.text_ends, prepend=0) > 2
    is_used = is_split & seen.has(ngram_keys(tokens)[0][tokens.text_ends - 1])
    return {wrong: meant for (wrong, meant), used in zip(found.items(), is_used, strict=True) if not used}


def _differs(wrong: str, right: str) -> bool:
    if KATAKANA.fullmatch(wrong.replace("・", "")):
        return wrong.translate(_LOANWORD_VARIANTS) != right.translate(_LOANWORD_VARIANTS)
    if HIRAGANA.fullmatch(wrong):
        return len(wrong) == len(right) and _SMALL_VOWELS.isdisjoint(wrong)
    return not set(_KANJI.findall(wrong)) <= set(right)
