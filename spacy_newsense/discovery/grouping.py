"""Groups uses by the resemblance of their vectors, and lays them out on a plane."""

import numpy as np

from ..arrays import Bools, Floats, Ints, groups_of

_MOST_GROUPS = 3
_FEWEST_MEMBERS = 3
_SMALLEST_SHARE = 0.1
# Mean cosines: between clusters that merge, and between a use left over and the group that takes it in.
# Labelled uses of one sense have about 0.4, and those of two senses of a word about 0.25.
_ALIKE = 0.25
_AKIN = 0.2
_SOMEWHAT_UNUSUAL = 0.7
_FAR_NEARER = 0.12


def with_their_like(unusual: Bools, scores: Floats, vectors: Floats, usual: Floats) -> Bools:
    """Adds the uses that are not unusual alone, but lie far nearer to the unusual ones than to `usual`."""
    if not unusual.any():
        return unusual
    nearer = vectors @ (vectors[unusual].mean(axis=0) - usual)
    return unusual | ((scores >= _SOMEWHAT_UNUSUAL) & (nearer >= _FAR_NEARER))


def group_uses(vectors: Floats) -> tuple[list[Ints], Ints]:
    """The members of each group, and the uses that belong to none. `vectors` has unit rows."""
    similarity = vectors @ vectors.T
    fewest = max(_FEWEST_MEMBERS, _SMALLEST_SHARE * len(vectors))
    clusters = sorted(groups_of(_average_linkage(similarity)), key=len, reverse=True)
    cores = [cluster for cluster in clusters[:_MOST_GROUPS] if len(cluster) >= fewest]
    if not cores:
        return [], np.arange(len(vectors))
    closeness = np.column_stack([similarity[:, core].mean(axis=1) for core in cores])
    owners = np.where(closeness.max(axis=1) >= _AKIN, closeness.argmax(axis=1), -1)
    for number, core in enumerate(cores):
        owners[core] = number
    return [np.flatnonzero(owners == number) for number in range(len(cores))], np.flatnonzero(owners < 0)


def _average_linkage(similarity: Floats) -> Ints:
    """Each use's cluster, after merging the two nearest clusters for as long as they are alike."""
    similarity = similarity.copy()
    np.fill_diagonal(similarity, -np.inf)
    clusters, sizes = np.arange(len(similarity)), np.ones(len(similarity))
    while similarity.max(initial=-np.inf) >= _ALIKE:
        kept, gone = divmod(int(similarity.argmax()), len(similarity))
        merged = sizes[kept] * similarity[kept] + sizes[gone] * similarity[gone]
        sizes[kept] += sizes[gone]
        similarity[kept] = similarity[:, kept] = merged / sizes[kept]
        similarity[gone] = similarity[:, gone] = -np.inf
        clusters[clusters == gone] = kept
    return clusters


def on_a_plane(known: Floats, own: Floats) -> tuple[Floats, Floats]:
    """Both sets on their first two principal components, with the corpus's own uses towards the right.

    The two sets weigh the same. An axis from one set's centre to the other's would be no use: in this many
    dimensions it separates any small sets.
    """
    parts = [part for part in (known, own) if len(part)]
    pooled = np.concatenate(parts)
    weights = np.concatenate([np.full(len(part), 1 / len(part)) for part in parts])
    centred = pooled - np.average(pooled, axis=0, weights=weights)
    _, axes = np.linalg.eigh(centred.T * weights @ centred)
    points = centred @ axes[:, [-1, -2]]
    points *= np.where(points[len(known) :].sum(axis=0) < 0, -1, 1)
    return points[: len(known)], points[len(known) :]
