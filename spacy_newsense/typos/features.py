"""What the judge knows of each correction."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, key_of
from ..text.context import Contexts, Trait
from ..text.kana import HIRAGANA, KANJI, KATAKANA
from ..text.network_inputs import paragraphs_of
from ..text.tokens import BOUNDARY_ID, Form
from .corrections import Correction, Ground, adjoins, difference, surface_of
from .misspellings import LONG_PHRASE
from .ngrams import KeyFilter
from .rereading import reread
from .sites import Site

_COMMON_LETTERS = "をがのにはでとなもてたいかしるー"
_TRAITS = np.array(
    [Trait.NOUN, Trait.VERB, Trait.NAME, Trait.NUMBER, Trait.PARTICLE, Trait.SYMBOL, Trait.JAPANESE]
)
_STYLE_REACH = np.arange(-30, 31)
_LISTED = frozenset([Ground.CONTEST, Ground.SET_PHRASE, Ground.IRREGULAR, Ground.LOOK_ALIKE])
_LIVELY_MARKS = frozenset("!?！？…‥〜～―♪☆★笑")
_LONG_BEFORE = frozenset("クスツヌフムユルグズブプュコソトノホモヨロゴゾドボポョケセテネヘメレゲゼデベペ")
_LARGEST_CHANGE = 25.0
_MUCH_COMMONER = 3  # Bands.
_RARE_BAND, _STRONG_SUSPICION = 3, 1.5


class Features(NamedTuple):
    """Every field has one value or row for each correction of each site."""

    site: Ints
    values: Floats
    is_variant: Bools  # It only spells the same word in another accepted way.
    # 1 if it replaces a rare noun of JMdict's that the network hardly suspects, and half if that noun is only
    # much rarer than its replacement.
    of_term: Floats
    # It makes a non-word or a long phrase into one of the same sound, which fits better and the corpora have.
    mends_phrase: Bools


def features_of(contexts: Contexts, sites: Sequence[Site], seen: KeyFilter) -> Features:
    tokens, said = contexts.tokens, contexts.expectations
    corrections = [each for site in sites for each in site.corrections.values()]
    sizes = np.array([len(site.corrections) for site in sites])
    site_of, site_starts = np.arange(len(sites)).repeat(sizes), sizes.cumsum() - sizes
    written, corrected = reread(contexts, sites, seen)
    gains = (corrected.totals - written.totals).clip(-_LARGEST_CHANGE, _LARGEST_CHANGE)
    grounds = np.array([[each.grounds.get(ground, 0) for ground in Ground] for each in corrections])
    sounds_same = (written.sounds == corrected.sounds)[:, None]
    compared = np.hstack([grounds, gains[:, :1], -corrected.at_site[:, :1]])
    first, last = np.array([(each.first, each.last) for each in corrections]).T
    near = np.column_stack([first - 1, first, last, last + 1])
    is_boundary = tokens.form_ids[near] == BOUNDARY_ID
    in_dictionary = _in_dictionary(contexts, corrections, seen)
    values = np.hstack(
        [
            gains,
            written.at_site,
            corrected.at_site,
            grounds,
            grounds > 0,
            sounds_same,
            grounds * sounds_same,
            (np.maximum.reduceat(compared, site_starts)[site_of] - compared),
            np.where(is_boundary, -5, said.error[near].clip(-8, 8)),
            said.fit[near],
            said.band[near],
            is_boundary[:, ::3],
            contexts.row[near[:, 1:3]] == 0,
            (contexts.traits[near][..., None] & _TRAITS != 0).reshape(len(near), -1),
            [_letters_changed(site, result) for site in sites for result in site.corrections],
            [_placing(contexts, each) for each in corrections],
            _style(contexts, sites)[site_of],
            in_dictionary,
        ]
    )
    of = dict(zip(Ground, grounds.T, strict=True))
    is_rare, is_one_token = said.band[first] <= _RARE_BAND, first == last
    is_listed = np.any([of[ground] > 0 for ground in _LISTED], axis=0)
    is_garbled = is_rare & [_garbles_vowel(contexts, each) for each in corrections]
    is_noun = (
        is_one_token & contexts.has(Trait.NOUN)[first] & in_dictionary[:, 0] & (of[Ground.IRREGULAR] == 0)
    )
    is_rarer = (corrected.band - written.band >= _MUCH_COMMONER) & (said.error[first] < 0)
    is_non_word = (
        is_one_token & (said.band[first] == 0) & ~contexts.has(Trait.NAME)[first] & ~in_dictionary[:, 0]
    )
    is_broken = (of[Ground.SET_PHRASE] >= LONG_PHRASE) | (is_non_word & (of[Ground.SET_PHRASE] > 0))
    _, fit, *_, new_triples = gains.T
    return Features(
        site_of,
        values,
        is_variant=(written.words == corrected.words) & ~is_listed & ~is_garbled,
        of_term=is_noun * np.maximum(is_rare & (said.error[first] < _STRONG_SUSPICION), is_rarer / 2),
        mends_phrase=is_broken & sounds_same[:, 0] & (fit > 0) & (new_triples < 0),
    )


def _garbles_vowel(contexts: Contexts, correction: Correction) -> bool:
    """Sudachi forgives any long vowel. Writers leave out only those of -er and -y, and never double one."""
    written = surface_of(contexts.tokens, correction.first, correction.last)
    start, old, new = difference(written, correction.text)
    before = written[start - 1 : start]
    return (old, new, before) == ("ー", "", "ー") or ((old, new) == ("", "ー") and before in _LONG_BEFORE)


def _letters_changed(site: Site, result: str) -> list[float]:
    start, old, new = difference(site.written, result)
    before, after = site.before + site.written[:start], site.written[start + len(old) :] + site.after
    is_doubled = bool(old) and not new and (before.endswith(old) or after.startswith(old))
    is_swap = len(old) > 1 and sorted(old) == sorted(new)
    return [is_doubled, is_swap, *_letters(old), *_letters(new), *_scripts(before[-1:]), *_scripts(after[:1])]


def _scripts(text: str) -> list[bool]:
    return [bool(script.search(text)) for script in (HIRAGANA, KATAKANA, KANJI)]


@lru_cache(maxsize=4096)
def _letters(text: str) -> list[float]:
    return [not text, min(len(text), 3), *_scripts(text), *(text == each for each in _COMMON_LETTERS)]


def _in_dictionary(contexts: Contexts, corrections: Sequence[Correction], seen: KeyFilter) -> Bools:
    """Whether JMdict has what is written and what would replace it: alone, and joined to each neighbour."""
    tokens, texts = contexts.tokens, []
    for each in corrections:
        before, after = (tokens.form(side).surface or " " for side in (each.first - 1, each.last + 1))
        for text in (surface_of(tokens, each.first, each.last), each.text):
            texts += [text, before + text, text + after]
    return seen.has(np.array(list(map(key_of, texts)), dtype=np.uint64)).reshape(len(corrections), -1)


def _placing(contexts: Contexts, correction: Correction) -> list[bool]:
    tokens = contexts.tokens
    before, after = correction.first - 1, correction.last + 1
    tags = " ".join(tokens.form(each).tag for each in range(before + 1, after))
    return [
        adjoins(tokens, before),
        adjoins(tokens, correction.last),
        *(tokens.form(each).surface.isascii() for each in (before, after)),
        tokens.form(after).surface in ("、", "，"),
        *(tag in tags for tag in ("人名", "副詞", "感動詞", "終助詞", "助動詞")),
    ]


@lru_cache(maxsize=100_000)
def _marks(form: Form) -> tuple[bool, ...]:
    is_casual = (
        "終助詞" in form.tag
        or "感動詞" in form.tag
        or form.norm in ("てる", "ちゃう", "って", "じゃ", "けれど")
    )
    is_lively = not _LIVELY_MARKS.isdisjoint(form.surface)
    surface = form.surface
    return is_casual, is_lively, surface.isascii(), surface in ("。", "．"), surface == "「", surface == "」"


def _style(contexts: Contexts, sites: Sequence[Site]) -> Floats:
    """How the text around each site is written. Where the network is lost anyway, its doubts count less."""
    tokens, said = contexts.tokens, contexts.expectations
    first, last = np.array([(site.first, site.last) for site in sites]).T[:, :, None]
    reach = first + _STYLE_REACH
    around = reach.clip(0, len(tokens) - 1)
    paragraphs = paragraphs_of((tokens.form_ids[around] == BOUNDARY_ID).ravel()).reshape(around.shape)
    inside = paragraphs == paragraphs[:, len(_STYLE_REACH) // 2, None]
    others = inside & ((reach < first - 2) | (reach > last + 2))
    forms, which = np.unique(tokens.form_ids[around], return_inverse=True)
    marks = np.array([_marks(tokens.forms[each]) for each in forms.tolist()])[which.reshape(around.shape)]
    marks &= inside[..., None]
    own_sentence = inside & (contexts.sentence[around] == contexts.sentence[first])
    columns = [
        np.logaddexp(0, said.error[around].astype(np.float64)).clip(0, 2),
        said.fit[around],
        said.band[around] < 3,
        contexts.has(Trait.NAME)[around],
        contexts.has(Trait.PARTICLE)[around],
        *np.moveaxis(marks[..., :3], 2, 0),
    ]
    means = (np.array(columns) * others).sum(axis=2) / (others.sum(axis=1) + 4)
    opened = ((marks[..., 4].astype(int) - marks[..., 5]) * (reach < first)).sum(axis=1)
    has_stop = (marks[..., 3] & own_sentence).any(axis=1) | own_sentence[:, -1]
    return np.column_stack([*means, opened > 0, has_stop, np.log(own_sentence.sum(axis=1))])
