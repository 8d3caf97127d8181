"""The pipeline component: Docs in, annotations out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokens import Doc, Token
from spacy.training import Example
from spacy.util import raise_error

from ..annotations.annotator import Annotator
from ..annotations.options import Options
from ..model import Model
from ..readers.passage import normalize
from ..store.folder import load_model, model_from_bytes, model_to_bytes, save_model
from ..text.context import Contexts
from ..typos.repeats import Repeats
from .alignment import Alignment
from .docs import NEW_SENSES, TYPOS, register_extensions, set_annotations, tokens_of

# Arrays for more tokens than this gain no speed, and only take memory.
_BATCH_TOKENS = 30_000

ErrorHandler = Callable[[str, Any, list[Doc], Exception], object]


class NewSense:
    """Sets senses, new-sense scores and typos. docs/reference.md describes the settings."""

    def __init__(
        self, name: str = "newsense", *, model_path: str | Path | None = None, **options: Any
    ) -> None:
        self._options = Options(**options)
        register_extensions()
        self.name = name
        self._model_path = model_path
        self._annotator: Annotator | None = None
        self._is_bundled = model_path is None
        self._error_handler: ErrorHandler = raise_error

    @property
    def annotator(self) -> Annotator:
        # Not in __init__: `spacy.load` makes the component first, and then gives it its own saved model.
        if self._annotator is None:
            self._annotator = Annotator(load_model(self._model_path), self._options)
        return self._annotator

    # Not `model`: spaCy probes that name when it adds a component, which would load too early.
    @property
    def _model(self) -> Model:
        return self.annotator.model

    def _use(self, model: Model) -> Self:
        self._annotator, self._is_bundled = Annotator(model, self._options), False
        return self

    def __call__(self, doc: Doc) -> Doc:
        return self._annotated([doc])[0]

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        batch: list[Doc] = []
        tokens = 0
        for doc in docs:
            batch.append(doc)
            tokens += len(doc)
            if len(batch) >= batch_size or tokens >= _BATCH_TOKENS:
                yield from self._handled(batch)
                batch, tokens = [], 0
        if batch:
            yield from self._handled(batch)

    def set_error_handler(self, error_handler: ErrorHandler) -> None:
        self._error_handler = error_handler

    def get_error_handler(self) -> ErrorHandler:
        return self._error_handler

    def _handled(self, docs: list[Doc]) -> Iterable[Doc]:
        """A Doc that fails goes to the error handler, and the rest of its batch goes on."""
        try:
            return self._annotated(docs)
        except Exception as error:
            if len(docs) == 1:
                self._error_handler(self.name, self, docs, error)
                return []
        return (each for doc in docs for each in self._handled([doc]))

    def _annotated(self, docs: list[Doc]) -> list[Doc]:
        documents = [_DocRepeats(doc) for doc in docs]
        set_annotations(docs, self.annotator.annotate(self._contexts(docs), documents))
        return docs

    def _contexts(self, docs: Sequence[Doc]) -> Contexts:
        return self.annotator.contexts(tokens_of(docs))

    def explain(self, token: Token) -> dict[str, Any]:
        """What the word is used like, its ranked senses, and what made its new-sense score."""
        contexts = self._contexts([token.doc])
        start, end = _offsets(token.doc, token.idx, token.idx + len(token))
        if found := self.annotator.explain(contexts, contexts.tokens.overlapping(0, start, end)):
            return found[min(found)]
        nothing = dict.fromkeys(["sense", "new_sense_score", "lof", "generative", "dictionary_sense"])
        return {"word": token.norm_, **nothing, "used_like": [], "senses": [], "context": []}

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]] | None = None, *, nlp: Language | None = None
    ) -> None:
        """Learn the `token._.sense` labels of the references. Without any, the model stays as it is."""
        labelled = [
            example for example in (get_examples() if get_examples else ()) if _labelled(example.reference)
        ]
        if not labelled:
            return
        from ..adaptation.sense_names import refuse_mistyped_names
        from ..adaptation.teaching import SpanLabel, teach
        from ..readers.labels import token_senses

        # The tokens must be those that the pipeline will make, whatever the reference's are.
        docs = [nlp.make_doc(example.text) if nlp else example.predicted for example in labelled]
        labels = [
            SpanLabel(number, *_offsets(example.reference, *word), str(sense), f"example {number + 1}")
            for number, example in enumerate(labelled)
            for word, sense in token_senses(example.reference).items()
        ]
        contexts = self._contexts(docs)
        refuse_mistyped_names(self._model.dictionary, contexts, labels)
        self._use(teach(self._model, [normalize(doc.text) for doc in docs], contexts, labels))

    def score(self, examples: Iterable[Example], **_: Any) -> dict[str, Any]:
        """Accuracy on the references' `token._.sense`, and P, R and F on their two span groups."""
        examples = list(examples)
        right = []
        for example in examples:
            for token in _labelled(example.reference):
                aligned = example.alignment.y2x[token.i].tolist()
                right.append(any(example.predicted[index]._.sense == token._.sense for index in aligned))
        scores: dict[str, Any] = {"sense_acc": sum(right) / len(right) if right else None}
        for group in (NEW_SENSES, TYPOS):
            scores |= Scorer.score_spans(
                examples,
                group,
                getter=lambda doc, key: doc.spans.get(key, []),
                has_annotation=lambda doc, key=group: key in doc.spans,  # type: ignore[misc]
                labeled=False,
            )
        return scores

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """`exclude` may name "labels", "corpus" or the whole "model", here and in the next three methods."""
        if "model" in (exclude := set(exclude)):
            Path(path).mkdir(parents=True, exist_ok=True)
        else:
            save_model(_without(self._model, exclude), path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return (
            self if "model" in (exclude := set(exclude)) else self._use(_without(load_model(path), exclude))
        )

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return model_to_bytes(
            None if "model" in (exclude := set(exclude)) else _without(self._model, exclude)
        )

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        model = None if "model" in (exclude := set(exclude)) else model_from_bytes(data)
        return self if model is None else self._use(_without(model, exclude))

    def __getstate__(self) -> dict[str, Any]:
        # A user's model goes along, since its folder may be gone when the pickle is read.
        return {
            "name": self.name,
            "settings": vars(self._options),
            "model": None if self._is_bundled else self.to_bytes(),
            "error_handler": self._error_handler,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        NewSense.__init__(self, state["name"], **state["settings"])
        self._error_handler = state.get("error_handler", raise_error)
        if state["model"] is not None:
            self.from_bytes(state["model"])


class _DocRepeats(Repeats):
    """Few Docs have a flag, and joining a Doc's text is slow, so that waits for the first count."""

    def __init__(self, doc: Doc) -> None:
        super().__init__()
        self._doc = doc

    @cached_property
    def _repeats(self) -> Repeats:
        return Repeats.of([normalize(self._doc.text)])

    def count(self, term: str) -> int:
        return self._repeats.count(term)


def _without(model: Model, exclude: set[str]) -> Model:
    additions = model.additions
    if "labels" in exclude:
        additions = replace(additions, examples=None, rows=())
    if "corpus" in exclude:
        additions = replace(additions, corpus=None)
    return model if additions is model.additions else replace(model, additions=additions)


def _offsets(doc: Doc, start: int, end: int) -> tuple[int, int]:
    """The same place in the Doc's normalised text."""
    alignment = Alignment.of(doc)
    return (alignment.offset(start), alignment.offset(end)) if alignment else (start, end)


def _labelled(doc: Doc) -> list[Token]:
    return [token for token in doc if token._.sense]
