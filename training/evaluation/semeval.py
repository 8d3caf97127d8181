"""Reads SemEval-2010's Japanese WSD data, in the form that paper 1 shows. Untried on the real files."""

import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from spacy_newsense.errors import InputError
from spacy_newsense.readers.opening import LARGEST_DOCUMENT, open_bytes, read_lines
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.text.tokens import BOUNDARY_ID, Form, TokensBuilder

from .episodes import Episode
from .tagged import TaggedUsages

Morpheme = ElementTree.Element

_PROLOGUE = re.compile(r"<\?xml[^>]*>|<!DOCTYPE[^>\[]*>")


def read_semeval(path: Path) -> TaggedUsages:
    """Every `<mor>` that has a `sense`, from one file or from a folder's XML files."""
    return _tagged(_sentences(path))


def read_split(training: Path, test: Path) -> tuple[TaggedUsages, list[Episode]]:
    """The paper's own experiment: one episode a word, in which the sense X is new.

    As in the paper, a word with a new sense among its training usages is left out.
    """
    labelled = _sentences(training)
    tagged = _tagged(labelled + _sentences(test))
    is_labelled = tagged.tokens.text_of(tagged.positions) < len(labelled)
    is_new = np.array([sense.rpartition("-")[2] == "X" for sense in tagged.senses])
    episodes = []
    for word, usages in tagged.by_word().items():
        known, unknown = usages[is_labelled[usages]], usages[~is_labelled[usages]]
        if len(known) and len(unknown) and not is_new[known].any():
            episodes.append(Episode(word, known, unknown, is_new[unknown]))
    return tagged, episodes


def _sentences(path: Path) -> list[list[Morpheme]]:
    files = sorted(path.rglob("*.xml")) if path.is_dir() else [path]
    sentences = [sentence for file in files for sentence in _read_file(file)]
    if not any(morpheme.get("sense") for sentence in sentences for morpheme in sentence):
        raise InputError(f'{path} holds no <mor sense="…"> inside a <sentence>.')
    return sentences


def _read_file(path: Path) -> Iterator[list[Morpheme]]:
    with open_bytes(path, str(path), LARGEST_DOCUMENT) as stream:
        content = _PROLOGUE.sub("", "".join(read_lines(stream)))
    try:
        # The paper shows no root element.
        root = ElementTree.fromstring(f"<file>{content}</file>")
    except ElementTree.ParseError as error:
        raise InputError(f"{path}: not well-formed XML ({error})") from None
    for sentence in root.iter("sentence"):
        yield list(sentence.iter("mor"))


def _tagged(sentences: list[list[Morpheme]]) -> TaggedUsages:
    surfaces = [["".join(each.itertext()).strip() for each in sentence] for sentence in sentences]
    texts = list(map("".join, surfaces))
    # The files' tokens and tags stand, but the thesauri and vectors are keyed by Sudachi's normalised forms.
    sudachi = tokenize(texts, "A")
    places = zip(sudachi.text_of(np.arange(len(sudachi))).tolist(), sudachi.starts.tolist(), strict=True)
    analysed = {
        (text, start, sudachi.forms[form_id].surface): sudachi.forms[form_id]
        for (text, start), form_id in zip(places, sudachi.form_ids.tolist(), strict=True)
    }
    builder = TokensBuilder()
    senses = []
    for text, sentence in enumerate(sentences):
        form_ids, starts = [], list(accumulate(map(len, surfaces[text]), initial=0))[:-1]
        for morpheme, surface, start in zip(sentence, surfaces[text], starts, strict=True):
            base = morpheme.get("bfm", surface)
            form = analysed.get((text, start, surface), Form(surface, base, base, "", ""))
            form = form._replace(tag=morpheme.get("pos", ""), reading=morpheme.get("rd", ""))
            form_ids.append(builder.id_of(form))
            if form_ids[-1] > BOUNDARY_ID:
                senses.append(morpheme.get("sense", ""))
        builder.add_text(form_ids, starts)
    tokens = builder.build()
    positions = np.flatnonzero(tokens.form_ids != BOUNDARY_ID)[np.array(senses) != ""]
    groups = np.unique(texts, return_inverse=True)[1][tokens.text_of(positions)]
    words = [tokens.form(position).norm for position in positions]
    return TaggedUsages(texts, tokens, positions, words, list(filter(None, senses)), groups)
