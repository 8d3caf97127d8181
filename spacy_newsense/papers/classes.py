"""The thesauri that can stand behind the features e7 and e8."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from ..arrays import keys_of
from ..errors import InputError
from ..messages import _
from ..text.lexicon import Thesaurus, WordVectors
from ..text.tokens import Form

Classes = Callable[[Form], Sequence[str]]  # A token's class names.

_BUNRUI_NUMBER = re.compile(r"([1-4])\.?([0-9]{3,4})(?![0-9]).*")


def thesaurus_classes(thesaurus: Thesaurus) -> Classes:
    """Classes from a fused thesaurus, such as a model's `lexicon.thesaurus`."""
    return lambda form: _names(thesaurus.classes_of(keys_of([form.norm])))


def vector_classes(vectors: WordVectors) -> Classes:
    """The fine classes of a model's `lexicon.vectors`."""
    return lambda form: _names(vectors.fine_classes[vectors.rows_of(keys_of([form.norm]))])


def bunrui_classes(rows: Iterable[tuple[str, str]]) -> Classes:
    """The first four and five digits of Bunrui Goi Hyo numbers, from rows like `("余裕", "1.1972")`."""
    names: dict[str, set[str]] = defaultdict(set)
    for word, number in rows:
        found = _BUNRUI_NUMBER.fullmatch(unicodedata.normalize("NFKC", number).strip())
        if not found:
            message = _("{number}, given for {word}, is not a Bunrui Goi Hyo number like 1.1972.")
            raise InputError(message.format(number=repr(number), word=repr(word)))
        digits = found[1] + found[2]
        names[word.strip()] |= {digits[:4], digits}
    return lambda form: sorted(names.get(form.lemma) or names.get(form.norm) or ())


def _names(numbers: Iterable[int]) -> list[str]:
    return [str(number) for number in numbers if number]
