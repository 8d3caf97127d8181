import numpy as np
import pytest

from spacy_newsense.arrays import places_in


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("shape", [(0,), (7,), (900, 3)])
def test_places_are_those_of_a_plain_search_however_many_keys_there_are(shape, side):
    random = np.random.default_rng(0)
    table, keys = np.sort(random.integers(3000, size=5000)), random.integers(-5, 3005, size=shape)
    assert np.array_equal(places_in(table, keys, side), table.searchsorted(keys, side))
