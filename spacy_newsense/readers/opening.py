"""Opens users' files: standard input, compression, encodings, and the limits on size."""

import bz2
import gzip
import io
import lzma
import math
import re
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePath
from typing import IO, Any

from charset_normalizer import from_bytes

from ..errors import InputError, cause_of
from ..messages import _

STDIN = Path("-")
MB = 1_000_000
LARGEST_FILE = 20_000 * MB
LARGEST_PIPE = 2_000 * MB  # It is held in a temporary file.
LARGEST_DOCUMENT = 50 * MB  # For the formats that are parsed whole.
LARGEST_NOTEBOOK = 200 * MB  # Its outputs included.
LARGEST_OFFICE_FILE = 1_000 * MB  # Pictures included.
LARGEST_PROGRAM = 10 * MB  # Source code and YAML, whose lexers are slow.
LONGEST_LINE = 20_000_000  # In characters.
# An archive may expand to the larger of these. Prose shrinks to about a fifth.
_EXPANSION_FACTOR = 200
_EXPANSION_FLOOR = 100 * MB

# Strictest first: short text in UTF-8 or EUC-JP is often valid Shift_JIS too, but seldom the other way round.
_ENCODINGS = ["utf_16", "utf_8", "euc_jis_2004", "cp932"]
# These are valid in all of the above too, as ASCII with the escape that shifts to kanji.
_SHIFTING_ENCODINGS = ["iso2022_jp", "iso2022_jp_ext", "iso2022_jp_2004"]
_SAMPLE_BYTES = 4 * MB
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1f]")
# Shift_JIS has one of these bytes in all but rare characters, and half-width kana come in words.
_SHIFT_JIS = re.compile(rb"[\x80-\x9f]|[\xa1-\xdf]{2}")
# In the older encodings any two bytes may pass for a kanji, so only kana count.
_TRACES = {"utf_8": "[ぁ-鿿]{2}", "euc_jis_2004": "[ぁ-ヺ].{0,20}[ぁ-ヺ]", "cp932": "[ぁ-ヺ].{0,20}[ぁ-ヺ]"}
_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def format_suffix(name: str) -> str:
    """The suffix that tells a file's format: `.jsonl` for `a.JSONL.gz`."""
    path = PurePath(name.lower())
    return PurePath(path.stem).suffix if path.suffix in _DECOMPRESSORS else path.suffix


@contextmanager
def open_bytes(path: Path, name: str, limit: int) -> Iterator[IO[bytes]]:
    """A seekable stream of the file, decompressed. Any failure to read it is an InputError that names it."""
    try:
        with ExitStack() as stack:
            if path == STDIN and sys.stdin is None:
                raise InputError(_("standard input is closed"))
            stream: IO[bytes] = sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
            if path == STDIN or not stream.seekable():
                limit = min(limit, LARGEST_PIPE)
                pipe, stream = stream, stack.enter_context(tempfile.TemporaryFile())
                while stream.tell() <= limit and (block := pipe.read(MB)):
                    stream.write(block)
            size = stream.seek(0, io.SEEK_END)
            if size > limit:
                problem = _("larger than the limit of {limit:,} MB for such a file; split it")
                raise InputError(problem.format(limit=limit // MB))
            stream.seek(0)
            if decompress := _DECOMPRESSORS.get(PurePath(name).suffix.lower()):
                stream = stack.enter_context(decompress(stream))
                # This pass is cheap beside analysing the text, and refuses a bad archive before any work.
                check_expansion(size, stream.seek(_largest_expansion(size, limit) + 1), limit)
                stream.seek(0)
            yield stream
    except InputError as error:
        raise type(error)(f"{name}: {error}") from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"{name}: {cause_of(error)}") from None
        raise InputError(f"{name}: " + _("damaged archive ({cause})").format(cause=error)) from None


def check_expansion(packed: int, expanded: int, limit: int) -> None:
    largest = _largest_expansion(packed, limit)
    if expanded > largest:
        problem = _("expands past the limit of {limit:,} MB for an archive of its size")
        raise InputError(problem.format(limit=largest // MB))


def _largest_expansion(packed: int, limit: int) -> int:
    return min(limit, max(_EXPANSION_FLOOR, _EXPANSION_FACTOR * packed))


def read_lines(stream: IO[bytes]) -> Iterator[str]:
    """Decoded lines without a byte-order mark. CRLF and CR become LF, which moves no line or column."""
    encoding = encoding_of(stream)
    text = io.TextIOWrapper(stream, "utf_8_sig" if encoding == "utf_8" else encoding)
    number = 0
    try:
        while line := text.readline(LONGEST_LINE + 1):
            number += 1
            if len(line) > LONGEST_LINE:
                problem = _("line {line} is longer than the limit of {limit:,} characters")
                raise InputError(problem.format(line=number, limit=LONGEST_LINE))
            yield line
    except UnicodeError:
        problem = _("begins as {encoding} text, but is not after line {line}")
        raise InputError(problem.format(encoding=encoding, line=number)) from None


def encoding_of(stream: IO[bytes]) -> str:
    """The codec of a seekable stream, which is rewound. `utf_8` and `utf_16` may have a byte-order mark."""
    sample = stream.read(_SAMPLE_BYTES)
    # End the sample between characters: at a line break, and after an even number of bytes for UTF-16.
    sample += stream.readline(4 * LONGEST_LINE)
    is_whole = not stream.read(1)
    if not is_whole:
        if not sample.endswith(b"\n") and b"\0" not in sample:
            problem = _("a line is longer than the limit of {limit:,} characters")
            raise InputError(problem.format(limit=LONGEST_LINE))
        sample = sample[: len(sample) // 2 * 2]
    stream.seek(0)
    encodings = _SHIFTING_ENCODINGS if b"\x1b$" in sample and sample.isascii() else _ENCODINGS
    # Any finite threshold rejects some text that is rich in half-width kana or symbols.
    # So the whole sample need only decode, and it is enough to score a few bytes.
    matches = from_bytes(
        sample, steps=1, chunk_size=16, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False
    )
    best = min(matches, key=lambda match: encodings.index(match.encoding), default=None)
    is_doubtful = best is None or (best.encoding == "cp932" and not _SHIFT_JIS.search(sample))
    if is_doubtful and is_whole and _is_foreign_text(sample):
        return "latin_1"  # It takes any byte, and which language it is does not matter.
    if best is None or "\0" in str(best):
        raise InputError(
            _(
                "a binary file, or not text in UTF-8, Shift_JIS, EUC-JP, ISO-2022-JP "
                "or UTF-16 with a byte-order mark"
            )
        )
    return best.encoding


def _is_foreign_text(content: bytes) -> bool:
    """As against a binary file, or Japanese with some damaged bytes, which must not pass for clean."""
    return not _CONTROL.search(content) and not any(
        re.search(trace, content.decode(encoding, "replace")) for encoding, trace in _TRACES.items()
    )
