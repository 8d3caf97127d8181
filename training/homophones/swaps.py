"""Makes artificial conversion errors, of the kinds that an input method makes."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from spacy_newsense.arrays import Floats, Ints
from spacy_newsense.text.context import Contexts
from spacy_newsense.typos.spans import joinable_key, letters_of, spans_of

from .inventory import Inventory, Spelling

# Mistakes are flatter than use: rare words are both mistyped and offered more than their share.
_OFFER_POWER = 0.5
_MISTYPE_POWER = -0.45
# Writers attend to names. Homophones among verbs and adjectives are close in meaning, so they slip through.
_PRONE_TAGS = {"固有名詞": 0.25, "動詞": 3, "形容詞": 3}
_SPLIT_SHARE = 0.08  # Of a word's mistakes, those that convert its reading as two words: 専 + 問.
_LONGEST_SENTENCE = 80  # In tokens.


class Slips(NamedTuple):
    """The ways to get one surface wrong."""

    proneness: float
    wrong: list[str]
    odds: Floats  # Cumulative, up to 1.


class Swap(NamedTuple):
    wrong: str  # A sentence.
    right: str
    start: int  # In `wrong`.
    end: int


def slips_of(inventory: Inventory) -> dict[int, Slips]:
    """By the `joinable_key` of the right surface."""
    offers: dict[str, dict[str, float]] = defaultdict(dict)
    meant: dict[str, Spelling] = {}
    for surface, links in inventory.links.items():
        own = inventory.by_surface[surface]
        main = max(own, key=lambda spelling: spelling.uses)
        for rival, share, related in links:
            # An input method knows some grammar, and a writer misses what looks nearly right.
            likeness = (3 if main.form.tag[:2] == rival.form.tag[:2] else 1) * (1 + _overlap(main, rival))
            weight = main.uses**_OFFER_POWER * share**0.5 * rival.share * likeness * (0.4 if related else 1)
            offers[rival.form.surface][surface] = max(weight, offers[rival.form.surface].get(surface, 0))
    for spellings in inventory.by_reading.values():
        for spelling in spellings:
            if spelling.uses > meant.get(spelling.form.surface, spelling._replace(uses=0)).uses:
                meant[spelling.form.surface] = spelling
    slips = {}
    for surface, spelling in meant.items():
        options = offers[surface]
        if splits := _splits(inventory, spelling):
            scale = _SPLIT_SHARE * max(sum(options.values()), 10) / sum(splits.values())
            options |= {wrong: weight * scale for wrong, weight in splits.items()}
        if options:
            odds = np.cumsum(list(options.values()))
            proneness = spelling.uses**_MISTYPE_POWER * min(odds[-1], 500) ** 0.8
            proneness *= next((times for tag, times in _PRONE_TAGS.items() if tag in spelling.form.tag), 1)
            slips[joinable_key(surface)] = Slips(proneness, list(options), odds / odds[-1])
    return slips


def _overlap(one: Spelling, other: Spelling) -> bool:
    return (one.kanji & other.kanji).bit_count() >= 3


def _splits(inventory: Inventory, spelling: Spelling) -> dict[str, float]:
    surface, reading = spelling.form.surface, spelling.form.reading
    if spelling.uses < 4 * inventory.least_uses or spelling.kanji.bit_count() <= 3:
        return {}
    splits = {}
    for cut in range(1, len(reading)):
        for head in inventory.by_reading.get(reading[:cut], ())[:6]:
            for tail in inventory.by_reading.get(reading[cut:], ())[:6]:
                wrong = head.form.surface + tail.form.surface
                both = (head.kanji | tail.kanji) & spelling.kanji
                if wrong not in inventory.by_surface and both != spelling.kanji:
                    half_right = surface.startswith(head.form.surface) or surface.endswith(tail.form.surface)
                    splits[wrong] = (head.uses * tail.uses) ** (_OFFER_POWER / 2) * (20 if half_right else 1)
    return splits


def make_swaps(
    contexts: Contexts, slips: dict[int, Slips], count: int, random: np.random.Generator
) -> list[Swap]:
    """Up to `count` sentences of the text, each with one word converted wrongly."""
    tokens = contexts.tokens
    spans = spans_of(contexts, letters_of(tokens.forms))
    sentences = contexts.sentence[spans.first]
    starts, ends = (
        contexts.sentence.searchsorted(sentences),
        contexts.sentence.searchsorted(sentences, "right"),
    )
    surfaces, which = np.unique(spans.surface, return_inverse=True)
    weights = np.array([slips[key].proneness if key in slips else 0.0 for key in surfaces.tolist()])[which]
    weights *= ends - starts <= _LONGEST_SENTENCE
    size = min(count, int(np.count_nonzero(weights)))
    if size == 0:
        return []
    swaps = []
    for span in random.choice(len(weights), size, replace=False, p=weights / weights.sum()).tolist():
        options = slips[int(spans.surface[span])]
        wrong = options.wrong[options.odds.searchsorted(random.random())]
        cuts = np.array([starts[span], spans.first[span], spans.last[span] + 1, ends[span]])
        before, right, after = _pieces(contexts, cuts)
        swaps.append(Swap(before + wrong + after, before + right + after, len(before), len(before + wrong)))
    return swaps


def _pieces(contexts: Contexts, cuts: Ints) -> list[str]:
    """The text between each two positions. Latin words get back the spaces between them."""
    tokens = contexts.tokens
    pieces = []
    for start, end in zip(cuts[:-1].tolist(), cuts[1:].tolist(), strict=True):
        surfaces = [tokens.forms[form].surface for form in tokens.form_ids[start:end].tolist()]
        pieces.append("".join(text + " " * text.isascii() * text.isalnum() for text in surfaces))
    return pieces
