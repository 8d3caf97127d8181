"""The dictionary forms that a typed word may be an inflection of.

The tokenizer cannot tell: with no context, した is as good a noun as a verb.
"""

from collections.abc import Iterator
from enum import Enum
from functools import cache
from itertools import islice
from typing import NamedTuple


class Conjugation(Enum):
    """Each value holds the beginnings of JMdict's codes for it."""

    AS_TYPED = ("typed",)  # This and the last two are steps on the way, which no entry has.
    ICHIDAN = ("v1",)
    GODAN = ("v5",)
    KURU = ("vk",)
    SURU = ("vs-",)
    ADJECTIVE = ("adj-i", "aux-adj")
    NOUN = ("n", "adj-n", "adv", "pn")
    TE_FORM = ("te",)
    STEM = ("stem",)  # The 待ち of お待ちする.


class Guess(NamedTuple):
    text: str
    conjugation: Conjugation


class _Rule(NamedTuple):
    """A word that ends so, and is as typed or conjugates so, may come from one with the other ending."""

    ending: str
    conjugation: Conjugation
    source: Guess


_TYPED, _ICHIDAN, _GODAN, _KURU, _SURU, _ADJECTIVE, _NOUN, _TE, _STEM = Conjugation
_MOST_GUESSES = 100
_Stems = list[tuple[str, Guess]]


def dictionary_forms(text: str) -> list[Guess]:
    """With fewer endings taken off first. Most are no words, which only the dictionary can tell."""
    guesses = [Guess(text, _TYPED)]
    for guess in islice(guesses, _MOST_GUESSES):
        guesses += [each for each in dict.fromkeys(_sources(guess)) if each not in guesses]
    return guesses[1:]


def _sources(guess: Guess) -> Iterator[Guess]:
    for ending, conjugation, source in _rules():
        if guess.conjugation in (_TYPED, conjugation) and guess.text.endswith(ending):
            text = guess.text.removesuffix(ending) + source.text
            if len(text) > 1 or (text and source.conjugation in (_NOUN, _STEM)):
                yield Guess(text, source.conjugation)


def _stems(godan: str, ichidan: str, kuru: str, suru: str) -> _Stems:
    """One form of every conjugation. A dash is for none.

    `godan` has its last kana for each of うくぐすつぬぶむる, and `ichidan` its variants between slashes.
    """
    return [
        *(
            (kana, Guess(last, _GODAN))
            for kana, last in zip(godan, "うくぐすつぬぶむる", strict=True)
            if kana != "-"
        ),
        *((each, Guess("る", _ICHIDAN)) for each in ichidan.split("/") if each != "-"),
        *((each, Guess("くる", _KURU)) for each in kuru.split()),
        *((f"来{each[1:]}", Guess("来る", _KURU)) for each in kuru.split()),
        *((each, Guess("する", _SURU)) for each in suru.split()),
    ]


@cache
def _rules() -> list[_Rule]:
    negative = _stems("わかがさたなばまら", "", "こ", "し せ")
    continuative = [*_stems("いきぎしちにびみり", "", "き", "し"), ("い", Guess("る", _GODAN))]  # なさい
    past = [*_stems("っい-しっ---っ", "", "き", "し"), ("っ", Guess("く", _GODAN))]  # 行った
    voiced_past = _stems("--い--んんん-", "-", "", "")
    adjective, noun = [("", Guess("い", _ADJECTIVE))], [("", Guess("", _NOUN))]
    te_form, stem = [("", Guess("", _TE))], [("", Guess("", _STEM))]
    endings: list[tuple[_Stems, dict[Conjugation, str]]] = [
        (negative, {_ADJECTIVE: "ない"}),
        (_stems("わかがさたなばまら", "ら/", "こら こ", "さ"), {_ICHIDAN: "れる"}),
        (_stems("わかがさたなばまら", "さ", "こさ", "さ"), {_ICHIDAN: "せる", _GODAN: "す"}),
        (
            continuative,
            {
                _TYPED: "ます ました まして ましょう ましたら ませ なさい ながら つつ そう そうだ そうです",
                _ADJECTIVE: "たい やすい にくい",
                _ICHIDAN: "すぎる",
                _GODAN: "たがる",
            },
        ),
        (past, {_TYPED: "た たら たり", _TE: "て", _GODAN: "ちゃう とく"}),
        (voiced_past, {_TYPED: "だ だら だり", _TE: "で", _GODAN: "じゃう どく"}),
        (_stems("えけげせてねべめれ", "れ", "くれ", "すれ"), {_TYPED: "ば"}),
        (_stems("えけげせてねべめれ", "-", "", ""), {_ICHIDAN: "る"}),
        (_stems("おこごそとのぼもろ", "よ", "こよ", "しよ"), {_TYPED: "う"}),
        (
            te_form,
            {
                _TYPED: "ください 下さい も から",
                _ICHIDAN: "いる る みる くれる あげる",
                _GODAN: "ある おる おく しまう いく もらう いただく くださる",
                _KURU: "くる",
                _ADJECTIVE: "ほしい",
            },
        ),
        (
            adjective,
            {
                _TYPED: "く くて くても かった かったら かったり かったです ければ かろう っ "
                "さ そう さそう そうだ いです いでしょう",
                _ADJECTIVE: "くない",
                _ICHIDAN: "すぎる",
                _GODAN: "くなる がる",
            },
        ),
        (
            noun,
            {
                _TYPED: "だ だった だろう です でした でしょう な に で なら そう",
                _ADJECTIVE: "ではない じゃない でない",
                _ICHIDAN: "できる",
                _SURU: "する",
                _GODAN: "いたす なさる いただく になる",
            },
        ),
        (
            stem,
            {_TYPED: "です ください 下さい", _SURU: "する", _GODAN: "いたす なさる いただく になる くださる"},
        ),
        (noun, {_TYPED: "ください 下さい"}),
    ]
    rules = [
        _Rule(form + ending, conjugation, source)
        for stems, by_conjugation in endings
        for conjugation, texts in by_conjugation.items()
        for ending in texts.split()
        for form, source in stems
    ]
    rules += [_Rule(form, _STEM, source) for form, source in continuative]
    rules += [
        _Rule(form, _TYPED, source)
        for form, source in _stems("えけげせてねべめれ", "ろ/よ", "こい", "しろ せよ")
    ]
    return rules + _negatives()


def _negatives() -> list[_Rule]:
    """To ない and not past it, since an expression may end so: 手も足も出ない."""
    polite = [
        *zip("いきぎしちにびみり", "わかがさたなばまら", strict=True),
        ("", ""),
        ("あり", ""),
        ("ござい", ""),
    ]
    pairs = [(f"{stem}ません{past}", plain) for stem, plain in polite for past in ("", "でした")]
    pairs += [(ending, "") for ending in "ず ずに ぬ ん ないで なきゃ なくちゃ なければならない".split()]
    return [_Rule(ending, _TYPED, Guess(f"{stem}ない", _ADJECTIVE)) for ending, stem in pairs]
