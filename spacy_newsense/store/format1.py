"""Opens a model of format 1, which held a whole base with the user's additions mixed in.

This reads the files by their names, and not through the classes that wrote them, since those have changed.
"""

import json
import re
import warnings
from dataclasses import replace
from hashlib import sha256
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ints, Keys, keys_of
from ..counts import Tally
from ..errors import ModelNotice
from ..messages import _
from ..model import Additions, Card, Model
from ..senses.examples import Examples
from ..text.corpus_statistics import (
    RELATION_COLUMNS,
    SEVERAL,
    CorpusStatistics,
    Pairs,
    kept_thesaurus,
    merged,
)
from ..text.lexicon import Thesaurus, WordVectors
from ..text.neighbours import NEIGHBOURS
from ..thesaurus.background import Background
from .parts import Files, array_of, part_of

# The `_base_digest` of the one model that was bundled in this format.
RELEASED_BASE = "eb3aacd8b0d9e8ce16afa906d9675efaf3bdc8208f44005bf243f8a23afd0105"
_ADDED = re.compile(r"model\.(json|card\.|domains\.|taught\.|typos\.evidence\.(json|tables\.[1-9]))")
_MARKS = slice(NEIGHBOURS, NEIGHBOURS + 6)


def migrated(files: Files, checksums: dict[str, str], bundled: Model, place: str) -> Model:
    """The bundled model, with all that the old one adds to it."""
    old, top = OldModel(files), json.loads(files["model.json"])
    is_own_base = _base_digest(checksums) != RELEASED_BASE
    model = bundled
    corpora = [("model.usages.known", "model.lexicon.thesaurus", old.background.alpha)] if is_own_base else []
    for name in (f"model.domains.{number}" for number in range(top["domains"])):
        # One without an alpha came from many labels of one word, which are among the examples too.
        if (alpha := json.loads(files[f"{name}.json"])["alpha"]) is not None:
            corpora.append((f"{name}.known", f"{name}.thesaurus", alpha))
    card = part_of(Card, files, "model.card")
    base_sources = []
    if is_own_base:
        model = replace(bundled, background=old.background)
        base_sources = [source for source in card.sources if not source.startswith("The user's ")]
        message = _(
            "The model at {place} has a base of its own in format 1. Its known uses and "
            "thesaurus now act as a corpus, and its general topics are kept. Its word vectors, senses, "
            "new-sense weights and typo judge cannot be used, and come from the bundled model."
        )
        warnings.warn(message.format(place=place), ModelNotice, stacklevel=1)
    corpus = None
    if corpora:
        corpus = merged([old.corpus(*each, model.background) for each in corpora])
    examples = old.examples() if "model.taught.json" in files else None
    versions = card.versions if corpus or examples else {}
    return replace(model, additions=Additions(corpus, examples, (), base_sources, versions))


def _base_digest(checksums: dict[str, str]) -> str:
    base = sorted(item for item in checksums.items() if not _ADDED.match(item[0]))
    return sha256(json.dumps(base).encode()).hexdigest()


class OldModel:
    def __init__(self, files: Files) -> None:
        self._files = files
        self.background = part_of(Background, files, "model.background")
        self._word_of_row = self._words_of_rows(part_of(WordVectors, files, "model.lexicon.vectors"))

    def _array(self, name: str) -> NDArray[Any]:
        return array_of(self._files[f"{name}.npy"])

    def _words_of_rows(self, vectors: WordVectors) -> Keys:
        """The key of one word for each row of the old vectors: its commonest, where that is known."""
        keys = np.zeros(len(vectors.table), dtype=np.uint64)
        rows, firsts = np.unique(vectors.rows, return_index=True)
        keys[rows] = vectors.keys[firsts].astype(np.uint64) << np.uint64(32)
        common = keys_of(self.background.words)[np.argsort(-self.background.counts, kind="stable")]
        rows, firsts = np.unique(vectors.rows_of(common), return_index=True)
        keys[rows] = common[firsts]
        keys[0] = 0
        return keys

    def examples(self) -> Examples:
        """Their text was never stored, so they are in no sheet."""
        plain = json.loads(self._files["model.taught.json"])
        senses, uses = self._array("model.taught.example_senses"), self._array("model.taught.example_uses")
        places = self._array("model.taught.starts").searchsorted(senses, side="right") - 1
        return Examples(
            words=[plain["names"][place] for place in places],
            labels=[plain["labels"][sense] for sense in senses],
            neighbours=self._word_of_row[uses[:, :NEIGHBOURS]],
            marks=uses[:, _MARKS].copy(),
            has_row=np.zeros(len(uses), dtype=bool),
        )

    def corpus(self, known: str, thesaurus: str, alpha: float, background: Background) -> CorpusStatistics:
        words, uses = self._array(f"{known}.words"), self._array(f"{known}.frequencies")
        names = json.loads(self._files[f"{thesaurus}.json"])["words"]
        classes = Thesaurus.of(dict(zip(names, self._array(f"{thesaurus}.classes").tolist(), strict=True)))
        return CorpusStatistics(
            words=words.copy(),
            uses=uses.copy(),
            pairs=self._pairs(known, words, uses),
            phrases=Tally.merge([]),
            thesaurus=kept_thesaurus(classes, background.words, words),
            alpha=alpha,
        )

    def _pairs(self, known: str, words: Keys, uses: Ints) -> Pairs:
        """Counted from the sample of single uses that was kept, and scaled to all the uses."""
        sizes, columns = np.diff(self._array(f"{known}.starts")), self._array(f"{known}.columns")
        owners, width = np.arange(len(words)).repeat(sizes), len(self._word_of_row)
        found = []
        for relation, chosen in RELATION_COLUMNS.items():
            rows = np.sort(columns[chosen], axis=0)
            rows[1:] *= rows[1:] != rows[:-1]  # Once in a use.
            pairs, counts = np.unique((owners * width + rows)[rows > 0], return_counts=True)
            kept = counts >= SEVERAL
            places, rows = np.divmod(pairs[kept], width)
            scaled = counts[kept] * uses[places] // sizes[places]
            found.append((words[places], self._word_of_row[rows], np.full(len(rows), relation), scaled))
        return Pairs.of(*map(np.concatenate, zip(*found, strict=True)))
