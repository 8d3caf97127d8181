"""Sense labels from a sheet (CSV or TSV), from JSON Lines with spans, or from a spaCy DocBin."""

import csv
import re
import unicodedata
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from ..messages import N_, _
from .formats import JSON_LINES_SUFFIXES
from .json_lines import parse_record
from .opening import LARGEST_DOCUMENT, MB, check_expansion, format_suffix, open_bytes, read_lines
from .passage import normalized
from .traced import Traced

_COLUMNS = ("left", "word", "right", "sense")
_DELIMITERS = ",\t;"
_MOST_TITLE_ROWS = 100
# Our CSV puts an apostrophe before whatever a spreadsheet would run as a formula, and before an apostrophe.
_STARTS_A_FORMULA = r"(?=[=+\-@\t\r\n'])"
_NEEDS_GUARD, _FORMULA_GUARD = re.compile(rf"\A{_STARTS_A_FORMULA}"), re.compile(rf"\A'{_STARTS_A_FORMULA}")
_LARGEST_DOCBIN = 1000 * MB  # Once expanded.
_ZLIB_MAGIC = b"x\x9c"
_WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OUR_SPAN_GROUPS = ("typos", "new_senses", "expressions", "entries")

_ROW, _LINE = N_("row {number}"), N_("line {number}")

_Span = tuple[int, int, str]


class Label(NamedTuple):
    """`text[start:end]` is a word used in `sense`. The text is normalised as that of a passage is."""

    text: str
    start: int
    end: int
    sense: str
    origin: str  # For messages: "labels.csv row 7".


class Sheet(NamedTuple):
    """Every cell of a sheet, as it was typed."""

    delimiter: str
    head: list[list[str]]  # Any title rows, and the header row.
    columns: list[str]  # The header's names, in lower case.
    rows: list[list[str]]

    def values(self, cells: list[str]) -> list[str]:
        """A row's left, word, right and sense."""
        if _names(cells) == self.columns:  # Sheets pasted one below another.
            cells = []
        named = dict(zip(self.columns, cells, strict=False))
        return [_FORMULA_GUARD.sub("", named.get(column, "")) for column in _COLUMNS]


def guarded(value: str) -> str:
    """The cell that a spreadsheet shows as text, and that `Sheet.values` reads back as this value."""
    return _NEEDS_GUARD.sub("'", value)


def read_sheet(path: Path) -> Sheet:
    with open_bytes(path, str(path), LARGEST_DOCUMENT) as stream:
        return parse_sheet(list(read_lines(stream)))


def parse_sheet(lines: list[str]) -> Sheet:
    delimiter, header_row, header = _find_header(lines)
    rows = [row for number, row in _rows(lines, delimiter)]
    return Sheet(delimiter, rows[:header_row], header, rows[header_row:])


def read_labels(path: str | PathLike[str]) -> list[Label]:
    """The labels in a file, whose content tells its format. Those with an empty sense are left out."""
    name = str(path)
    with open_bytes(Path(path), name, LARGEST_DOCUMENT) as stream:
        head = stream.read(4)
        stream.seek(0)
        if head.startswith(_WORKBOOK_MAGIC):
            raise InputError(_("a workbook or an archive; save the sheet as CSV"))
        if head.startswith(_ZLIB_MAGIC):
            unit, entries = N_("document {number}"), _docbin(stream.read())
        else:
            lines = list(read_lines(stream))
            first_line = next((line.strip() for line in lines if line.strip()), "")
            is_json = format_suffix(name) in JSON_LINES_SUFFIXES or first_line.startswith("{")
            unit, entries = (_LINE, _json_lines(lines)) if is_json else (_ROW, _sheet(lines))
        return [
            Label(*label, f"{name} {_(unit).format(number=number)}")
            for number, text, spans in entries
            for label in _normalized(text, spans, _(unit).format(number=number))
        ]


def _at(unit: str, number: int, message: str) -> InputError:
    return InputError(f"{_(unit).format(number=number)}: {message}")


def _normalized(text: str, spans: list[_Span], where: str) -> Iterator[tuple[str, int, int, str]]:
    clean = normalized(Traced.of(text))
    for start, end, sense in spans:
        first, last = bisect_right(clean.ends, start), bisect_left(clean.starts, end)
        word = clean.text[first:last]
        if not word.strip():
            raise InputError(f"{where}: " + _("the sense {sense} has no word").format(sense=repr(sense)))
        first += len(word) - len(word.lstrip())
        yield clean.text, first, first + len(word.strip()), unicodedata.normalize("NFC", sense)


def _sheet(lines: list[str]) -> Iterator[tuple[int, str, list[_Span]]]:
    sheet = parse_sheet(lines)
    headings = len(sheet.columns)
    for number, row in enumerate(sheet.rows, len(sheet.head) + 1):
        if any(cell.strip() for cell in row[headings:]):
            message = _(
                "{cells} cells under {headings} headings; put double quotes round a cell that holds {mark}"
            )
            raise _at(
                _ROW, number, message.format(cells=len(row), headings=headings, mark=repr(sheet.delimiter))
            )
        left, word, right, sense = sheet.values(row)
        word, sense = word.strip(), sense.strip()
        if sense:
            yield number, left + word + right, [(len(left), len(left + word), sense)]


