"""The values of CSV and TSV, streamed. The standard library's reader gives no columns."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..errors import MarkupError
from ..messages import _
from .opening import format_suffix
from .passage import Editable, Passage, Source
from .prose import Problems
from .traced import Traced
from .wrapping import unwrap

_IN_QUOTES = '(?:[^"]++|"")*+'
_DOUBLED_QUOTE = re.compile('""')
_SAMPLE_LINES = 20  # The commonest separator in these is the file's.
_LONGEST_RECORD = 1_000_000


def read(lines: Iterable[str], name: str) -> Iterator[Passage]:
    rest = iter(lines)
    first = list(islice(rest, _SAMPLE_LINES))
    sample = re.sub(f'"{_IN_QUOTES}"', "", "".join(first))
    separator = "\t" if format_suffix(name) == ".tsv" else max(",;\t", key=sample.count)
    value = re.compile(rf' *+"(?P<quoted>{_IN_QUOTES})(?:"|(?P<open>\Z))|[^{separator}\n]+')
    problems = Problems()

    def passages(record: list[str], first_line: int) -> Iterator[Passage]:
        source = Source(name, "".join(record).removesuffix("\n"), first_line)
        text = Traced.of(source.text)
        for found in value.finditer(text.text) if not text.text.isascii() else ():
            cell = text.at(found, "quoted").sub(_DOUBLED_QUOTE, '"') if found["quoted"] else text.at(found)
            for paragraph in unwrap(cell):
                yield from source.passages(paragraph, editable=Editable.AMONG_JAPANESE)

    held: list[str] = []
    number = size = 0
    for number, line in enumerate(chain(first, rest), 1):
        # A line that is held ended inside quotes, so this one begins there.
        is_open = any(each["open"] is not None for each in value.finditer('" ' + line if held else line))
        held.append(line)
        size += len(line)
        if not is_open or size > _LONGEST_RECORD:
            yield from passages(held, number - len(held) + 1)
            held, size = [], 0
    if held:
        problems.add(number - len(held) + 1, _("a quote is not closed, so the rest was read as one value"))
        yield from passages(held, number - len(held) + 1)
    problems.raise_any(MarkupError)
