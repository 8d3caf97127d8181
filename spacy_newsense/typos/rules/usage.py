"""ら抜き, さ入れ, doubled or misplaced honorifics, and tautologies."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ...text.tokenizer import tokenize
from ...text.tokens import Form
from .table import table
from .writing import Hit, Writing

_POTENTIAL = re.compile("れ(?!ば)")
_TAKES_RARERU = re.compile(
    ".*[イキギシジチニヒビミリエケゲセゼテデネヘベメレ]|コ"
)  # The stem of an ichidan verb, or of 来る.
_CAUSATIVE = re.compile("(?<=[かがたなばまらわ])さ(?=せ)")
# Their さ belongs to a verb in its own right, as 動かす is beside 動く.
_TRANSITIVE_STEMS = tuple(
    "動か 飛ば 済ま 減ら 鳴ら 照ら 散ら 乾か 沸か 驚か 悩ま 励ま 漏ら 揺ら "
    "澄ま 凝ら 反ら 交わ 切ら 欠か 惑わ 煩わ 巡ら 浮か 溶か 明か 生か 活か "
    "果た 満た 暮ら 慣ら 転が 伸ば 延ば すま とば なら へら さが なが はな わた こわ".split()
)
_NOUN, _STEM = "[一-鿿]{2}", "[一-鿿]{1,2}[ぁ-ん]{0,2}?(?:[一-鿿][ぁ-ん]{1,2}?)?"
_UNIT = "[ヶかカ]?[一-鿿]{1,2}?|[ァ-ヺー]{1,8}|[%％a-zA-Z]{1,3}|つ"
_NUMBER = rf"[\d一二三四五六七八九十百千万数][\d,.，．一二三四五六七八九十百千万億]{{0,20}}(?:{_UNIT})?"
# In each, the group is flagged. What one does for the listener (ご案内する) is rightly humble.
_NOT_FOR_OTHERS = "利用|使用|安心|来店|来場|購入|乗車|応募|宿泊|入場|加入|参加|予約"
_PATTERNS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (rf"(?:お{_STEM}|ご{_NOUN}|ご覧|おいで)に(なられ)(?=ま|、)", "なり"),
        (rf"(?:お{_STEM}|ご{_NOUN}|ご覧|おいで)に(なられ)(?=[たて])", "なっ"),
        (rf"(?:お{_STEM}|ご{_NOUN}|ご覧|おいで)に(なられる)", "なる"),
        (rf"(ご({_NOUN}))(?=され|して(?:くださ|下さ|いただ|頂))", r"\2"),
        (rf"(ご({_NOT_FOR_OTHERS}))(?=でき|出来|して|しま|する|した)", r"\2"),
        (
            r"お(?:待ち|持ち|使い|求め|申し?込み|問い?合わ?せ|書き|選び|試し|支払い)(して)(?=くださ|下さ|いただ|頂)",
            "",
        ),
        (rf"(?:約|およそ|おおよそ){_NUMBER}(ほど|程度|くらい|ぐらい|前後)", ""),
        (rf"(第){_NUMBER}[回日番]目", ""),
        (r"(各)[一-鿿ァ-ヺー]{1,6}(?:ごと|毎(?![日年月週回]))", ""),
        (r"(毎)[日週月年]ごと", ""),
    ]
]
_BECOMING = re.compile("お(?:世話|亡くなり|元気|綺麗|上手|幸せ|医者|母|父|友|金)|ご(?:病気|立派)")


def find(writing: Writing) -> Iterator[Hit]:
    yield from table("usage").find(writing)
    yield from _dropped_ra(writing)
    yield from _added_sa(writing)
    for pattern, replacement in _PATTERNS:
        for match in pattern.finditer(writing.text):
            if writing.starts_token(match.start()) and not _BECOMING.match(match[0]):
                yield Hit(*match.span(1), [match.expand(replacement)])


def _dropped_ra(writing: Writing) -> Iterator[Hit]:
    """見れる for 見られる. Also 読めれる, whose verb is a potential already."""
    for match in _POTENTIAL.finditer(writing.text):
        offset = match.start()
        position = writing.position(offset - 1)
        verb, stem = writing.tokens.form(position), writing.text[writing.start(position) : offset]
        is_inside = verb.lemma == f"{stem}れる" and not verb.norm.endswith("れる")
        is_before = verb.surface == stem and writing.form_at(offset).lemma == "れる"
        if not verb.tag.startswith("動詞") or not (is_inside or is_before) or stem == "い":
            continue
        plain = _negated(stem)
        if plain and _TAKES_RARERU.fullmatch(plain.reading) and (is_before or plain.norm == verb.norm):
            is_potential = stem[1:].endswith(tuple("えけげせてねべめれ")) and not plain.norm.endswith(
                f"{stem[-1]}る"
            )
            yield Hit(writing.start(position), offset + 1, [stem if is_potential else f"{stem}られ"])


def _added_sa(writing: Writing) -> Iterator[Hit]:
    """休まさせる for 休ませる."""
    for match in _CAUSATIVE.finditer(writing.text):
        position = writing.position(match.start() - 1)
        start = writing.start(position)
        stem = writing.text[start : match.start()]
        is_verb = writing.tokens.form(position).tag.startswith("動詞")
        if is_verb and not stem.endswith(_TRANSITIVE_STEMS) and _negated(stem):
            yield Hit(start, match.end() + 1, [f"{stem}せ"])


@lru_cache(maxsize=4096)
def _negated(stem: str) -> Form | None:
    """The verb that Sudachi finds if the stem takes ない."""
    form = tokenize([f"{stem}ない"]).forms[1]
    return form if form.surface == stem and form.tag.startswith("動詞") else None
