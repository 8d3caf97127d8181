"""The papers' features of a usage, e0 to e8, as readable strings."""

from functools import cache

import numpy as np

from ..arrays import Ints
from ..text.context import NOWHERE, Contexts, Trait
from ..text.tokens import BOUNDARY_ID
from .classes import Classes

_CONTENT_WORDS_A_SIDE = 3


def paper_features(
    contexts: Contexts, positions: Ints, classes: Classes | None, *, e8: bool = False
) -> list[set[str]]:
    """The features of the usage at each position, such as `{"e0=経済", "e3=形状詞", "e7=1197"}`.

    e0, e1: the word's surface and tag. e2, e3 and e4, e5: the surface and top-level tag of the tokens before
    and after it. e6: up to three content words on each side. e7: their classes, unless they are all in
    hiragana. e8, from the thesaurus paper: the classes of the two adjacent tokens and of all the e6 words.
    Without `classes` there is no e7 or e8.
    """
    positions = np.asarray(positions, dtype=np.int64)
    forms, form_ids = contexts.tokens.forms, contexts.tokens.form_ids
    content = contexts.around(positions, contexts.has(Trait.CONTENT), _CONTENT_WORDS_A_SIDE)
    classed = np.where(contexts.traits[content] & Trait.HIRAGANA.value, NOWHERE, content)
    before, after = contexts.beside(positions, -1)[:, None], contexts.beside(positions, 1)[:, None]
    sources = {"e0": positions[:, None], "e2": before, "e4": after, "e6": content}
    if classes is not None:
        sources["e7"] = classed
    if classes is not None and e8:
        sources["e8"] = np.hstack([before, after, content])

    @cache
    def features_of(kind: str, form_id: int) -> list[str]:
        form = forms[form_id]
        if form_id == BOUNDARY_ID:
            return []
        if classes is not None and kind in ("e7", "e8"):
            return [f"{kind}={name}" for name in classes(form)]
        top_level = form.tag.partition("-")[0]
        tag = {"e0": [f"e1={form.tag}"], "e2": [f"e3={top_level}"], "e4": [f"e5={top_level}"], "e6": []}
        return [f"{kind}={form.surface}", *tag[kind]]

    usages: list[set[str]] = [set() for _ in positions]
    for kind, places in sources.items():
        for usage, row in zip(usages, form_ids[places].tolist(), strict=True):
            for form_id in row:
                usage.update(features_of(kind, form_id))
    return usages
