"""Finds the entries of a word as people type it."""

import re
from collections.abc import Iterator
from itertools import islice, product

from ..text.kana import KANJI, to_hiragana, to_katakana
from ..text.tokenizer import norm_of
from .deinflection import Conjugation, Guess, dictionary_forms
from .entries import Entry, fold
from .old_kanji import to_new_kanji
from .packed import PackedDictionary

_LONGEST_TEXT = 200  # Longer than any name of a sense.
_MOST_VOWEL_GUESSES = 16
# As a Japanese input method types them. A name's own letters may be full-width, so it cannot be folded.
_NAME_MARKS = str.maketrans("（）：＃", "():#")
_HONORIFIC = re.compile("^[おご御]")
# What ー may stand for after each kana.
_LONG_VOWELS = {
    kana: vowels
    for row, vowels in (
        ("あかがさざただなはばぱまやらわゃぁ", "あ"),
        ("いきぎしじちぢにひびぴみりぃ", "い"),
        ("うくぐすずつづぬふぶぷむゆるゅぅ", "う"),
        ("えけげせぜてでねへべぺめれぇ", "いえ"),
        ("おこごそぞとどのほぼぽもよろょぉ", "うお"),
    )
    for kana in row
}
_INFLECTING = ("v1", "v5", "vk", "vs-", "adj-i")


def search(dictionary: PackedDictionary, text: str) -> list[Entry]:
    """By a spelling, a reading or a sense's name. An entry that JMdict has dropped is the last resort."""
    text = text.strip()
    if not text or len(text) > _LONGEST_TEXT:
        return []
    # The name of an entry without kanji is also the reading of others.
    written = dictionary.written(text)
    if not written and (entry := dictionary.named(text.translate(_NAME_MARKS))):
        return [entry]
    for spelling in dict.fromkeys(_spellings(fold(text))):
        if found := _entries(dictionary, spelling):
            return found
    return written


def _spellings(text: str) -> Iterator[str]:
    """Ever further from what was typed."""
    yield text
    yield (hiragana := to_hiragana(text))
    yield to_katakana(text)
    letters = [
        _LONG_VOWELS.get(before, letter) if letter in "ー〜~" else letter
        for before, letter in zip(f" {hiragana}", hiragana, strict=False)
    ]
    yield from map("".join, islice(product(*letters), _MOST_VOWEL_GUESSES))
    yield text.rstrip("ー〜~")
    yield to_new_kanji(text)
    yield norm_of(text)


def _entries(dictionary: PackedDictionary, text: str) -> list[Entry]:
    found = _current(dictionary, text, ("",))
    # Kana may be a noun and also an inflected verb: した, こない.
    if found and (KANJI.search(text) or any(_has_pos(entry, _INFLECTING) for entry in found)):
        return found
    plain = _HONORIFIC.sub("", text)
    guesses = dictionary_forms(text)
    if not found and plain != text:
        guesses += [Guess(plain, Conjugation.NOUN), *dictionary_forms(plain)]
    inflected = [
        (guess.conjugation is Conjugation.NOUN, entry)
        for guess in guesses
        for entry in _current(dictionary, guess.text, (*guess.conjugation.value, "exp"))
    ]
    # A verb explains more of the text than a noun that anything may follow.
    found += [entry for _, entry in sorted(inflected, key=lambda each: (each[0], not _is_common(each[1])))]
    return list({entry.number: entry for entry in found}.values())


def _current(dictionary: PackedDictionary, text: str, pos: tuple[str, ...]) -> list[Entry]:
    """Common ones first, and of those the ones that are usually in kana, if the text is."""
    entries = [entry for entry in dictionary.written(text) if not entry.is_dropped and _has_pos(entry, pos)]

    def rank(entry: Entry) -> tuple[bool, bool]:
        is_usual = KANJI.search(text) or entry.headword(entry.current_senses[0]).text == text
        return not _is_common(entry), not is_usual

    return sorted(entries, key=rank)


def _is_common(entry: Entry) -> bool:
    return any(each.priorities for each in entry.readings)


def _has_pos(entry: Entry, beginnings: tuple[str, ...]) -> bool:
    return any(each.startswith(beginnings) for sense in entry.senses for each in sense.pos or [""])
