"""The spaCy factory. Every pipeline imports this module, so the work is imported only when it is used."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc

from ..annotations.options import Options


@Language.factory(
    "newsense",
    default_config={"model_path": None, **vars(Options()), "allow": []},
    assigns=[
        "token._.sense",
        "token._.sense_gloss",
        "token._.sense_confidence",
        "token._.sense_entry",
        "token._.new_sense_score",
        "token._.is_new_sense",
        "doc.spans",
    ],
    default_score_weights={"sense_acc": 1.0, "new_senses_f": 0.0, "typos_f": 0.0},
)
def make_newsense(
    nlp: Language,
    name: str,
    model_path: str | None,
    targets: list[str] | None,
    new_sense_threshold: float,
    typos: bool,
    typo_threshold: float | None,
    typo_kinds: list[str] | None,
    allow: list[str],
) -> Callable[[Doc], Doc]:
    from ..errors import InputError
    from ..messages import _
    from .component import NewSense

    if nlp.lang != "ja":
        message = _(
            "newsense reads Japanese, but this pipeline's language is {language}. "
            'Add it to spacy.load("ja_ginza") or spacy.blank("ja").'
        )
        raise InputError(message.format(language=repr(nlp.lang)))
    return NewSense(
        name,
        model_path=model_path,
        targets=targets,
        new_sense_threshold=new_sense_threshold,
        typos=typos,
        typo_threshold=typo_threshold,
        typo_kinds=typo_kinds,
        allow=allow,
    )
