"""The words that a use's context expects, which say what the word is used like."""

from functools import lru_cache

from ..arrays import Ints
from ..text.context import Contexts, Trait, traits_of
from ..text.network import Network
from ..text.tokenizer import tokenize

_CANDIDATES = 60
_PARTS_OF_SPEECH = (
    Trait.NOUN | Trait.VERB | Trait.ADJECTIVE | Trait.NAME | Trait.TOPICAL | Trait.JAPANESE
).value


def used_like(network: Network, contexts: Contexts, positions: Ints, count: int = 5) -> list[str]:
    """For some uses of one word: other words of its part of speech, in normalised form, likeliest first."""
    expected = contexts.expectations.expected[positions].mean(axis=0, keepdims=True)
    own = contexts.tokens.form(int(positions[0]))
    wanted = traits_of(own) & _PARTS_OF_SPEECH | Trait.TOPICAL.value
    words = (network.words[each] for each in network.expected_words(expected, _CANDIDATES)[0].tolist())
    return [word for word in words if word != own.norm and _part_of_speech(word) == wanted][:count]


@lru_cache(maxsize=20_000)
def _part_of_speech(word: str) -> int:
    forms = tokenize([word]).forms[1:]
    return traits_of(forms[0]) & _PARTS_OF_SPEECH if len(forms) == 1 else 0
