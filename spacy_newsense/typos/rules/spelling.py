"""Kana spelling, okurigana, loanwords and garbled idioms."""

import re
from collections.abc import Iterator

from ...text.kana import HIRAGANA, KANJI
from .table import table
from .writing import Hit, Writing

# The orthography before 1946, in which づつ and 少い are right.
_OLD_KANA = re.compile(
    "[ゐゑ]|[あかなだ]つ[たて][。、]|[い云言思]ふ|やう[なにだで]|でせう|ませう|であらう|だらう"
)
_PARTICLES = {"わ": "は", "お": "を", "え": "へ"}
_PARTICLE_BY_SOUND = re.compile("[わおえ](?=[、ぁ-ゖ一-鿿ァ-ヺ])(?<=[一-鿿ァ-ヺーれくしらこ].)")
_NOUNS = ("名詞-普通名詞", "名詞-固有名詞-地名", "代名詞")
_BEGINS_A_PHRASE = ("名詞", "代名詞", "形容詞", "形状詞", "副詞", "連体詞", "接頭辞", "補助記号-読点")
_MOTION = frozenset("行く 来る 帰る 向かう 戻る 出掛ける 着く 進む 送る 入る 通う 引っ越す".split())
_AFTER_A_PLAIN_VERB = frozenset("ます まし ませ ましょう た て だ".split())


def find(writing: Writing) -> Iterator[Hit]:
    hits = [*table("spelling", "idioms", "derived").find(writing), *_particles(writing)]
    return (hit for hit in hits if not _OLD_KANA.search(writing.paragraph(hit.start)))


def _particles(writing: Writing) -> Iterator[Hit]:
    """は, を and へ written as they sound."""
    tokens = writing.tokens
    for match in _PARTICLE_BY_SOUND.finditer(writing.text):
        position = writing.position(match.start())
        if tokens.form(position).surface != match[0]:
            continue
        before, own, after, next_after = map(tokens.form, range(position - 1, position + 3))
        if match[0] == "わ":
            is_particle = own.tag.startswith("助詞") and after.tag.startswith(_BEGINS_A_PHRASE)
            # Not the okurigana of 加わる, nor the beginning of a name in kana.
            is_particle &= len(before.surface) > 1 or before.tag == "代名詞"
            is_particle &= not (after.tag.startswith("名詞") and HIRAGANA.match(after.surface))
        elif match[0] == "え":
            is_particle = after.norm in _MOTION
        else:  # The honorific お is never followed by a verb's own endings.
            is_particle = after.tag.startswith("動詞") and (
                next_after.surface in _AFTER_A_PLAIN_VERB
                or (after.surface == after.lemma and next_after.surface == "。")
            )
            is_particle &= KANJI.match(after.surface) is not None
            is_particle &= after.norm != "話す"  # お話します is お話 and する.
        is_after_noun = before.tag.startswith(_NOUNS) and (
            before.tag == "代名詞" or not HIRAGANA.fullmatch(before.surface)
        )
        if is_particle and is_after_noun:
            yield Hit(*match.span(), [_PARTICLES[match[0]]])
