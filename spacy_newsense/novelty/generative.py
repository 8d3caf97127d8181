"""Paper 1's generative model: P(x) = Σ P(z) Π P(f|z), over a word's known senses z and a use's features f.

The paper standardises -log P(x) over the word's uses. A use is judged alone here, so P(x) is divided by the
chance of the same features beside any word instead. A rare word in the context is then no evidence.
"""

from ..arrays import Floats, Ints, log_sums

# A word, its class and the partner repeat each other, so their plain product would be far too sure.
_TEMPERATURE = 0.3


def surprise(ratios: Floats, log_shares: Floats, uses: Ints, count: int) -> Floats:
    """-log P(x) for each of `count` uses. Each row of `ratios` is for one use and one of its known senses."""
    joint = log_sums(log_shares + _TEMPERATURE * ratios.sum(axis=1), uses, count)
    return log_sums(log_shares, uses, count) - joint
