"""Finds the lines, columns and paragraphs among the characters of printed pages.

Distances are in ems. Points are complex numbers with y downwards, and each line is turned so that it runs
along x: in vertical text too, the next line then lies further along y.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter
from statistics import median
from typing import NamedTuple

from .passage import JAPANESE, width
from .wrapping import is_unfinished

_WIDEST_SPACE = 0.95  # A wider gap parts two columns or cells.
_WIDEST_PITCH = 3.5  # From one line to the next. Word's grid gives some fonts double spacing.
_LEEWAY = 1.2  # Sizes and pitches within this factor are alike.
_RUBY_SHARE = 0.7  # Of the size of its base, at most.
_RUBY_PITCH = 1.7  # A line with ruby may be this many times further from the last.
_MARGIN_SHARE = 0.15  # Of the page, at each edge: where running headers lie.
_DEEPEST_INDENT = 4  # A line that begins further in is centred, as a caption is.
_NARROWEST_COLUMN = 10  # Anything narrower is a table's cell or a label.

_READING = re.compile(r"[ぁ-ヿ・･﹅﹆●•\s]+")
_NOTE_MARK = re.compile(r"[\[(（※*∗†注]*[\d,\s-]*[\])）]?")
_PAGE_NUMBER = re.compile(r"\W*(?:p\.?|page)?\s*(?:\d+|[ivxlc]+)(?:\s*/\s*\d+)?\s*(?:ページ|頁)?\W*", re.I)
_BULLET = re.compile("[・•●■◆–∗◦▪▶►➢✓]")
_DIGITS = re.compile(r"[\d\s〇一二三四五六七八九十]+")
# What must go to the next line together, since no line may begin or end with some marks.
_FIRST_WORD = re.compile(r"[「『（]*(?:[!-~]+|.)[、。，．」』）ーっゃゅょッャュョ]*")
_SENTENCE_END = re.compile(r"[。．！？!?][」』）)]*\Z")


class Glyph(NamedTuple):
    text: str
    centre: complex
    width: float
    height: float
    size: float
    after_space: bool  # One that is not printed, and only counts between Latin words.


@dataclass(slots=True, eq=False)
class Line:
    text: str
    direction: complex  # 1 for horizontal text, 1j for vertical, and their opposites on a turned page.
    start: float
    end: float
    level: float
    size: float
    page: int
    in_margin: bool
    number: int = 0  # On its page, in reading order.


Block = list[Line]  # Lines of one size, each below the last: a column, or a cell.


def lines_of(glyphs: list[Glyph], page: int, box: tuple[float, float, float, float]) -> list[Line]:
    """In the order of the file, without ruby and the marks of footnotes. `box` is the page's, as in PDF."""
    runs = [run for run in _runs(glyphs) if any(glyph.text.strip() for glyph in run)]
    directions = Counter[complex]()
    for run in runs:
        directions[_direction(run, 0)] += len(run)
    usual = max((1, 1j, -1, -1j), key=directions.__getitem__)
    runs = [each for run in runs for each in _without_crossing(run, usual)]
    pieces = [_line(run, _direction(run, usual), page, box) for run in runs]
    bases = [piece for piece in pieces if JAPANESE.search(piece.text)]
    lines: list[tuple[Line, list[Glyph]]] = []
    for piece, run in zip(pieces, runs, strict=True):
        is_text = not _is_annotation(piece, bases)
        # PDFium shuffles vertical lines that begin at one height.
        recent = lines if piece.direction.imag else lines[-3:]
        line, held = next((each for each in reversed(recent) if _adjoins(each[0], piece)), (None, []))
        if line:
            if is_text and len(run) > len(held):
                line.size, line.level = piece.size, piece.level
            line.start, line.end = min(line.start, piece.start), max(line.end, piece.end)
            held += run if is_text else [glyph._replace(text="") for glyph in run]  # A mark takes up room.
        elif is_text:
            lines.append((piece, run))
    for line, held in lines:
        line.text = _text(held, line.direction)
    return [line for line, _held in lines]


def _text(glyphs: list[Glyph], direction: complex) -> str:
    """In the order of their places, which PDFium upsets where Latin letters lie in a vertical line."""
    glyphs = sorted(glyphs, key=lambda glyph: round((glyph.centre / direction).real))
    extents = [_extent(glyph, direction) for glyph in glyphs]
    gaps = [start - end for (_start, end), (start, _end) in pairwise(extents)]
    usual, text = max(median(gaps or [0]), 0), [glyphs[0].text]
    for (last, glyph), gap in zip(pairwise(glyphs), gaps, strict=True):
        pair = last.text + glyph.text
        if pair.isascii():
            is_spaced = glyph.after_space and gap > glyph.size / 10
        else:  # Typesetters leave gaps beside Latin letters and punctuation, and to fill a line.
            is_spaced = len(JAPANESE.findall(pair)) == 2 and pair.isalpha() and gap - usual > glyph.size / 4
        text.append(" " + glyph.text if is_spaced else glyph.text)
    return "".join(text).strip()


