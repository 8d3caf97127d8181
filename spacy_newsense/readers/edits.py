"""Turns a correction of a passage into changes of the file that leave its markup alone."""

import html
import json
import re
import unicodedata
from difflib import SequenceMatcher
from typing import NamedTuple

from .passage import Editable, Passage, normalize, width
from .ruby import KANJI_RUN, is_reading_at

# These mean something in one format or another, and no correction of Japanese needs to add one.
_MARKUP = re.compile(r"[\x00-/:-@\[-`{-\x9f\u2028\u2029《》｜]")
# Japanese after a backslash or a variable's name may be a part of it.
_OPEN_SYNTAX = re.compile(r"(?:\\|[$@][A-Za-z_]\w*)\Z", re.ASCII)
# Markup such as *, `, \LaTeX or an address may need a mark or a space beside it. Tags and quotes need none.
_NEEDS_BOUNDARY = re.compile(r"(?![<>{}\"',])[!-~]")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_JSON_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
_HALF_WIDTH = re.compile("[ｦ-ﾟ]")
_TO_HALF_WIDTH = {
    ord(wide): narrow
    for narrow in (chr(code) + mark for code in range(ord("ｦ"), ord("ﾝ") + 1) for mark in ("", "ﾞ", "ﾟ"))
    if len(wide := unicodedata.normalize("NFKC", narrow)) == 1
}


class Edit(NamedTuple):
    """On one line, `old` gives way to `new`. Lines and columns count as in a `Place`."""

    line: int
    column: int
    old: str  # As saved, and empty for an insertion.
    new: str

    @property
    def end_column(self) -> int:
        return self.column + len(self.old)


def edits_for(passage: Passage, start: int, end: int, replacement: str) -> list[Edit] | None:
    """The edits, in the file's order, that make `passage.text[start:end]` read as `replacement`.

    Only the characters that differ are touched, so markup or a line break inside the span stays.
    None where that cannot be done safely.
    """
    written = passage.text[start:end]
    if passage.editable is Editable.NEVER or (
        passage.editable is Editable.AT_SAME_WIDTH and width(written) != width(replacement)
    ):
        return None
    edits: list[Edit] = []
    for kind, first, last, new_first, new_last in SequenceMatcher(None, written, replacement).get_opcodes():
        if kind == "equal":
            continue
        new = replacement[new_first:new_last]
        if _MARKUP.search(new):
            return None
        if kind == "insert":
            found = [_insertion(passage, start + first, new)]
        elif len(new) == last - first:
            found = [_change(passage, at, at + 1, each) for at, each in enumerate(new, start + first)]
        else:
            found = [_change(passage, start + first, start + last, new)]
        for edit in found:
            if edit is None or (
                passage.editable is Editable.AT_SAME_WIDTH and not _keeps_width(edit, edits[:1])
            ):
                return None
            if edits and (edits[-1].line, edits[-1].end_column) == edit[:2]:
                before = edits.pop()
                edit = before._replace(old=before.old + edit.old, new=before.new + edit.new)
            edits.append(edit)
    return edits


def _change(passage: Passage, start: int, end: int, new: str) -> Edit | None:
    if not all(_stands_alone(passage, index) for index in range(start, end)):
        return None
    if any(_gap(passage, index) for index in range(start + 1, end)):
        return None
    first, last = passage.span(start, end)
    # Deleting all that some markup encloses would leave its marks to be read as text, and so on for a line.
    has_neighbour = (start > 0 and not _gap(passage, start)) or (
        end < len(passage.text) and not _gap(passage, end)
    )
    if not new and not has_neighbour:
        return None
    if _joins_markup_to_a_word(passage, start, end, new):
        return None
    if is_reading_at(passage.source, last) and not KANJI_RUN.fullmatch(new):
        return None
    if passage.editable is Editable.AMONG_JAPANESE and not _is_clear_of_syntax(
        passage.source, first, last, new
    ):
        return None
    old = passage.source[first:last]
    return Edit(*passage.position(first), old, _spelt_like(old, new))


def _insertion(passage: Passage, index: int, new: str) -> Edit | None:
    is_inside = 0 < index < len(passage.text)
    # Beside markup, a kanji may be the base of a ruby or the text of a link, which must not grow.
    beside_markup = is_inside and _gap(passage, index).strip(' \t\n"')
    for anchor in (index - 1, index):
        if not 0 <= anchor < len(passage.text) or not _stands_alone(passage, anchor):
            continue
        if not beside_markup or _HIRAGANA.match(passage.text[anchor]):
            first, last = passage.span(anchor, anchor + 1)
            if passage.editable is Editable.AMONG_JAPANESE and not _is_clear_of_syntax(
                passage.source, first, last, new
            ):
                continue
            if anchor < index and is_reading_at(passage.source, last):
                continue
            position = passage.position(last if anchor < index else first)
            return Edit(*position, "", _spelt_like(passage.source[first:last], new))
    return None


def _joins_markup_to_a_word(passage: Passage, start: int, end: int, new: str) -> bool:
    """Whether the change takes away a mark that was all that stood between them."""
    first, last = passage.span(start, end)
    before, after = passage.source[max(first - 1, 0) : first], passage.source[last : last + 1]
    is_prose_before = start > 0 and not _gap(passage, start) and _stands_alone(passage, start - 1)
    is_prose_after = end < len(passage.text) and not _gap(passage, end) and _stands_alone(passage, end)
    sides = [
        (before, is_prose_before, passage.text[start], (new + after)[:1]),
        (after, is_prose_after, passage.text[end - 1], (before + new)[-1:]),
    ]
    return any(
        not is_prose and _NEEDS_BOUNDARY.match(neighbour) and not was.isalnum() and will_be.isalnum()
        for neighbour, is_prose, was, will_be in sides
    )


def _is_clear_of_syntax(source: str, first: int, last: int, new: str) -> bool:
    """Whether a change at these characters leaves all ASCII as it is, and brings none of it together."""
    if any(map(str.isascii, source[first:last])) or _OPEN_SYNTAX.search(source[max(first - 80, 0) : first]):
        return False
    return bool(new.strip()) or not (source[max(first - 1, 0) : first] + source[last : last + 1]).isascii()


def _gap(passage: Passage, index: int) -> str:
    """What the file has between a character and the one before it."""
    return passage.source[passage.span(index - 1, index)[1] : passage.span(index, index + 1)[0]]


def _stands_alone(passage: Passage, index: int) -> bool:
    """Whether a character is the whole meaning of its place, unlike a placeholder or part of a ligature."""
    saved = passage.source[slice(*passage.span(index, index + 1))]
    if _JSON_ESCAPES.fullmatch(saved):
        saved = json.loads(f'"{saved}"')
    return normalize(html.unescape(saved)) == passage.text[index]


def _spelt_like(saved: str, new: str) -> str:
    """A file that escapes its Japanese may have to stay ASCII, and a word in half-width kana stays so."""
    if _HALF_WIDTH.match(saved):
        return new.translate(_TO_HALF_WIDTH)
    if saved.startswith("\\u"):
        return json.dumps(new)[1:-1]
    if saved.startswith("&#"):
        return "".join(f"&#x{ord(character):X};" for character in new)
    return new


def _keeps_width(edit: Edit, first: list[Edit]) -> bool:
    """Given that the span keeps its width, so does each line unless the edits fall on several."""
    is_narrow = width(edit.old) != width(normalize(edit.old))
    is_apart = bool(first) and first[0].line != edit.line
    return not is_narrow and not (is_apart and width(edit.old) != width(edit.new))
