"""spaCy Docs to tokens, and annotations back onto them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import count, groupby
from operator import attrgetter
from typing import Any, cast

from spacy.attrs import IDX, LEMMA, LENGTH, MORPH, NORM, ORTH, TAG
from spacy.tokens import Doc, Span, Token

from ..annotations.annotator import Annotations, WordUse
from ..entries import Kind
from ..errors import InputError
from ..messages import _
from ..text.tokens import BOUNDARY_ID, Form, Tokens, TokensBuilder
from .alignment import Alignment

TYPOS, NEW_SENSES, EXPRESSIONS, ENTRIES = "typos", "new_senses", "expressions", "entries"
_SENSE_DEFAULTS = {
    "sense": None,
    "sense_gloss": None,
    "sense_confidence": None,
    "sense_entry": 0,
    "sense_headword": None,
    "sense_reading": None,
}
_TOKEN_DEFAULTS = _SENSE_DEFAULTS | {"new_sense_score": None, "is_new_sense": False}
_SPAN_DEFAULTS = _SENSE_DEFAULTS | {"typo_score": None, "typo_kind": None}
_LISTS: list[tuple[type[Token | Span], str]] = [
    (Token, "sense_tags"),
    (Span, "sense_tags"),
    (Span, "suggestions"),
]
_EXTENSIONS = dict.fromkeys(sorted([*_TOKEN_DEFAULTS, *_SPAN_DEFAULTS, *(name for _, name in _LISTS)]))
_REMEMBERED_FORMS = 100_000
_FORM_ATTRIBUTES = [ORTH, NORM, LEMMA, TAG, MORPH]
_AS_BYTES = f"V{8 * len(_FORM_ATTRIBUTES)}"  # NumPy's type for a token's attributes as one key.
_forms: dict[bytes, Form] = {}


def register_extensions() -> None:
    """The component does this. Call it yourself to read stored Docs in a process without the component."""
    for kind, defaults in ((Token, _TOKEN_DEFAULTS), (Span, _SPAN_DEFAULTS)):
        for name, default in defaults.items():
            if not kind.has_extension(name):
                kind.set_extension(name, default=default)
    for owner, name in _LISTS:
        if not owner.has_extension(name):
            owner.set_extension(name, getter=partial(_get_list, name), setter=partial(_set_list, name))


def _values(doc: Doc) -> dict[Any, Any]:
    """Where spaCy keeps extensions' values. Going through `token._` is ten times slower."""
    return doc.user_data


def _key(name: str, owner: Token | Span) -> tuple[str, str, int, int | None]:
    if isinstance(owner, Token):
        return "._.", name, owner.idx, None
    return "._.", name, owner.start_char, owner.end_char


def _get_list(name: str, owner: Token | Span) -> list[str]:
    # Serialisation, and so `n_process`, turns a stored list into a tuple.
    return list(_values(owner.doc).get(_key(name, owner)) or ())


def _set_list(name: str, owner: Token | Span, values: list[str]) -> None:
    _values(owner.doc)[_key(name, owner)] = values


def tokens_of(docs: Sequence[Doc]) -> Tokens:
    """The offsets are in each Doc's normalised text, which is nearly always its own."""
    if any(len(doc) and not doc.has_annotation("TAG") for doc in docs):
        raise InputError(
            _(
                "newsense needs the tags that spaCy's Japanese tokenizer sets, and this Doc has none. "
                "Make it with nlp(text) or nlp.make_doc(text), not with Doc(vocab, words=...)."
            )
        )
    builder = TokensBuilder()
    if len(_forms) > _REMEMBERED_FORMS:
        _forms.clear()
    ids: dict[bytes, int] = {}
    for doc in docs:
        if alignment := Alignment.of(doc):
            tokens = alignment.tokenized()
            new_ids = [BOUNDARY_ID, *map(builder.id_of, tokens.forms[1:])]
            builder.add_text(map(new_ids.__getitem__, tokens.form_ids[1:-1]), tokens.starts[1:-1].tolist())
            continue
        keys = doc.to_array(_FORM_ATTRIBUTES).view(_AS_BYTES).ravel().tolist()
        for index, key in enumerate(keys):
            if key not in ids:
                ids[key] = builder.id_of(_forms.get(key) or _forms.setdefault(key, _form_of(doc[index])))
        builder.add_text(map(ids.__getitem__, keys), doc.to_array(IDX).tolist())
    return builder.build()