def _extent(glyph: Glyph, direction: complex) -> tuple[float, float]:
    centre = (glyph.centre / direction).real
    half = min(glyph.size, glyph.width if direction.real else glyph.height) / 2
    return centre - half, centre + half


def _runs(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    """Characters of one size that follow each other closely."""
    run: list[Glyph] = []
    for glyph in glyphs:
        if run and not _follows(glyph, run):
            yield run
            run = []
        run.append(glyph)
    if run:
        yield run


def _follows(glyph: Glyph, run: list[Glyph]) -> bool:
    last, size = run[-1], run[-1].size
    step, course = glyph.centre - last.centre, last.centre - run[0].centre
    right, down = abs(step.real), abs(step.imag)
    extents = last.width + glyph.width if right > down else min(last.height + glyph.height, 2 * size)
    turns_back = abs(course) > size / 2 and (step / course).real * abs(course) < -size / 2
    return (
        not turns_back
        and max(right, down) - extents / 2 < _WIDEST_SPACE * size
        and min(right, down) < 0.75 * size
        and _alike(size, glyph.size)
    )


def _without_crossing(run: list[Glyph], usual: complex) -> list[list[Glyph]]:
    """A few characters that lie loosely across the page's lines belong to those lines, one to each."""
    step = (run[-1].centre - run[0].centre) / usual / max(len(run) - 1, 1)
    is_crossing = len(run) <= 3 and abs(step.imag) > 1.1 * run[0].size
    return [[glyph] for glyph in run if glyph.text.strip()] if is_crossing else [run]


def _direction(run: list[Glyph], otherwise: complex) -> complex:
    course = run[-1].centre - run[0].centre
    if abs(course) < 1.5 * run[0].size and (otherwise or len(run) == 1):
        # In vertical text a number may lie across its line, and punctuation sits to one side.
        return otherwise
    return max((1, 1j, -1, -1j), key=lambda direction: (course / direction).real)


def _line(run: list[Glyph], direction: complex, page: int, box: tuple[float, float, float, float]) -> Line:
    text = "".join(glyph.text for glyph in run)
    shown = [glyph for glyph in run if glyph.text.strip()]
    size = median(glyph.size for glyph in shown)
    starts, ends = zip(*(_extent(glyph, direction) for glyph in shown), strict=True)
    level = median((glyph.centre / direction).imag for glyph in shown)
    left, bottom, right, top = box
    centre = shown[0].centre
    low, at, high = (bottom, -centre.imag, top) if direction.real else (left, centre.real, right)
    in_margin = min(at - low, high - at) < _MARGIN_SHARE * (high - low)
    return Line(text.strip(), direction, min(starts), max(ends), level, size, page, in_margin)


def _alike(one: float, other: float) -> bool:
    return max(one, other) < _LEEWAY * min(one, other)


def _is_annotation(piece: Line, bases: list[Line]) -> bool:
    """Small kana beside a line, or a small number raised within it."""
    is_reading = _READING.fullmatch(piece.text)
    if not is_reading and not _NOTE_MARK.fullmatch(piece.text):
        return False
    reach = 1.2 if is_reading else 0.7
    return any(
        piece.size <= (_RUBY_SHARE if is_reading else 1 / _LEEWAY) * base.size
        and base.direction == piece.direction
        and base.size / 10 < base.level - piece.level < reach * base.size
        and base.start - base.size < piece.end
        and piece.start < base.end + base.size / 2
        for base in bases
    )


def _adjoins(line: Line, piece: Line) -> bool:
    size = max(line.size, piece.size)
    widest = _DEEPEST_INDENT if _BULLET.fullmatch(line.text) else _WIDEST_SPACE
    return (
        line.direction == piece.direction
        and abs(line.level - piece.level) < 0.6 * size
        and -3 * size < piece.start - line.end < widest * size
    )


def paragraphs_of(pages: list[list[Line]]) -> Iterator[list[Line]]:
    """The lines that their shape allows to be one paragraph, which may go on in the next column or page."""
    blocks = _without_running_lines([block for lines in pages for block in _blocks(lines)])
    numbers = Counter[int]()
    for line in (line for block in blocks for line in block):
        numbers[line.page] += 1
        line.number = numbers[line.page]
    paragraphs: list[list[Line]] = []
    waiting: list[tuple[Block, list[Line]]] = []  # Blocks that end in mid-sentence, and those paragraphs.
    for block in blocks:
        waiting = [each for each in waiting[-10:] if each[0][0].page >= block[0].page - 1]
        first, *others = _split(block)
        if earlier := next((each for each in reversed(waiting) if _flows_into(each[0], block)), None):
            waiting.remove(earlier)
            earlier[1].extend(first)
            first = earlier[1]
        else:
            paragraphs.append(first)
        paragraphs += others
        if not _SENTENCE_END.search(block[-1].text):
            waiting.append((block, others[-1] if others else first))
    return iter(paragraphs)


def _blocks(lines: list[Line]) -> list[Block]:
    """Horizontal ones in the file's order, which is mostly that of reading, and then vertical ones."""
    blocks: list[Block] = []
    for line in sorted(lines, key=attrgetter("level")):
        above = [block for block in blocks[-50:] if _lies_above(block[-1], line)]
        block = max(above, key=lambda block: (block[-1].level, -block[-1].start), default=None)
        if block and _alike(block[-1].size, line.size):
            block.append(line)
        else:
            blocks.append([line])
    order = {line: number for number, line in enumerate(lines)}
    horizontal = sorted((each for each in blocks if each[0].direction.real), key=lambda each: order[each[0]])
    return horizontal + _by_tiers([each for each in blocks if each[0].direction.imag])


def _by_tiers(blocks: list[Block]) -> list[Block]:
    """The columns of vertical text lie one below another, and each is read from the right."""
    tiers: list[list[Block]] = []
    end = -math.inf
    for block in sorted(blocks, key=lambda block: min(line.start for line in block)):
        if min(line.start for line in block) > end:
            tiers.append([])
        tiers[-1].append(block)
        end = max(end, *(line.end for line in block))
    return [block for tier in tiers for block in sorted(tier, key=lambda block: block[0].level)]


def _lies_above(line: Line, following: Line) -> bool:
    return (
        line.direction == following.direction
        and 0.6 * line.size < following.level - line.level < _WIDEST_PITCH * line.size
        and following.start < line.end + line.size / 2
        and line.start < following.end + 2 * line.size
    )


def _pitches(block: Block) -> list[float]:
    return [following.level - line.level for line, following in pairwise(block)]


def _without_running_lines(blocks: list[Block]) -> list[Block]:
    """Page numbers, and the lines that stand apart in a margin with the same words on several pages."""
    sizes = Counter[int]()
    pages = defaultdict(set)
    apart = set()
    for block in blocks:
        sizes[round(block[0].size)] += sum(len(line.text) for line in block)
        pitches = _pitches(block)
        for at in (0, -1):
            line = block[at]
            if line.in_margin and (len(block) <= 2 or pitches[at] > _LEEWAY * median(pitches)):
                pages[_running_key(line)].add(line.page)
                apart.add(line)
    largest = _LEEWAY * max(sizes, key=sizes.__getitem__, default=0)  # Slides may share their title.

    def is_running(line: Line) -> bool:
        if line in apart and _PAGE_NUMBER.fullmatch(line.text):
            return True
        return line.in_margin and line.size <= largest and len(pages.get(_running_key(line), ())) > 1

    return [kept for block in blocks if (kept := [line for line in block if not is_running(line)])]


def _running_key(line: Line) -> tuple[str, int]:
    return _DIGITS.sub("", line.text), round(line.level / line.size)


def _split(block: Block) -> list[list[Line]]:
    paragraphs, pitches = [[block[0]]], _pitches(block)
    for index, (line, following) in enumerate(pairwise(block)):
        is_close = pitches[index] < _RUBY_PITCH * min(pitches[max(index - 1, 0) : index + 2])
        edge = max(each.end for each in block[max(index - 1, 0) : index + 2])
        is_apart = _BULLET.match(following.text) or line.start - following.start > _DEEPEST_INDENT * line.size
        if (
            is_close
            and not is_apart
            and (_is_full(line, edge, following) or is_unfinished(line.text, following.text))
        ):
            paragraphs[-1].append(following)
        else:
            paragraphs.append([following])
    return paragraphs


def _is_full(line: Line, edge: float, following: Line) -> bool:
    """Whether the next line's first word would not have fitted, or only just."""
    word = _FIRST_WORD.match(following.text)
    return edge - line.end < (width(word[0] if word else "") / 2 + 1) * line.size


def _flows_into(block: Block, following: Block) -> bool:
    """From the foot of a column to the head of the next, past any footnote or caption of another size."""
    last, first = block[-1], following[0]
    edge = max(line.end for line in block[-3:])
    length = edge - min(line.start for line in block[-3:])
    room = max(line.end for line in following[:3]) - min(line.start for line in following[:3])
    is_next_column = len(block) > 1 and first.level < last.level and first.start > last.end
    return (
        last.direction == first.direction
        and abs(last.size - first.size) < last.size / 20
        and (first.page > last.page or is_next_column)
        and _NARROWEST_COLUMN * last.size <= length
        and room < length + 3 * last.size
        and (room > length - 3 * last.size or bool(_SENTENCE_END.search(first.text)))
        and _is_full(last, edge, first)
    )
