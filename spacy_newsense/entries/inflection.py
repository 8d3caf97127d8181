"""The forms in which the dictionary may list a text's last word."""

from enum import IntEnum
from itertools import takewhile
from operator import eq

from ..text.kana import HIRAGANA
from ..text.tokens import Form
from .hashing import LONGEST_TEXT, plain


class Ending(IntEnum):
    SURFACE = 0
    LEMMA = 1  # 立つ for 立っ.
    POTENTIAL = 2  # 読む for 読め(る), and 取る for 取れ(る), which may only look like a potential.
    NEGATIVE = 3  # 立たない for 立ち(ません).
    NORM = 4  # Sudachi's normalised form: 凄い for すげー.


_INFLECTING = ("動詞", "形容詞", "助動詞", "接尾辞-形容詞的", "接尾辞-動詞的")
_FROM_POTENTIAL = dict(zip("えけげせてねべめれ", "うくぐすつぬぶむる", strict=True))
_TO_IRREALIS = dict(zip("うくぐすつぬぶむる", "わかがさたなばまら", strict=True))
_WITHOUT_STEM = ("有る", "御座る")  # Their negative is ない.


def inflects(form: Form) -> bool:
    return form.tag.startswith(_INFLECTING)


def is_potential(form: Form, plain_verb: str) -> bool:
    """Takes its `Ending.POTENTIAL`. Sudachi normalises 出せる to 出す, but 取れる is a verb of its own."""
    return (
        bool(plain_verb) and form.norm.endswith(plain_verb[-1]) and form.norm[-2:] != plain(form.lemma)[-2:]
    )


def endings_of(form: Form) -> tuple[list[str], list[str]]:
    """Each `Ending` in `plain` text, as written and as read. Empty where the word has none of its own."""
    surface = plain(form.surface)
    lemma, norm = (surface if each == form.surface else plain(each) for each in (form.lemma, form.norm))
    if len(surface) >= LONGEST_TEXT:
        surface = lemma = norm = "\0"
    sound = surface if HIRAGANA.fullmatch(surface) else plain(form.reading)
    # Sudachi normalises "computer" to コンピューター, which the text does not say.
    norm = "" if norm == lemma or surface.isascii() else norm
    if not inflects(form):
        return [surface, "", "", "", norm or lemma * (lemma != surface)], [sound, "", "", "", ""]
    if lemma.endswith("ずる") and surface.removesuffix("よう").endswith("じ"):
        lemma = f"{lemma[:-2]}じる"  # Sudachi gives 信じ the older 信ずる.
    stem = sum(takewhile(bool, map(eq, surface, lemma)))
    lemma_sound = sound[: len(sound) - len(surface) + stem] + lemma[stem:]
    if form.norm == "来る":
        lemma_sound = "くる"
    return [*_inflected(form, surface, lemma), norm], [*_inflected(form, sound, lemma_sound), ""]


def _inflected(form: Form, surface: str, lemma: str) -> list[str]:
    potential = negative = ""
    if form.tag.startswith(("動詞", "助動詞")):
        if len(lemma) > 2 and lemma.endswith("る") and lemma[-2] in _FROM_POTENTIAL:
            potential = lemma[:-2] + _FROM_POTENTIAL[lemma[-2]]
        if form.norm in _WITHOUT_STEM:
            negative = "ない"
        elif form.norm == "為る":
            negative = "しない"
        elif len(surface) < len(lemma):
            negative = f"{surface}ない"
        elif lemma[-1:] in _TO_IRREALIS:
            negative = f"{lemma[:-1]}{_TO_IRREALIS[lemma[-1]]}ない"
    return [surface, lemma * (lemma != surface), potential, negative]
