"""What no sentence has room for: a short word three times over, and two endings or particles side by side."""

import re
from collections.abc import Iterator

from .excuses import is_name_or_mention
from .table import table
from .writing import Hit, Writing

_PARTICLES = "から まで より など ので こと を に が は の で と も へ や て".split()
_ENDINGS = "です ます ました でした ません ない する した いる ある た".split()
_THRICE = re.compile(rf"({'|'.join(_PARTICLES + _ENDINGS)})\1\1+")
_TAKES_A_PARTICLE = ("名詞", "代名詞", "接尾辞", "形状詞", "動詞", "助動詞", "補助記号-括弧閉")
_AFTER_A_SOUND = ("と", "っ", "ー", "ん")  # ははは + と笑う

# The judge finds the other pairs. With these, either particle alone reads about as well.
_TWO_PARTICLES = re.compile("(?:にへ|へに|にを)(?<=[一-鿿ァ-ヺー]..)(?=[一-鿿ァ-ヺ])")


def find(writing: Writing) -> Iterator[Hit]:
    yield from table("endings").find(writing)
    yield from _thrice(writing)
    yield from _two_particles(writing)


def _two_particles(writing: Writing) -> Iterator[Hit]:
    for match in _TWO_PARTICLES.finditer(writing.text):
        before, one, other = (writing.form_at(match.start() + step).tag for step in (-1, 0, 1))
        if before.startswith("名詞") and one == other == "助詞-格助詞":
            yield Hit(*match.span(), ["を", "に"] if "を" in match[0] else ["に", "へ"])


def _thrice(writing: Writing) -> Iterator[Hit]:
    text = writing.text
    for match in _THRICE.finditer(text):
        (start, end), word = match.span(), match[1]
        before = writing.form_at(start - 1)
        # The first copy may end the word before (まで + で + できる), and a cry or a laugh follows no word.
        follows_word = writing.starts_token(start) and before.tag.startswith(_TAKES_A_PARTICLE)
        # A particle that trails off is written so for fun: 締め切りががが。
        goes_on = word in _ENDINGS or text[end].isalnum() or text[end] in "、，「"
        is_slip = follows_word and goes_on and not text.startswith(_AFTER_A_SOUND, end)
        if (word == "を" or is_slip) and not is_name_or_mention(writing, start, end):
            begins_next_word = word != "を" and not writing.starts_token(end)  # で + できる
            yield Hit(start, end, [word * 2, word] if begins_next_word else [word])
