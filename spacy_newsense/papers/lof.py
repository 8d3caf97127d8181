"""The local outlier factor (the paper's section 3.1) and its supervised form (section 4.2).

Every point that is tied at the k-distance counts as a neighbour.
"""

import numpy as np

from ..arrays import Bools, Floats


def local_outlier_factor(distances: Floats, k: int) -> Floats:
    """Plain LOF of more than k points. Shape (n, n) -> (n,).

    More than k identical points are infinitely dense. Their own factor is 1, and that of a point which has
    them as neighbours is infinite.
    """
    k_distance = _k_distance(distances, k)
    neighbours = _neighbours(distances, k_distance)
    sizes = neighbours.sum(axis=1)
    reach_distance = np.sum(np.maximum(distances, k_distance), axis=1, where=neighbours) / sizes
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = reach_distance[:, None] / reach_distance
    return np.where(reach_distance == 0, 1.0, np.sum(ratios, axis=1, where=neighbours) / sizes)


def supervised_lof(among_test: Floats, to_labelled: Floats, k: int) -> Floats:
    """LOF of test usages pooled with k+1 copies of each labelled one. Shapes (t, t), (t, l) -> (t,).

    The copies are infinitely dense, so this is LOF divided by that density: the share of a usage's
    neighbourhood that is labelled, times its mean reachability distance. It is 0 for a usage that has no
    labelled neighbour or is identical to a labelled one.
    """
    nearest_labelled = to_labelled.min(axis=1)
    # The copies of one labelled usage fill a neighbourhood by themselves.
    k_distance = np.minimum(_k_distance(among_test, k), nearest_labelled)
    copies = (k + 1) * (to_labelled <= k_distance[:, None]).sum(axis=1)
    neighbours = _neighbours(among_test, k_distance)
    sizes = copies + neighbours.sum(axis=1)
    reach = copies * nearest_labelled + np.sum(np.maximum(among_test, k_distance), axis=1, where=neighbours)
    # A test usage that is identical to a labelled one is one more copy of it.
    labelled = copies + neighbours[:, nearest_labelled == 0].sum(axis=1)
    return labelled / sizes * reach / sizes


def _k_distance(distances: Floats, k: int) -> Floats:
    if len(distances) <= k:
        return np.full(len(distances), np.inf)
    # Column 0 of each sorted row is the point itself.
    return np.partition(distances, k, axis=1)[:, k]


def _neighbours(distances: Floats, k_distance: Floats) -> Bools:
    neighbours = distances <= k_distance[:, None]
    np.fill_diagonal(neighbours, False)
    return neighbours