def _form_of(token: Token) -> Form:
    return Form(token.text, token.norm_, token.lemma_, token.tag_, ",".join(token.morph.get("Reading", [])))


def set_annotations(docs: Sequence[Doc], annotations: Annotations) -> None:
    alignments = list(map(Alignment.of, docs))

    def span_of(text: int, start: int, end: int, label: str) -> Span:
        if alignment := alignments[text]:
            return alignment.span(start, end, label)
        return cast(Span, docs[text].char_span(start, end, label))

    for doc in docs:
        _reset(doc)
    for text, uses in groupby(annotations.uses, key=attrgetter("text")):
        _set_uses(docs[text], alignments[text], uses, partial(span_of, text))
    for typo in annotations.typos:
        span, suggestions = span_of(typo.text, typo.start, typo.end, "TYPO"), typo.suggestions
        if alignment := alignments[typo.text]:
            suggestions = [alignment.widened(each, typo.start, typo.end, span) for each in suggestions]
        span._.suggestions, span._.typo_score = suggestions, typo.score
        span._.typo_kind = typo.kind.value
        span.doc.spans[TYPOS].append(span)


def _set_uses(
    doc: Doc, alignment: Alignment | None, uses: Iterable[WordUse], span_of: Callable[[int, int, str], Span]
) -> None:
    values, entries = _values(doc), []
    offsets, lengths = doc.to_array([IDX, LENGTH]).T
    first_tokens = dict(zip(offsets.tolist(), count()))
    end_tokens = dict(zip((offsets + lengths).tolist(), count(1)))
    label = doc.vocab.strings.add("ENTRY")
    for use in uses:
        starts: Sequence[int] = use.token_starts
        if alignment and starts:
            starts = [each.idx for each in alignment.tokens_within(starts[0], use.end)]
        for start in starts:
            _set_sense(values, use, start, None)
            if use.new_sense_score is not None:
                values["._.", "new_sense_score", start, None] = use.new_sense_score
            if use.is_new_sense:
                values["._.", "is_new_sense", start, None] = True
        if use.is_new_sense and starts:
            doc.spans[NEW_SENSES].append(span_of(use.start, use.end, "NEW_SENSE"))
        if not use.is_entry:
            continue
        if alignment:
            held = alignment.tokens_within(use.start, use.end)
            if not held or (
                alignment.offset(held[0].idx),
                alignment.offset(held[-1].idx + len(held[-1])),
            ) != (use.start, use.end):
                continue
            span = Span(doc, held[0].i, held[-1].i + 1, label)
            _set_sense(values, use, span.start_char, span.end_char)
        elif use.start in first_tokens and use.end in end_tokens:
            span = Span(doc, first_tokens[use.start], end_tokens[use.end], label)
            _set_sense(values, use, use.start, use.end)
        else:  # A part of a token cannot be a span.
            continue
        entries.append(span)
        if use.kind is Kind.EXPRESSION:
            doc.spans[EXPRESSIONS].append(Span(doc, span.start, span.end, "EXPRESSION"))
    doc.spans[ENTRIES] = entries


def _set_sense(values: dict[Any, Any], use: WordUse, start: int, end: int | None) -> None:
    if use.sense:
        name, gloss, entry, headword, reading, tags = use.sense
        values["._.", "sense", start, end] = name
        values["._.", "sense_gloss", start, end] = gloss
        values["._.", "sense_confidence", start, end] = use.confidence
        values["._.", "sense_entry", start, end] = entry
        values["._.", "sense_headword", start, end] = headword
        values["._.", "sense_reading", start, end] = reading
        if tags:
            values["._.", "sense_tags", start, end] = tags


def _reset(doc: Doc) -> None:
    """An earlier run, on this Doc or one that it was cut from, may have had another model or settings."""
    values = _values(doc)
    for key in list(values):
        if isinstance(key, tuple) and key[:1] == ("._.",) and key[1] in _EXTENSIONS and key[2] is not None:
            del values[key]
    for group in (NEW_SENSES, TYPOS, EXPRESSIONS, ENTRIES):
        doc.spans[group] = []
    # `Doc.to_json` refuses a name that has no stored value. So the first token stores its defaults, and the
    # other names get a key with no place, which it counts but does not write, and no extension reads.
    for name in _EXTENSIONS:
        if name in _TOKEN_DEFAULTS and len(doc):
            values["._.", name, 0, None] = _TOKEN_DEFAULTS[name]
        else:
            values["._.", name, None, None, "unset"] = None
