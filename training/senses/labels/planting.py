"""Plants each cue in real contexts, so that the classifier also meets the cues that a sample lacks."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from spacy_newsense.arrays import Ints
from spacy_newsense.senses.features import PLACES, neighbours
from spacy_newsense.text.context import Contexts, Trait
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import Tokens

from ..dictionary import SenseId
from .cue_rules import SenseCues

_CHOICE = re.compile(r"\(([^()]*)\)\??|\[([^\]^]*)\]\??")
# Kana phrases are grammar, which every sample has plenty of.
_PLANTABLE = re.compile(r"[ぁ-ん]*[一-龥ァ-ヶ][ぁ-んァ-ヶー一-龥]*_?")


def spell_out(pattern: str) -> list[str]:
    """The strings that a pattern's groups and character classes stand for."""
    found = _CHOICE.search(pattern)
    if found is None:
        return [pattern]
    choices = list(found[2]) if found[1] is None else found[1].split("|")
    before, after = pattern[: found.start()], pattern[found.end() :]
    return [text for choice in choices for text in spell_out(before + choice + after)]


def plant_cues(
    rows: list[SenseCues], contexts: Contexts, centres: Ints
) -> tuple[Tokens, Ints, list[SenseId]]:
    """Overwrites the neighbours of some of `centres` with cues. Returns which, and the cues' senses."""
    cues = [
        (text, row.sense)
        for row in rows
        for cue in row.cues
        for text in spell_out(cue)
        if _PLANTABLE.fullmatch(text)
    ]
    planted = tokenize(text.rstrip("_") for text, _ in cues)
    cue_ids = np.split(planted.form_ids[1:] + len(contexts.tokens.forms), planted.text_ends[:-1])
    form_ids = contexts.tokens.form_ids.copy()
    used: dict[int, SenseId] = {}
    places = neighbours(contexts, centres)
    left, right = places[:, PLACES.index("L1")], places[:, PLACES.index("R1")]
    # A cue word replaces a noun that a particle joins to the word, or that follows a word other than a verb.
    is_noun = contexts.has(Trait.NOUN)
    lefts = np.flatnonzero(is_noun[left] & (centres - left == 2))
    rights = np.flatnonzero(is_noun[right] & (right - centres <= 2) & ~contexts.has(Trait.VERB)[centres])
    before, after, anywhere = (_unused(each, used) for each in (lefts, rights, np.arange(len(centres))))
    for (text, sense), ids in zip(cues, cue_ids, strict=False):
        if text.endswith("_"):
            words = ids[:-1]
            slots = [(anywhere, centres - len(words))] * 2
        else:
            words = ids[:1]
            slots = [(before, left), (before, left), (after, right)]
        for usages, starts in slots:
            if (usage := next(usages, None)) is not None:
                form_ids[starts[usage] : starts[usage] + len(words)] = words
                used[usage] = sense
    tokens = replace(contexts.tokens, forms=contexts.tokens.forms + planted.forms, form_ids=form_ids)
    return tokens, np.array(list(used), dtype=int), list(used.values())


def _unused(usages: Ints, used: dict[int, SenseId]) -> Iterator[int]:
    return (usage for usage in usages.tolist() if usage not in used)