def _find_header(lines: list[str]) -> tuple[str, int, list[str]]:
    """The delimiter, and the number and the names of the header row."""
    nearest: list[str] = []
    for delimiter in _DELIMITERS:
        for number, row in islice(_rows(lines, delimiter, strict=False), _MOST_TITLE_ROWS):
            names = _names(row)
            found = [column for column in _COLUMNS if column in names]
            if len(found) == len(_COLUMNS):
                if twice := [column for column in _COLUMNS if names.count(column) > 1]:
                    raise _at(_ROW, number, _("two columns are named {name}").format(name=repr(twice[0])))
                return delimiter, number, names
            nearest = max(nearest, found, key=len)
    missing = ", ".join(column for column in _COLUMNS if column not in nearest)
    message = _("a header row must name the columns {columns} (missing: {missing})")
    raise InputError(message.format(columns=", ".join(_COLUMNS), missing=missing))


def _names(row: list[str]) -> list[str]:
    return [unicodedata.normalize("NFKC", cell).strip().lower() for cell in row]


def _rows(lines: list[str], delimiter: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Rows with the numbers that a spreadsheet shows. Unless strict, a stray quote swallows later rows."""
    number = 0
    try:
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
        for number, row in enumerate(rows, 1):
            yield number, row
    except csv.Error as error:
        if strict:
            message = _("a stray double quote or an overlong cell ({cause})")
            raise _at(_ROW, number + 1, message.format(cause=error)) from None


def _json_lines(lines: list[str]) -> Iterator[tuple[int, str, list[_Span]]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                record = parse_record(line)
                yield number, record["text"], list(_json_spans(record.get("spans", []), len(record["text"])))
            except InputError as error:
                raise _at(_LINE, number, str(error)) from None


def _json_spans(spans: Any, length: int) -> Iterator[_Span]:
    if not isinstance(spans, list) or not all(isinstance(span, dict) for span in spans):
        raise InputError(_('"spans" must be a list of objects with "start", "end" and "label"'))
    for span in spans:
        if "label" not in span and "sense" not in span:
            raise InputError(_('a span has no "label"'))
        start, end, sense = span.get("start"), span.get("end"), span.get("sense") or span.get("label") or ""
        if not isinstance(sense, str):
            raise InputError(_("the label {label} is not a string").format(label=repr(sense)))
        if not sense.strip():
            continue
        if not (_is_whole(start) and _is_whole(end) and 0 <= start < end <= length):
            message = _("start {start} and end {end} are no span of a text of {length} characters")
            raise InputError(message.format(start=repr(start), end=repr(end), length=length))
        yield int(start), int(end), sense.strip()


def _is_whole(value: Any) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer())  # pandas writes 7.0.


def _docbin(data: bytes) -> Iterator[tuple[int, str, list[_Span]]]:
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    try:
        check_expansion(len(data), _expanded_size(data), _LARGEST_DOCBIN)
        docs = DocBin(store_user_data=True).from_bytes(data).get_docs(Vocab())
        entries = [(number, doc.text, list(_doc_spans(doc))) for number, doc in enumerate(docs, 1)]
    except InputError:
        raise
    except Exception as error:  # zlib, msgpack, NumPy and spaCy share no narrower base.
        raise InputError(_("not a DocBin, or damaged ({cause})").format(cause=error)) from None
    if not any(spans for number, text, spans in entries):
        raise InputError(
            _("no labelled span and no token._.sense, which DocBin keeps only with store_user_data=True")
        )
    yield from entries


def _expanded_size(data: bytes) -> int:
    """Counted a block at a time, and no further than the limit."""
    inflater, size = zlib.decompressobj(), 0
    for start in range(0, len(data), 10_000):
        size += len(inflater.decompress(data[start : start + 10_000]))
        if size > _LARGEST_DOCBIN:
            break
    return size


def token_senses(doc: Any) -> dict[tuple[int, int], Any]:
    """`token._.sense` by offsets. Tokens that all bear the sense of their entry, as in には, are one word."""

    def sense(start: int, end: int | None = None) -> Any:
        # From user data, where spaCy keeps an extension's values, so that none needs to be registered.
        return doc.user_data.get(("._.", "sense", start, end))

    words = {token.idx: (token.idx, token.idx + len(token)) for token in doc}
    for entry in doc.spans.get("entries", ()):
        whole = entry.start_char, entry.end_char
        if all(sense(token.idx) == sense(*whole) for token in entry):
            words |= {token.idx: whole for token in entry}
    return {word: sense(start) for start, word in words.items() if sense(start)}


def _doc_spans(doc: Any) -> Iterable[_Span]:
    senses = token_senses(doc)
    for group, spans in doc.spans.items():
        if group not in _OUR_SPAN_GROUPS:
            senses |= {(span.start_char, span.end_char): span.label_ for span in spans if span.label_}
    return [(*at, str(sense).strip()) for at, sense in sorted(senses.items()) if sense and str(sense).strip()]
