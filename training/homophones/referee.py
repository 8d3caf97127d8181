"""Trains the referee of contests, on text that the evidence has not seen."""

from typing import NamedTuple

import numpy as np
from sklearn.neural_network import MLPClassifier

from spacy_newsense.arrays import Bools, Floats
from spacy_newsense.errors import InputError
from spacy_newsense.text.context import Contexts
from spacy_newsense.text.lexicon import Lexicon
from spacy_newsense.text.tokenizer import tokenize
from spacy_newsense.typos.contests import Evidence
from spacy_newsense.typos.perceptron import Layer, Perceptron

from ..data.corpus import Shard
from .swaps import Slips, Swap, make_swaps

SWAPS_PER_MODE = 5000  # In each shard.
_EPOCHS = 8
# Scores are probabilities for a rough draft, with this many conversion errors a character.
ASSUMED_ERROR_RATE = 1 / 200


class Cases(NamedTuple):
    features: Floats  # (contests, features)
    meant: Bools  # (contests,) Whether the rival is the right word.
    swaps: int
    characters: int  # Of the untouched text.


def cases_of(evidence: Evidence, lexicon: Lexicon, slips: dict[int, Slips], seed: int, shard: Shard) -> Cases:
    """The shard's own contests, which the rival should lose, and those at artificial errors."""
    random = np.random.default_rng(seed)
    whole, split = Contexts(shard.tokens("C"), lexicon), Contexts(shard.tokens("A"), lexicon)
    features = [contests.features.astype(np.float32) for contests in evidence.contests(whole)]
    meant = [np.zeros(len(each), dtype=bool) for each in features]
    swaps = [swap for each in (whole, split) for swap in make_swaps(each, slips, SWAPS_PER_MODE, random)]
    tokens = tokenize(swap.wrong for swap in swaps)
    lengths = np.array([len(form.surface) for form in tokens.forms])[tokens.form_ids]
    bounds = np.array([(swap.start, swap.end) for swap in swaps])
    for contests in evidence.contests(Contexts(tokens, lexicon)):
        texts = tokens.text_of(contests.first)
        starts, ends = tokens.starts[contests.first], tokens.starts[contests.last] + lengths[contests.last]
        at_error = np.flatnonzero((starts < bounds[texts, 1]) & (ends > bounds[texts, 0]))
        rivals = [evidence.homophones.rivals.texts[rival] for rival in contests.rival[at_error]]
        mends = map(
            _mends, (swaps[text] for text in texts[at_error]), starts[at_error], ends[at_error], rivals
        )
        features.append(contests.features[at_error].astype(np.float32))
        meant.append(np.fromiter(mends, dtype=bool))
    characters = sum(len(whole.tokens.forms[form].surface) for form in whole.tokens.form_ids.tolist())
    if not features:
        return Cases(np.empty((0, 0)), np.empty(0, dtype=bool), 0, 0)
    return Cases(np.concatenate(features), np.concatenate(meant), len(swaps), characters)


def _mends(swap: Swap, start: int, end: int, rival: str) -> bool:
    return swap.wrong[:start] + rival + swap.wrong[end:] == swap.right


def learn_referee(cases: list[Cases], seed: int) -> Perceptron:
    cases = [each for each in cases if len(each.meant)]
    if not any(each.meant.any() for each in cases):
        raise InputError("The corpora are too small to learn typos from: no word in them has a homophone.")
    features = np.concatenate([each.features for each in cases])
    meant = np.concatenate([each.meant for each in cases])
    centre, spread = features.mean(axis=0, dtype=np.float64), np.maximum(features.std(axis=0), 0.3)
    features -= centre
    features /= spread
    network = MLPClassifier(
        (96, 32), alpha=0.02, batch_size=min(512, len(meant)), random_state=np.random.RandomState(seed)
    )
    # The mean of the later epochs' weights is steadier than the last.
    history = []
    for _ in range(_EPOCHS):
        network.partial_fit(features, meant, classes=[False, True])
        history.append([each.copy() for each in (*network.coefs_, *network.intercepts_)])
    means = [
        np.array(each, dtype=np.float64).mean(axis=0) for each in zip(*history[_EPOCHS // 2 :], strict=True)
    ]
    weights, biases = means[: len(means) // 2], means[len(means) // 2 :]
    weights[0] /= spread[:, None]
    biases[0] -= centre @ weights[0]
    trained_rate = sum(each.swaps for each in cases) / sum(each.characters for each in cases)
    biases[-1] += np.log(ASSUMED_ERROR_RATE / trained_rate)
    return Perceptron(tuple(map(Layer, weights, biases)))
