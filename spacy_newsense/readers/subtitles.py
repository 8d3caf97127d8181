"""SRT and WebVTT. The libraries for them give no columns, and only the text of the cues is needed."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from .html import ENTITY
from .inline import As, Inline
from .opening import format_suffix
from .passage import JAPANESE, Passage
from .prose import Prose
from .traced import Traced
from .wrapping import is_unfinished

_TIMING = re.compile(r"\s*\d+:[\d:.,]+\s*-+>[\s\d:.,]*(?:[A-Za-z]\w*:\S*\s*)*", re.ASCII)
_NO_CUE = re.compile(r"(?:WEBVTT|STYLE|REGION|(NOTE))(?:\s|\Z)")
_NEXT_CUE = re.compile(r"\s*(?:.+\n?){1,20}")
_TAG = r"<rt>[^<>]*(?:</rt>)?|</?[A-Za-z0-9][^<>]*>|\{\\[^{}]*\}"
# Automatic captions time each word, and roll up: every cue begins by repeating the line above.
_TIMED_WORD = re.compile(r"\d><c>")
_TAGS = re.compile(_TAG)
_CARRIED_OVER = "[→➡⇒―—]{1,4}"
_INLINE = Inline(
    (r"<v[ .][^<>]*>|(?<!\S)(?:[-‐－–]|>>|&gt;&gt;|＞＞|≫)\s*|[♪♫]", As.BOUNDARY),
    (r"(?<![^\s>}\u3000-])[（(\[［【]([^（()）\[\]［］【】]{1,30})[）)\]］】]", As.LABEL),
    (r"<!--(.{0,200}?)-->", As.COMMENT),
    (rf"{_TAG}|{_CARRIED_OVER}\Z", As.NOTHING),
    (r"\\[Nn]", As.BREAK),
    (ENTITY, As.ENTITY),
)
_SPEAKER = re.compile(r"([^\s<>、。：:≫]{1,12})(?:[：≫]|:(?!\d|//))")
_GOES_ON = re.compile(rf"{_CARRIED_OVER}\Z")
# Subtitles mostly do without full stops.
_MAY_END = re.compile(r"[。．！？!?…」』）)だたすよねなかわぞぜさいるんうえろ]\Z")


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    prose = Prose.of(lines, name)
    rolls_up = bool(_TIMED_WORD.search(prose.text.text))
    before, is_rolling = "", False
    for line, starts_cue in _cue_lines(prose, is_web=format_suffix(name) == ".vtt"):
        shown = _TAGS.sub("", line.text).strip()
        if rolls_up and starts_cue and shown == before:
            is_rolling = True
            continue
        starts_cue, is_rolling = starts_cue and not is_rolling, False
        goes_on = _GOES_ON.search(before[-1:]) or is_unfinished(before, shown)
        if not goes_on and (starts_cue or _MAY_END.search(before[-1:])):
            prose.end_paragraph()
        if speaker := _SPEAKER.match(line.text):
            prose.add_paragraph(line.at(speaker, 1))
            line = line[speaker.end() :]
        _INLINE.add(prose, line)
        prose.add_text(line[-1:].replaced_by("\n" if line.text else ""))
        before = shown
    return prose.passages()


def _cue_lines(prose: Prose, *, is_web: bool) -> Iterator[tuple[Traced, bool]]:
    """Each line of text, and whether a cue begins with it. Text that has lost its timing is read too.

    Only WebVTT has notes, and names for its cues.
    """
    starts_block = starts_cue = True
    is_skipped = False
    for line, following in pairwise([*prose.text.lines(), prose.text[:0]]):
        line = line.strip()
        if (timing := _TIMING.match(line.text)) or not line.text:
            starts_block, starts_cue, is_skipped = not line.text, True, False
            if not (timing and JAPANESE.search(line.text, timing.end())):
                continue
            line = line[timing.end() :]
        if is_web and starts_block and (found := _NO_CUE.match(line.text)):
            is_skipped = True
            if found[1]:
                prose.add_comment(line[found.end() :] if line.text != "NOTE" else following, _NEXT_CUE)
        is_identifier = _TIMING.match(following.text) and ((is_web and starts_block) or line.text.isdigit())
        if not (is_skipped or is_identifier):
            yield line, starts_cue
            starts_cue = False
        starts_block = False
