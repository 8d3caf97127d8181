"""Why a text that a table lists may be no error where it stands."""

import re

from ...text.kana import HIRAGANA, KANJI
from ...text.tokens import Form
from .writing import Writing

_UNMISTAKABLE = 6  # A text this long does not arise by chance where two words meet.
_LONG_BEGINNING = 5
_LONG_IN_KANA = 4
_TITLES = ("さん", "氏", "君", "くん", "ちゃん")
_TALK_OF_A_WORD = ("という", "と書", "と表", "とは")
_READING_BEGINS = re.compile(r"[一-鿿々] ?[（(][ぁ-ゖー ]*\Z")
_READING_ENDS = re.compile("[ぁ-ゖー ]*[）)、]")
_LONGEST_READING = 20


def is_accident(writing: Writing, start: int, end: int, knows_before: bool, knows_after: bool) -> bool:
    """Whether the letters belong to other words. A row that names what stands on a side needs less proof."""
    text = writing.text
    first, last = writing.position(start), writing.position(end - 1)
    rest = text[end : writing.end(last)]
    if (
        rest
        and not knows_after
        and first < last
        and writing.start(last) == end - 1
        and text[end - 1] in "わおえ"
    ):
        return True  # それで|わかった
    if end - start >= _UNMISTAKABLE:
        return False
    if rest and not HIRAGANA.fullmatch(rest) and end - start < _LONG_BEGINNING:  # An inflection may follow.
        return True
    if writing.start(first) < start:  # チ|ベット
        # Sudachi reads an unknown word in kana as scraps, and the first may take the particle before it.
        return end - start < _LONG_IN_KANA or not HIRAGANA.fullmatch(text, start - 1, start + 2)
    if end - start == 2 and not (knows_before or knows_after) and KANJI.fullmatch(text, start, end):
        before, after = writing.form_at(start - 1), writing.form_at(end)
        return (_is_fragment(before) and before.tag != "接頭辞") or (
            _is_fragment(after) and not rest and not after.tag.startswith("接尾辞")
        )
    return False


def _is_fragment(form: Form) -> bool:
    """Beside one of these, two kanji are likely the rest of a name or of a term that Sudachi lacks."""
    is_letter = len(form.surface) == 1 and form.tag.startswith(("名詞", "接", "記号"))
    return (
        "人名" in form.tag or form.tag == "名詞-数詞" or (is_letter and KANJI.match(form.surface) is not None)
    )


def is_name_or_mention(writing: Writing, start: int, end: int) -> bool:
    """A word that is quoted alone is being talked about, unless somebody says it."""
    text = writing.text
    if text[start - 1] in "「『“" and text[end] in "」』”":
        return not text.startswith("と", end + 1) or text.startswith(_TALK_OF_A_WORD, end + 1)
    if _READING_ENDS.match(text, start) and _READING_BEGINS.search(
        text, max(0, start - _LONGEST_READING), start
    ):
        return True
    return text.startswith(_TITLES, end) and "固有名詞" in writing.form_at(end - 1).tag
