"""An expression's wording, and the ways in which a text may depart from it."""

from collections.abc import Sequence
from enum import IntFlag, StrEnum, auto
from typing import NamedTuple

from ..text.kana import to_hiragana
from ..text.tokens import Form

LONGEST_GAP = 4  # Tokens between a particle and its predicate.
LONGEST_JOINT = LONGEST_GAP + 2  # With the particles.

_FOCUS = frozenset(
    "は も さえ すら こそ だけ しか ばかり ばっかり まで なんて なんか など くらい ぐらい って".split()
)
_NEGATIVES = frozenset(["ない", "無い", "ず"])
_BEFORE_NEGATIVE = frozenset("ます て で てる 居る は も られる れる せる させる たい".split())
_PASSIVE = frozenset(["れる", "られる", "たい"])
# What stands before these is their complement, and no mere adverb: 話を複雑にする is not 話をする.
_NEED_COMPLEMENT = frozenset(["為る", "成る", "遣る", "無い", "有る", "御座る"])
_E_ROW = frozenset("えけげせてねべめれ")
_ADVERBIAL = ("副詞", "名詞-普通名詞-副詞可能")
_NO_NOUNS = ("代名詞", "副詞", "接続詞", "感動詞")
_INFLECTING = ("動詞", "形容詞", "助動詞", "接尾辞-形容詞的", "接尾辞-動詞的")


class Role(StrEnum):
    WORD = "w"  # In any spelling, but inflected as in the dictionary.
    PREDICATE = "p"  # The last word, in any inflection.
    FUNCTION = "f"  # A particle or an auxiliary, exactly.
    JOINT = "j"  # A case particle, which may change and be followed by other words.
    NEGATIVE = "n"  # A last ない, or ぬ, ず, ません.


class Element(NamedTuple):
    role: str
    word: str  # The normalised form, or a function word's surface.
    kana: str = ""  # The dictionary form in hiragana.
    inflection: str = ""  # The last kana of an inflected WORD.


class Departure(IntFlag):
    KANA = auto()  # In kana, where the dictionary has kanji.
    FOCUS = auto()  # 腹も立つ
    OTHER_CASE = auto()  # 腹の立つ, 手が出せる
    NO_PARTICLE = auto()  # 腹立つ
    ADVERB = auto()  # 腹がひどく立つ
    PHRASE = auto()  # 耳を彼の話に傾ける


class Match(NamedTuple):
    own: list[int]  # The indices of the expression's own tokens, without what stands between them.
    departures: Departure


_EXACT = Departure(0)


def inflects(form: Form) -> bool:
    return form.tag.startswith(_INFLECTING)


def is_potential(form: Form) -> bool:
    """Sudachi normalises 出せる to 出す, and 取れる to 取る."""
    if not form.tag.startswith("動詞") or not form.lemma.endswith("る"):
        return False
    return form.lemma[-2:-1] in _E_ROW and form.norm[-2:] != form.lemma[-2:] and form.lemma[:-2] != ""


def match(pattern: Sequence[Element], forms: Sequence[Form], start: int) -> Match | None:
    """The pattern from `forms[start]` on. `forms` ends in a boundary, which nothing fits."""
    own: list[int] = []
    departures, index = _EXACT, start
    for place, element in enumerate(pattern):
        if element.role == Role.JOINT:
            if departures & Departure.KANA and forms[index - 1].tag.startswith(_NO_NOUNS):
                return None  # そこを突く is not 底を突く.
            joint = _joint(element.word, pattern[place + 1], forms, index)
            if joint is None:
                return None
            particles, following, departure = joint
            own += range(index, index + particles)
            index, departures = following, departures | departure
            continue
        if element.role == Role.NEGATIVE:
            end = _negative(forms, index)
        elif element.word == "無い" and forms[index].norm in ("有る", "御座る") and place == len(pattern) - 1:
            end = _negative(forms, index + 1)
        else:
            end = index + 1 if _fits(element, forms[index]) else None
            if end and element.role != Role.FUNCTION and element.word not in forms[index][:3]:
                departures |= Departure.KANA
        if end is None:
            return None
        own += range(index, end)
        index = end
    return Match(own, departures)


