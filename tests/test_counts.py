from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_newsense.arrays import mix
from spacy_newsense.counts import CountTable, Tally


def keys(numbers):
    return mix(np.array(numbers, dtype=np.int64), 1)


@given(st.lists(st.lists(st.integers(0, 30))))
def test_merged_tallies_count_exactly(shards):
    counts = Counter(number for shard in shards for number in shard)
    merged = Tally.merge(Tally.of(keys(shard)) for shard in shards)
    assert merged.lookup(keys(range(32))).tolist() == [counts[number] for number in range(32)]


def test_a_table_rounds_each_count_by_a_quarter_at_most():
    counts = np.array([8, 13, 150, 7000, 300_000])
    table = CountTable.pack(Tally.of(keys(range(5)), counts))
    assert np.allclose(table.lookup(keys(range(6))), [*counts, 0], rtol=0.25)


def test_a_crowded_table_drops_low_counts_and_seldom_invents_one():
    rare, common = keys(range(20_000)), keys(range(20_000, 21_000))
    table = CountTable.pack(Tally.merge([Tally.of(rare), Tally.of(common, weight=8)]), load=3)
    assert (table.lookup(common) == 8).all()
    assert 0.85 < (table.lookup(rare) == 1).mean() < 0.95
    assert (table.lookup(keys(range(30_000, 60_000))) > 0).mean() < 0.002
