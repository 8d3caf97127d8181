"""Opens a model of format 2 whose base was rebuilt through `project.yml`.

What a user added is stored as it is today, so any other model of that format needs no migration.
"""

import warnings
from dataclasses import replace

from ..errors import ModelNotice
from ..messages import _
from ..model import Additions, Card, Model
from ..text.corpus_statistics import merged
from .format1 import OldModel
from .parts import Files, part_of

_KNOWN_USES = "model.novelty.reference.known"


def has_own_base(files: Files) -> bool:
    return f"{_KNOWN_USES}.json" in files


def migrated(files: Files, additions: Additions, bundled: Model, place: str) -> Model:
    """The bundled model, with the old base's text as one more corpus."""
    old = OldModel(files)
    base = old.corpus(_KNOWN_USES, "model.lexicon.thesaurus", old.background.alpha, old.background)
    corpus = merged([base, *filter(None, [additions.corpus])])
    sources = [*part_of(Card, files, "model.card").sources, *additions.sources]
    message = _(
        "The model at {place} has a base of its own in format 2. Its known uses and "
        "thesaurus now act as a corpus, and its general topics are kept. Its dictionary, network, senses "
        "and judges cannot be used, and come from the bundled model."
    )
    warnings.warn(message.format(place=place), ModelNotice, stacklevel=1)
    return replace(
        bundled, background=old.background, additions=replace(additions, corpus=corpus, sources=sources)
    )
