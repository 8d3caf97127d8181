"""The papers' features of a word in a plain sentence."""

from pathlib import Path

import numpy as np

from ..errors import InputError
from ..messages import _
from ..store.folder import load_model
from ..text.context import Contexts
from ..text.tokenizer import tokenize
from .classes import Classes, thesaurus_classes
from .features import paper_features


def usage_features(
    sentence: str,
    word: str,
    *,
    classes: Classes | None = None,
    e8: bool = False,
    model_path: str | Path | None = None,
) -> set[str]:
    """The features of the first use of `word`, given as written or in its dictionary or normalised form.

    Classes come from the model's fused thesaurus unless `classes` is given.
    """
    tokens = tokenize([sentence])
    forms = {position: tokens.form(position) for position in range(len(tokens)) if tokens.form_ids[position]}
    positions = [
        position for position, form in forms.items() if word in (form.surface, form.lemma, form.norm)
    ]
    if not positions:
        found = " ".join(form.surface for form in forms.values())
        message = _("{word} is not one of the sentence's tokens, which are {tokens}.")
        raise InputError(message.format(word=repr(word), tokens=repr(found)))
    lexicon = load_model(model_path).lexicon
    classes = classes or thesaurus_classes(lexicon.thesaurus)
    return paper_features(Contexts(tokens, lexicon), np.array(positions[:1]), classes, e8=e8)[0]
