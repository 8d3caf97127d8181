"""Decides which spellings are rivals of which, from the corpora's tokens and from JMdict."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from spacy_newsense.arrays import Keys, find, keys_of
from spacy_newsense.text.context import Trait, traits_of
from spacy_newsense.text.kana import to_katakana
from spacy_newsense.text.lexicon import WordVectors
from spacy_newsense.text.tokens import Form, Tokens
from spacy_newsense.typos.homophones import Homophones, Rivals
from spacy_newsense.typos.spans import joinable_key, kanji_set, letters_of, word_key

from ..data.jmdict import Entry

MOST_RIVALS = 14
_PHRASE_TAG = "動詞-句"  # A verb with its ending, such as 始め + て, which is a rival of 初めて.
_LEAST_PHRASE_USES = 3  # In one shard.
_LEAST_USES = 12
_COMMON_READING, _OBSCURE_READING = 0.3, 0.05  # The least share of a reading that JMdict lists.
_COMMON_KANJI = 1000
_NEGLIGIBLE_SHARE = 0.005

Word = tuple[str, int]  # A norm and a `kanji_set`.


def count_forms(tokens: Tokens) -> Counter[Form]:
    """The forms with kanji, other than people's names and numerals, and the frequent verb phrases."""
    forms, ids = tokens.forms, tokens.form_ids
    counts: Counter[Form] = Counter()
    for form, uses in zip(forms, np.bincount(ids).tolist(), strict=False):
        if not form.surface.isascii() and "人名" not in form.tag and "名詞-数詞" not in form.tag:
            counts[form] = uses
    is_verb = np.array([form.tag.startswith("動詞") for form in forms])
    is_ending = np.array([form.tag in ("助詞-接続助詞", "助動詞") for form in forms])
    firsts = np.flatnonzero(is_verb[ids[:-1]] & is_ending[ids[1:]])
    pairs, uses = np.unique(ids[firsts].astype(np.int64) * len(forms) + ids[firsts + 1], return_counts=True)
    for pair, count in zip(pairs.tolist(), uses.tolist(), strict=True):
        if count >= _LEAST_PHRASE_USES:
            verb, ending = forms[pair // len(forms)], forms[pair % len(forms)]
            joined = Form._make(map(str.__add__, verb, ending))
            counts[joined._replace(lemma=verb.lemma, tag=_PHRASE_TAG)] += count
    return counts


class Spelling(NamedTuple):
    form: Form
    kanji: int
    uses: float
    share: float  # How often this surface has this reading.

    @property
    def word(self) -> Word:
        return self.form.norm, self.kanji

    @property
    def is_phrase(self) -> bool:
        return self.form.tag == _PHRASE_TAG


class Link(NamedTuple):
    rival: Spelling
    share: float = 0.0  # How often the written surface has the rival's reading.
    related: bool = False


class Inventory:
    """Every known surface with its readings and its rivals."""

    def __init__(self, counts: Counter[Form], entries: Iterable[Entry]) -> None:
        self._entries: dict[str, set[int]] = defaultdict(set)
        self._standard: set[str] = set()
        listed: dict[str, dict[str, float]] = defaultdict(dict)
        for entry in entries:
            self._read_entry(entry, listed)
        self.by_surface = _spellings(counts, listed)
        self.uses: Counter[Word] = Counter()
        kanji_uses: Counter[str] = Counter()
        for surface, spellings in self.by_surface.items():
            uses = round(sum(spelling.uses for spelling in spellings))
            kanji_uses.update({letter: uses for letter in surface if uses and kanji_set(letter)})
            for spelling in spellings:
                self.uses[spelling.word] += round(spelling.uses)
        self._common_kanji = {kanji for kanji, _ in kanji_uses.most_common(_COMMON_KANJI)}
        # What a word needs to be suggested. A small corpus cannot ask for much.
        self.least_uses = least_uses = min(_LEAST_USES, 1 + counts.total() / 1_000_000)
        self.by_reading: dict[str, list[Spelling]] = defaultdict(list)
        for spellings in self.by_surface.values():
            for spelling in spellings:
                is_used = self.uses[spelling.word] >= least_uses and spelling.uses >= least_uses / 5
                # Nobody types an obscure reading to get a word, though one can be offered for it.
                if is_used and spelling.share > _OBSCURE_READING:
                    self.by_reading[spelling.form.reading].append(spelling)
        for spellings in self.by_reading.values():
            spellings.sort(key=lambda spelling: -spelling.uses)
        self.links = {
            surface: links for surface in self.by_surface if (links := self._links_of(surface)) is not None
        }

    def _read_entry(self, entry: Entry, listed: dict[str, dict[str, float]]) -> None:
        for spelling in entry.spellings:
            text = unicodedata.normalize("NFKC", spelling.text)
            if {"iK", "sK"}.isdisjoint(spelling.notes):
                self._entries[text].add(entry.number)
            if {"ichi1", "news1", "news2"} & set(spelling.priorities):
                self._standard.add(text)
            for reading in entry.readings:
                if not reading.notes and spelling.text in (reading.only_spellings or [spelling.text]):
                    sound = to_katakana(reading.text)
                    weight = (
                        _COMMON_READING if spelling.priorities and reading.priorities else _OBSCURE_READING
                    )
                    listed[text][sound] = max(listed[text].get(sound, 0), weight)

    def _links_of(self, surface: str) -> list[Link] | None:
        """None if no other word has its reading. An empty list keeps a variant from its standard form."""
        own = self.by_surface[surface]
        main = max(own, key=lambda spelling: spelling.uses)
        shares = {spelling.form.reading: spelling.share for spelling in own}
        others = [
            (rival, share)
            for reading, share in shares.items()
            for rival in self.by_reading.get(reading, ())
            if rival.form.surface != surface and not (rival.is_phrase and main.is_phrase)
        ]
        if not others:
            return None
        kept: dict[tuple[str, Word], Link] = {}
        for rival, share in sorted(others, key=lambda other: -other[0].uses * other[1]):
            if main.kanji & rival.kanji in (main.kanji, rival.kanji):
                continue
            alike = [each for each in own if each.form.reading == rival.form.reading]
            usual = max(each.uses for each in alike) / 10
            related = any(self._one_word(each.form, rival.form) for each in alike if each.uses >= usual)
            if not related or self._told_apart(main, rival):
                kept.setdefault((rival.form.surface, rival.word), Link(rival, share, related))
            if len(kept) == MOST_RIVALS:
                break
        return list(kept.values())

    def _one_word(self, written: Form, rival: Form) -> bool:
        entries = self._entries.get(written.lemma, set())
        return written.norm == rival.norm or not entries.isdisjoint(self._entries.get(rival.lemma, ()))

    def _told_apart(self, written: Spelling, rival: Spelling) -> bool:
        """Whether one spelling of a dictionary's word can still be a mistake for another."""
        if rival.form.lemma not in self._standard:
            return False
        if written.form.lemma in self._standard:
            # Standard kanji that share a native reading divide its senses: 挙げる, 揚げる.
            return all(each.form.tag.startswith(("動詞", "形容詞")) for each in (written, rival))
        # Real variants have old or rare kanji (棲息), or are in use (充分). JMdict also lists slips (絶体).
        return (
            written.form.norm != rival.form.norm
            and len(written.form.surface) > 1
            and self.uses[written.word] < _NEGLIGIBLE_SHARE * self.uses[rival.word]
            and all(letter in self._common_kanji for letter in written.form.surface)
        )

    def homophones(self, vectors: WordVectors) -> Homophones:
        lists = {
            reading: list(map(Link, frequent[:MOST_RIVALS]))
            for reading, rivals in self.by_reading.items()
            if (
                frequent := [
                    each for each in rivals if each.uses >= 4 * self.least_uses and not each.is_phrase
                ]
            )
        }
        lists |= self.links
        contested = (
            each for surface, links in self.links.items() if links for each in self.by_surface[surface]
        )
        spellings = [each for each in contested if self.uses[each.word] >= self.least_uses]
        ordered = sorted(lists, key=joinable_key)
        links = [link for key in ordered for link in lists[key]]
        numbers = {rival: number for number, rival in enumerate(dict.fromkeys(link.rival for link in links))}
        known = {each.word: each.form for each in [*spellings, *numbers]}
        known_letters = letters_of(known.values())
        words, order = np.unique(word_key(known_letters.norm, known_letters.kanji), return_index=True)
        return Homophones(
            rivals=_rivals([rival.form for rival in numbers], words),
            words=words,
            uses=np.array([self.uses[word] for word in known], dtype=np.float32)[order],
            rows=vectors.rows_of(keys_of([form.norm for form in known.values()]))[order].astype(np.uint16),
            keys=np.array([joinable_key(key) for key in ordered], dtype=np.uint64),
            bounds=np.cumsum([0, *(len(lists[key]) for key in ordered)], dtype=np.int32),
            link_rival=np.array([numbers[link.rival] for link in links], dtype=np.int32),
            link_share=np.ceil([100 * link.share for link in links]).astype(np.uint8),
            link_related=np.array([link.related for link in links], dtype=bool),
        )


def _spellings(counts: Counter[Form], listed: dict[str, dict[str, float]]) -> dict[str, list[Spelling]]:
    """Sudachi gives most surfaces one reading everywhere, so JMdict's others get a share of the uses."""
    seen: dict[str, dict[tuple[str, str], tuple[Form, float]]] = defaultdict(dict)
    for form, count in counts.most_common():
        surface = unicodedata.normalize("NFKC", form.surface)
        # Sudachi folds a bracketed reading into its token.
        if kanji_set(surface) and surface.isalpha() and surface != form.reading:
            form = form._replace(surface=surface)
            commonest, earlier = seen[surface].get((form.norm, form.reading), (form, 0))
            seen[surface][form.norm, form.reading] = commonest, earlier + count
    by_surface = {}
    for surface in dict.fromkeys([*seen, *filter(kanji_set, listed)]):
        forms = list(seen[surface].values()) or [(Form(surface, surface, surface, "", ""), 0.01)]
        main, main_uses = next((each for each in forms if each[0].lemma == surface), forms[0])
        heard = {form.reading for form, _ in forms}
        for reading, weight in listed.get(surface, {}).items():
            if reading not in heard:
                forms.append((main._replace(reading=reading), weight * main_uses))
        by_reading: dict[str, float] = defaultdict(float)
        for form, uses in forms:
            by_reading[form.reading] += uses if form.reading else 0
        kanji, total = kanji_set(surface), sum(by_reading.values())
        # A reading that the dictionary lists is never as rare as Sudachi can make it look.
        floors = listed.get(surface, {})
        if spellings := [
            Spelling(form, kanji, uses, max(by_reading[form.reading] / total, floors.get(form.reading, 0)))
            for form, uses in forms
            if form.reading
        ]:
            by_surface[surface] = spellings
    return by_surface


def _rivals(forms: list[Form], words: Keys) -> Rivals:
    letters = letters_of(forms)
    is_phrase = np.array([form.tag == _PHRASE_TAG for form in forms], dtype=bool)
    traits = np.array([traits_of(form) for form in forms], dtype=np.uint16)
    return Rivals(
        texts=[form.surface for form in forms],
        surface=letters.surface.copy(),
        norm=letters.norm.copy(),
        reading=letters.reading.copy(),
        kanji=letters.kanji.copy(),
        word=find(words, word_key(letters.norm, letters.kanji)).astype(np.int32),
        traits=np.where(is_phrase, traits | Trait.PARTICLE.value, traits),
    )
