"""Inline markup as a table of patterns, each with what it means for the sentence around it."""

import re
from collections.abc import Callable
from enum import Enum, auto

from .html import add_escaped_text, add_tag
from .prose import Prose
from .traced import Traced

_PADDING = re.compile(r"\A (?=[^\x00-\x7f])|(?<=[^\x00-\x7f]) \Z")


class As(Enum):
    """What a match leaves. Its content is the rule's first unnamed group."""

    PLACEHOLDER = auto()  # Code, maths, a reference, an image or a variable.
    DISPLAY = auto()
    CITATION = auto()
    NOTHING = auto()
    TEXT = auto()  # The content as it stands.
    PROSE = auto()  # The content, which may have markup of its own.
    NOTE = auto()  # The content as a paragraph apart, while the sentence goes on around it.
    LABEL = auto()  # The content as a paragraph between two others.
    BREAK = auto()
    BOUNDARY = auto()
    COMMENT = auto()
    ENTITY = auto()
    TAG = auto()  # Of HTML.


Rule = tuple[str, As]

# A backtick that is spoken of, or drawn in a face, as in (`) and (´・ω・`). It opens no code.
STRAY_BACKTICK: Rule = (r"(`)(?=[)）」』】][^`]*[ぁ-ゖ]|[^`\s]{1,5}´)", As.TEXT)


class Inline:
    def __init__(self, *rules: Rule, is_padded: bool = False) -> None:
        """The first rule that matches at a place wins.

        `is_padded` says that the format wants spaces around markup, so they are no part of the sentence.
        """
        # No markup begins with kana or kanji, and saying so spares trying every rule on them.
        self.pattern = re.compile(
            "(?![ぁ-鿿])(?:{})".format("|".join(f"({pattern})" for pattern, _ in rules)), re.ASCII
        )
        self._is_padded = is_padded
        self._meanings: dict[int | None, tuple[As, int]] = {}
        group = 1
        for pattern, meaning in rules:
            own = re.compile(pattern)
            unnamed = set(range(1, own.groups + 1)) - set(own.groupindex.values())
            self._meanings[group] = meaning, group + min(unnamed, default=0)
            group += own.groups + 1

    def add(self, prose: Prose, text: Traced) -> None:
        done = 0
        while match := self.pattern.search(text.text, done):
            prose.add_text(self._unpadded(text[done : match.start()]))
            done = self.add_match(prose, text, match, self.add)
        prose.add_text(self._unpadded(text[done:]))

    def add_paragraph(self, prose: Prose, text: Traced) -> None:
        prose.end_paragraph()
        self.add(prose, text)
        prose.end_paragraph()

    def meaning(self, match: re.Match[str]) -> As:
        return self._meanings[match.lastindex][0]

    def add_match(
        self, prose: Prose, text: Traced, match: re.Match[str], add_inner: Callable[[Prose, Traced], None]
    ) -> int:
        """Returns the offset from which to read on."""
        meaning, group = self._meanings[match.lastindex]
        markup, content = text.at(match), text.at(match, group)
        match meaning:
            case As.PLACEHOLDER:
                prose.add_placeholder(markup)
            case As.DISPLAY:
                prose.add_display(markup)
            case As.CITATION:
                prose.add_citation(markup)
            case As.TEXT:
                prose.add_text(content)
            case As.PROSE:
                add_inner(prose, content)
            case As.NOTE | As.LABEL:
                if meaning is As.LABEL:
                    prose.end_paragraph()
                prose.begin_note()
                add_inner(prose, content)
                prose.end_note()
            case As.BREAK:
                prose.break_line(markup)
            case As.BOUNDARY:
                prose.end_paragraph()
            case As.COMMENT:
                prose.add_comment(content)
            case As.ENTITY:
                add_escaped_text(prose, markup)
            case As.TAG:
                return add_tag(prose, text, *match.span(), may_be_mention=True)
        return match.end()

    def _unpadded(self, text: Traced) -> Traced:
        return text.sub(_PADDING, "") if self._is_padded and " " in text.text else text
