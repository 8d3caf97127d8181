"""Text to tokens through Sudachi alone, which is several times faster than building spaCy Docs."""

import re
import threading
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal

import sudachipy
from sudachipy.errors import SudachiError

from ..errors import NewsenseError
from ..messages import _
from .tokens import Form, Tokens, TokensBuilder

SplitMode = Literal["A", "B", "C"]

# Sudachi refuses 65,535 bytes after normalisation, and one character can become 33 bytes.
_LONGEST_PIECE = 1900
_UP_TO_LAST_BREAK = [re.compile(f".*[{marks}]", re.DOTALL) for marks in ("。！？", r"、，\s")]
_SURROGATE = re.compile("[\ud800-\udfff]")
_JOINED = 0xFFFFFFFF
_READABLE_DICTIONARY = "sudachidict-core>=20240409,<=20260723"  # As in pyproject.toml.
_per_thread = threading.local()


def tokenize(texts: Iterable[str], mode: SplitMode = "C") -> Tokens:
    """Tokenize texts of any length. Mode C is that of `ja_ginza`."""
    sudachi = _tokenizer(mode)
    builder = TokensBuilder()
    known: dict[tuple[str, int], int] = {}
    for text in texts:
        form_ids, starts = [], []
        offset = 0
        for piece in _pieces(_SURROGATE.sub("\ufffd", text)):
            for morpheme in sudachi.tokenize(piece):
                surface = morpheme.raw_surface()
                entry = (surface, morpheme.word_id())
                form_id = known.get(entry)
                if form_id is None:
                    form_id = builder.id_of(_form_of(morpheme))
                    # All that Sudachi joins has one id, though the readings differ: 一つ, 一から.
                    if entry[1] != _JOINED:
                        known[entry] = form_id
                form_ids.append(form_id)
                starts.append(offset)
                offset += len(surface)
        builder.add_text(form_ids, starts)
    return builder.build()


def norm_of(word: str) -> str:
    """The normalised form of a word, perhaps inflected, or else the text as it is."""
    forms = tokenize([word]).forms[1:]
    endings = (form.tag.startswith(("助動詞", "助詞-接続助詞")) or form.norm == "為る" for form in forms[1:])
    return forms[0].norm if forms and all(endings) else word


def is_listed(word: str) -> bool:
    """Whether Sudachi's dictionary has this spelling."""
    return len(_dictionary().lookup(word)) > 0


def parts_of(form: Form) -> list[Form]:
    """What mode A makes of a token of any mode, without reading its context again."""
    listed = unicodedata.normalize("NFKC", form.surface).lower()
    if len(form.surface) < 2 or len(listed) != len(form.surface):
        return [form]
    listings = ((each, each.split("A")) for each in _dictionary().lookup(listed))
    splits = [parts for each, parts in listings if len(parts) > 1 and _form_of(each)[1:] == form[1:]]
    if not splits:
        return [form]
    # Sudachi lists 思い出せ twice, with 出す and with 出せる.
    parts = max(splits, key=lambda each: form.lemma.endswith(each[-1].dictionary_form()))
    return [_form_of(part)._replace(surface=form.surface[part.begin() : part.end()]) for part in parts]


def _form_of(morpheme: sudachipy.Morpheme) -> Form:
    return Form(
        morpheme.raw_surface(),
        morpheme.normalized_form(),
        morpheme.dictionary_form(),
        _tag_of(morpheme.part_of_speech()),
        morpheme.reading_form(),
    )


@cache
def _tag_of(part_of_speech: tuple[str, ...]) -> str:
    return "-".join(part for part in part_of_speech[:4] if part != "*")


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > _LONGEST_PIECE:
        limit = start + _LONGEST_PIECE
        breaks = (pattern.match(text, start, limit) for pattern in _UP_TO_LAST_BREAK)
        end = next((found.end() for found in breaks if found), limit)
        yield text[start:end]
        start = end
    yield text[start:]


@cache
def _dictionary() -> sudachipy.Dictionary:
    try:
        return sudachipy.Dictionary()
    except (SudachiError, ImportError) as error:
        message = _(
            "SudachiPy {version} cannot read its dictionary ({cause}). "
            'Install one that it can: pip install --force-reinstall --no-deps "{requirement}"'
        )
        cause = " ".join(str(error).split())
        raise NewsenseError(
            message.format(version=sudachipy.__version__, cause=cause, requirement=_READABLE_DICTIONARY)
        ) from None


def _tokenizer(mode: SplitMode) -> sudachipy.Tokenizer:
    # Threads cannot share a tokenizer, and a Dask worker runs its jobs in threads.
    if not hasattr(_per_thread, mode):
        setattr(_per_thread, mode, _dictionary().create(mode))
    return getattr(_per_thread, mode)
