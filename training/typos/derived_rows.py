"""Writes the rules' table of misspellings that follow from JMdict's common words.

    python -m training.typos.derived_rows BUILD

Each word is misspelt in the ways that writers misspell its kind. A result is kept only if it is nothing
else: JMdict has it as no word's proper spelling, and the modern corpora do not have it.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy_newsense.dictionary.entries import Entry
from spacy_newsense.text.kana import HIRAGANA, KANJI, KATAKANA
from spacy_newsense.text.tokens import Tokens
from spacy_newsense.typos.rules.table import FOLDER, Table, parse, table
from spacy_newsense.typos.rules.writing import Writing
from training.data.corpus import shards_in
from training.dictionary.built import load_entries

_HEADER = "# Written by training/typos/derived_rows.py from JMdict (EDRDG, CC BY-SA 4.0). Do not edit.\n"
_OLD_FICTION = "aozora"  # Its okurigana are those that are errors today.
_COMMON = frozenset(["ichi1", "news1", "spec1", "gai1"])
_IRREGULAR = frozenset(["ik", "sk", "io", "iK", "sK"])
# What follows the stem, by JMdict's part of speech.
_ENDINGS = {
    "adj-i": "い|く|かっ|けれ|さ",
    "v1": "る|た|て|ない|ます|まし|られ|よう|れば",
    "v5u": "う|い|っ|わ|え",
    "v5k": "く|き|い|か|け",
    "v5g": "ぐ|ぎ|い|が|げ",
    "v5s": "す|し|さ|せ",
    "v5t": "つ|ち|っ|た|て",
    "v5b": "ぶ|び|ん|ば|べ",
    "v5m": "む|み|ん|ま|め",
    "v5r": "る|り|っ|ら|れ",
}
_KANA_SLIPS = [
    ("づ", "ず"),
    ("ず", "づ"),
    ("ぢ", "じ"),
    ("じ", "ぢ"),
    ("(?<=[おこそとのほもよろごどぼ])お", "う"),
]
_LOANWORD_SLIPS = [
    *[("ッド", "ット"), ("ッグ", "ック"), ("ッジ", "ッチ"), ("ッズ", "ッツ")],
    *[("ャ", "ヤ"), ("ュ", "ユ"), ("ョ", "ヨ"), ("ッ", "ツ"), ("ズ", "ヅ"), ("ジ", "ヂ")],
]
_SHORTEST_KANA, _SHORTEST_LOANWORD = 4, 5
_ONE_KANJI = re.compile("([一-鿿])([ぁ-ゖ]+)")


def candidates(entries: Iterable[Entry]) -> list[str]:
    entries = list(entries)
    forms = [each for entry in entries for each in entry.spellings + entry.readings]
    proper = {each.text for each in forms if _IRREGULAR.isdisjoint(each.notes)}
    rows: dict[str, str] = {}
    for entry in entries:
        endings = next((_ENDINGS[each] for each in entry.senses[0].pos if each in _ENDINGS), "")
        for wrong, right in _misspellings(entry, bool(endings)):
            if wrong not in proper and endings:
                rows.setdefault(wrong, f"[{wrong[:-1]}>{right[:-1]}]{{{endings}}}")
            elif wrong not in proper:
                rows.setdefault(wrong, f"[{wrong}>{right}]")
    return sorted(set(rows.values()))


def _misspellings(entry: Entry, inflects: bool) -> Iterator[tuple[str, str]]:
    spellings, readings = (
        [each.text for each in forms if each.is_usual and _COMMON.intersection(each.priorities)]
        for forms in (entry.spellings, entry.readings)
    )
    for reading in readings[:1]:
        if KATAKANA.fullmatch(reading) and len(reading) >= _SHORTEST_LOANWORD:
            yield from _slips(reading, _LOANWORD_SLIPS)
        # Chinese words are seldom written in kana.
        is_native = not spellings or not KANJI.fullmatch(spellings[0]) or "uk" in entry.senses[0].misc
        if is_native and HIRAGANA.fullmatch(reading) and len(reading) >= _SHORTEST_KANA + inflects:
            yield from _slips(reading, _KANA_SLIPS)
        for spelling in spellings:
            if len(spelling) > 2 + inflects:
                yield from _slips(spelling, _KANA_SLIPS)
            # One kana too many. One too few is often permitted, as in 終る, and is left to the other tables.
            if (parts := _ONE_KANJI.fullmatch(spelling)) and reading.endswith(parts[2]):
                hidden = reading.removesuffix(parts[2])
                if len(hidden) > 1 and hidden[-1] not in "がのにをはもとでへやかなだしっんう":
                    yield parts[1] + hidden[-1] + parts[2], spelling


def _slips(word: str, slips: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for right, wrong in slips:
        for match in re.finditer(right, word):
            yield word[: match.start()] + wrong + word[match.end() :], word


def unattested(rows: list[str], corpora: Iterable[Tokens]) -> list[str]:
    """An error that the corpora have needs a reader's eye, and a row in another table."""
    search = Table(" ".join(rows))
    attested = Counter(row for tokens in corpora for row, _ in search.matches(Writing(tokens)))
    written = {parse(row).text for row in table("spelling", "idioms").rows}
    return [row for row in rows if not attested[row] and parse(row).text not in written]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    build = parser.parse_args().build
    corpora = (shard.tokens() for shard in shards_in(build) if shard.source != _OLD_FICTION)
    rows = unattested(candidates(load_entries(build).values()), corpora)
    (FOLDER / "derived.txt").write_text(_HEADER + "\n".join(rows) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main()
