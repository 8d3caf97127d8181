"""Words that are right although the corpora lack them. Planted in the text, they teach that rare is right."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from spacy_newsense.dictionary.entries import Entry
from spacy_newsense.text.kana import HIRAGANA, KANJI, to_hiragana, to_katakana
from spacy_newsense.text.tokens import BOUNDARY, Form

from ..data.files import read_text
from ..data.jmdict import read_jmdict
from ..data.jmnedict import names_in

_KINDS_OF_NAME = {
    "s": "surname", "g": "given", "f": "given", "m": "given", "p": "place", "st": "place",
    "wk": "title", "pr": "title", "c": "body", "o": "body",
}  # fmt: skip
_PET_ENDINGS = ("ちゃん", "ちゃん", "くん", "さん", "たん", "りん", "っち", "ぴー")
_BRACKETS = ("「」", "「」", "『』", "『』", "【】", "“”")
_PEOPLE = frozenset("彼 彼女 あなた 息子 娘 母 父 夫 妻 友人 友達 先生 博士".split())
# A shorter term out of its context is just what a wrong conversion looks like.
_SHORTEST_TERM = 3
# The chance that each such token gives way.
_NAME_SHARE, _PERSON_SHARE, _NOUN_SHARE, _ADVERB_SHARE = 0.25, 0.2, 0.006, 0.02
_VERB_SHARE = 0.004  # That a mimetic word comes before it.


@dataclass(frozen=True)
class RareWords:
    words: dict[str, list[str]]  # By kind. A kind that the data lacks is not planted.

    @classmethod
    def read(cls, data: Path) -> "RareWords":
        return cls.of(read_jmdict(data), "".join(map(read_text, data.glob("names/enamdict*"))))

    @classmethod
    def of(cls, entries: Iterable[Entry], names: str) -> "RareWords":
        words = defaultdict(list)
        for spelling, reading, codes in names_in(names):
            for kind in filter(None, map(_KINDS_OF_NAME.get, codes)):
                words[kind].append(spelling)
                if kind == "given" and HIRAGANA.fullmatch(reading):
                    words["kana"].append(reading)
        for entry in entries:
            sense, first = entry.senses[0], (entry.spellings or entry.readings)[0]
            sound = entry.readings[0].text
            if "on-mim" in sense.misc and sound == 2 * sound[: len(sound) // 2]:
                words["mimetic"] += [to_hiragana(sound), to_katakana(sound)]
            elif (
                "n" in sense.pos
                and len(first.text) >= _SHORTEST_TERM
                and not (first.priorities or first.notes)
            ):
                # Half of the terms are loanwords, and an unknown loanword is as often a typo.
                words["term"] += [first.text] * (3 if KANJI.search(first.text) else 1)
        return cls(dict(words))

    def planted(self, forms: Sequence[Form], random: Random) -> list[Form]:
        """The tokens, a few of them replaced. What is planted has no tag, so that it gets no error."""
        result = []
        for before, form in zip((BOUNDARY, *forms), forms, strict=False):
            chance = random.random()
            word = self._word_for(form, before, chance, random) if chance < _NAME_SHARE else ""
            result.append(BOUNDARY._replace(surface=word) if word else form)
        return result

    def _word_for(self, form: Form, before: Form, chance: float, random: Random) -> str:
        def any_of(*kinds: str) -> str:
            return random.choice(self.words.get(random.choice(kinds), [""]))

        tag = form.tag
        if tag.startswith("名詞-固有名詞-人名"):
            return any_of("surname") if tag.endswith("姓") else any_of("given", "given", "kana")
        if tag.startswith("名詞-固有名詞"):
            return (
                ""
                if tag.endswith("国")
                else any_of("place")
                if "地名" in tag
                else any_of("body", "title", "")
            )
        if tag.startswith("副詞") and chance < _ADVERB_SHARE:
            return any_of("mimetic")
        # The rest begin a phrase, so that no compound is broken.
        if not before.tag.startswith(("助詞", "補助記号")) and before != BOUNDARY:
            return ""
        if form.surface in _PEOPLE and chance < _PERSON_SHARE:
            return _nickname(any_of("kana"), random) if random.random() < 0.5 else any_of("given", "surname")
        if tag == "名詞-普通名詞-一般" and chance < _NOUN_SHARE:
            return any_of("term")
        if tag == "名詞-普通名詞-一般" and chance < 1.5 * _NOUN_SHARE:
            title = any_of("title", "title", "term", "kana")
            return title and title.join(random.choice(_BRACKETS))
        if tag == "動詞-一般" and chance < _VERB_SHARE and (sound := any_of("mimetic")):
            return sound + random.choice(("", "と")) + form.surface
        return ""


def _nickname(name: str, random: Random) -> str:
    short = random.choice((name, name[:2]))
    return name and random.choice((short, short, to_katakana(short))) + random.choice(_PET_ENDINGS)