def _fits(element: Element, form: Form) -> bool:
    if element.role == Role.FUNCTION:
        return form.surface == element.word
    if not (
        element.word in (form.norm, form.lemma)
        or (element.kana and to_hiragana(form.lemma) == element.kana)
        or (form.surface.endswith("っ") and form.surface in (doubled(element.word), doubled(element.kana)))
    ):
        return False
    if element.role == Role.PREDICATE:
        return inflects(form)
    if element.inflection:
        return to_hiragana(form.reading[-1:]) == element.inflection
    return element.word in form[:3] or not form.tag.startswith(("助", "動詞"))


def doubled(verb: str) -> str:
    """あっ for あう. Sudachi cannot tell that from ある, nor 通る from 通う."""
    return verb[:-1] + "っ" if verb in ("いく", "行く") or verb.endswith(("う", "つ", "る")) else ""


def _negative(forms: Sequence[Form], index: int) -> int | None:
    """The end of the auxiliaries from `index`, if they negate."""
    while forms[index].norm in _BEFORE_NEGATIVE:
        index += 1
    return index + 1 if forms[index].norm in _NEGATIVES else None


def _joint(
    particle: str, following: Element, forms: Sequence[Form], start: int
) -> tuple[int, int, Departure] | None:
    """The number of particles at `start`, the index of the word that they lead to, and how they differ."""
    after = start
    while forms[after].tag.startswith("助詞") or (after == start and forms[after].surface == particle):
        after += 1
    for index in range(after, min(start + LONGEST_JOINT + 1, len(forms) - 1)):
        is_polite_nai = following.word == "無い" and forms[index].norm in ("有る", "御座る")
        if is_polite_nai or _fits(following, forms[index]):
            if (
                particle == "が"
                and forms[index].norm == "有る"
                and following.word not in ("有る", "ある", "無い")
            ):
                return None  # 話があった is seldom 話が合う.
            written = [form.surface for form in forms[start:after]]
            change = _change(particle, written, forms[index], forms[index + 1])
            gap = _gap(forms[after:index], forms[index]) if index > after else _EXACT
            if change is None or gap is None or (gap and change & ~Departure.FOCUS):
                return None
            if gap is Departure.PHRASE and particle not in "がを":
                return None
            return after - start, index, change | gap
    return None


def _change(particle: str, written: list[str], predicate: Form, ending: Form) -> Departure | None:
    if written == [particle]:
        return _EXACT
    if written[-2:] == ["で", "も"] and particle != "で":
        written = [*written[:-2], "も"]
    cases = [each for each in written if each not in _FOCUS]
    if cases == [particle] or (written and not cases and particle in "がを"):
        return Departure.FOCUS
    if not written and particle in "がを":
        return None if predicate.norm == "為る" else Departure.NO_PARTICLE  # 質問する is a verb of its own.
    is_other_case = (particle, *cases) in (("が", "の"), ("に", "へ")) or (
        (particle, *cases) == ("を", "が") and (ending.norm in _PASSIVE or is_potential(predicate))
    )
    return Departure.OTHER_CASE if is_other_case else None


def _gap(forms: Sequence[Form], predicate: Form) -> Departure | None:
    """What the words between a particle and its predicate are, if the particle can reach over them."""
    last = forms[-1]
    if len(forms) > LONGEST_GAP or any(_takes_the_particle(form) for form in forms):
        return None
    if last.tag.startswith(_ADVERBIAL) or (last.surface == "も" and len(forms) > 1):
        return Departure.ADVERB
    if predicate.norm in _NEED_COMPLEMENT:
        return None
    if last.tag.startswith("形容詞") and last.surface.endswith("く"):
        return Departure.ADVERB
    if len(forms) > 1 and last.surface in ("に", "と", "で", "へ", "から"):
        is_adverb = forms[-2].tag.startswith((*_ADVERBIAL, "形状詞", "名詞-普通名詞-形状詞可能"))
        return Departure.ADVERB if is_adverb else Departure.PHRASE
    return None


def _takes_the_particle(form: Form) -> bool:
    return not form.tag or form.tag.startswith(("動詞", "補助記号")) or form.surface in ("が", "を", "は")
