"""spaCy Docs to tokens, and annotations back onto them."""

from collections.abc import Sequence
from typing import Any, cast

from spacy.attrs import IDX, LEMMA, MORPH, NORM, ORTH, TAG
from spacy.tokens import Doc, Span, Token

from ..annotations.annotator import Annotations
from ..arrays import mix
from ..errors import InputError
from ..messages import _
from ..text.tokens import BOUNDARY_ID, Form, Tokens, TokensBuilder
from .alignment import Alignment

TYPOS, NEW_SENSES, EXPRESSIONS = "typos", "new_senses", "expressions"
_TOKEN_DEFAULTS = {
    "sense": None,
    "sense_gloss": None,
    "sense_confidence": None,
    "sense_entry": 0,
    "new_sense_score": None,
    "is_new_sense": False,
}
_SPAN_DEFAULTS = {
    "sense": None,
    "sense_gloss": None,
    "sense_confidence": None,
    "sense_entry": 0,
    "typo_score": None,
    "typo_kind": None,
}
_EXTENSIONS = {*_TOKEN_DEFAULTS, *_SPAN_DEFAULTS, "suggestions"}
_REMEMBERED_FORMS = 100_000
_forms: dict[int, Form] = {}


def register_extensions() -> None:
    """The component does this. Call it yourself to read stored Docs in a process without the component."""
    for name, default in _TOKEN_DEFAULTS.items():
        if not Token.has_extension(name):
            Token.set_extension(name, default=default)
    if not Span.has_extension("suggestions"):
        Span.set_extension("suggestions", getter=_get_suggestions, setter=_set_suggestions)
    for name, default in _SPAN_DEFAULTS.items():
        if not Span.has_extension(name):
            Span.set_extension(name, default=default)


def _values(doc: Doc) -> dict[Any, Any]:
    """Where spaCy keeps extensions' values. Going through `token._` is ten times slower."""
    return doc.user_data


def _get_suggestions(span: Span) -> list[str]:
    # Serialisation, and so `n_process`, turns a stored list into a tuple.
    return list(_values(span.doc).get(("._.", "suggestions", span.start_char, span.end_char)) or ())


def _set_suggestions(span: Span, suggestions: list[str]) -> None:
    _values(span.doc)["._.", "suggestions", span.start_char, span.end_char] = suggestions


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
    ids: dict[int, int] = {}
    for doc in docs:
        if alignment := Alignment.of(doc):
            tokens = alignment.tokenized()
            new_ids = [BOUNDARY_ID, *map(builder.id_of, tokens.forms[1:])]
            builder.add_text(map(new_ids.__getitem__, tokens.form_ids[1:-1]), tokens.starts[1:-1].tolist())
            continue
        *attributes, starts = doc.to_array([ORTH, NORM, LEMMA, TAG, MORPH, IDX]).T
        keys = mix(*attributes).tolist()
        for index, key in enumerate(keys):
            if key not in ids:
                ids[key] = builder.id_of(_forms.get(key) or _forms.setdefault(key, _form_of(doc[index])))
        builder.add_text(map(ids.__getitem__, keys), starts.tolist())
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
    for use in annotations.uses:
        doc, alignment = docs[use.text], alignments[use.text]
        values = _values(doc)
        starts = (
            [each.idx for each in alignment.tokens_within(use.start, use.end)] if alignment else [use.start]
        )
        for start in starts:
            values["._.", "sense", start, None] = use.sense
            values["._.", "sense_gloss", start, None] = use.gloss
            values["._.", "sense_confidence", start, None] = use.confidence
            values["._.", "new_sense_score", start, None] = use.new_sense_score
            values["._.", "sense_entry", start, None] = use.entry
            if use.is_new_sense:
                values["._.", "is_new_sense", start, None] = True
        if use.is_new_sense and starts:
            doc.spans[NEW_SENSES].append(span_of(use.text, use.start, use.end, "NEW_SENSE"))
    for each in annotations.expressions:
        span = span_of(each.text, each.start, each.end, "EXPRESSION")
        values, place = _values(span.doc), (span.start_char, span.end_char)
        values["._.", "sense", *place] = each.sense
        values["._.", "sense_gloss", *place] = each.gloss
        values["._.", "sense_confidence", *place] = each.confidence
        values["._.", "sense_entry", *place] = each.entry
        span.doc.spans[EXPRESSIONS].append(span)
    for typo in annotations.typos:
        span, suggestions = span_of(typo.text, typo.start, typo.end, "TYPO"), typo.suggestions
        if alignment := alignments[typo.text]:
            suggestions = [alignment.widened(each, typo.start, typo.end, span) for each in suggestions]
        span._.suggestions, span._.typo_score = suggestions, typo.score
        span._.typo_kind = typo.kind.value
        span.doc.spans[TYPOS].append(span)


def _reset(doc: Doc) -> None:
    """An earlier run, on this Doc or one that it was cut from, may have had another model or settings."""
    values = _values(doc)
    for key in list(values):
        if isinstance(key, tuple) and key[:1] == ("._.",) and key[1] in _EXTENSIONS and key[2] is not None:
            del values[key]
    doc.spans[NEW_SENSES], doc.spans[TYPOS], doc.spans[EXPRESSIONS] = [], [], []
    # `Doc.to_json` refuses a name that has no stored value. So the first token stores its defaults, and the
    # other names get a key with no place, which it counts but does not write, and no extension reads.
    for name in sorted(_EXTENSIONS):
        if name in _TOKEN_DEFAULTS and len(doc):
            values["._.", name, 0, None] = _TOKEN_DEFAULTS[name]
        else:
            values["._.", name, None, None, "unset"] = None
